import { type Box, unionOfBoxes } from '../facts/source.ts';
import { type Line, linesOf } from '../sources/lines.ts';
import type { PageText } from '../sources/page-text.ts';
import { readAnnotations } from '../sources/pdf/annotations.ts';
import type { Pdf } from '../sources/pdf/open-pdf.ts';
import { maskSsns } from '../values/ssn.ts';

/** Grouped 3, 2 and 4, or a digit to a box. */
const NUMBER = /(?<![\d,$/-]|\d\.)(?:\d{3}[ .|–-]{0,3}\d\d[ .|–-]{0,3}\d{4}|\d(?:[ |–-]{1,3}\d){8})(?![\d/-]|[,.]\d)/g;
const OWN_LABEL = /\b(?:ssn|ss ?#|itin\b|soc(?:ial|\.)? ?sec|identifying n|taxpayer id)/gi;
const OTHER_LABEL = /\b(?:ein\b|employer id|federal tax|routing|account n)/gi;
/** In font sizes. A column's heading stands over several rows. */
const REACH = { down: 10, sideways: 4 };

const FIELD_SIZE = 10;

interface Found {
  text: string;
  box: Box;
  size: number;
}

/** For each page, where it prints a social security number, on the page as it is displayed. */
export function findSsnPlaces(pages: PageText[], statementPages: Set<number>, pdf: Pdf | null): Box[][] {
  const candidates = pages.map((page) => {
    // Looking for fields parses the page again, which would slow a long statement.
    const fields = statementPages.has(page.number) ? [] : filledFields(page, pdf);
    const lines = [...linesOf(page), ...fields];
    const numbers = findAll(lines, NUMBER);
    const labels = numbers.length > 0 ? findAll(lines, OWN_LABEL) : [];
    const others = labels.length > 0 ? findAll(lines, OTHER_LABEL) : [];
    return numbers.map(({ text, box }) => ({
      box: page.toDisplayed?.(box) ?? box,
      digits: text.replace(/\D/g, ''),
      isSsn: maskSsns(text) !== text || distanceFrom(labels, box) < distanceFrom(others, box),
    }));
  });
  // A number that is labelled once is often repeated bare at the head of each page.
  const known = new Set(candidates.flat().flatMap(({ isSsn, digits }) => (isSsn ? [digits] : [])));
  return candidates.map((found) => found.filter(({ digits }) => known.has(digits)).map(({ box }) => box));
}

/** Each is a line of one word, as large as the field, since its value may be drawn anywhere in it. */
function filledFields({ number, origin, toDisplayed }: PageText, pdf: Pdf | null): Line[] {
  // OCR has seen the fields already, and a page that was turned has other coordinates.
  if (!pdf || origin !== 'text' || toDisplayed) return [];
  const fields = pdf.withPage(number, (page) => readAnnotations(pdf, page));
  return fields.map(({ text, box }) => ({ text, box, size: FIELD_SIZE, words: [{ text, box, size: FIELD_SIZE }] }));
}

/** Each match with the box of the whole words that it touches. */
function findAll(lines: Line[], pattern: RegExp): Found[] {
  return lines.flatMap(({ text, words, size }) =>
    [...text.matchAll(pattern)].map(({ 0: match, index }) => {
      let end = -1;
      const touched = words.filter((word) => {
        const start = end + 1;
        end = start + word.text.length;
        return start < index + match.length && end > index;
      });
      return { text: match, box: unionOfBoxes(touched.map(({ box }) => box)), size };
    }),
  );
}

/** To the nearest label that stands before the box on its line, or over it. Infinite if none does. */
function distanceFrom(labels: Found[], [left, top, right, bottom]: Box): number {
  const distances = labels.map(({ box, size }) => {
    const across = Math.max(0, left - box[2], box[0] - right);
    const down = (top + bottom - box[1] - box[3]) / 2;
    const isBefore = Math.abs(down) < size && box[0] <= left;
    const isOver = down > 0 && down < REACH.down * size && across < REACH.sideways * size;
    return isBefore || isOver ? across / REACH.down + Math.abs(down) : Infinity;
  });
  return Math.min(...distances);
}

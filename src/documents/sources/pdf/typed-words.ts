import type { Box } from '../../facts/source.ts';
import type { Word } from '../page-text.ts';
import { type Annotation, readAnnotations } from './annotations.ts';
import type { Pdf } from './open-pdf.ts';

const DATE = /^(?:\d{1,4}[/-]\d\d?(?:[/-]\d+)?|\d\d?[ -]\p{L}{3}.{0,12}|\p{L}{3,9}\.? \d\d?(?:,? \d{4})?)$/u;
const AMOUNT = /^\W{0,3}[\d,.]*[.,]\d\d\W?$/;
const MIN_ROWS = 2;
const MAX_SIZE = 9;
/** The width of an average character, in font sizes. */
const CHARACTER_WIDTH = 0.5;

/**
 * The words in a page's form fields and typed notes, if it is a statement whose rows were filled in that way.
 * Elsewhere they are left to the form reader, and to the search for figures laid over others.
 */
export function typedStatementWords(pdf: Pdf, page: number, printed: Word[]): Word[] {
  const typed = readAnnotations(pdf, page).filter(
    ({ text, box }) => text && !printed.some((word) => liesIn(word, box)),
  );
  const amounts = typed.filter(({ text }) => AMOUNT.test(text));
  const rows = typed.filter(
    ({ text, box }) => DATE.test(text) && amounts.some((amount) => Math.abs(amount.box[1] - box[1]) < MAX_SIZE / 2),
  );
  return rows.length >= MIN_ROWS && printed.some(({ text }) => /^balance/i.test(text)) ? typed.flatMap(wordsIn) : [];
}

function liesIn({ box }: Word, [left, top, right, bottom]: Box): boolean {
  const [x, y] = [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];
  return x > left && x < right && y > top && y < bottom;
}

function wordsIn({ text, box: [left, top, right, bottom] }: Annotation): Word[] {
  const size = Math.min(MAX_SIZE, bottom - top);
  const line = text.replace(/\s+/g, ' ');
  // A margin keeps the words of neighbouring fields apart.
  const step = Math.min(CHARACTER_WIDTH * size, Math.max(size, right - left - size) / line.length);
  const middle = (top + bottom) / 2;
  return [...line.matchAll(/\S+/g)].map(({ 0: word, index }) => ({
    text: word,
    size,
    box: [left + index * step, middle - size / 2, left + (index + word.length) * step, middle + size / 2],
  }));
}

import type { TaxFields, TaxForm } from '../../facts/form-facts.ts';
import { phrasesOf, textOf } from '../../sources/lines.ts';
import { maskedSsn } from '../../values/ssn.ts';
import {
  type FormPage,
  type FormWord,
  formLinesOf,
  middleOf,
  type Printed,
  printedAs,
  wordsMatching,
} from '../fields/form-page.ts';
import { respelt } from '../fields/respell.ts';
import { fill, parseEin, parseText, type SourcedFields } from '../fields/values.ts';

const YEAR_WORDINGS = [
  /\bcalendar year (20\d\d)\b/i,
  /\bDec\.? ?31,? ?(20\d\d)\b/i,
  /\b(?:1040(?:-SR)?|1120-?S?|1065)\)? ?\(?(20\d\d)\b/i,
  /\btax (?:year|period ending):? (?:\d\d-\d\d-)?(20\d\d)\b/i,
];
/** The words that the forms themselves print among the boxes for names and addresses. */
const PREPRINTED =
  /instructions|if joint|spouse|home address|city,? |number,? (?:and )?street|principal (?:business|prod)|business (?:code|activity|address|name)|^(?:type|or|print|name|[A-J])$|foreign|check (?:here|if)|election|identification|incorporated|total assets|^last name|social security|room no|this fund|box below|filing jointly/i;

export function readTaxIdentity(form: TaxForm, page: FormPage, into: SourcedFields<TaxFields>): void {
  const box = (label: RegExp): Printed | null => boxUnder(page, label);
  fill(into, 'tax_year', [yearOf(page)], Number);
  if (form === '1040' || form === '1040 Schedule C') {
    const names = [box(/your first name and (?:middle )?initial/i), box(/last name/i)];
    fill(into, 'taxpayer_name', [form === '1040' ? joined(names, ' ') : box(/name of proprietor/i)], parseName);
    fill(
      into,
      'ssn',
      [box(/(?:your )?social security number/i), printedLike(page, /[\dX*]{3}-[\dX*]{2}-\d{4}/)],
      maskedSsn,
    );
  }
  if (form === '1040') {
    const place = [box(/city, town,? or post office.*?(?:below|instructions)/i), box(/\bState\b/), box(/\bZIP code/)];
    fill(into, 'address', [joined([box(/home address.*?instructions/i), joined(place, ' ')], ', ')], parseText);
    return;
  }
  fill(
    into,
    'ein',
    [box(/employer (?:identification|ID) (?:number|no)/i), printedLike(page, /\b\d\d-\d{7}\b/)],
    parseEin,
  );
  if (form === '1040 Schedule C') {
    fill(into, 'business_name', [box(/business name\..*?blank/i)], parseName);
    const parts = [/business address.*?no\.\)/i, /city, town,? or post office.*?code/i].map((label) =>
      beside(page, label),
    );
    fill(into, 'address', [joined(parts, ', ')], parseText);
  } else {
    fill(into, 'business_name', [box(/\bName(?: of partnership)?\b/)], parseName);
    const parts = [box(/number,? (?:and )?street.*?instructions/i), box(/city or town.*?code(?!.*code)/i)];
    fill(into, 'address', [joined(parts, ', ')], parseText);
  }
}

function parseName(text: string): string | null {
  return /\p{L}{2}/u.test(text) ? parseText(text) : null;
}

/** Every mention counts, since OCR misreads the large outlined year and a form cites its neighbours. */
function yearOf(page: FormPage): Printed | null {
  const lines = formLinesOf(page);
  const cited = lines.flatMap((line) =>
    YEAR_WORDINGS.flatMap((wording) => {
      const year = wording.exec(line.text)?.[1];
      return year ? [printedAs(page, wordsMatching(line, wording), year)] : [];
    }),
  );
  const heading = lines
    .slice(0, 10)
    .flatMap(phrasesOf)
    .flatMap(({ words, text }) => {
      const year = /(?:^|\bReturn )(20 ?\d\d)$/i.exec(text)?.[1];
      return year ? [printedAs(page, words, year.replace(' ', ''))] : [];
    });
  const mentions = [...heading, ...cited];
  const votes = (year: Printed): number => mentions.filter(({ text }) => text === year.text).length;
  return mentions.toSorted((a, b) => votes(b) - votes(a))[0] ?? null;
}

function headerLines(page: FormPage): ReturnType<typeof formLinesOf> {
  const words = page.words.filter(({ box }) => box[1] < 0.4 * page.height);
  return formLinesOf({ ...page, words: words.map(respelt) });
}

function printedLike(page: FormPage, pattern: RegExp): Printed | null {
  const words = headerLines(page)
    .map((line) => wordsMatching(line, pattern))
    .find((found) => found.length > 0);
  return words ? printedAs(page, words) : null;
}

/** What is written in the box that a label heads: under it, and as wide as the gap to the next label. */
function boxUnder(page: FormPage, label: RegExp): Printed | null {
  const lines = headerLines(page);
  const line = lines.find(({ text }) => label.test(text));
  const words = line ? wordsMatching(line, label) : [];
  const [first, last] = [words[0], words.at(-1)];
  if (!line || !first || !last) return null;
  const em = Math.max(first.size, page.width / 90);
  const nextLabel = phrasesOf(line).find(({ box }) => box[0] > last.box[2] + em);
  const inBox = (word: FormWord): boolean =>
    word.box[0] > first.box[0] - 2.5 * em &&
    word.box[0] < (nextLabel?.box[0] ?? page.width) - 0.7 * em &&
    middleOf(word) > middleOf(first) + 0.6 * em &&
    middleOf(word) < middleOf(first) + 2.5 * em;
  const phrases = formLinesOf({ ...page, words: page.words.filter(inBox) }).flatMap(phrasesOf);
  const written = phrases.filter(
    ({ text, words }) => !PREPRINTED.test(textOf(words.map(respelt))) && /[\p{L}\p{N}]/u.test(text),
  );
  const [top] = written;
  const value = written
    .filter((phrase) => top && Math.abs(middleOf(phrase) - middleOf(top)) < em / 2)
    .flatMap((phrase) => phrase.words);
  return value.length > 0 ? printedAs(page, value) : null;
}

function beside(page: FormPage, label: RegExp): Printed | null {
  const last = headerLines(page)
    .map((line) => wordsMatching(line, label).at(-1))
    .find(Boolean);
  const isBeside = (word: FormWord): boolean =>
    last !== undefined && word.box[0] > last.box[2] && Math.abs(middleOf(word) - middleOf(last)) < 0.7 * last.size;
  const words = page.words.filter(isBeside).sort((a, b) => a.box[0] - b.box[0]);
  return words.length > 0 ? printedAs(page, words, textOf(words).replace(/^[^\p{L}\p{N}]+/u, '')) : null;
}

function joined(parts: (Printed | null)[], separator: string): Printed | null {
  const found = parts.filter((part) => part !== null);
  return found[0] ? { ...found[0], text: found.map(({ text }) => text).join(separator) } : null;
}

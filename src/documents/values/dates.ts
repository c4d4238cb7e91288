import type { Word } from '../sources/page-text.ts';
import { fold } from './lexicon/fold.ts';
import { monthNamed } from './lexicon/months.ts';

/** A date as the page gives it, before the year and the order of day and month are settled. */
export interface PrintedDate {
  /** The month, unless `ordered` is false: then the first number printed. 0 when only a day is printed. */
  month: number;
  day: number;
  year: number | null;
  ordered: boolean;
}

export interface DateMatch {
  date: PrintedDate;
  /** How many words it takes up. */
  length: number;
}

const YEAR_FIRST = /^((?:19|20)\d\d)[-/.年년](\d\d?)[-/.月월](\d\d?)(?:[日일.]|T[\d:.Z+-]+)?$/;
const YEAR_THEN_NAME = /^((?:19|20)\d\d)[-/](\p{L}{3,10})[-/](\d\d?)$/u;
const WITH_YEAR = /^(\d\d?)([-/.])(\d\d?)\2((?:19|20)?\d\d)$/;
const WITHOUT_YEAR = /^(\d\d?)[-/](\d\d?)[-/]?$/;
const DOTTED = /^(\d\d?)\.(\d\d)(\.?)$/;
const MONTH_AND_DAY_SIGNS = /^(\d\d?)[月월](\d\d?)[日일]$/;
const NAME_DAY_AND_YEAR = /^(\p{L}{3})([0-3]\d)([23]\d|20\d\d)$/u;
const DAY_THEN_NAME = /^(\d\d?)[-/.]?(\p{L}{3,10})\.?(?:[-/.,']?((?:19|20)?\d\d)|-)?$/u;
const NAME_THEN_DAY = /^(\p{L}{3,10})[-/.]?(\d\d?)(?:[-/,]((?:19|20)?\d\d))?$/u;
const DAY = /^(\d\d?)(?:st|nd|rd|th|er|º|\.)?(?:[,/]((?:19|20)?\d\d))?$/i;
/** Brackets, punctuation, footnote marks, and the year that a specimen leaves open. */
const TRIMMINGS = /^[(*]|[,:;*^†‡)]+$|(?<=\d{4})\.$|(?<=\d[-/]\d\d?)[-/](?:20)?(?:xx|yy){1,2}$/gi;
/** The commonest word with digits, which is never a date. */
const PLAIN_AMOUNT = /^(?:[-$][-$\d,]*|[\d,]{3,})\.\d\d$/;
const FILLER = /^(de|del|of)$/i;
const NO_FIELD = /^(st|nd|rd|th|er|de|del|of|[年月日년월일])$/;
const ISO_DAY = /^\d{4}-\d\d-\d\d(?=$|[TZ+]|-\d\d:)/;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? | (mon|tue|wed|thu|fri|sat|sun)$/;
const TIME =
  /(?:[t ,]+|(?<=\d{4})[:-])(?:at )?\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)? ?(?:[ap]\.?m\.?)?(?: ?[a-z]{1,4})?(?: ?[-+]\d\d:?\d{0,2})?/;
const LONGEST_DATE = 48;

/** The date that starts at `words[index]`. Where commas mark decimals, `05.01` is a date and not an amount. */
export function matchDate(words: readonly Word[], index: number, decimalComma: boolean): DateMatch | null {
  const first = words[index];
  if (!first || PLAIN_AMOUNT.test(first.text)) return null;
  const text = trimmed(first.text);
  if (!/\d/.test(text)) return matchMonthFirst(words, index);
  const date = dateInOneWord(text, decimalComma);
  if (date) return date.year === null && date.ordered ? withYear(date, words, index, 1) : { date, length: 1 };
  return matchDayFirst(words, index, text);
}

/** Forms that are dates only under a column title that says so. */
export function dateUnderTitle(text: string): PrintedDate | null {
  if (/^(0?[1-9]|[12]\d|3[01])$/.test(text)) return { month: 0, day: Number(text), year: null, ordered: true };
  const compact = /^((?:19|20)\d\d)(\d\d)(\d\d)$/.exec(text);
  const yearFirst = compact && ordered(Number(compact[2]), Number(compact[3]), Number(compact[1]));
  if (yearFirst) return yearFirst;
  const spaced =
    /^(\d\d?) ?[ ./-] ?(\d\d?)(?: ?[ ./-] ?((?:20)?\d\d))?$/.exec(text) ??
    /^(?!20\d\d$)(\d\d)(\d\d)((?:20)?\d\d)?$/.exec(text);
  if (spaced) return unordered(Number(spaced[1]), Number(spaced[2]), fullYear(spaced[3]));
  return dateInOneWord(trimmed(text.replaceAll(' ', '')), false);
}

/** The date that fills a cell, as printed. A weekday, a time of day and its zone never move it. */
export function dateInCell(text: string): PrintedDate | null {
  if (text.length > LONGEST_DATE || !/\p{Nd}/u.test(text)) return null;
  const bare =
    ISO_DAY.exec(text)?.[0] ??
    fold(text.normalize('NFKC')).replace(/^'/, '').replace(WEEKDAY, '').replace(TIME, '').trim();
  if (/^\d{8}(\d{6})?$/.test(bare)) return dateUnderTitle(bare.slice(0, 8));
  // 1.03 is an amount, and "1 3" two numbers.
  if (/^\d+[^\d/-]\d+$|^-|[^\p{L}\d ,./'-]/u.test(bare) || (/\d,/.test(bare) && !/\p{L}/u.test(bare))) return null;
  const fields = bare.match(/\d+|\p{L}+/gu)?.filter((field) => !NO_FIELD.test(field)) ?? [];
  return dateInOneWord(fields.join('-').replace(/(?<=^\d\d?-\d+-)\d$/, '0$&'), false);
}

/** The first date in a sentence that has a year. */
export function fullDateIn(text: string): PrintedDate | null {
  const words = text.split(/[\s()]+/).map((word, at): Word => ({ text: word, size: 1, box: [at, 0, at + 1, 1] }));
  return words.map((_, index) => matchDate(words, index, false)?.date).find((date) => date?.year) ?? null;
}

function trimmed(text: string): string {
  return text.replace(TRIMMINGS, '').replaceAll('–', '-');
}

function dateInOneWord(text: string, decimalComma: boolean): PrintedDate | null {
  if (text.length < 3 || text.length > 30) return null;
  let match = WITHOUT_YEAR.exec(text);
  if (match) return unordered(Number(match[1]), Number(match[2]), null);
  match = WITH_YEAR.exec(text);
  if (match) return unordered(Number(match[1]), Number(match[3]), fullYear(match[4]));
  match = YEAR_FIRST.exec(text);
  if (match) return ordered(Number(match[2]), Number(match[3]), Number(match[1]));
  match = YEAR_THEN_NAME.exec(text);
  if (match) return ordered(monthNamed(match[2] ?? ''), Number(match[3]), Number(match[1]));
  match = DOTTED.exec(text);
  if (match) return decimalComma || match[3] ? ordered(Number(match[2]), Number(match[1]), null) : null;
  match = DAY_THEN_NAME.exec(text);
  if (match) return ordered(monthNamed(match[2] ?? ''), Number(match[1]), fullYear(match[3]));
  match = NAME_THEN_DAY.exec(text) ?? (/^\D+20\d\d$/.test(text) ? null : NAME_DAY_AND_YEAR.exec(text));
  if (match) return ordered(monthNamed(match[1] ?? ''), Number(match[2]), fullYear(match[3]));
  match = MONTH_AND_DAY_SIGNS.exec(text);
  return match ? ordered(Number(match[1]), Number(match[2]), null) : null;
}

function matchMonthFirst(words: readonly Word[], index: number): DateMatch | null {
  // A day set flush right in its column stands further from its month than a space.
  const next = following(words, index, 1.7);
  const day = next.length <= 10 ? DAY.exec(trimmed(next)) : null;
  if (!day) return null;
  const date = ordered(monthNamed(words[index]?.text ?? ''), Number(day[1]), fullYear(day[2]));
  if (!date) return null;
  return date.year === null ? withYear(date, words, index, 2) : { date, length: 2 };
}

function matchDayFirst(words: readonly Word[], index: number, text: string): DateMatch | null {
  const day = DAY.exec(text);
  if (!day || day[2]) return null;
  const length = FILLER.test(following(words, index, 1)) ? 3 : 2;
  const date = ordered(monthNamed(following(words, index + length - 2, 1)), Number(day[1]), null);
  return date && withYear(date, words, index, length);
}

function withYear(date: PrintedDate, words: readonly Word[], index: number, length: number): DateMatch {
  const skipped = /^(de|del|,)$/i.test(following(words, index + length - 1, 1)) ? 1 : 0;
  const at = index + length + skipped;
  const text = trimmed(following(words, at - 1, 0.9));
  const isShortYear = /^['’]?[0-3]\d$/.test(text) && !monthNamed(following(words, at, 1));
  if (!isShortYear && !/^(19[89]|20[0-4])\d$/.test(text)) return { date, length };
  return { date: { ...date, year: fullYear(text.replace(/\D/g, '')) }, length: length + skipped + 1 };
}

/** The text of the next word, if it is no further off than `gap` times the font size. */
function following(words: readonly Word[], index: number, gap: number): string {
  const word = words[index];
  const next = words[index + 1];
  return word && next && next.box[0] - word.box[2] <= gap * word.size ? next.text : '';
}

export function fullYear(digits: string | undefined): number | null {
  if (!digits) return null;
  const year = Number(digits);
  if (digits.length > 2) return year;
  return year < 70 ? 2000 + year : 1900 + year;
}

function ordered(month: number, day: number, year: number | null): PrintedDate | null {
  return month >= 1 && month <= 12 && day >= 1 && day <= 31 ? { month, day, year, ordered: true } : null;
}

function unordered(first: number, second: number, year: number | null): PrintedDate | null {
  const possible = Math.min(first, second) >= 1 && Math.min(first, second) <= 12 && Math.max(first, second) <= 31;
  return possible ? { month: first, day: second, year, ordered: false } : null;
}

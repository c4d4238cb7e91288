// What amounts and dates look like, and how OCR garbles them.

import { editDistance } from './spelling.ts';

const MONTH_NAMES = 'january february march april may june july august september october november december'.split(' ');
export const MONTHS = MONTH_NAMES.map((name) => name.slice(0, 3));

const MONTH = `(?:${MONTHS.join('|')})(?:r?uary|ch|il|e|y|ust|t|(?:tem|o|em)ber)?\\.?`;
const DAY = '(?:0?[1-9]|[12]\\d|3[01])';
const AMOUNT =
  /^[-+(]?[$€£]?[-+(]?(?:(?:[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d*|0?)\.\d\d|(?:[1-9]\d{0,2}(?:\.\d{3})+|[1-9]\d*|0),\d\d)\)?(?:[-+*]|CR|DR)?$/;
const DATE = new RegExp(
  `^(?:${DAY}[/-]${DAY}(?:[/-](?:19|20)?\\d\\d)?|${DAY}\\.${DAY}\\.(?:19|20)?\\d\\d|20\\d\\d[-/]\\d\\d[-/]\\d\\d|${MONTH}[ -]${DAY},?|${DAY}[ -]?${MONTH}|${DAY}-${MONTH}-(?:20)?\\d\\d)$`,
  'i',
);
const NO_MONTH = /^(1[3-9]|[23]\d)[/.-](1[3-9]|[23]\d)/;
const MONTH_NAME = new RegExp(`^${MONTH}$`, 'i');
const WORD_AND_DAY = /^([A-Za-z0][a-zA-Z1]{2}(?:[a-z]{0,6}|[A-Z]{0,6}?)\.?) ?(?:O(?=0\d))?([\dOoIlSB]{1,2},?)$/;
/** What is left of a table's broken rules, before a word or after an amount. */
const RULE_MARKS = /^[{[](?=[\p{L}\d$][^\]}]*$)|(?<=\d[.,]\d\d[)-]?)[;:!\]}]$/gu;
/** Ticks, specks and ends of rules that touch a date. Brackets, commas and dashes may belong to its sentence. */
const GLUED_MARKS = /^[.,:;*~=»«°•·+>!/\\]+|[*~=»«°•·+<>!|/\\\]}]+$/g;
/** Letters that OCR takes for each other. */
const ALIKE = ['oq0d', 'oeca', 'li1t', 'vy', 'gq', 'rt', 'bh', 'nh'];
const DIGIT_FOR: Record<string, string> = { O: '0', o: '0', I: '1', l: '1', i: '1', S: '5', B: '8' };

export const isAmount = (text: string): boolean => AMOUNT.test(text);
export const isDate = (text: string): boolean => DATE.test(text) && !NO_MONTH.test(text);
export const isAccountLabel = (text: string): boolean => /^(a[ce]{2}(t|ount)|number|no)\W*$|^#:?$/i.test(text);
export const digitsOf = (text: string): string => text.replace(/\D/g, '');

export function isMostlyDigits(text: string): boolean {
  const digits = digitsOf(text).length;
  return digits > 0 && digits >= text.replace(/[^\p{L}\d]/gu, '').length * 0.6;
}

/** Undoes slips that leave no doubt: typographic dashes, specks read as quotation marks, an O among digits. */
export function tidy(raw: string): string {
  const text = raw
    .replace(/[—–−]/g, '-')
    .replace(/^[‘’“”'"`_|]+|[‘’“”'"`_|]+$/g, '')
    .replace(RULE_MARKS, '')
    .replace(/^(\d\d?)[o0O][ft](\d\d?)$/, '$1 of $2')
    .replace(/^(page:?) ([1-9]\d?)[o0][ft1l] ?([1-9]\d?)$/i, '$1 $2 of $3')
    .replace(/^[1l]D(?=:|$)/, 'ID');
  const unmarked = text.replace(GLUED_MARKS, '');
  if (unmarked !== text && isDate(unmarked)) return unmarked;
  const [, word = '', day = ''] = WORD_AND_DAY.exec(text) ?? [];
  const month = /\d/.test(day) && asMonthName(word);
  if (month) return `${month} ${asDigits(day)}`;
  if (!isMostlyDigits(text) || isAmount(text) || isDate(text)) return text;
  const figure = asDigits(
    text
      .replace(/ /g, '')
      .replace(/^[-~=]+|(?<=\d)[-~=]+$/g, '-')
      .replace(/^([-+(]?)[S§]\$?/, '$1$$')
      .replace(/\$S/, '$$')
      .replace(/(?<=\d)[.,:;]{2}(?=\d\d\D*$)/, '.')
      .replace(/(?<=\d)[.:;](?=\d{3}\.\d\d\D*$)/, ','),
  );
  return isAmount(figure) || isDate(figure) ? figure : text;
}

/** A month's name, also with one letter misread: `Qct`, `Fab`, `Seplember`. */
export function asMonthName(word: string): string | null {
  // Small capitals look like small letters.
  if (MONTH_NAME.test(word)) return /\p{Ll}\p{Lu}/u.test(word) ? word.toUpperCase() : word;
  const letters = [...word.toLowerCase()];
  const isMisreading = (month: string): boolean => {
    const slips = letters.flatMap((letter, at) => (letter === month[at] ? [] : [[letter, month[at] ?? '']]));
    return slips.length === 1 && ALIKE.some((alike) => slips[0]?.every((letter) => alike.includes(letter)));
  };
  const isLongMisreading = (name: string): boolean =>
    name.length > 5 && editDistance(name, letters.join('').replace('rn', 'm')) <= 1;
  const month =
    letters.length === 3
      ? !/^(doc|fee|sea|mat|not)$/i.test(word) && MONTHS.find(isMisreading)
      : letters.length > 3 &&
        MONTH_NAMES.find((name) => isLongMisreading(name) || (name.length === word.length && isMisreading(name)));
  return month ? month.replace(/^./, (initial) => initial.toUpperCase()) : null;
}

/** For a column of dates: a month's name that is one letter off a single one of the column's months is that month. */
export function withMonthOf(text: string, dates: string[]): string {
  const [, before = '', word = '', after = ''] = /^(\d\d?[ -]?)?(\S{3,9}?)([ -]\d.*)?$/.exec(text) ?? [];
  if (isDate(text) || !/\p{L}{2}/u.test(word)) return text;
  const months = new Set(dates.flatMap((date) => date.match(/\p{L}+/u) ?? []));
  const near = [...months].filter((month) => editDistance(month.toLowerCase(), word.toLowerCase()) <= 1);
  return near.length === 1 ? `${before}${near[0]}${after}` : text;
}

function asDigits(text: string): string {
  return text.replace(/[OoIliSB]/g, (letter) => DIGIT_FOR[letter] ?? letter);
}

/** The amount whose digits and sign were read, where only points and commas went wrong. For a column of amounts. */
export function withSeparators(read: string, decimalMark: '.' | ','): string | null {
  // A rule that touches the last digit reads as a 1.
  const text = decimalMark === '.' ? read.replace(/(?<=\.\d\d)1$/, '') : read;
  const [, before = '', body = '', after = ''] = /^[.,:]?([-+(]?[$€£]?-?)([\d.,:; ]+?)[.,:]?(\)?-?)$/.exec(text) ?? [];
  const digits = digitsOf(body);
  const fitsCents = /^\d*$|\d{4}$|[.,:; ]\d\d$/.test(body);
  if (digits.length < (/^[.,:]|[-$]\./.test(read) ? 2 : 3) || digits.length > 11 || !fitsCents) return null;
  const whole = digits.slice(0, -2).replace(/\B(?=(\d{3})+$)/g, decimalMark === '.' ? ',' : '.');
  const amount = `${before}${whole}${decimalMark}${digits.slice(-2)}${after}`;
  return isAmount(amount) ? amount : null;
}

/** The dates that a run of digits may be, if its slash was lost or read as a digit. For a column of dates. */
export function withSlash(text: string, model: string): string[] {
  const [, separator, year = ''] = /^\d+([/-])\d+(?:[/-](\d+))?$/.exec(model) ?? [];
  const characters = asDigits(text.replace(/[ .,]/g, ''));
  if (!separator || characters.length > 10) return [];
  const gap = '[^02-689]?';
  const widths = /^0|[/-]0/.test(model) ? [2] : [1, 2];
  const tail = year ? `${gap}(\\d{${year.length}})` : '';
  return widths
    .flatMap((first) => widths.map((second) => new RegExp(`^(\\d{${first}})${gap}(\\d{${second}})${tail}$`)))
    .map((pattern) => pattern.exec(characters)?.slice(1).join(separator) ?? '')
    .filter(isDate);
}

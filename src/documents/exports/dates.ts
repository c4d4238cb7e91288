import { type CalendarDate, calendarDate, dateParts, daysBetween } from '../../ledger/dates.ts';
import { fold } from './decode-text.ts';

export type DateOrder = 'day_first' | 'month_first' | 'year_first';

/** How month names begin in English, German, Dutch, French, Spanish, Portuguese, Italian and the Nordic languages. */
const MONTHS = [
  /^(jan(uary?|uari|vier|v|eiro|ner)?|ene(ro)?|gen(naio)?)$/,
  /^(feb(ruary?|ruari|rero|braio|r)?|fev(rier|r|ereiro)?)$/,
  /^(mar(ch|z|s|zo|co|ts)?|mrz|mrt|maart|maerz)$/,
  /^(apr(ile?)?|avr(il)?|abr(il)?)$/,
  /^(mayo?|maio?|mei|maj|mag(gio)?)$/,
  /^(jun(e|io?|ho)?|juin|giu(gno)?)$/,
  /^(jul(y|io?|ho)?|juil(let|l)?|lug(lio)?)$/,
  /^(aug(ust(us|i)?)?|aout?|ago(sto)?)$/,
  /^(sep(t|ti?embre|tember)?|set(t?embr[eo])?)$/,
  /^(o[ck]t(ober|obre|ubre)?|out(ubro)?|ott(obre)?)$/,
  /^nov(ember|i?embr[eo])?$/,
  /^(de[czs](ember|embr[eo])?|dic(i?embre)?)$/,
];
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? | (mon|tue|wed|thu|fri|sat|sun)$/;
const TIME =
  /(?:[t ,]+|(?<=\d{4})[:-])(?:at )?\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)? ?(?:[ap]\.?m\.?)?(?: ?[a-z]{1,4})?(?: ?[-+]\d\d:?\d{0,2})?/;
const LONGEST_DATE = 48;

/** The calendar day as written: a time of day and its zone never move it. `near` supplies a missing year. */
export function parseDate(text: string, order: DateOrder, near: CalendarDate | null = null): CalendarDate | null {
  if (text.length > LONGEST_DATE || !/\p{Nd}/u.test(text)) return null;
  const iso = /^(\d{4})-(\d\d)-(\d\d)(?:$|[TZ+]|-\d\d:)/.exec(text);
  if (iso) return calendarDate(Number(iso[1]), Number(iso[2]), Number(iso[3]));

  const bare = fold(text).replace(/^'/, '').replace(WEEKDAY, '').replace(TIME, '').trim();
  if (/^\d{8}(\d{6})?$/.test(bare)) return packedDate(bare, order);
  const numbers = /^(\d{1,4}) ?[-/. 年년] ?(\d{1,2}) ?[-/.' 月월] ?(\d{1,4})[.日일]?$/.exec(bare);
  if (numbers) return numericDate(numbers[1] ?? '', numbers[2] ?? '', numbers[3] ?? '', order);
  const yearless = /^(\d{1,2})[/-](\d{1,2})$/.exec(bare);
  if (!yearless) return namedDate(bare, near);
  const [first, second] = [Number(yearless[1]), Number(yearless[2])];
  return order === 'day_first' ? nearestDate(second, first, near) : nearestDate(first, second, near);
}

export function isDate(text: string, near: CalendarDate | null = null): boolean {
  return (parseDate(text, 'month_first', near) ?? parseDate(text, 'day_first', near)) !== null;
}

/** `YYMMDD` or `YYYYMMDD`, as bank-to-bank formats write dates. */
export function compactDate(digits: string): CalendarDate | null {
  const parts = /^(\d{4}|\d\d)(\d\d)(\d\d)$/.exec(digits);
  return parts && calendarDate(fullYear(parts[1] ?? ''), Number(parts[2]), Number(parts[3]));
}

/** The day in whichever year puts it closest to `near`. */
export function nearestDate(month: number, day: number, near: CalendarDate | null): CalendarDate | null {
  if (!near) return null;
  const { year } = dateParts(near);
  const distance = (date: CalendarDate): number => Math.abs(daysBetween(near, date));
  const candidates = [year - 1, year, year + 1].flatMap((candidate) => calendarDate(candidate, month, day) ?? []);
  return candidates.sort((a, b) => distance(a) - distance(b))[0] ?? null;
}

function fullYear(digits: string): number {
  const year = Number(digits);
  if (digits.length > 2) return year;
  return year + (year < 70 ? 2000 : 1900);
}

function packedDate(digits: string, order: DateOrder): CalendarDate | null {
  return compactDate(digits.slice(0, 8)) ?? numericDate(digits.slice(0, 2), digits.slice(2, 4), digits.slice(4), order);
}

function numericDate(first: string, second: string, third: string, order: DateOrder): CalendarDate | null {
  if (first.length > 2 || (order === 'year_first' && third.length <= 2)) {
    return calendarDate(fullYear(first), Number(second), Number(third));
  }
  const [month, day] = order === 'day_first' ? [second, first] : [first, second];
  return calendarDate(fullYear(third), Number(month), Number(day));
}

function namedDate(text: string, near: CalendarDate | null): CalendarDate | null {
  if (/[^a-z\d ,./'-]/.test(text)) return null;
  const words = text.match(/[a-z]+/g)?.filter((word) => !/^(st|nd|rd|th|er|de|del|of)$/.test(word)) ?? [];
  const month = words.length === 1 ? MONTHS.findIndex((name) => name.test(words[0] ?? '')) + 1 : 0;
  const [first, second, surplus] = text.match(/\d+/g) ?? [];
  if (month === 0 || first === undefined || surplus !== undefined) return null;
  if (second === undefined) return nearestDate(month, Number(first), near);
  const [year, day] = first.length === 4 ? [first, second] : [second, first];
  return calendarDate(fullYear(year), month, Number(day));
}

import {
  addDays,
  type CalendarDate,
  calendarDate,
  dateParts,
  daysBetween,
  daysInMonth,
} from '../../../../ledger/dates.ts';
import { monthNamed } from '../../../values/lexicon/months.ts';
import { parseDate } from '../../../values/resolve-date.ts';

export interface Period {
  /** Null for a single day. */
  start: CalendarDate | null;
  end: CalendarDate | null;
}

/** A year, a month or a day, as much of it as is printed. */
interface Point {
  year?: number | undefined;
  month?: number | undefined;
  day?: number | undefined;
}

export const NO_PERIOD: Period = { start: null, end: null };

const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?';
const DAY = '\\d\\d?(?!\\d)(?:st|nd|rd|th)?';
const POINT = new RegExp(
  [
    '(?<figures>\\b\\d{1,4}[/.-]\\d\\d?[/.-]\\d{2,4}\\b)',
    '\\b(?<number>\\d\\d?)[/-](?<itsYear>20\\d\\d)\\b',
    `(?:\\b(?<before>${DAY})[ -])?\\b(?<month>${MONTH})(?:[ '’-]*(?<after>${DAY}))?(?:[, '’-]+(?<year>20\\d\\d|(?<=, ?)\\d\\d)\\b)?`,
    '(?<=\\b|fy)(?<alone>20\\d\\d|(?<=fy ?)\\d\\d)\\b',
  ].join('|'),
  'gi',
);
const DAYS_OF_ONE_MONTH = new RegExp(`\\b(${MONTH}) (\\d\\d?) ?(?:[-–]|to|through) ?(\\d\\d?),`, 'i');
const SHORT_MONTH = /(?<=month:? )(\d\d)[/-](\d\d)$/i;
const CONNECTOR = /^\W*(?:[-–—]|to|through|thru|until)\W*$/i;
const COUNTS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
export const YEAR_TO_DATE = /\bytd\b|year.to.date/i;
const LAST_YEAR = /\b(?:prior|previous|last) (?:year|yr)|\bpy\b/i;

/** The period or day that a heading names: "January - March 2026", "Years ended June 30, 2025 and 2024", "Q2 2026". */
export function periodIn(heading: string): Period {
  const text = heading.replace(DAYS_OF_ONE_MONTH, '$1 $2 - $1 $3,').replace(SHORT_MONTH, '$1/20$2');
  const found = pointsIn(text);
  const [first, second] = found;
  if (!first) return NO_PERIOD;
  if (second && CONNECTOR.test(text.slice(first.to, second.from))) return between(first, second);

  const year = Math.max(...found.map((point) => point.year ?? 0));
  const quarter = Number(/\bq([1-4])\b/i.exec(text)?.[1]);
  if (quarter) return ending(lastDayOf({ year, month: 3 * quarter }), 3);
  const point = { ...(found.find((each) => each.year === year && each.month) ?? first), year };
  const end = lastDayOf(point);
  if (YEAR_TO_DATE.test(text)) return point.month ? { start: firstDayOf({ year }), end } : NO_PERIOD;
  const months = lengthIn(text);
  if (months) return ending(end, months);
  return { start: point.day ? null : firstDayOf(point), end };
}

/** The period of a column, whose title may lean on the report's heading: "2024", "Mar", "Year to date". */
export function periodOfColumn(title: string, whole: Period): Period {
  const own = periodIn(title);
  const [point, another] = pointsIn(title);
  if (!whole.end) return own;
  const last = dateParts(whole.end);
  const months = whole.start ? Math.round(daysBetween(whole.start, whole.end) / 30.4) : null;
  const inYear = (year: number): Period => {
    const end = dayIn(year, last.month, last.day);
    return months ? ending(end, lengthIn(title.replace(YEAR_TO_DATE, '')) ?? months) : { start: null, end };
  };
  if (YEAR_TO_DATE.test(title) && !own.end) {
    const year = point?.year ?? last.year - Number(LAST_YEAR.test(title));
    return months && months > 1 && months <= 12 ? inYear(year) : { start: firstDayOf({ year }), end: inYear(year).end };
  }
  if (point && !another && !point.month && point.year && !/\bq[1-4]\b/i.test(title)) {
    const isWholeYear = months !== null && (months > 12 || (months < 12 && /fy/i.test(title)));
    return isWholeYear ? own : inYear(point.year);
  }
  if (own.end) return own;
  const month = point?.month ?? 3 * Number(/\bq([1-4])\b/i.exec(title)?.[1]);
  if (month) return ending(lastDayOf({ year: last.year - Number(month > last.month), month }), point ? 1 : 3);
  if (LAST_YEAR.test(title)) return inYear(last.year - 1);
  return /\b(?:month|mtd)\b/i.test(title) && !/prior|previous|last/i.test(title) ? ending(whole.end, 1) : NO_PERIOD;
}

export function namesPeriod(title: string): boolean {
  return (
    pointsIn(title).length > 0 ||
    YEAR_TO_DATE.test(title) ||
    LAST_YEAR.test(title) ||
    /\b(?:q[1-4]|month|mtd)\b/i.test(title)
  );
}

/** So many months, up to and with this day. */
export function ending(end: CalendarDate | null, months: number): Period {
  if (!end) return NO_PERIOD;
  const { year, month, day } = dateParts(addDays(end, 1));
  const index = 12 * year + month - 1 - months;
  return { start: dayIn(Math.floor(index / 12), (index % 12) + 1, day), end };
}

function lengthIn(text: string): number | null {
  const count = /\b(\w+)[ -]months?\b/i.exec(text)?.[1]?.toLowerCase() ?? '';
  const months = Number(count) || COUNTS.indexOf(count) + 1;
  if (months > 0 && months <= 24) return months;
  if (/\b(?:years?|fye?\d*|ttm|ltm|annual)\b/i.test(text)) return 12;
  if (/\bquarter/i.test(text)) return 3;
  return /\bmonth\b/i.test(text) ? 1 : null;
}

function between(first: Point, second: Point): Period {
  const end = lastDayOf(second);
  const wrapsYear = (first.month ?? 1) > (second.month ?? 12);
  const start = firstDayOf({ ...first, year: first.year ?? (second.year ?? 0) - Number(wrapsYear) });
  return start && end && start <= end ? { start, end } : NO_PERIOD;
}

function pointsIn(text: string): (Point & { from: number; to: number })[] {
  const matches = [...text.matchAll(POINT)];
  const hasYear = matches.some(({ groups = {} }) => groups.year ?? groups.alone ?? groups.figures);
  return matches.flatMap(({ 0: whole, index, groups = {} }) => {
    const point = pointOf(groups, hasYear);
    return point ? { ...point, from: index, to: index + whole.length } : [];
  });
}

function pointOf(
  { figures, number, itsYear, before, month, after, year, alone }: Record<string, string>,
  hasYear: boolean,
): Point | null {
  const yearOf = (digits: string | undefined): number | undefined =>
    digits ? Number(digits.padStart(4, '20')) : undefined;
  if (figures) {
    const date = parseDate(figures, 'month_first') ?? parseDate(figures, 'day_first');
    return date && dateParts(date);
  }
  if (!month) return { year: yearOf(itsYear ?? alone), month: number ? Number(number) : undefined };
  const named = monthNamed(month.replace('.', ''));
  // With no year in sight, "Jan 26" is a month of 2026.
  const endsInYear = after?.length === 2 && !year && (!hasYear || before !== undefined);
  const day = Number.parseInt(before ?? (endsInYear ? '' : (after ?? '')), 10) || undefined;
  return named ? { year: yearOf(endsInYear ? after : year), month: named, day } : null;
}

/** Or the month's last, if it is shorter. */
function dayIn(year: number, month: number, day: number): CalendarDate | null {
  return calendarDate(year, month, Math.min(day, daysInMonth(year, month)));
}

function firstDayOf({ year = 0, month = 1, day = 1 }: Point): CalendarDate | null {
  return calendarDate(year, month, day);
}

function lastDayOf({ year = 0, month = 12, day }: Point): CalendarDate | null {
  return calendarDate(year, month, day ?? daysInMonth(year, month));
}

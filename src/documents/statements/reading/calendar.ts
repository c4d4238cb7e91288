import {
  addDays,
  type CalendarDate,
  calendarDate,
  dateParts,
  dayNumber,
  fromDayNumber,
  lastOfMonth,
} from '../../../ledger/dates.ts';
import type { ReadOptions } from '../../facts.ts';
import { US_CITY_LINE } from '../details/holder.ts';
import { type DateLabel, dateLabelsOn, type PrintedRange, rangeOn } from '../details/periods.ts';
import type { Figure } from '../layout/figures.ts';
import type { PrintedDate } from '../tokens/printed-date.ts';
import type { TokenLine } from '../tokens/token-lines.ts';
import { isDate } from '../tokens/tokenize.ts';
import { monthNamed } from '../vocabulary/months.ts';

type DateOrder = NonNullable<ReadOptions['date_order']> | 'year_first';

/** A statement's period, and how its printed dates become days. */
export interface Calendar {
  start: CalendarDate | null;
  end: CalendarDate | null;
  order: DateOrder;
  /** Day and month could as well be the other way round. */
  orderIsGuessed: boolean;
  yearIsGuessed: boolean;
  /** Null for a day that does not exist. */
  resolve(date: PrintedDate): CalendarDate | null;
}

export interface DateEvidence {
  /** All lines of the file. */
  lines: TokenLine[];
  /** The statement's lines that are not rows, then those of the statements sent with it. */
  freeLines: TokenLine[];
  figures: Figure[];
  rowDates: PrintedDate[];
  currency: string | null;
}

interface Clues {
  ranges: PrintedRange[];
  labels: DateLabel[];
  fullDates: PrintedDate[];
  /** The last day of a month that a title names, as in "March 2026". */
  titleMonth: CalendarDate | null;
  year: number | null;
}

/** The first and last day, as day numbers, between which rows are expected. */
type Window = [number, number];

const NO_PERIOD_MISFIT = 100;

export function settleCalendar(evidence: DateEvidence, given: ReadOptions['date_order']): Calendar {
  const clues = cluesIn(evidence);
  const { rowDates } = evidence;
  const calendar = dayOrMonthFirst(clues, evidence, given);
  if (misfit(calendar, rowDates) < 2 * 365 || rowDates.some(({ ordered, year }) => ordered || year === null))
    return calendar;
  // 26-09-02 and 26-09-25 are not 23 years apart.
  const yearFirst = calendarFor('year_first', clues, rowDates);
  return rowDates.every(yearFirst.resolve) && misfit(yearFirst, rowDates) < 2 * 365 ? yearFirst : calendar;
}

function dayOrMonthFirst(clues: Clues, evidence: DateEvidence, given: ReadOptions['date_order']): Calendar {
  const monthFirst = calendarFor('month_first', clues, evidence.rowDates);
  const printed = [
    ...evidence.rowDates,
    ...clues.ranges.flatMap(({ start, end }) => [start, end]),
    ...clues.labels.map(({ date }) => date),
  ];
  if (printed.every((date) => date.ordered || date.day === date.month)) return monthFirst;

  const dayFirst = calendarFor('day_first', clues, evidence.rowDates);
  const impossible = (calendar: Calendar): number => printed.filter((date) => !calendar.resolve(date)).length;
  const lead = impossible(dayFirst) - impossible(monthFirst);
  if (lead !== 0) return lead > 0 ? monthFirst : dayFirst;
  if (given) return given === 'day_first' ? dayFirst : monthFirst;

  const fit = misfit(dayFirst, evidence.rowDates) - misfit(monthFirst, evidence.rowDates);
  if (Math.abs(fit) > 20) return fit > 0 ? monthFirst : dayFirst;
  const hint = orderHint(clues, evidence);
  return { ...(hint === 'day_first' ? dayFirst : monthFirst), orderIsGuessed: hint === null };
}

function cluesIn({ lines, freeLines, figures }: DateEvidence): Clues {
  const dated = freeLines.filter((line) => line.tokens.some(isDate));
  const labels = dated.flatMap((line) => dateLabelsOn(lines, line));
  const fromFigures = figures.flatMap(({ kind, label, date, listed }): DateLabel[] => {
    if (!date || listed || (kind !== 'opening' && kind !== 'closing')) return [];
    if (kind === 'closing') return [{ date, edge: 'end' }];
    return [{ date, edge: /previous|last|prior|ancien|alter|anterior/.test(label) ? 'before' : 'start' }];
  });
  const short = freeLines.filter((line) => line.words.length < 16);
  return {
    ranges: dated.flatMap((line) => rangeOn(line) ?? []).slice(0, 12),
    labels: [
      ...fromFigures,
      ...labels.filter(({ edge }) => edge !== 'issued'),
      ...labels.filter(({ edge }) => edge === 'issued'),
    ],
    fullDates: dated
      .flatMap((line) => (line.words.length < 16 ? line.tokens.filter(isDate) : []))
      .map(({ date }) => date)
      .filter(({ year }) => year !== null),
    titleMonth: titleMonthIn(short),
    year: Number(short.map(({ text }) => /(?<![\d-])20[0-4]\d(?![\d-])/.exec(text)?.[0]).find(Boolean)) || null,
  };
}

function titleMonthIn(lines: TokenLine[]): CalendarDate | null {
  for (const token of lines.flatMap((line) => line.tokens)) {
    const match = token.kind === 'text' ? /(\p{L}{3,})[.,]?[ -](20\d\d)\b/u.exec(token.text) : null;
    const first = match && calendarDate(Number(match[2]), monthNamed(match[1] ?? ''), 1);
    if (first) return lastOfMonth(first);
  }
  return null;
}

function inYear(date: PrintedDate, order: DateOrder, year: number): CalendarDate | null {
  if (!date.ordered && order === 'year_first') return calendarDate(2000 + date.month, date.day, year % 100);
  const swapped = !date.ordered && order === 'day_first';
  return calendarDate(year, swapped ? date.day : date.month, swapped ? date.month : date.day);
}

/** A date without a year takes the one that puts it nearest the window. */
function nearest(date: PrintedDate, order: DateOrder, [first, last]: Window): CalendarDate | null {
  if (date.year !== null) return inYear(date, order, date.year);
  if (date.month === 0) return latestSuchDay(date.day, last);
  const lastYear = 1970 + Math.floor(last / 365.2425);
  let best: CalendarDate | null = null;
  let bestDistance = Infinity;
  for (const year of [lastYear, lastYear - 1, lastYear + 1]) {
    const candidate = inYear(date, order, year);
    const distance = candidate ? Math.max(first - dayNumber(candidate), dayNumber(candidate) - last, 0) : Infinity;
    if (distance < bestDistance) [best, bestDistance] = [candidate, distance];
  }
  return best;
}

function latestSuchDay(day: number, last: number): CalendarDate | null {
  const end = dateParts(fromDayNumber(last));
  if (day <= end.day) return calendarDate(end.year, end.month, day);
  return end.month === 1 ? calendarDate(end.year - 1, 12, day) : calendarDate(end.year, end.month - 1, day);
}

/** Where in time the statement lies, by the best clue that has a year. */
function roughWindow(order: DateOrder, clues: Clues, rowDates: PrintedDate[]): Window | null {
  const full = (date: PrintedDate | undefined): CalendarDate | null =>
    date?.year ? inYear(date, order, date.year) : null;
  const hasYear = (date: PrintedDate): boolean => date.year !== null;
  const label = clues.labels.find(({ date }) => hasYear(date));
  const labelled = full(label?.date);
  if (labelled && (label?.edge === 'start' || label?.edge === 'before'))
    return [dayNumber(labelled) - 30, dayNumber(labelled) + 300];
  const anchor = labelled ?? full(rowDates.findLast(hasYear)) ?? clues.titleMonth ?? full(clues.fullDates[0]);
  if (anchor) return [dayNumber(anchor) - 290, dayNumber(anchor) + 45];
  return clues.year ? windowOfYear(clues.year, order, rowDates) : null;
}

/** Rows from both December and January end in the given year. */
function windowOfYear(year: number, order: DateOrder, rowDates: PrintedDate[]): Window {
  const months = new Set(rowDates.map((date) => (!date.ordered && order === 'day_first' ? date.day : date.month)));
  const shift = months.has(12) && months.has(1) && !months.has(6) ? 183 : 0;
  const newYear = Date.UTC(year, 0, 1) / 86_400_000;
  return [newYear - shift, newYear + 364 - shift];
}

function calendarFor(order: DateOrder, clues: Clues, rowDates: PrintedDate[]): Calendar {
  const rough = roughWindow(order, clues, rowDates);
  const fallback = rough ?? windowOfYear(new Date().getUTCFullYear(), order, rowDates);
  const [start, end] = periodOf(order, clues, rowDates, fallback);
  const window: Window = end ? [start ? dayNumber(start) : dayNumber(end) - 300, dayNumber(end)] : fallback;
  const resolved = new Map<number, CalendarDate | null>();
  const resolve = (date: PrintedDate): CalendarDate | null => {
    const key = (((date.year ?? 0) * 32 + date.month) * 32 + date.day) * (date.ordered ? 1 : -1);
    if (!resolved.has(key)) resolved.set(key, nearest(date, order, window));
    return resolved.get(key) ?? null;
  };
  const lacksMonth = !end && rowDates.some(({ month }) => month === 0);
  const yearIsGuessed = lacksMonth || (!rough && !clues.ranges.some((range) => range.end.year ?? range.start.year));
  return { start, end, order, orderIsGuessed: false, yearIsGuessed, resolve };
}

type Period = [CalendarDate | null, CalendarDate | null];

function periodOf(order: DateOrder, clues: Clues, rowDates: PrintedDate[], rough: Window): Period {
  const before = (date: PrintedDate, end: CalendarDate): CalendarDate | null =>
    nearest(date, order, [dayNumber(end) - 364, dayNumber(end)]);
  const sample = rowDates.filter((_, index) => index % Math.ceil(rowDates.length / 40) === 0);
  const share = (start: CalendarDate, end: CalendarDate): number => {
    const days = sample.map((date) => nearest(date, order, [dayNumber(start), dayNumber(end)]));
    return sample.length === 0 ? 1 : days.filter((day) => day && day >= start && day <= end).length / sample.length;
  };

  let best: { period: Period; score: number } | null = null;
  for (const [index, range] of clues.ranges.entries()) {
    const known = range.start.year === null ? null : nearest(range.start, order, rough);
    const end = nearest(range.end, order, known ? [dayNumber(known), dayNumber(known) + 364] : rough);
    const start = end && before(range.start, end);
    if (!start || !end || start > end) continue;
    const score = share(start, end) + (range.labelled ? 0.5 : 0) + (index === 0 ? 0.3 : 0);
    if (score > (best?.score ?? 0.45)) best = { period: [start, end], score };
  }
  if (best) return best.period;

  const labelled = (edge: DateLabel['edge']): PrintedDate | undefined =>
    clues.labels.find((label) => label.edge === edge)?.date;
  const [printedEnd, printedStart, lastStatement] = [labelled('end'), labelled('start'), labelled('before')];
  const end = printedEnd ? nearest(printedEnd, order, rough) : null;
  if (end) {
    const previous = lastStatement && before(lastStatement, end);
    const start = (printedStart && before(printedStart, end)) ?? (previous && addDays(previous, 1)) ?? null;
    // A balance dated a whole month before the end is that of the evening before the period.
    const isEve =
      start &&
      (dateParts(start).day === dateParts(end).day || (start === lastOfMonth(start) && end === lastOfMonth(end)));
    if (start) return [start < end ? addDays(start, isEve ? 1 : 0) : null, end];
  }
  const { titleMonth } = clues;
  const first = titleMonth && addDays(titleMonth, 1 - dateParts(titleMonth).day);
  return titleMonth && first && (end ?? titleMonth) === titleMonth && share(first, titleMonth) === 1
    ? [first, titleMonth]
    : [null, end];
}

/** In days: statements are short, and their rows lie within them. */
function misfit({ start, end, resolve }: Calendar, rowDates: PrintedDate[]): number {
  const days = [...rowDates.map(resolve), start, end].flatMap((date) => (date ? [dayNumber(date)] : []));
  const span = days.reduce((a, b) => Math.max(a, b), -Infinity) - days.reduce((a, b) => Math.min(a, b), Infinity);
  return (days.length < 2 ? 0 : span) + (start ? 0 : NO_PERIOD_MISFIT);
}

function orderHint(clues: Clues, { freeLines, currency }: DateEvidence): DateOrder | null {
  const telling = clues.fullDates.find((date) => !date.ordered && Math.max(date.day, date.month) > 12);
  if (telling) return telling.month > 12 ? 'day_first' : 'month_first';
  if (freeLines.some(({ text }) => /dd.mm/i.test(text))) return 'day_first';
  if (freeLines.some(({ text }) => /mm.dd/i.test(text) || US_CITY_LINE.test(text)) || currency === 'USD')
    return 'month_first';
  // Canada and the Philippines write both.
  return currency === null || currency === 'CAD' || currency === 'PHP' ? null : 'day_first';
}

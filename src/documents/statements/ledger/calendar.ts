import { type CalendarDate, dayNumber, fromDayNumber } from '../../../ledger/dates.ts';
import type { ReadOptions } from '../../facts/facts.ts';
import type { TokenLine } from '../../tables/token-lines.ts';
import type { PrintedDate } from '../../values/dates.ts';
import { type DateOrder, inYear, resolveDate, type Window, windowAround } from '../../values/resolve-date.ts';
import { US_CITY_LINE } from '../details/holder.ts';
import type { DateClues } from './date-clues.ts';
import { type Period, periodOf } from './period.ts';

/** A statement's period, and how its printed dates become days. */
export interface Calendar extends Period {
  order: DateOrder;
  /** The end of the period, or else the day of the latest row. */
  lastDay: CalendarDate;
  /** From the earliest to the latest of its rows and the ends of its period, in days. */
  span: number;
  /** Day and month could as well be the other way round. */
  orderIsGuessed: boolean;
  yearIsGuessed: boolean;
  /** Null for a day that does not exist. */
  resolve(date: PrintedDate): CalendarDate | null;
}

/** In days. The right order gives the shorter statement, if it is shorter by this much. */
const CLEAR_LEAD = 20;
const NO_PERIOD_PENALTY = 100;
const IMPLAUSIBLE_SPAN = 2 * 365;

/** `usual` is the order of the statement's country, and `given` the one that a person chose. */
export function settleCalendar(clues: DateClues, usual: DateOrder | null, given: ReadOptions['date_order']): Calendar {
  const { rowDates } = clues;
  const calendar = dayOrMonthFirst(clues, usual, given);
  if (calendar.span < IMPLAUSIBLE_SPAN || rowDates.some(({ ordered, year }) => ordered || year === null))
    return calendar;
  // 26-09-02 and 26-09-25 are not 23 years apart.
  const yearFirst = calendarFor('year_first', clues);
  return rowDates.every(yearFirst.resolve) && yearFirst.span < IMPLAUSIBLE_SPAN ? yearFirst : calendar;
}

function dayOrMonthFirst(clues: DateClues, usual: DateOrder | null, given: ReadOptions['date_order']): Calendar {
  const printed = [
    ...clues.rowDates,
    ...clues.ranges.flatMap(({ start, end }) => [start, end]),
    ...clues.labels.map(({ date }) => date),
  ];
  const unordered = printed.filter(({ ordered, day, month }) => !ordered && day !== month);
  const lead = unordered.reduce((sum, { day, month }) => sum + Number(day > 12) - Number(month > 12), 0);
  if (lead !== 0 || unordered.length === 0) return calendarFor(lead < 0 ? 'day_first' : 'month_first', clues);
  if (given) return calendarFor(given, clues);

  const [monthFirst, dayFirst] = [calendarFor('month_first', clues), calendarFor('day_first', clues)];
  const misfit = ({ span, start }: Calendar): number => span + (start ? 0 : NO_PERIOD_PENALTY);
  if (Math.abs(misfit(monthFirst) - misfit(dayFirst)) > CLEAR_LEAD)
    return misfit(monthFirst) < misfit(dayFirst) ? monthFirst : dayFirst;
  return { ...(usual === 'day_first' ? dayFirst : monthFirst), orderIsGuessed: usual === null };
}

/** The order that other dates, a printed pattern, the address or the currency suggest. */
export function usualOrder(
  { fullDates }: DateClues,
  freeLines: TokenLine[],
  currency: string | null,
): DateOrder | null {
  const telling = fullDates.find((date) => !date.ordered && Math.max(date.day, date.month) > 12);
  if (telling) return telling.month > 12 ? 'day_first' : 'month_first';
  if (freeLines.some(({ text }) => /dd.mm/i.test(text))) return 'day_first';
  if (currency === 'USD' || freeLines.some(({ text }) => /mm.dd/i.test(text) || US_CITY_LINE.test(text)))
    return 'month_first';
  // Canada and the Philippines write both.
  return currency === null || currency === 'CAD' || currency === 'PHP' ? null : 'day_first';
}

function calendarFor(order: DateOrder, clues: DateClues): Calendar {
  const rough = roughWindow(order, clues);
  const fallback = rough ?? windowOfYear(new Date().getUTCFullYear(), order, clues.rowDates);
  const { start, end } = periodOf(clues, order, fallback);
  const resolve = resolverFor(
    order,
    end ? [start ? dayNumber(start) : dayNumber(end) - 300, dayNumber(end)] : fallback,
  );
  const days = [...new Set([...clues.rowDates.map(resolve), start, end])].filter((day) => day !== null).sort();
  const [first, last] = [days[0], days.at(-1)];
  const lacksMonth = !end && clues.rowDates.some(({ month }) => month === 0);
  const lacksYear = !rough && !clues.ranges.some((range) => range.end.year ?? range.start.year);
  return {
    start,
    end,
    order,
    lastDay: end ?? last ?? fromDayNumber(fallback[1]),
    span: first && last ? dayNumber(last) - dayNumber(first) : 0,
    orderIsGuessed: false,
    yearIsGuessed: lacksMonth || lacksYear,
    resolve,
  };
}

function resolverFor(order: DateOrder, window: Window): Calendar['resolve'] {
  const resolved = new Map<number, CalendarDate | null>();
  return (date) => {
    const key = (((date.year ?? 0) * 32 + date.month) * 32 + date.day) * (date.ordered ? 1 : -1);
    if (!resolved.has(key)) resolved.set(key, resolveDate(date, order, window));
    return resolved.get(key) ?? null;
  };
}

/** Where in time the statement lies, by the best clue that has a year. */
function roughWindow(order: DateOrder, { labels, rowDates, titleMonth, fullDates, year }: DateClues): Window | null {
  const full = (date: PrintedDate | undefined): CalendarDate | null =>
    date?.year ? inYear(date, order, date.year) : null;
  const label = labels.find(({ date }) => date.year !== null);
  const labelled = full(label?.date);
  if (labelled && (label?.edge === 'start' || label?.edge === 'before')) return windowAround(labelled, 30, 300);
  const anchor = labelled ?? full(rowDates.findLast((date) => date.year !== null)) ?? titleMonth ?? full(fullDates[0]);
  if (anchor) return windowAround(anchor, 290, 60);
  return year ? windowOfYear(year, order, rowDates) : null;
}

/** Rows from both December and January end in the given year. */
function windowOfYear(year: number, order: DateOrder, rowDates: PrintedDate[]): Window {
  const months = new Set(rowDates.map((date) => (!date.ordered && order === 'day_first' ? date.day : date.month)));
  const shift = months.has(12) && months.has(1) && !months.has(6) ? 183 : 0;
  const newYear = dayNumber(`${year}-01-01` as CalendarDate);
  return [newYear - shift, newYear + 364 - shift];
}

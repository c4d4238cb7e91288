import { type CalendarDate, calendarDate, dateParts, dayNumber, fromDayNumber } from '../../ledger/dates.ts';
import type { PrintedDate } from './dates.ts';
import { dateInCell, fullYear } from './dates.ts';

export type DateOrder = 'month_first' | 'day_first' | 'year_first';

/** The first and last day, as day numbers, between which a date is expected. */
export type Window = [number, number];

export function windowAround(date: CalendarDate, daysBefore: number, daysAfter: number): Window {
  return [dayNumber(date) - daysBefore, dayNumber(date) + daysAfter];
}

/** A date without a year takes the one that puts it nearest the window. Null for a day that does not exist. */
export function resolveDate(date: PrintedDate, order: DateOrder, [first, last]: Window): CalendarDate | null {
  if (date.year !== null) return inYear(date, order, date.year);
  const end = dateParts(fromDayNumber(last));
  if (date.month === 0) return latestSuchDay(date.day, end);
  const distanceOf = (day: CalendarDate): number => Math.max(first - dayNumber(day), dayNumber(day) - last, 0);
  const candidates = [end.year, end.year - 1, end.year + 1].flatMap((year) => inYear(date, order, year) ?? []);
  return candidates.sort((a, b) => distanceOf(a) - distanceOf(b))[0] ?? null;
}

export function inYear({ month, day, ordered }: PrintedDate, order: DateOrder, year: number): CalendarDate | null {
  if (ordered || order === 'month_first') return calendarDate(year, month, day);
  return order === 'day_first' ? calendarDate(year, day, month) : calendarDate(2000 + month, day, year % 100);
}

function latestSuchDay(day: number, end: ReturnType<typeof dateParts>): CalendarDate | null {
  if (day <= end.day) return calendarDate(end.year, end.month, day);
  return end.month === 1 ? calendarDate(end.year - 1, 12, day) : calendarDate(end.year, end.month - 1, day);
}

/** The day that fills a cell. `near` supplies a missing year. */
export function parseDate(text: string, order: DateOrder, near: CalendarDate | null = null): CalendarDate | null {
  const date = dateInCell(text);
  if (date?.year) return inYear(date, order, date.year);
  return date && near && resolveDate(date, order === 'day_first' ? order : 'month_first', windowAround(near, 0, 0));
}

export function readsAsDate(text: string, near: CalendarDate | null = null): boolean {
  return (parseDate(text, 'month_first', near) ?? parseDate(text, 'day_first', near)) !== null;
}

/** `YYMMDD` or `YYYYMMDD`, as bank-to-bank formats write dates. */
export function compactDate(digits: string): CalendarDate | null {
  const parts = /^(\d{4}|\d\d)(\d\d)(\d\d)$/.exec(digits);
  return parts && calendarDate(fullYear(parts[1]) ?? 0, Number(parts[2]), Number(parts[3]));
}

/** The day in whichever year puts it closest to `near`. */
export function nearestDate(month: number, day: number, near: CalendarDate | null): CalendarDate | null {
  return near && month > 0
    ? resolveDate({ month, day, year: null, ordered: true }, 'month_first', windowAround(near, 0, 0))
    : null;
}

import { type CalendarDate, calendarDate, dateParts, dayNumber, fromDayNumber } from '../../ledger/dates.ts';
import type { PrintedDate } from './dates.ts';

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

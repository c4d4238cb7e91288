import { isBankingDay } from '../ledger/banking-calendar.ts';
import { type CalendarDate, dayNumber, fromDayNumber } from '../ledger/dates.ts';
import type { Statement } from './schema/ledger.ts';

type Period = Pick<Statement, 'period_start' | 'period_end'>;

/** Day numbers from `first` to `last`, both included. */
export function dayRange(first: number, last: number): number[] {
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, offset) => first + offset);
}

export function daysOf({ period_start, period_end }: Period): number[] {
  return period_start && period_end ? dayRange(dayNumber(period_start), dayNumber(period_end)) : [];
}

export function coveredDays(periods: readonly Period[]): Set<number> {
  return new Set(periods.flatMap(daysOf));
}

export function isBankingDayNumber(day: number): boolean {
  return isBankingDay(fromDayNumber(day));
}

/** From the earliest start to the latest end. */
export function spanOf(periods: readonly Period[]): { start: CalendarDate; end: CalendarDate } | null {
  const dates = periods.flatMap(({ period_start, period_end }) => [period_start, period_end]);
  const known = dates.filter((date) => date !== null).sort();
  const [start, end] = [known[0], known.at(-1)];
  return start && end ? { start, end } : null;
}

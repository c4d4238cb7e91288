import { type CalendarDate, dateParts } from '../ledger/dates.ts';

const MONTHS = 'January February March April May June July August September October November December'.split(' ');

export function sayDate(date: CalendarDate): string {
  const { year, month, day } = dateParts(date);
  return `${MONTHS[month - 1]?.slice(0, 3)} ${day}, ${year}`;
}

/** Where the year goes without saying: 17 March. */
export function sayDay(date: CalendarDate): string {
  const { month, day } = dateParts(date);
  return `${day} ${MONTHS[month - 1]}`;
}

export function sayPeriod(start: CalendarDate, end: CalendarDate): string {
  return start === end ? sayDate(start) : `${sayDate(start)} to ${sayDate(end)}`;
}

export function sayCount(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function sayPercent(ratio: number): string {
  return `${Number((ratio * 100).toFixed(2))}%`;
}

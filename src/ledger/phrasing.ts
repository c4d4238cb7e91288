import { type CalendarDate, dateParts } from './dates.ts';

const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');

export function sayDate(date: CalendarDate): string {
  return `${sayDay(date)}, ${dateParts(date).year}`;
}

/** Where the year goes without saying: Mar 17. */
export function sayDay(date: CalendarDate): string {
  const { month, day } = dateParts(date);
  return `${MONTHS[month - 1]} ${day}`;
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

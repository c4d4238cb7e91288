import { type CalendarDate, dateParts } from '../ledger/dates.ts';

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

export function sayDate(date: CalendarDate): string {
  const { year, month, day } = dateParts(date);
  return `${MONTHS[month - 1]} ${day}, ${year}`;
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

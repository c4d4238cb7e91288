import { addDays, type CalendarDate, calendarDate, dateParts, lastOfMonth, weekdayOf } from './dates.ts';

const SUNDAY = 0;
const MONDAY = 1;
const THURSDAY = 4;
const SATURDAY = 6;

const holidaysByYear = new Map<number, Map<CalendarDate, string>>();

/** The Federal Reserve holiday that closes the ACH network on this day, if any. */
export function bankHoliday(date: CalendarDate): string | null {
  const { year } = dateParts(date);
  let holidays = holidaysByYear.get(year);
  if (!holidays) {
    holidays = holidaysOf(year);
    holidaysByYear.set(year, holidays);
  }
  return holidays.get(date) ?? null;
}

export function isWeekend(date: CalendarDate): boolean {
  const weekday = weekdayOf(date);
  return weekday === SATURDAY || weekday === SUNDAY;
}

export function isBankingDay(date: CalendarDate): boolean {
  return !isWeekend(date) && bankHoliday(date) === null;
}

export function onOrNextBankingDay(date: CalendarDate): CalendarDate {
  return isBankingDay(date) ? date : onOrNextBankingDay(addDays(date, 1));
}

function holidaysOf(year: number): Map<CalendarDate, string> {
  const on = (month: number, day: number): CalendarDate => calendarDate(year, month, day) as CalendarDate;
  // The Reserve Banks move a Sunday holiday to Monday, and stay open on the Friday before a Saturday one.
  const fixed = (month: number, day: number): CalendarDate =>
    addDays(on(month, day), weekdayOf(on(month, day)) === SUNDAY ? 1 : 0);
  const nth = (count: number, weekday: number, month: number): CalendarDate =>
    addDays(on(month, 1), ((weekday - weekdayOf(on(month, 1)) + 7) % 7) + (count - 1) * 7);
  const endOfMay = lastOfMonth(on(5, 1));

  const holidays = new Map<CalendarDate, string>([
    [fixed(1, 1), 'New Year’s Day'],
    [nth(3, MONDAY, 1), 'Martin Luther King Jr. Day'],
    [nth(3, MONDAY, 2), 'Washington’s Birthday'],
    [addDays(endOfMay, -((weekdayOf(endOfMay) + 6) % 7)), 'Memorial Day'],
    [fixed(7, 4), 'Independence Day'],
    [nth(1, MONDAY, 9), 'Labor Day'],
    [nth(2, MONDAY, 10), 'Columbus Day'],
    [fixed(11, 11), 'Veterans Day'],
    [nth(4, THURSDAY, 11), 'Thanksgiving Day'],
    [fixed(12, 25), 'Christmas Day'],
  ]);
  if (year >= 2022) holidays.set(fixed(6, 19), 'Juneteenth');
  return holidays;
}

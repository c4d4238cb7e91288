import type { CalendarDate } from '../ledger/dates.ts';
import { timestamp } from '../platform/time.ts';
import { isSample } from './sample-ids.ts';

/** In UTC, as instants are stored. */
export function dayOf(instant: string): CalendarDate {
  return instant.slice(0, 10) as CalendarDate;
}

export function today(): CalendarDate {
  return dayOf(timestamp());
}

/** The day from which the age of a Book's statements is counted. A sample's never grow old. */
export function ageingDay(bookId: string): CalendarDate | undefined {
  return isSample(bookId) ? undefined : today();
}

import type { CalendarDate } from '../ledger/dates.ts';
import { timestamp } from '../platform/time.ts';

/** In UTC, as instants are stored. */
export function dayOf(instant: string): CalendarDate {
  return instant.slice(0, 10) as CalendarDate;
}

export function today(): CalendarDate {
  return dayOf(timestamp());
}

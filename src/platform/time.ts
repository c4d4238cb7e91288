export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** An instant as it is stored: ISO text in UTC, which sorts the same in both databases. */
export function timestamp(msFromNow = 0): string {
  return new Date(Date.now() + msFromNow).toISOString();
}

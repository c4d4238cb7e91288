import { median } from '../common/arithmetic.ts';
import { neighbours, unique } from '../common/collections.ts';
import type { Frequency } from './schema/positions.ts';

type Regular = Exclude<Frequency, 'irregular'>;

/** Calendar days between payments, with room for weekends, holidays and late payments. */
export const GAPS: Record<Regular, { usual: number; least: number; most: number }> = {
  daily: { usual: 1, least: 1, most: 4 },
  weekly: { usual: 7, least: 5, most: 9 },
  biweekly: { usual: 14, least: 12, most: 18 },
  monthly: { usual: 30, least: 22, most: 40 },
};
/** A year has about 252 banking days and 52 weeks. */
export const PAYMENTS_A_MONTH = { daily: 21, weekly: 52 / 12, biweekly: 26 / 12, monthly: 1 } as const;
export const DAYS_A_MONTH = 365 / 12;
export const DAYS_TO_FIRST_PAYMENT = 45;
const REGULAR_SHARE = 0.6;

/** From the day numbers of payments, oldest first. */
export function frequencyOf(days: readonly number[]): Frequency {
  const gaps = neighbours(unique(days)).map(([earlier, later]) => later - earlier);
  const typical = median(gaps);
  // A Friday and the next Monday are all there is to see of a daily debit that has just begun.
  if (typical > 1 && typical <= GAPS.daily.most && gaps.length > 2) return 'irregular';
  for (const [frequency, { usual, least, most }] of Object.entries(GAPS)) {
    if (typical < least || typical > most) continue;
    // A late payment stretches one gap and shortens the next; a missed one doubles it.
    const fits = (gap: number): boolean => (usual === 1 ? gap <= most : gap >= usual / 2 && gap <= 2 * usual + 3);
    const isExact = (gap: number): boolean => gap >= least && gap <= most;
    const isRegular =
      gaps.filter(fits).length >= REGULAR_SHARE * gaps.length && gaps.filter(isExact).length >= gaps.length / 2;
    if (isRegular) return frequency as Regular;
  }
  return 'irregular';
}

interface Attempt {
  day: number;
  returned: boolean;
}

/** A payment that comes back is tried again within days, off its schedule, so the second try is left out. */
export function frequencyOfAttempts(attempts: readonly Attempt[]): Frequency {
  const asMade = frequencyOf(attempts.map(({ day }) => day));
  if (asMade === 'daily' && attempts.length > 6) return asMade;
  const scheduled = attempts.filter(({ day }, index) => {
    const before = attempts[index - 1];
    return !before?.returned || day - before.day >= GAPS.weekly.usual - 1;
  });
  const withoutRetries = frequencyOf(scheduled.map(({ day }) => day));
  return withoutRetries === 'irregular' && scheduled.length > 1 ? asMade : withoutRetries;
}

export function isFrequent(frequency: Frequency): boolean {
  return frequency === 'daily' || frequency === 'weekly' || frequency === 'biweekly';
}

import { median } from '../arithmetic.ts';
import { neighbours, unique } from '../collections.ts';
import type { Frequency } from '../schema/positions.ts';

type Regular = Exclude<Frequency, 'irregular'>;

/** Calendar days between payments, with room for weekends and holidays. */
export const GAPS: Record<Regular, { usual: number; least: number; most: number }> = {
  daily: { usual: 1, least: 1, most: 4 },
  weekly: { usual: 7, least: 5, most: 9 },
  biweekly: { usual: 14, least: 12, most: 18 },
  monthly: { usual: 30, least: 25, most: 36 },
};
const REGULAR_SHARE = 0.6;

/** From the day numbers of payments, oldest first. */
export function frequencyOf(days: readonly number[]): Frequency {
  const gaps = neighbours(unique(days)).map(([earlier, later]) => later - earlier);
  const typical = median(gaps);
  // A Friday and the next Monday are all there is to see of a daily debit that has just begun.
  if (typical > 1 && typical <= GAPS.daily.most && gaps.length > 2) return 'irregular';
  for (const [frequency, { usual, least, most }] of Object.entries(GAPS)) {
    if (typical < least || typical > most) continue;
    const fits = (gap: number): boolean =>
      (gap >= least && gap <= most) || (usual > 1 && Math.abs(gap - 2 * usual) <= 3);
    if (gaps.filter(fits).length >= REGULAR_SHARE * gaps.length) return frequency as Regular;
  }
  return 'irregular';
}

export function isFrequent(frequency: Frequency): boolean {
  return frequency === 'daily' || frequency === 'weekly' || frequency === 'biweekly';
}

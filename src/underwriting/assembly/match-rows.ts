import { best, groupBy } from '../../common/collections.ts';
import type { MemoFacts, RowFacts } from '../../documents/facts/statement-facts.ts';
import { daysBetween } from '../../ledger/dates.ts';

/** A feed may date a row on the day of purchase, and the statement after a long weekend. */
export const MAX_DRIFT_DAYS = 4;

type Row = RowFacts | MemoFacts;

export interface RowMatch<Ours, Theirs> {
  onlyOurs: Ours[];
  onlyTheirs: Theirs[];
  /** The most days by which two rows of a pair differ. */
  drift: number;
}

/** Pairs rows of one amount, each once: those of the same day first, and then the nearest within `maxDrift` days. */
export function matchRows<Ours extends Row, Theirs extends Row>(
  ours: readonly Ours[],
  theirs: readonly Theirs[],
  maxDrift: number,
): RowMatch<Ours, Theirs> {
  const paired = new Set<Row>();
  const keyOf = ({ date, amount }: Row): string => `${date} ${amount}`;
  const sameDay = groupBy(theirs.toReversed(), keyOf);
  for (const row of ours) {
    const twin = sameDay.get(keyOf(row))?.pop();
    if (twin) paired.add(row).add(twin);
  }

  const isSingle = (row: Row): boolean => !paired.has(row);
  const sameAmount = groupBy(theirs.filter(isSingle), ({ amount }) => amount);
  let drift = 0;
  for (const row of maxDrift > 0 ? ours.filter(isSingle) : []) {
    const distance = ({ date }: Row): number => (date && row.date ? Math.abs(daysBetween(date, row.date)) : 0);
    const nearest = best(sameAmount.get(row.amount)?.filter(isSingle) ?? [], (other) => -distance(other));
    if (!nearest || distance(nearest) > maxDrift) continue;
    paired.add(row).add(nearest);
    drift = Math.max(drift, distance(nearest));
  }
  return { onlyOurs: ours.filter(isSingle), onlyTheirs: theirs.filter(isSingle), drift };
}

import { groupBy } from '../../../common/collections.ts';
import type { RevenuePolicy } from '../../policy.ts';
import type { Account } from '../../schema/ledger.ts';
import type { Entry } from '../entry.ts';
import type { Holder } from '../parse/wording.ts';
import type { Streams } from '../streams.ts';

/** What evidence can look at beyond one row. The entries are in one currency, oldest first. */
export interface Context {
  entries: readonly Entry[];
  streams: Streams;
  accounts: ReadonlyMap<string, Account>;
  holder: Holder;
  /** Keys of rules/trades.yaml. */
  trades: readonly string[];
  revenue: RevenuePolicy;
  /** Day numbers of the first and last day that the statements cover. */
  firstDay: number;
  lastDay: number;
  /** Rows not yet paired that would cancel this one, from `before` days earlier to `after` days later. */
  opposites(entry: Entry, before: number, after: number): Entry[];
}

export function oppositesFinder(entries: readonly Entry[]): Context['opposites'] {
  const byAmount = groupBy(entries, ({ row }): number => row.amount);
  return ({ row, day }, before, after) => {
    const all = row.amount === 0 ? [] : (byAmount.get(-row.amount) ?? []);
    return all.slice(firstFrom(all, day - before), firstFrom(all, day + after + 1)).filter(({ pair }) => !pair);
  };
}

function firstFrom(entries: readonly Entry[], day: number): number {
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((entries[middle] as Entry).day < day) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function join(a: Entry, b: Entry): void {
  a.pair = b;
  b.pair = a;
}

export function sameAccount(a: Entry, b: Entry): boolean {
  return a.row.account_id === b.row.account_id;
}

/** In cents. People lend, invest and move money in such sums, where invoices and card sales end in odd ones. */
export function isRound({ row }: Entry, step = 50_000): boolean {
  return row.amount % step === 0;
}

import { best, groupsOf } from '../../../common/collections.ts';
import { byDate, oldestFirst } from '../exports/statement.ts';
import type { Entry } from './entries.ts';

/** How many running balances follow from the one before, and how many do not. */
export interface Proof {
  holds: number;
  breaks: number;
}

export function proofOf(entries: readonly Entry[]): Proof {
  const proof = { holds: 0, breaks: 0 };
  let running: number | null = null;
  for (const { amount, balance } of entries) {
    if (running !== null) running += amount;
    if (balance === null) continue;
    if (running !== null) proof[running === balance ? 'holds' : 'breaks']++;
    running = balance;
  }
  return proof;
}

export function isProven({ holds, breaks }: Proof): boolean {
  return holds > breaks;
}

/** Oldest first, in whichever order the running balance bears out. No row or amount changes. */
export function inPostingOrder(entries: readonly Entry[]): Entry[] {
  const likely = oldestFirst(entries);
  if (proofOf(likely).breaks === 0) return likely;
  const reversed = entries.toReversed();
  const newestFirst = entries.length > 1 && byDate(entries[0] as Entry, entries.at(-1) as Entry) > 0;
  const orders = [
    likely,
    entries.toSorted(byDate),
    reversed.toSorted(byDate),
    newestFirst ? reversed : [...entries],
    chainedWithinDays(likely),
    withDayEndBalances(likely),
  ];
  const score = (order: Entry[]): number => {
    const { holds, breaks } = proofOf(order);
    return holds === 0 && breaks > 0 ? -entries.length : -breaks;
  };
  return best(orders, score) ?? likely;
}

/** Some banks repeat the day's closing balance on each of its rows. */
function withDayEndBalances(entries: Entry[]): Entry[] {
  const days = groupsOf(entries, (entry) => entry.date);
  if (days.some((day) => day.some((entry) => entry.balance !== day[0]?.balance))) return entries;
  return days.flatMap((day) => day.map((entry, at) => (at === day.length - 1 ? entry : { ...entry, balance: null })));
}

/** A file sorted in a spreadsheet shuffles each day's rows; their balances still link them. */
function chainedWithinDays(entries: Entry[]): Entry[] {
  if (entries.some((entry) => entry.balance === null)) return entries;
  const before = (entry: Entry): number => (entry.balance ?? 0) - entry.amount;
  const chained: Entry[] = [];
  for (const day of groupsOf(entries, (entry) => entry.date)) {
    const waiting = new Map(
      groupsOf(day.toReversed(), (entry) => String(before(entry))).map((same) => [before(same[0] as Entry), same]),
    );
    const ends = new Set<number | null>(day.map((entry) => entry.balance));
    const left = new Set(day);
    let running = chained.at(-1)?.balance ?? day.map(before).find((balance) => !ends.has(balance));
    for (let next = waiting.get(running ?? NaN)?.pop(); next; next = waiting.get(running ?? NaN)?.pop()) {
      chained.push(next);
      left.delete(next);
      running = next.balance ?? undefined;
    }
    for (const entry of left) chained.push(entry);
  }
  return chained;
}

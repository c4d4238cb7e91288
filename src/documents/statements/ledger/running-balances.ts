import { groupBy } from '../../../common/collections.ts';
import { opposite } from '../../values/lexicon/directions.ts';
import { DEPARTURES } from '../scorer.ts';
import { byDate } from './posting-order.ts';
import { amountOf, flip, groupsOf, mayBeDetails, type Posting, signedBalance, sumOfIncluded } from './postings.ts';
import { findFix } from './search.ts';
import type { DailyBalance } from './sort-rows.ts';

/** The rows between two printed balances, and what they must add up to. */
export interface Stretch {
  postings: Posting[];
  change: number;
}

/** Rows in posting order, each with the balance that holds after it. */
export interface Ledger {
  postings: Posting[];
  balances: Map<Posting, number>;
  stretches: Stretch[];
}

export function ledgerOf(postings: Posting[], opening: number | null, owed: boolean, perDay: boolean): Ledger {
  const balances = new Map<Posting, number>();
  for (const posting of postings) {
    const isAside = posting.row.aside !== null && !posting.group.included;
    if (posting.row.balance && !isAside) balances.set(posting, signedBalance(posting.row.balance, owed));
  }
  if (perDay) moveToEndOfDay(postings, balances);
  return { postings, balances, stretches: stretchesOf(postings, balances, opening) };
}

/** Some banks print a day's last balance on its first row, or on all of them. */
function moveToEndOfDay(postings: Posting[], balances: Map<Posting, number>): void {
  for (const day of groupBy(postings, ({ row }) => row.date).values()) {
    const [balance, ...others] = new Set(day.flatMap((posting) => balances.get(posting) ?? []));
    const last = day.findLast(({ group }) => group.included);
    if (balance === undefined || others.length > 0 || !last) continue;
    for (const posting of day) balances.delete(posting);
    balances.set(last, balance);
  }
}

function stretchesOf(postings: Posting[], balances: Map<Posting, number>, opening: number | null): Stretch[] {
  const stretches: Stretch[] = [];
  let before = opening;
  let since: Posting[] = [];
  for (const posting of postings) {
    since.push(posting);
    const balance = balances.get(posting);
    if (balance === undefined) continue;
    if (before !== null) stretches.push({ postings: since, change: balance - before });
    before = balance;
    since = [];
  }
  return stretches;
}

/** The stretches between the days of a table of daily balances. */
export function dailyStretches(
  postings: Posting[],
  daily: DailyBalance[],
  opening: number | null,
  owed: boolean,
): Stretch[] {
  const sorted = byDate(postings);
  const stretches: Stretch[] = [];
  let before = opening;
  let next = 0;
  for (const { date, token } of daily) {
    const from = next;
    while (next < sorted.length && (sorted[next]?.row.date ?? date) <= date) next++;
    const balance = signedBalance(token, owed);
    if (before !== null) stretches.push({ postings: sorted.slice(from, next), change: balance - before });
    before = balance;
  }
  return stretches;
}

export function countBreaks(stretches: Stretch[]): number {
  return stretches.filter(({ postings, change }) => sumOfIncluded(postings) !== change).length;
}

const MAX_GROUPS_TRIED = 40;

/**
 * Lets the printed balances settle directions: first of whole groups, then of rows that carry no sign at all.
 * Returns false if some stretch adds up in more than one way.
 */
export function settleByStretches(stretches: Stretch[]): boolean {
  let breaks = countBreaks(stretches);
  const all = breaks === 0 ? [] : groupsOf(stretches.flatMap(({ postings }) => postings));
  const groups = all.filter(({ included, postings }) => included && !postings[0]?.free);
  // Twice over, since of two swapped columns the first may only gain once the second has turned.
  for (const group of [...groups, ...groups].slice(0, MAX_GROUPS_TRIED)) {
    if (breaks === 0) break;
    flip(group);
    const after = countBreaks(stretches);
    if (after < breaks) breaks = after;
    else flip(group);
  }
  // Among balances that mostly fail, a small gain is chance.
  if (breaks > stretches.length / 2) for (const group of groups) if (group.flipped) flip(group);
  for (const group of groups.filter(mayBeDetails)) {
    if (countBreaks(stretches) === 0) break;
    group.included = false;
    group.included = countBreaks(stretches) > 0;
  }
  return stretches.map(settleFreeRows).every(Boolean);
}

/** Of a pair of untitled columns, one that no balance checks goes the other way from one that a balance does. */
export function opposeUnprovenSides(postings: Posting[]): void {
  const sided = postings.filter(({ row }) => row.entry.column === 'left' || row.entry.column === 'right');
  for (const group of groupsOf(sided)) {
    const [own] = group.postings;
    if (!own || group.postings.some(({ proven }) => proven)) continue;
    const model = sided.find(({ proven, row }) => proven && row.table === group.table);
    if (model && (model.direction === own.direction) !== (model.row.entry.column === own.row.entry.column)) flip(group);
  }
}

const MAX_FREE_ROWS = 16;

/** Turns rows without a sign until the stretch adds up. Returns false if that works in more than one way. */
export function settleFreeRows({ postings, change }: Stretch): boolean {
  const missing = change - sumOfIncluded(postings);
  let unique = true;
  if (missing !== 0) {
    const free = postings.filter((posting) => posting.free && posting.group.included && !posting.proven);
    const open = free.length > MAX_FREE_ROWS ? free.filter(({ hinted }) => !hinted) : free;
    const changes = open.map((posting) => ({
      subject: posting,
      delta: -2 * amountOf(posting),
      cost: DEPARTURES.turnRow[posting.hinted ? 'hinted' : 'unhinted'],
    }));
    const fix = findFix(changes, missing, MAX_FREE_ROWS);
    if (!fix) return true;
    for (const { subject } of fix.changes) subject.direction = opposite(subject.direction);
    unique = !fix.rivalled && open.length <= MAX_FREE_ROWS;
  }
  for (const posting of postings) posting.proven = posting.group.included;
  return unique;
}

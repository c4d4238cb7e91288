import { best, groupBy, mostCommon } from '../../common/collections.ts';
import { isDepositAccount } from '../../ledger/accounts.ts';
import { normalise } from '../rulebook/words.ts';
import { matchRows } from './match-rows.ts';
import { covers, type FiledStatement, meetWithinDay, overlap } from './readings.ts';

export interface AccountGroup {
  last4: string | null;
  /** Most trustworthy first. */
  readings: FiledStatement[];
  /** Those that print no number and were put here only because nothing contradicts it. */
  assumed: FiledStatement[];
}

const SAME_ROWS_SHARE = 0.6;

/** Sorts statements into accounts: by number where there is one, and otherwise by their rows and balances. */
export function groupAccounts(readings: readonly FiledStatement[]): AccountGroup[] {
  const groups: AccountGroup[] = [];
  const numbered = readings.filter(({ account }) => account.last4 !== null);
  const unnumbered = readings.filter(({ account }) => account.last4 === null);
  for (const reading of [...numbered, ...unnumbered]) {
    const group = groupFor(reading, groups);
    if (group) group.readings.push(reading);
    else groups.push({ last4: reading.account.last4, readings: [reading], assumed: [] });
  }
  const rank = new Map(readings.map((reading, index) => [reading, index]));
  for (const group of groups) group.readings.sort((a, b) => (rank.get(a) ?? 0) - (rank.get(b) ?? 0));
  return groups;
}

function groupFor(reading: FiledStatement, groups: readonly AccountGroup[]): AccountGroup | undefined {
  const { last4 } = reading.account;
  const possible = groups.filter(
    (group) =>
      (last4 === null || group.last4 === last4) &&
      !group.readings.some((other) => areDifferentAccounts(reading, other)),
  );
  const evidence = (group: AccountGroup): number =>
    Math.max(...group.readings.map((other) => likeness(reading, other)));
  const likeliest = best(possible, evidence);
  if (!likeliest || last4 !== null || evidence(likeliest) >= PROVEN) return likeliest;

  const free = possible.filter((group) => !group.readings.some((other) => contradicts(reading, other)));
  if (free.length !== 1) return undefined;
  free[0]?.assumed.push(reading);
  return free[0];
}

const PROVEN = 4;

function likeness(a: FiledStatement, b: FiledStatement): number {
  const continues = (earlier: FiledStatement, later: FiledStatement): boolean =>
    Boolean(earlier.closing_balance) && earlier.closing_balance === later.opening_balance;
  return (
    (shareRows(a, b) ? 2 * PROVEN : 0) +
    (continues(a, b) || continues(b, a) ? PROVEN : 0) +
    (a.account.name !== null && a.account.name === b.account.name ? 2 : 0) +
    (a.account.type === b.account.type ? 1 : 0)
  );
}

function areDifferentAccounts(a: FiledStatement, b: FiledStatement): boolean {
  if (differ(a.account.currency, b.account.currency)) return true;
  if (a.document === b.document && overlap(a, b) && !repeatWithinFile(a, b)) return true;
  if (shareRows(a, b)) return false;
  if (isDepositAccount(a.account.type) !== isDepositAccount(b.account.type)) return true;
  // Sub-accounts share a member number, and two banks may issue the same last digits.
  const labelsDiffer =
    differ(a.account.name, b.account.name) || a.account.type !== b.account.type || differ(bankOf(a), bankOf(b));
  return overlap(a, b) && labelsDiffer;
}

/** One file prints the same days twice only for two accounts, or when a statement was bound in twice. */
function repeatWithinFile(a: FiledStatement, b: FiledStatement): boolean {
  const opensDifferently = a.period_start === b.period_start && a.opening_balance !== b.opening_balance;
  const rowsAgree = shareRows(a, b) || a.rows.length + b.rows.length === 0;
  return rowsAgree && !opensDifferently && !differ(a.account.name, b.account.name);
}

function contradicts(a: FiledStatement, b: FiledStatement): boolean {
  const types = [a, b].map(({ account }) => (account.type === 'other' ? null : account.type));
  return (
    (overlap(a, b) && !meetWithinDay(a, b)) ||
    differ(bankOf(a), bankOf(b)) ||
    differ(types[0] ?? null, types[1] ?? null)
  );
}

/** On the days that both cover, most amounts are the same. Dates may differ, as some exports give the day of purchase. */
function shareRows(a: FiledStatement, b: FiledStatement): boolean {
  if (!overlap(a, b)) return false;
  const ours = a.rows.filter((row) => covers(b, row.date));
  const theirs = b.rows.filter((row) => covers(a, row.date));
  const shared = ours.length - matchRows(ours, theirs, Infinity).onlyOurs.length;
  return (
    shared > 0 &&
    shared >= SAME_ROWS_SHARE * Math.min(ours.length, theirs.length) &&
    enough(shared, Math.min(ours.length, theirs.length))
  );
}

/** One transfer between two accounts must not make them look like one. */
function enough(shared: number, possible: number): boolean {
  return shared >= 3 || shared === possible;
}

function bankOf({ account }: FiledStatement): string | null {
  return account.bank === null ? null : (normalise(account.bank).split(' ')[0] ?? null);
}

function differ(a: string | null, b: string | null): boolean {
  return a !== null && b !== null && a !== b;
}

/** The currency with the most rows, for accounts that print none. */
export function usualCurrency(readings: readonly FiledStatement[]): string {
  const byCurrency = groupBy(readings, ({ account }) => account.currency);
  byCurrency.delete(null);
  const busiest = best(byCurrency.values(), (group) => group.reduce((count, { rows }) => count + rows.length, 0));
  return mostCommon(busiest?.map(({ account }) => account.currency) ?? []) ?? 'USD';
}

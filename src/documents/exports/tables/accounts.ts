import { best, groupsOf } from '../../../ledger/collections.ts';
import type { Entry } from './entries.ts';
import { inPostingOrder, proofOf } from './posting-order.ts';

const MOST_ACCOUNTS = 20;

/**
 * Splits a table's rows by account and currency. A column headed "Account" or "Currency" may instead describe the
 * other party, so a split stands only if the running balance is no worse for it.
 */
export function splitByAccount(entries: Entry[]): Entry[][] {
  const accounts = new Set(entries.map((entry) => entry.account));
  const ownAccounts = !accounts.has('') && accounts.size <= MOST_ACCOUNTS;
  const ownCurrencies = entries.every((entry) => entry.currency !== null);
  const keys: ((entry: Entry) => string)[] = [
    (entry) => `${ownAccounts ? entry.account : ''} ${ownCurrencies ? entry.currency : ''}`,
    (entry) => (ownAccounts ? entry.account : ''),
    (entry) => (ownCurrencies ? String(entry.currency) : ''),
    () => '',
  ];
  const finest = groupsOf(entries, keys[0] as (entry: Entry) => string);
  if (finest.length <= 1) return [entries];
  const holds = (groups: Entry[][]): number =>
    groups.reduce((total, group) => total + proofOf(inPostingOrder(group)).holds, 0);
  return (
    best(
      keys.map((key) => groupsOf(entries, key)),
      holds,
    ) ?? finest
  );
}

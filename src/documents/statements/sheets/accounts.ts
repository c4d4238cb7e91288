import { best, groupsOf } from '../../../common/collections.ts';
import { accountTypeIn } from '../../tables/sheets/summary.ts';
import type { Entry } from './entries.ts';
import { inPostingOrder, proofOf } from './posting-order.ts';

const MOST_ACCOUNTS = 20;

type Key = (entry: Entry) => string;

/**
 * Splits a table's rows by account and currency. A column headed "Account" or "Currency" may instead describe the
 * other party, so a split stands only if the running balance is no worse for it. Bookkeeping files put categories under
 * "Account", so labels that name no account split the rows only if the balance is better for it.
 */
export function splitByAccount(entries: Entry[]): Entry[][] {
  const labels = new Set(entries.map((entry) => entry.account));
  const ownAccounts = !labels.has('') && labels.size <= MOST_ACCOUNTS;
  const ownCurrencies = entries.every((entry) => entry.currency !== null);
  const account: Key = (entry) => (ownAccounts ? entry.account : '');
  const currency: Key = (entry) => (ownCurrencies ? String(entry.currency) : '');
  const both: Key = (entry) => `${account(entry)} ${currency(entry)}`;
  if (groupsOf(entries, both).length <= 1) return [entries];

  const neither: Key = () => '';
  const keys = [...labels].some(namesAccount) ? [both, account, currency, neither] : [currency, neither, both, account];
  const holds = (groups: Entry[][]): number =>
    groups.reduce((total, group) => total + proofOf(inPostingOrder(group)).holds, 0);
  const splits = keys.map((key) => groupsOf(entries, key));
  return best(splits, holds) ?? [entries];
}

function namesAccount(label: string): boolean {
  return accountTypeIn(label) !== null || /\d{3}|\b(acc(oun)?t|card|chk|operating|konto|compte|cuenta)\b/i.test(label);
}

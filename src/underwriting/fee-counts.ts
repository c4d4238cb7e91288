import type { Transaction } from './schema/ledger.ts';

/** In cents: what banks charge for one item. */
const UNIT_FEE = { least: 2_000, most: 6_000 };
const MOST_ITEMS = 20;

/** Some banks put a day's NSF or overdraft fees on one line, which is then a multiple of the account's usual fee. */
export function feeCounter(transactions: readonly Transaction[]): (fee: Transaction) => number {
  const smallest = new Map<string, number>();
  for (const { account_id, tag, amount } of transactions) {
    if (amount === 0 || (tag !== 'nsf_fee' && tag !== 'overdraft_fee')) continue;
    for (const key of [account_id, `${account_id} ${tag}`])
      smallest.set(key, Math.min(smallest.get(key) ?? Infinity, -amount));
  }
  return ({ account_id, tag, amount }) => {
    const own = smallest.get(`${account_id} ${tag}`) ?? 0;
    const unit = own > UNIT_FEE.most ? (smallest.get(account_id) ?? 0) : own;
    const isMultiple = unit >= UNIT_FEE.least && unit <= UNIT_FEE.most && amount % unit === 0;
    return isMultiple && amount !== 0 ? Math.min(-amount / unit, MOST_ITEMS) : 1;
  };
}

import { type Cents, toCents } from '../ledger/money.ts';
import type { Transaction } from './schema/ledger.ts';

/** In cents: what banks charge for one item. */
export const ITEM_FEE = { least: 2_000, most: 6_000 };
const MOST_ITEMS = 20;
/** A fee posts with its item or on the next banking day, which a long weekend delays. */
export const FEE_DELAY_DAYS = 4;

/** The amount of the item that a fee says it is for. In "3 at $35.00" a fee quotes only itself. */
export function quotedAmount({ description, amount }: Pick<Transaction, 'description' | 'amount'>): Cents | null {
  const printed = /\$ ?(\d[\d,]{0,12}\.\d\d)\b/.exec(description)?.[1];
  const quoted = toCents(Number(printed?.replaceAll(',', '') ?? 0));
  return quoted > 0 && amount % quoted !== 0 ? quoted : null;
}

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
    const unit = own > ITEM_FEE.most ? (smallest.get(account_id) ?? 0) : own;
    const isMultiple = unit >= ITEM_FEE.least && unit <= ITEM_FEE.most && amount % unit === 0;
    return isMultiple && amount !== 0 ? Math.min(-amount / unit, MOST_ITEMS) : 1;
  };
}

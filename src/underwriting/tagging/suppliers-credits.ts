import { groupBy } from '../../ledger/collections.ts';
import type { Entry } from './verdict.ts';

/** A customer that is also paid now and then has fewer debits than this for each credit. */
const DEBITS_FOR_A_CREDIT = 2;

/**
 * A small, occasional credit from a party that the business keeps paying is money back, even if no word says so. Not
 * by ACH, which is how commissions come.
 */
export function tagSuppliersCredits(entries: readonly Entry[]): void {
  const undecided = entries.filter(
    ({ verdict, wording: { party, channel }, onDepositAccount }) =>
      verdict.fallback && onDepositAccount && party !== '' && (channel === 'card' || channel === 'unknown'),
  );
  for (const own of groupBy(undecided, ({ wording }) => wording.party).values()) {
    const credits = own.filter(({ row }) => row.amount > 0);
    if (credits.length === 0 || own.length - credits.length <= DEBITS_FOR_A_CREDIT * credits.length) continue;
    const largestDebit = own.reduce((largest, { row }) => Math.max(largest, -row.amount), 0);
    if (credits.some(({ row }) => row.amount > largestDebit)) continue;
    const reason = 'From a party that the business usually pays';
    for (const credit of credits) credit.verdict = { tag: 'refund', category: 'refund', reason, doubtful: true };
  }
}

import { isDepositAccount } from '../../ledger/accounts.ts';
import type { RevenuePolicy } from '../policy.ts';
import type { Account } from '../schema/ledger.ts';
import { directionOf } from '../schema/tags.ts';
import { cardVerdict, debtVerdict } from './debt-rules.ts';
import { accountNamedIn } from './own-money-rules.ts';
import type { Entry } from './verdict.ts';

/** A bank words a payment on its own loan or card as a transfer. The account's statement shows that it is none. */
export function tagTransfersWithDebts(
  entries: readonly Entry[],
  accounts: readonly Account[],
  policy: RevenuePolicy,
): void {
  const depositNumbers = new Set(accounts.filter(({ type }) => isDepositAccount(type)).map(({ last4 }) => last4));
  const debts = accounts.filter(({ last4 }) => last4 !== null && !depositNumbers.has(last4));
  if (debts.length === 0) return;
  for (const entry of entries) {
    const { row, verdict, onDepositAccount } = entry;
    if (verdict.tag !== 'internal_transfer' || verdict.tagged_by || !onDepositAccount) continue;
    const named = accountNamedIn(row.description);
    const debt = debts.find(({ last4 }) => last4 === named);
    if (debt?.type === 'loan') {
      const reason = `Names ${debt.label}, which holds money owed`;
      const lender = { name: debt.label, type: 'term_loan', found_by: 'wording', reason } as const;
      entry.verdict = debtVerdict(lender, directionOf(row.amount));
    } else if (debt && row.amount < 0) entry.verdict = cardVerdict(debt.label, policy);
  }
}

import { isDepositAccount } from '../../ledger/accounts.ts';
import { byId, groupBy } from '../../ledger/collections.ts';
import { dayNumber } from '../../ledger/dates.ts';
import type { Ledger } from '../assembly/ledger.ts';
import type { Merchant } from '../assembly/merchant.ts';
import type { Policy } from '../policy.ts';
import { findPositions, type PositionSeed } from '../positions/find-positions.ts';
import { savedRuleMatcher } from '../saved-rules.ts';
import type { Transaction } from '../schema/ledger.ts';
import { directionOf } from '../schema/tags.ts';
import { counterpartyOf, unifyParties } from './counterparties.ts';
import { tagTransfersWithDebts } from './debt-accounts.ts';
import { settleAmbiguousFees } from './fees.ts';
import { judge, judgeOnDebtAccount } from './judge.ts';
import { dropWrapperFromParties } from './learn-wrapper.ts';
import { pairEntries } from './pairs.ts';
import { funderFinder, fundersOf } from './registry.ts';
import { tagRetries } from './retries.ts';
import type { Entry } from './verdict.ts';
import { wordingReader } from './wording.ts';

export type TaggingPolicy = Pick<Policy, 'revenue' | 'funders' | 'removed_funders' | 'rules'>;

/** The Book as the rules see it, before a person re-tags anything. */
export interface TaggedLedger {
  /** Oldest first. */
  transactions: readonly Transaction[];
  positions: readonly PositionSeed[];
}

/** Each row is judged by its words, then by its opposite rows, then by the pattern that it is part of. */
export function tagLedger(ledger: Ledger, merchant: Merchant, policy: TaggingPolicy): TaggedLedger {
  const entries = judgeRows(ledger, merchant, policy);
  const matchSavedRule = savedRuleMatcher(policy.rules);
  for (const entry of entries) entry.verdict = matchSavedRule(entry) ?? entry.verdict;
  unifyParties(entries);
  tagRetries(entries);
  tagTransfersWithDebts(entries, ledger.accounts, policy.revenue);
  pairEntries(entries, byId(ledger.accounts));
  settleAmbiguousFees(entries, ledger);

  const { positions, positionIds } = findPositions(entries, ledger.accounts);
  const excluded = new Set(
    ledger.statements.filter((each) => each.statement.excluded).map((each) => each.statement.id),
  );
  const transactions = entries.map((entry) =>
    transactionOf(entry, positionIds.get(entry) ?? null, excluded.has(entry.row.statement_id)),
  );
  return { transactions, positions };
}

function judgeRows(ledger: Ledger, merchant: Merchant, policy: TaggingPolicy): Entry[] {
  const readWording = wordingReader(merchant);
  const rulebook = { findFunder: funderFinder(fundersOf(policy)), revenue: policy.revenue };
  const read = ledger.statements.flatMap(({ account, rows }) =>
    rows.map((row) => ({ account, row, wording: readWording(row.description, directionOf(row.amount)) })),
  );
  for (const alike of groupBy(read, ({ row }) => `${row.account_id} ${directionOf(row.amount)}`).values())
    dropWrapperFromParties(alike.map(({ wording }) => wording));

  const entries = read.map(({ account, row, wording }): Entry => {
    const onDepositAccount = isDepositAccount(account.type);
    const verdict = onDepositAccount ? judge(wording, row.amount, rulebook) : judgeOnDebtAccount(wording, row.amount);
    return { row, day: dayNumber(row.date), onDepositAccount, wording, verdict, pair: null };
  });
  return entries.sort((a, b) => a.day - b.day);
}

const RIVALS: Partial<Record<Transaction['tag'], Transaction['tag']>> = {
  revenue: 'owner_contribution',
  loan_disbursement: 'revenue',
  expense: 'loan_payment',
  loan_payment: 'expense',
};

function transactionOf(entry: Entry, position_id: string | null, excluded: boolean): Transaction {
  const { row, verdict, pair } = entry;
  const rival = verdict.doubtful ? (RIVALS[verdict.tag] ?? null) : null;
  return {
    id: row.id,
    account_id: row.account_id,
    statement_id: row.statement_id,
    date: row.date,
    description: row.description,
    amount: row.amount,
    balance: row.balance,
    tag: verdict.tag,
    tag_reason: verdict.reason,
    tagged_by: verdict.tagged_by ?? 'built_in_rule',
    doubtful: verdict.doubtful ?? false,
    rival_tag: rival,
    rival_reason: rival && 'Nothing else in the Book confirms it',
    category: verdict.category,
    stream_id: null,
    counterparty: counterpartyOf(entry),
    position_id,
    paired_with: pair?.row.id ?? null,
    counts_in: [],
    excluded,
    read_by: row.read_by,
    source: row.source,
  };
}

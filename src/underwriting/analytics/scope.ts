import { total } from '../../common/arithmetic.ts';
import { best, compareText, groupBy } from '../../common/collections.ts';
import { isDepositAccount } from '../../ledger/accounts.ts';
import type { Parsed } from '../book-data.ts';
import { feeCounter } from '../fee-counts.ts';
import type { RevenuePolicy } from '../policy.ts';
import type { Account, Statement, Transaction } from '../schema/ledger.ts';
import type { Position } from '../schema/positions.ts';
import type { RowMetric, Tag } from '../schema/tags.ts';

/** What the headline figures cover, and the one definition of which rows are revenue and debt. */
export interface Scope {
  currency: string;
  accounts: Account[];
  accountIds: ReadonlySet<string>;
  positions: Position[];
  restsOnUnreconciled(rows: readonly Transaction[]): boolean;
  inHeadline(row: Pick<Transaction, 'account_id' | 'excluded'>): boolean;
  affectsRevenue(row: Transaction): boolean;
  affectsDebt(row: Transaction): boolean;
  feesIn(fee: Transaction): number;
}

export function includedStatements({ statements }: Account): Statement[] {
  return statements.filter(({ excluded }) => !excluded);
}

/** Money has arrived and no payment has yet, so every total of monthly costs is too low by an unknown amount. */
export function hasUnknownCost({ status, type, monthly_payment }: Position): boolean {
  return status === 'active' && type !== 'factoring' && monthly_payment === null;
}

export function scopeOf(parsed: Parsed, revenue: RevenuePolicy): Scope {
  const supplied = parsed.accounts.filter((account) => includedStatements(account).length > 0);
  const deposits = supplied.filter(({ type }) => isDepositAccount(type));
  const currency = busiestCurrency(deposits.length > 0 ? deposits : supplied);
  const accounts = deposits.filter((account) => account.currency === currency);
  const accountIds = new Set(accounts.map(({ id }) => id));
  const counted = new Set(parsed.positions.filter(({ excluded }) => !excluded).map(({ id }) => id));
  const unreconciled = supplied.flatMap(includedStatements).filter(({ reconciled }) => reconciled === false);
  const unreconciledIds = new Set(unreconciled.map(({ id }) => id));
  const includedTags = new Set<Tag>(revenue.included_tags);
  const excludedCategories = new Set(revenue.excluded_categories);
  return {
    currency,
    accounts,
    accountIds,
    positions: parsed.positions.filter((position) => !position.excluded && position.currency === currency),
    feesIn: feeCounter(parsed.transactions),
    restsOnUnreconciled: (rows) =>
      unreconciledIds.size > 0 && rows.some((row) => unreconciledIds.has(row.statement_id)),
    inHeadline: (row) => !row.excluded && accountIds.has(row.account_id),
    affectsRevenue: ({ tag, category, amount }) =>
      tag === 'revenue'
        ? !excludedCategories.has(category)
        : tag === 'returned_deposit' || (amount > 0 && includedTags.has(tag)),
    affectsDebt: ({ tag, position_id }) =>
      position_id === null
        ? tag === 'loan_payment'
        : counted.has(position_id) && (tag === 'loan_payment' || tag === 'returned_payment'),
  };
}

function busiestCurrency(accounts: readonly Account[]): string {
  const currencies = [...groupBy(accounts, ({ currency }) => currency)].sort(([a], [b]) => compareText(a, b));
  const rowCount = (own: Account[]): number =>
    total(own.flatMap(includedStatements).map((each) => each.transaction_count));
  return best(currencies, ([, own]) => rowCount(own))?.[0] ?? 'USD';
}

/** Writes on each row the headline metrics that rest on it, so that any screen can open a figure's rows. */
export function markRows(parsed: Parsed, revenue: RevenuePolicy): void {
  const scope = scopeOf(parsed, revenue);
  const refused = new Set(parsed.returned_items.filter(scope.inHeadline).flatMap((item) => item.transaction_ids));
  for (const row of parsed.transactions) {
    if (!scope.inHeadline(row)) continue;
    const metrics: RowMetric[] = [row.amount > 0 ? 'total_deposits' : 'total_withdrawals'];
    if (scope.affectsRevenue(row)) metrics.push('true_revenue');
    if (scope.affectsDebt(row)) metrics.push('debt_payments');
    if (refused.has(row.id)) metrics.push('nsf_count');
    if (row.tag === 'overdraft_fee') metrics.push('overdraft_count');
    row.counts_in = metrics;
  }
}

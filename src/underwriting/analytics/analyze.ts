import { groupBy } from '../../ledger/collections.ts';
import { toCents, ZERO } from '../../ledger/money.ts';
import type { Analytics, Parsed } from '../book-data.ts';
import type { Policy } from '../policy.ts';
import type { StatementFigures } from '../schema/figures.ts';
import type { Transaction } from '../schema/ledger.ts';
import { crossCheck } from '../verification/cross-checks.ts';
import { dailyBalances, joinDays, longestNegativeRun, statementDays } from './balances.ts';
import { basisOf } from './basis.ts';
import { clusterCounterparties, concentrationOf, tagTotals } from './counterparties.ts';
import { debtLoad, loansByType, otherFinancing } from './debt.ts';
import { type Measure, measurer } from './figures.ts';
import {
  fullMonths,
  joinSlices,
  type MeasuredAccount,
  mainAccounts,
  monthlyAverage,
  monthlyFigures,
  revenueTrend,
} from './months.ts';
import { redFlags } from './red-flags.ts';
import { includedStatements, type Scope, scopeOf } from './scope.ts';
import { type Measured, screen } from './screening.ts';

/** Every figure of a Book, from its tags alone. Transactions are oldest first. */
export function analyze(parsed: Parsed, policy: Policy): Analytics {
  const scope = scopeOf(parsed, policy.revenue);
  const rows = parsed.transactions.filter(isIncluded);
  const analytics = measureBook(parsed, rows, policy, scope);
  const months = fullMonths(analytics.months).map(({ month, true_revenue }) => ({
    month,
    true_revenue: true_revenue ?? ZERO,
  }));
  const flagged = { ...analytics, red_flags: redFlags({ parsed, policy, scope, analytics, rows }) };
  return {
    ...flagged,
    screening: screen(policy.buy_box, flagged, parsed),
    cross_checks: crossCheck({ ...parsed, months }),
  };
}

function isIncluded({ excluded }: { excluded: boolean }): boolean {
  return !excluded;
}

function measureBook(parsed: Parsed, rows: readonly Transaction[], policy: Policy, scope: Scope): Measured {
  const measure = measurer(scope, toCents(policy.low_balance_threshold));
  const accounts = measureAccounts(parsed, rows, scope, measure);
  const headline = accounts.filter(({ account }) => scope.accountIds.has(account.id));
  const whole = {
    ...joinSlices(headline.map(({ slice }) => slice)),
    rows: rows.filter(scope.inHeadline),
    mainAccountIds: mainAccounts(headline),
  };

  const figures = measure(whole);
  const basis = basisOf(parsed, policy, scope, headline);
  const months = monthlyFigures(headline, measure);
  const monthly_average = monthlyAverage(months);
  const daily_balances = dailyBalances(whole.days, basis);
  const counterparties = clusterCounterparties(whole.rows, scope, figures.true_revenue);
  return {
    ...figures,
    longest_negative_run: figures.days_negative === null ? null : longestNegativeRun(daily_balances),
    basis,
    monthly_average,
    revenue_trend: revenueTrend(months),
    tag_totals: tagTotals(whole.rows),
    accounts: accounts.map((each) => ({
      account_id: each.account.id,
      in_headline: headline.includes(each),
      ...each.figures,
    })),
    statements: accounts.flatMap(({ statements }) => statements),
    months,
    daily_balances,
    counterparties,
    concentration: concentrationOf(counterparties, figures.true_revenue),
    debt: debtLoad(whole.rows, scope, figures, monthly_average.true_revenue),
    loans_by_type: loansByType(scope),
    other_financing: otherFinancing(whole.rows, scope),
  };
}

function measureAccounts(
  parsed: Parsed,
  rows: readonly Transaction[],
  scope: Scope,
  measure: Measure,
): (MeasuredAccount & { statements: StatementFigures[] })[] {
  const postedByStatement = groupBy(parsed.transactions, ({ statement_id }) => statement_id);
  const rowsByAccount = groupBy(rows, ({ account_id }) => account_id);
  const supplied = parsed.accounts.filter((account) => includedStatements(account).length > 0);
  return supplied.map((account) => {
    const returnedItems = parsed.returned_items.filter((item) => item.account_id === account.id && !item.excluded);
    const parts = includedStatements(account).map((statement) => {
      const posted = postedByStatement.get(statement.id) ?? [];
      const items = returnedItems.filter(({ statement_id }) => statement_id === statement.id);
      return {
        statement,
        rows: posted.filter(isIncluded),
        returnedItems: items,
        days: statementDays(account.id, statement, posted),
      };
    });
    const slice = {
      rows: rowsByAccount.get(account.id) ?? [],
      returnedItems,
      days: joinDays(parts.map(({ days }) => days)),
    };
    const statements = parts.map((part) => ({
      statement_id: part.statement.id,
      account_id: account.id,
      period_start: part.statement.period_start,
      period_end: part.statement.period_end,
      in_headline: scope.accountIds.has(account.id),
      ...measure(part),
    }));
    return { account, slice, figures: measure(slice), statements };
  });
}

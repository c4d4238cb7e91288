import { groupBy } from '../../common/collections.ts';
import { toCents } from '../../ledger/money.ts';
import type { Parsed } from '../book-data.ts';
import type { Policy } from '../policy.ts';
import type { StatementFigures } from '../schema/figures.ts';
import type { Transaction } from '../schema/ledger.ts';
import { dailyBalances, joinDays, longestNegativeRun, statementDays } from './balances.ts';
import { basisOf } from './basis.ts';
import { clusterCounterparties, concentrationOf, tagTotals } from './counterparties.ts';
import { debtLoad, loansByType, operatingCashFlow, otherFinancing } from './debt.ts';
import { type Measure, measurer } from './figures.ts';
import {
  joinSlices,
  type MeasuredAccount,
  mainAccounts,
  monthlyAverage,
  monthlyFigures,
  revenueTrend,
} from './months.ts';
import { includedStatements, type Scope } from './scope.ts';
import type { Measured } from './screening.ts';

function isIncluded({ excluded }: { excluded: boolean }): boolean {
  return !excluded;
}

/** The rows are those that nobody excluded, oldest first. */
export function measureBook(parsed: Parsed, rows: readonly Transaction[], policy: Policy, scope: Scope): Measured {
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
  const cashFlow = figures.true_revenue === null ? null : operatingCashFlow(whole.rows, scope);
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
    debt: debtLoad(scope.positions, cashFlow, figures, monthly_average.true_revenue),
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

import type { CalendarDate } from '../ledger/dates.ts';
import { ZERO } from '../ledger/money.ts';
import { measureBook } from './analytics/measure-book.ts';
import { fullMonths } from './analytics/months.ts';
import { redFlags } from './analytics/red-flags.ts';
import { scopeOf } from './analytics/scope.ts';
import { screen } from './analytics/screening.ts';
import type { Analytics, Parsed } from './book-data.ts';
import type { Policy } from './policy.ts';
import { openQuestions, screenerFor } from './questions/open-questions.ts';
import { crossCheck } from './verification/cross-checks.ts';
import { financialRatios } from './verification/ratios.ts';

/** Every figure of a Book, from its tags alone. Transactions are oldest first. */
export function analyze(parsed: Parsed, policy: Policy, today?: CalendarDate): Analytics {
  const scope = scopeOf(parsed, policy.revenue);
  const rows = parsed.transactions.filter(({ excluded }) => !excluded);
  const analytics = measureBook(parsed, rows, policy, scope);
  const months = fullMonths(analytics.months).map(({ month, true_revenue }) => ({
    month,
    true_revenue: true_revenue ?? ZERO,
  }));
  const flagged = { ...analytics, red_flags: redFlags({ parsed, policy, scope, analytics, rows, today }) };
  const { ranges, questions, ...settlement } = openQuestions(
    parsed,
    flagged,
    scope,
    screenerFor(policy.buy_box, parsed, policy),
  );
  return {
    ...flagged,
    ranges,
    questions,
    screening: { ...screen(policy.buy_box, flagged, parsed), ...settlement },
    cross_checks: crossCheck({
      ...parsed,
      months,
      headlineAccounts: scope.accounts,
      rows: rows.filter(scope.inHeadline),
      dailyBalances: analytics.daily_balances,
    }),
    financial_ratios: financialRatios(parsed, analytics.debt.monthly_payment),
  };
}

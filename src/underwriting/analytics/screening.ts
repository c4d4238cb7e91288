import { dateParts, daysBetween } from '../../ledger/dates.ts';
import { formatMoney, toCents } from '../../ledger/money.ts';
import type { Analytics, Parsed } from '../book-data.ts';
import { sayPercent } from '../phrasing.ts';
import type { BuyBoxRule } from '../policy.ts';
import type { MetricUnit, RuleResult, Screening, ScreeningMetric } from '../schema/screening.ts';
import { fullMonths } from './months.ts';

export type Measured = Omit<Analytics, 'screening' | 'red_flags' | 'cross_checks'>;

interface MetricDefinition {
  label: string;
  unit: MetricUnit;
  /** Money is in cents. */
  read(analytics: Measured, parsed: Parsed): number | null;
  /** Why the true value may be higher than the one read, or null when it is exact. */
  mayBeHigher?(analytics: Measured): string | null;
}

function metric(label: string, unit: MetricUnit, read: MetricDefinition['read']): MetricDefinition {
  return { label, unit, read };
}

function extreme(pick: (...values: number[]) => number, values: readonly (number | null)[]): number | null {
  const known = values.filter((value) => value !== null);
  return known.length > 0 ? pick(...known) : null;
}

/** A count of debts means nothing without a statement to find them in. */
function ifCovered({ days_covered }: Measured, value: number): number | null {
  return days_covered > 0 ? value : null;
}

/** Without a funding, the days that are known to have had none: a gap in the statements could hide one. */
function daysSinceFunding({ debt, basis, days_covered }: Measured): number | null {
  if (!basis.period_start || !basis.period_end) return null;
  if (debt.last_funding_date) return daysBetween(debt.last_funding_date, basis.period_end);
  return days_covered > daysBetween(basis.period_start, basis.period_end) ? days_covered : null;
}

export const SCREENING_METRICS: Record<ScreeningMetric, MetricDefinition> = {
  average_monthly_revenue: metric('Average monthly true revenue', 'money', (a) => a.monthly_average.true_revenue),
  lowest_monthly_revenue: metric('Lowest monthly true revenue', 'money', (a) =>
    extreme(
      Math.min,
      fullMonths(a.months).map((month) => month.true_revenue),
    ),
  ),
  average_monthly_deposits: metric('Average monthly deposits', 'money', (a) => a.monthly_average.total_deposits),
  average_revenue_deposit_count: metric(
    'Revenue deposits a month',
    'count',
    (a) => a.monthly_average.revenue_deposit_count,
  ),
  fewest_revenue_deposits: metric('Fewest revenue deposits in a month', 'count', (a) =>
    extreme(
      Math.min,
      fullMonths(a.months).map((month) => month.revenue_deposit_count),
    ),
  ),
  revenue_change: metric('Monthly change in revenue', 'ratio', (a) => a.revenue_trend.monthly_change),
  average_daily_balance: metric('Average daily balance', 'money', (a) => a.average_daily_balance),
  days_negative: metric('Negative days', 'count', (a) => a.days_negative),
  most_negative_days: metric('Most negative days in a month', 'count', (a) =>
    extreme(
      Math.max,
      a.months.map((month) => month.days_negative),
    ),
  ),
  low_balance_days: metric('Low-balance days', 'count', (a) => a.low_balance_days),
  nsf_count: metric('Returned items', 'count', (a) => a.nsf_count),
  average_monthly_nsf_count: metric('Returned items a month', 'count', (a) => a.monthly_average.nsf_count),
  overdraft_count: metric('Overdrafts', 'count', (a) => a.overdraft_count),
  debt_to_income: metric('Debt to income', 'ratio', (a) => a.debt_to_income),
  holdback: {
    ...metric('Holdback', 'ratio', (a) => a.debt.holdback),
    mayBeHigher: ({ debt }) => (debt.unpriced_positions > 0 ? 'the payments on a new debt do not show yet' : null),
  },
  debt_service_coverage: metric('Debt-service coverage', 'multiple', (a) => a.debt.debt_service_coverage),
  active_positions: metric('Active positions', 'count', (a) => ifCovered(a, a.debt.active_positions)),
  active_advances: metric('Active advances', 'count', (a) => ifCovered(a, a.debt.active_advances)),
  days_since_funding: {
    ...metric('Days since the last funding', 'count', daysSinceFunding),
    mayBeHigher: ({ debt }) => (debt.last_funding_date ? null : 'the statements show no funding'),
  },
  top_payer_share: {
    ...metric('Largest payer’s share of revenue', 'ratio', (a) => a.concentration.top_1),
    mayBeHigher: ({ concentration }) =>
      (concentration.unnamed_share ?? 0) > 0.5 ? 'most revenue names no payer' : null,
  },
  full_months: metric('Full months of statements', 'count', (a) => a.monthly_average.months),
  unreconciled_statements: metric('Statements that do not add up', 'count', (a) =>
    ifCovered(a, a.basis.unreconciled_statement_ids.length),
  ),
  months_in_business: metric('Months in business', 'count', ({ basis }, { business }) => {
    if (!business.started_on || !basis.period_end) return null;
    const [from, to] = [dateParts(business.started_on), dateParts(basis.period_end)];
    return Math.max(0, (to.year - from.year) * 12 + to.month - from.month - (to.day < from.day ? 1 : 0));
  }),
  credit_score: metric('Lowest credit score', 'count', (_, { credit_reports }) =>
    extreme(
      Math.min,
      credit_reports.map(({ fields }) => fields.score),
    ),
  ),
};

const NOT_FROM_ROWS: readonly ScreeningMetric[] = [
  'credit_score',
  'months_in_business',
  'full_months',
  'unreconciled_statements',
];

export function screen(rules: readonly BuyBoxRule[], analytics: Measured, parsed: Parsed): Screening {
  const results = rules.map((rule) => applyRule(rule, analytics, parsed));
  if (results.some(({ result }) => result === 'fail')) return { result: 'fail', rules: results };
  const passes = results.length > 0 && results.every(({ result }) => result === 'pass');
  return { result: passes ? 'pass' : 'not_available', rules: results };
}

function isDebtFree({ debt_payments, debt }: Measured): boolean {
  return debt_payments === 0 && debt.active_positions === 0;
}

function applyRule(rule: BuyBoxRule, analytics: Measured, parsed: Parsed): RuleResult {
  const { label, unit, read, mayBeHigher } = SCREENING_METRICS[rule.metric];
  const found = read(analytics, parsed);
  const value = found !== null && unit === 'money' ? found / 100 : found;
  const common = {
    ...rule,
    label,
    unit,
    value,
    unreconciled: analytics.unreconciled && !NOT_FROM_ROWS.includes(rule.metric),
  };
  if (rule.metric === 'debt_service_coverage' && rule.comparison === 'at_least' && isDebtFree(analytics))
    return { ...common, result: 'pass', message: `${label}: there is no debt to cover.` };
  if (value === null)
    return { ...common, result: 'not_available', message: `${label}: not known from these documents.` };

  const say = (number: number): string =>
    unit === 'money'
      ? formatMoney(toCents(number), analytics.basis.currency)
      : unit === 'ratio'
        ? sayPercent(number)
        : String(number);
  const isFloor = rule.comparison === 'at_least';
  const passes = isFloor ? value >= rule.threshold : value <= rule.threshold;
  const doubt = mayBeHigher?.(analytics);
  // A higher value could only pass a minimum, or fail a maximum.
  if (doubt && passes !== isFloor)
    return { ...common, result: 'not_available', message: `${label}: ${say(value)} or more, as ${doubt}.` };
  const standing = passes ? (isFloor ? 'meets' : 'is within') : isFloor ? 'is below' : 'is above';
  const message = `${label}: ${say(value)}${doubt ? ' or more' : ''} ${standing} the ${isFloor ? 'minimum' : 'maximum'} of ${say(rule.threshold)}.`;
  return { ...common, result: passes ? 'pass' : 'fail', message };
}

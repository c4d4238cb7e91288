import { rounded } from '../../common/arithmetic.ts';
import { unique } from '../../common/collections.ts';
import { dateParts, daysBetween } from '../../ledger/dates.ts';
import { formatMoney, toCents } from '../../ledger/money.ts';
import type { Analytics, Parsed } from '../book-data.ts';
import type { BuyBoxRule } from '../policy.ts';
import type { ListedMetric, MetricUnit, RuleResult, Screening, ScreeningMetric } from '../schema/screening.ts';
import { isListed, LISTED_METRICS } from './listed-metrics.ts';
import { fullMonths } from './months.ts';

export type Measured = Omit<
  Analytics,
  'screening' | 'red_flags' | 'cross_checks' | 'financial_ratios' | 'ranges' | 'questions'
>;
export type Screened = Measured & Pick<Analytics, 'red_flags'>;
type MeasuredMetric = Exclude<ScreeningMetric, ListedMetric>;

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

export const SCREENING_METRICS: Record<MeasuredMetric, MetricDefinition> = {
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
      credit_reports.filter(({ subject }) => subject !== 'business').map(({ fields }) => fields.score),
    ),
  ),
};

const NOT_FROM_ROWS: readonly ScreeningMetric[] = [
  'credit_score',
  'months_in_business',
  'full_months',
  'unreconciled_statements',
];

export function screen(rules: readonly BuyBoxRule[], analytics: Screened, parsed: Parsed): Screening {
  const results = rules.map(({ metric, ...rule }) =>
    isListed(metric)
      ? countMatches({ metric, ...rule }, analytics, parsed)
      : compare({ metric, ...rule }, analytics, parsed),
  );
  if (results.some(({ result }) => result === 'fail')) return { result: 'fail', rules: results };
  const passes = results.length > 0 && results.every(({ result }) => result === 'pass');
  return { result: passes ? 'pass' : 'not_available', rules: results };
}

function isDebtFree({ debt_payments, debt }: Measured): boolean {
  return debt_payments === 0 && debt.active_positions === 0;
}

type RuleOn<Metric> = Omit<BuyBoxRule, 'metric'> & { metric: Metric };

function meets({ comparison, threshold }: BuyBoxRule, value: number): boolean {
  return comparison === 'at_least' ? value >= threshold : value <= threshold;
}

function unknown(label: string): Pick<RuleResult, 'result' | 'message'> {
  return { result: 'not_available', message: `${label}: not known from these documents.` };
}

/** With every digit that is compared, so that a near miss never looks like a match. */
function sayValue(value: number, unit: MetricUnit, currency: string): string {
  if (unit === 'money') return formatMoney(toCents(value), currency);
  return unit === 'ratio' ? `${rounded(value * 100, 8)}%` : String(value);
}

function compare(rule: RuleOn<MeasuredMetric>, analytics: Measured, parsed: Parsed): RuleResult {
  const { label, unit, read, mayBeHigher } = SCREENING_METRICS[rule.metric];
  const measured = read(analytics, parsed);
  const value = measured !== null && unit === 'money' ? measured / 100 : measured;
  const isFloor = rule.comparison === 'at_least';
  const threshold = sayValue(rule.threshold, unit, analytics.basis.currency);
  const found = value === null ? null : sayValue(value, unit, analytics.basis.currency);
  const common = {
    ...rule,
    label,
    unit,
    value,
    requirement: `${isFloor ? 'at least' : 'at most'} ${threshold}`,
    found,
    unreconciled: analytics.unreconciled && !NOT_FROM_ROWS.includes(rule.metric),
  };
  if (rule.metric === 'debt_service_coverage' && isFloor && isDebtFree(analytics))
    return { ...common, result: 'pass', message: `${label}: there is no debt to cover.` };
  if (value === null) return { ...common, ...unknown(label) };

  const passes = meets(rule, value);
  const doubt = mayBeHigher?.(analytics);
  // A higher value could only pass a minimum, or fail a maximum.
  if (doubt && passes !== isFloor)
    return { ...common, result: 'not_available', message: `${label}: ${found} or more, as ${doubt}.` };
  const standing = passes ? (isFloor ? 'meets' : 'is within') : isFloor ? 'is below' : 'is above';
  const message = `${label}: ${found}${doubt ? ' or more' : ''} ${standing} the ${isFloor ? 'minimum' : 'maximum'} of ${threshold}.`;
  return { ...common, result: passes ? 'pass' : 'fail', message };
}

function countMatches(rule: RuleOn<ListedMetric>, analytics: Screened, parsed: Parsed): RuleResult {
  const { label, read, matches = Object.is } = LISTED_METRICS[rule.metric];
  const { comparison, threshold, values = [] } = rule;
  const say = (words: string[]): string => unique(words).join(', ').replaceAll('_', ' ');
  const [usual, plainly] = comparison === 'at_most' ? [0, 'none'] : [1, 'one'];
  const howMany = threshold === usual ? plainly : `${comparison.replace('_', ' ')} ${threshold}`;
  const requirement = `${howMany} of: ${say(values)}`;
  const common = { ...rule, label, unit: 'count', requirement, unreconciled: false } as const;
  const shown = read(analytics, parsed);
  if (shown === null) return { ...common, value: null, found: null, ...unknown(label) };

  const matching = shown.filter((word) => values.some((named) => matches(word, named)));
  // A Book has one state and one industry, worth naming either way. Of its flags, only those looked for matter here.
  const found = say(rule.metric === 'state' || rule.metric === 'industry' ? shown : matching) || 'no match';
  const passes = meets(rule, matching.length);
  const fault = comparison === 'at_most' ? ', which is not accepted' : `, where ${howMany} of ${say(values)} is needed`;
  const message = `${label}: ${found}${passes ? '' : fault}.`;
  return { ...common, value: matching.length, found, result: passes ? 'pass' : 'fail', message };
}

import { z } from 'zod';
import { unreconciledSchema } from './figures.ts';

export const listedMetricSchema = z.enum(['state', 'industry', 'tampering_risk', 'red_flags']);
export type ListedMetric = z.infer<typeof listedMetricSchema>;

export const screeningMetricSchema = z
  .enum([
    'average_monthly_revenue',
    'lowest_monthly_revenue',
    'average_monthly_deposits',
    'average_revenue_deposit_count',
    'fewest_revenue_deposits',
    'revenue_change',
    'average_daily_balance',
    'days_negative',
    'most_negative_days',
    'low_balance_days',
    'nsf_count',
    'average_monthly_nsf_count',
    'overdraft_count',
    'debt_to_income',
    'holdback',
    'debt_service_coverage',
    'active_positions',
    'active_advances',
    'days_since_funding',
    'top_payer_share',
    'full_months',
    'unreconciled_statements',
    'months_in_business',
    'credit_score',
    ...listedMetricSchema.options,
  ])
  .describe('What the rule tests');
export type ScreeningMetric = z.infer<typeof screeningMetricSchema>;

export const comparisonSchema = z.enum(['at_least', 'at_most']).describe('How the value must stand to the threshold');

export const metricUnitSchema = z.enum(['money', 'count', 'ratio', 'multiple']).describe('ratio: 0.25 means 25%');
export type MetricUnit = z.infer<typeof metricUnitSchema>;

const resultSchema = z.enum(['pass', 'fail', 'not_available']);

export const ruleResultSchema = z.object({
  metric: screeningMetricSchema,
  label: z.string().describe('The metric in words'),
  unit: metricUnitSchema,
  comparison: comparisonSchema,
  threshold: z.number().describe('Money is in currency units'),
  values: z.array(z.string()).optional().describe('What a rule on state, industry, tampering or red flags looks for'),
  value: z.number().nullable().describe('Money is in currency units. With `values`, the matches. Null when unknown'),
  requirement: z.string().describe('The comparison and threshold in words'),
  found: z.string().nullable().describe('The value in words, with every digit that was compared'),
  result: resultSchema.describe('not_available: the Book does not show this metric'),
  message: z.string().describe('The outcome in a sentence, fit for a decline reason'),
  unreconciled: unreconciledSchema,
});
export type RuleResult = z.infer<typeof ruleResultSchema>;

export const screeningSchema = z.object({
  result: resultSchema.describe('fail if any rule fails; pass only if there are rules and all pass'),
  rules: z.array(ruleResultSchema).describe('One for each rule of the buy box'),
});
export type Screening = z.infer<typeof screeningSchema>;

export const redFlagSchema = z.object({
  code: z
    .enum([
      'recent_funding',
      'stacking',
      'stopped_payments',
      'returned_debt_payments',
      'lowered_payment',
      'possible_debt',
      'debt_settlement',
      'levy',
      'gambling',
      'missing_period',
      'balance_break',
      'still_reading',
      'conflicting_statements',
      'unreconciled_statement',
      'missing_account',
      'falling_revenue',
      'submitted_before',
      'large_deposit',
      'out_of_date',
    ])
    .describe('The kind of flag'),
  severity: z.enum(['low', 'medium', 'high']).describe('How much it should weigh'),
  title: z.string().describe('A few words'),
  message: z.string().describe('What was found, and what to ask for'),
  transaction_ids: z.array(z.string()).describe('The rows behind it'),
  position_ids: z.array(z.string()).describe('The debts concerned'),
  document_ids: z.array(z.string()).describe('The files concerned, when it is not about rows'),
  book_ids: z.array(z.string()).describe('Earlier Books of the same merchant'),
  unreconciled: unreconciledSchema,
});
export type RedFlag = z.infer<typeof redFlagSchema>;

import { z } from 'zod';
import { calendarDateSchema } from '../../ledger/dates.ts';
import { centsSchema } from '../../ledger/money.ts';
import { revenuePolicySchema } from '../policy.ts';
import {
  accountFiguresSchema,
  dailyBalanceSchema,
  figuresSchema,
  monthFiguresSchema,
  monthlyAverageSchema,
  statementFiguresSchema,
  unreconciledSchema,
} from './figures.ts';
import { crossCheckSchema, financialRatiosSchema } from './papers.ts';
import { positionTypeSchema } from './positions.ts';
import { questionSchema, rangesSchema, settlementShape } from './questions.ts';
import { redFlagSchema, screeningSchema } from './screening.ts';
import { directionSchema, tagSchema } from './tags.ts';

const ratio = z.number().nullable();

export const basisSchema = z.object({
  currency: z.string().describe('The currency of the headline figures: the one with the most rows'),
  account_ids: z.array(z.string()).describe('The deposit accounts that the headline figures cover'),
  period_start: calendarDateSchema.nullable().describe('First day covered'),
  period_end: calendarDateSchema.nullable().describe('Last day covered'),
  unreconciled_statement_ids: z.array(z.string()).describe('Statements in the figures that do not add up'),
  unchecked_statement_ids: z.array(z.string()).describe('Statements in the figures that print nothing to check'),
  left_out: z
    .array(
      z.object({
        kind: z.enum(['account', 'document', 'position', 'transactions', 'balances']).describe('What is left out'),
        id: z.string().nullable().describe('The account, document or position'),
        message: z.string().describe('What and why'),
      }),
    )
    .describe('Everything that the headline figures leave out'),
  revenue: revenuePolicySchema.describe('What counts as revenue and as debt in this Book'),
  rules_version: z.string().describe('Of the shipped words and names that the tags rest on'),
  low_balance_threshold: centsSchema.describe('A day that ends below this is a low-balance day'),
});
export type Basis = z.infer<typeof basisSchema>;

export const counterpartySchema = z.object({
  name: z.string().describe('Equals counterparty on its transactions'),
  tag: tagSchema.describe('The tag that carries most of its money'),
  transaction_count: z.int().describe('Rows in the headline figures'),
  total_in: centsSchema.describe('Received from it'),
  total_out: centsSchema.describe('Paid to it, as a positive number'),
  revenue: centsSchema.describe('Its part of true revenue'),
  revenue_share: ratio.describe('Its share of true revenue'),
  is_processor: z.boolean().describe('A card processor, marketplace or factor: many customers, not one'),
  first_date: calendarDateSchema.describe('Its first row'),
  last_date: calendarDateSchema.describe('Its last row'),
  unreconciled: unreconciledSchema,
});
export type Counterparty = z.infer<typeof counterpartySchema>;

export const concentrationSchema = z.object({
  top_payers: z.array(z.string()).describe('Up to five named payers, largest first, without processors'),
  top_1: ratio.describe('Share of true revenue from the largest payer'),
  top_3: ratio.describe('From the largest three'),
  top_5: ratio.describe('From the largest five'),
  processor_share: ratio.describe('Through card processors, marketplaces and factors'),
  unnamed_share: ratio.describe('From deposits that name no payer'),
});
export type Concentration = z.infer<typeof concentrationSchema>;

export const loanSummarySchema = z.object({
  type: positionTypeSchema,
  position_ids: z.array(z.string()).describe('Its positions, without excluded ones'),
  active_count: z.int().describe('How many are active'),
  total_disbursed: centsSchema.describe('Received within the statements'),
  total_paid: centsSchema.describe('Net of returns'),
  monthly_payment: centsSchema.describe('What the active ones cost in a month'),
  unreconciled: unreconciledSchema,
});
export type LoanSummary = z.infer<typeof loanSummarySchema>;

export const debtSchema = z.object({
  active_positions: z.int().describe('Debts of any type that are being paid, or were just funded'),
  active_advances: z.int().describe('Those that are merchant cash advances'),
  monthly_payment: centsSchema.describe('What the active positions cost in a month'),
  holdback: ratio.describe('monthly_payment / average monthly true revenue. debt_to_income is what was really paid'),
  unpriced_positions: z.int().describe('Active positions with no payment yet. Above 0, the two figures are a floor'),
  estimated_balance: centsSchema.nullable().describe('An estimate, summed over the active positions that have one'),
  last_funding_date: calendarDateSchema.nullable().describe('The latest loan disbursement'),
  operating_cash_flow: centsSchema.nullable().describe('Revenue and refunds less expenses, payroll, tax and fees'),
  debt_service_coverage: ratio.describe('operating_cash_flow / debt_payments. Lenders often want 1.25'),
  positions: z
    .array(
      z.object({
        position_id: z.string().describe('An id in positions'),
        holdback: ratio.describe('Its monthly payment / average monthly true revenue; 0 once it has ended'),
        paid_share: ratio.describe('What it was paid / true revenue, over the whole Book'),
      }),
    )
    .describe('Each position’s weight on revenue'),
});
export type Debt = z.infer<typeof debtSchema>;

export const otherFinancingSchema = z.object({
  type: z.enum(['factoring', 'card']).describe('Factoring counted as revenue, or card payments counted as expenses'),
  name: z.string().describe('The factor or card issuer'),
  total: centsSchema.describe('Received from the factor, or paid to the card, as a positive number'),
  transaction_ids: z.array(z.string()).describe('Its rows'),
  unreconciled: unreconciledSchema,
});
export type OtherFinancing = z.infer<typeof otherFinancingSchema>;

export const revenueTrendSchema = z.object({
  direction: z.enum(['rising', 'steady', 'falling']).nullable().describe('Null with fewer than two full months'),
  monthly_change: ratio.describe('Slope of a line through the full months, as a share of their mean'),
  latest_change: ratio.describe('The last full month against the mean of those before it'),
});
export type RevenueTrend = z.infer<typeof revenueTrendSchema>;

export const tagTotalSchema = z.object({
  tag: tagSchema,
  direction: directionSchema.describe('Money in or out'),
  count: z.int().describe('Rows in the headline figures'),
  total: centsSchema.describe('As a positive number'),
});
export type TagTotal = z.infer<typeof tagTotalSchema>;

export const analyticsSchema = z.object({
  ...figuresSchema.shape,
  longest_negative_run: z.int().nullable().describe('Most negative days in a row'),
  basis: basisSchema.describe('What the headline figures cover and leave out'),
  monthly_average: monthlyAverageSchema.describe('Averages over full calendar months'),
  revenue_trend: revenueTrendSchema.describe('How true revenue moves from month to month'),
  tag_totals: z.array(tagTotalSchema).describe('Deposits and withdrawals by tag: the bridge to true revenue'),
  accounts: z.array(accountFiguresSchema).describe('Each account that is not excluded, in its own currency'),
  statements: z.array(statementFiguresSchema).describe('Each statement of those accounts'),
  months: z.array(monthFiguresSchema).describe('Every calendar month from the first covered to the last'),
  daily_balances: z.array(dailyBalanceSchema).describe('End-of-day balances of the headline accounts'),
  counterparties: z.array(counterpartySchema).describe('Clustered by name, largest first'),
  concentration: concentrationSchema.describe('How much revenue rests on a few payers'),
  debt: debtSchema.describe('The load of the positions in the headline currency that are not excluded'),
  loans_by_type: z.array(loanSummarySchema).describe('Those positions, summed by type'),
  other_financing: z.array(otherFinancingSchema).describe('Financing that the policy does not count as debt'),
  red_flags: z.array(redFlagSchema).describe('Most severe first'),
  ranges: rangesSchema.describe('What the figures could be, given the open questions'),
  questions: z
    .array(questionSchema)
    .describe('What the evidence leaves open: one for each party, largest effect first'),
  screening: screeningSchema.extend(settlementShape).describe('The Book against the organisation’s buy box'),
  cross_checks: z.array(crossCheckSchema).describe('The statements against the application, returns and reports'),
  financial_ratios: z.array(financialRatiosSchema).describe('For each period of each P&L and balance sheet'),
});
export type Analytics = z.infer<typeof analyticsSchema>;

import { z } from 'zod';
import { calendarDateSchema } from '../../ledger/dates.ts';
import { centsSchema } from '../../ledger/money.ts';
import { unreconciledSchema } from '../schema/figures.ts';

const ratio = z.number().nullable();

export const paymentSchema = z.object({ date: calendarDateSchema.describe('A banking day'), amount: centsSchema });
export type Payment = z.infer<typeof paymentSchema>;

export const replaySchema = z.object({
  days_short: z.int().nullable().describe('Days below zero that the offer adds. Null when no payment can be replayed'),
  lowest_balance: centsSchema.nullable().describe('With the offer’s payments'),
  max_amount: centsSchema
    .nullable()
    .describe('The largest whole amount on these terms that adds no such day. Null if every day was short already'),
  first_day_short: calendarDateSchema.nullable().describe('The first day that it adds'),
  days: z.int().describe('Days with a known balance'),
  payment_count: z.int().describe('How many of its payments fall within the statements'),
  assumptions: z.array(z.string()).describe('In words'),
  balances: z
    .array(z.object({ date: calendarDateSchema, actual: centsSchema.nullable(), replayed: centsSchema.nullable() }))
    .describe('Each day as it ended, and as it would have'),
});
export type Replay = z.infer<typeof replaySchema>;

export const payoffSchema = z.object({
  position_id: z.string(),
  lender: z.string(),
  amount: centsSchema.nullable().describe('Null when it was not given and cannot be estimated'),
  estimated: z.boolean().describe('From the statements, and not from a payoff letter'),
});
export type Payoff = z.infer<typeof payoffSchema>;

export const offerSchema = z.object({
  product: z.enum(['advance', 'term_loan']),
  program: z.string().describe('Whose limits apply'),
  currency: z.string(),
  amount: centsSchema,
  factor_rate: ratio.describe('The sell rate. Null on a term loan'),
  buy_rate: ratio.describe('The sell rate less commission. Null on a term loan'),
  interest_rate: ratio.describe('A year. Null on an advance'),
  commission: centsSchema.describe('What the funder pays the broker'),
  fees: centsSchema.describe('All that is kept back'),
  payback: centsSchema.describe('All payments together'),
  net_funding: centsSchema.describe('The amount less fees, before any payoff'),
  amount_financed: centsSchema.describe('The same, under Regulation Z’s name: it includes the payoffs'),
  payoffs: z.array(payoffSchema),
  net_after_payoffs: centsSchema.nullable().describe('What reaches the merchant. Null while a payoff is unknown'),
  finance_charge: centsSchema.describe('Payback less the amount financed'),
  apr: z.number().describe('A ratio, by Appendix J of Regulation Z'),
  funding_date: calendarDateSchema,
  term_days: z.int().describe('From funding to the last payment'),
  frequency: z.enum(['daily', 'weekly', 'biweekly', 'monthly']),
  payment_count: z.int().describe('How many payments the term holds'),
  payment: centsSchema.describe('Each payment'),
  last_payment: centsSchema.describe('The last one, which takes up the rounding'),
  monthly_payment: centsSchema.describe('What the offer costs in a month'),
  existing_monthly_payment: centsSchema.describe('What the positions that remain cost in a month'),
  average_monthly_revenue: centsSchema.nullable().describe('Null without a full month'),
  holdback: ratio.describe('The offer’s share of monthly true revenue'),
  existing_holdback: ratio.describe('The remaining positions’ share'),
  total_holdback: ratio.describe('Both together'),
  total_holdback_range: z
    .object({ low: ratio, high: ratio })
    .describe('Over the range of monthly revenue that the open questions leave'),
  max_holdback: z.number().describe('The program’s limit'),
  within_limit: z.boolean().nullable().describe('Total holdback is within the limit; null when that cannot be known'),
  unpriced_lenders: z.array(z.string()).describe('Remaining debts with no payment yet, which the totals leave out'),
  max_amount: centsSchema.nullable().describe('The largest whole amount on these terms that is within the limit'),
  outside_program: z.array(z.string()).describe('Each of the program’s limits that it breaks, in words'),
  unreconciled: unreconciledSchema,
  replay: replaySchema.describe('Its payments, run through the merchant’s daily balances'),
  schedule: z.array(paymentSchema),
});
export type Offer = z.infer<typeof offerSchema>;

/** Without the long lists: for a table of offers, or a model to read. */
export const offerFiguresSchema = offerSchema
  .omit({ schedule: true })
  .extend({ replay: replaySchema.omit({ balances: true }) });
export type OfferFigures = z.infer<typeof offerFiguresSchema>;

export function offerFigures<Whole extends Offer>({
  schedule,
  ...offer
}: Whole): Omit<Whole, 'schedule' | 'replay'> & Pick<OfferFigures, 'replay'> {
  const { balances, ...replay } = (offer as Pick<Offer, 'replay'>).replay;
  return { ...offer, replay } as never;
}

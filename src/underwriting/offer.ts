import { z } from 'zod';
import { type Cents, centsSchema, roundToCents, subtract, sumOf, toCents, ZERO } from '../ledger/money.ts';
import { hasUnknownCost } from './analytics/scope.ts';
import { ratioOf } from './arithmetic.ts';
import type { BookData } from './book-data.ts';
import type { Policy } from './policy.ts';
import { PAYMENTS_A_MONTH } from './positions/payments-a-month.ts';
import { unreconciledSchema } from './schema/figures.ts';

export const offerTermsSchema = z.object({
  amount: z.number().min(1).max(1e9).describe('The advance, in currency units'),
  factor_rate: z.number().min(1).max(3).describe('Payback / advance'),
  term_months: z.number().min(0.5).max(360).describe('How long it takes to pay back'),
  frequency: z.enum(['daily', 'weekly', 'biweekly', 'monthly']).default('daily').describe('daily: each banking day'),
  fee_rate: z.number().min(0).max(0.5).default(0).describe('Kept back from the advance, as a ratio'),
  pays_off: z.array(z.string()).max(100).default([]).describe('Ids of positions that the advance would end'),
});
export type OfferTerms = z.infer<typeof offerTermsSchema>;

const ratio = z.number().nullable();

export const offerSchema = z.object({
  payback: centsSchema.describe('Advance × factor rate'),
  net_funding: centsSchema.describe('The advance less the fee, before any payoff'),
  payment_count: z.int().describe('How many payments the term holds'),
  payment: centsSchema.describe('Each payment'),
  last_payment: centsSchema.describe('The last one, which takes up the rounding'),
  monthly_payment: centsSchema.describe('What the offer costs in a month'),
  existing_monthly_payment: centsSchema.describe('What the positions that remain cost in a month'),
  average_monthly_revenue: centsSchema.nullable().describe('Null without a full month'),
  holdback: ratio.describe('The offer’s share of monthly true revenue'),
  existing_holdback: ratio.describe('The remaining positions’ share'),
  total_holdback: ratio.describe('Both together'),
  max_holdback: z.number().describe('The policy’s limit'),
  within_limit: z.boolean().nullable().describe('Total holdback is within the limit; null when that cannot be known'),
  unpriced_lenders: z.array(z.string()).describe('Remaining debts with no payment yet, which the totals leave out'),
  max_amount: centsSchema.nullable().describe('The largest whole advance on these terms that is within the limit'),
  unreconciled: unreconciledSchema,
});
export type Offer = z.infer<typeof offerSchema>;

export function calculateOffer(terms: OfferTerms, { parsed, analytics }: BookData, policy: Policy): Offer {
  const advance = toCents(terms.amount);
  const payback = roundToCents(advance * terms.factor_rate);
  const paymentsAMonth = PAYMENTS_A_MONTH[terms.frequency];
  const payment_count = Math.max(1, Math.round(terms.term_months * paymentsAMonth));
  const payment = Math.floor(payback / payment_count) as Cents;
  const monthly_payment = roundToCents(payment * Math.min(paymentsAMonth, payment_count));

  const counted = new Set(analytics.debt.positions.map(({ position_id }) => position_id));
  const remaining = parsed.positions.filter(
    ({ id, status }) => status === 'active' && counted.has(id) && !terms.pays_off.includes(id),
  );
  const existing = sumOf(remaining, (position) => position.monthly_payment ?? ZERO);
  const revenue = analytics.monthly_average.true_revenue;
  const room = revenue === null ? null : Math.max(0, revenue * policy.max_holdback - existing);
  const fits = room === null ? null : monthly_payment <= Math.round(room);
  const unpriced = remaining.filter(hasUnknownCost);
  const months = Math.max(1, payment_count / paymentsAMonth);

  return {
    payback,
    net_funding: subtract(advance, roundToCents(advance * terms.fee_rate)),
    payment_count,
    payment,
    last_payment: subtract(payback, (payment * (payment_count - 1)) as Cents),
    monthly_payment,
    existing_monthly_payment: existing,
    average_monthly_revenue: revenue,
    holdback: ratioOf(monthly_payment, revenue),
    existing_holdback: ratioOf(existing, revenue),
    total_holdback: ratioOf(monthly_payment + existing, revenue),
    max_holdback: policy.max_holdback,
    within_limit: fits && unpriced.length > 0 ? null : fits,
    unpriced_lenders: unpriced.map(({ lender }) => lender),
    max_amount:
      room === null || unpriced.length > 0 ? null : toCents(Math.floor((room * months) / terms.factor_rate / 100)),
    unreconciled: analytics.unreconciled,
  };
}

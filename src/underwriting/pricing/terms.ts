import { z } from 'zod';
import { rounded } from '../../common/arithmetic.ts';
import { calendarDateSchema } from '../../ledger/dates.ts';

// Terms are stored and sent as people write them, so their money is in currency units.

const factor = z.number().min(1).max(3);
const share = z.number().min(0).max(0.5);
const money = z.number().min(0).max(1e9);
export const offerDateSchema = calendarDateSchema.refine(
  (date) => date >= '1970' && date < '2100',
  'From 1970 to 2099',
);

export const offerTermsSchema = z
  .object({
    amount: money.min(1).describe('The advance or loan, in currency units'),
    factor_rate: factor.optional().describe('For an advance, the sell rate: payback / amount'),
    interest_rate: z.number().min(0).max(3).optional().describe('For an amortising term loan: a ratio, a year'),
    term_months: z.number().min(0.5).max(360).describe('How long it takes to pay back'),
    frequency: z.enum(['daily', 'weekly', 'biweekly', 'monthly']).default('daily').describe('daily: each banking day'),
    fee_rate: share.default(0).describe('Kept back from the amount, as a ratio'),
    other_fees: money.default(0).describe('Also kept back, in currency units'),
    buy_rate: factor.optional().describe('The factor rate less commission_rate: any two give the third'),
    commission_rate: share.optional().describe('The broker’s, as a ratio of the amount'),
    pays_off: z.array(z.string()).max(100).default([]).describe('Ids of positions that it would end'),
    payoff_amounts: z.record(z.string(), money).default({}).describe('By position id. Without one, the estimate'),
    funding_date: offerDateSchema.optional().describe('By default today, or the next banking day'),
    first_payment_date: offerDateSchema.optional().describe('By default one period after funding'),
    program: z.string().max(200).optional().describe('Whose limits apply. By default the default program'),
  })
  .superRefine(({ factor_rate, interest_rate, buy_rate, commission_rate }, context) => {
    const refuse = (field: string, message: string): void =>
      context.addIssue({ code: 'custom', path: [field], message });
    const isAdvance = factor_rate !== undefined || buy_rate !== undefined;
    if (isAdvance === (interest_rate !== undefined))
      return refuse('factor_rate', 'Give a factor rate for an advance, or an interest rate for a term loan');
    if (factor_rate === undefined) return;
    const points = buy_rate === undefined ? (commission_rate ?? 0) : factor_rate - buy_rate;
    if (points < 0) refuse('buy_rate', 'The buy rate is above the factor rate');
    else if (factor_rate - points < 1 - 1e-9)
      refuse('commission_rate', 'The commission is more than the advance earns');
    else if (Math.abs(points - (commission_rate ?? points)) > 1e-9)
      refuse('commission_rate', 'The buy rate and the commission do not add up to the factor rate');
  });
export type OfferTerms = z.infer<typeof offerTermsSchema>;
export type PaymentFrequency = OfferTerms['frequency'];

export interface Rates {
  /** Both are null on a term loan. */
  factor_rate: number | null;
  buy_rate: number | null;
  commission_rate: number;
}

export function ratesOf({ factor_rate, buy_rate, commission_rate = 0, interest_rate }: OfferTerms): Rates {
  if (interest_rate !== undefined) return { factor_rate: null, buy_rate: null, commission_rate };
  const sell = factor_rate ?? rounded((buy_rate ?? 1) + commission_rate, 10);
  const buy = buy_rate ?? rounded(sell - commission_rate, 10);
  return { factor_rate: sell, buy_rate: buy, commission_rate: rounded(sell - buy, 10) };
}

import { rounded } from '../../common/arithmetic.ts';
import { formatMoney, toCents } from '../../ledger/money.ts';
import type { PricingBounds } from '../policy.ts';
import type { Offer } from './offer.ts';
import { type OfferTerms, ratesOf } from './terms.ts';

type Priced = Pick<Offer, 'apr' | 'currency'>;

/** Each of a program's bounds that an offer breaks, in words. */
export function brokenBounds(bounds: PricingBounds, terms: OfferTerms, { apr, currency }: Priced): string[] {
  const { factor_rate, buy_rate, commission_rate } = ratesOf(terms);
  const money = (value: number): string => formatMoney(toCents(value), currency);
  const percent = (value: number): string => `${rounded(value * 100, 6)}%`;
  const months = (value: number): string => `${value} months`;
  const checks: [string, number | null | undefined, (value: number) => string, number?, number?][] = [
    ['amount', terms.amount, money, bounds.min_amount, bounds.max_amount],
    ['term', terms.term_months, months, bounds.min_term_months, bounds.max_term_months],
    ['buy rate', buy_rate, String, bounds.min_buy_rate],
    ['factor rate', factor_rate, String, 0, bounds.max_factor_rate],
    ['interest rate', terms.interest_rate, percent, bounds.min_interest_rate],
    ['commission', commission_rate, percent, 0, bounds.max_commission_rate],
    ['fee', rounded(terms.fee_rate + terms.other_fees / terms.amount, 8), percent, 0, bounds.max_fee_rate],
    ['APR', apr, percent, 0, bounds.max_apr],
  ];
  return checks.flatMap(([name, value, say, least = 0, most = Infinity]) => {
    if (typeof value !== 'number' || (value >= least && value <= most)) return [];
    const limit = value < least ? `below the minimum of ${say(least)}` : `above the maximum of ${say(most)}`;
    return `The ${name} of ${say(value)} is ${limit}.`;
  });
}

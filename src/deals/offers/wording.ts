import { formatMoney } from '../../ledger/money.ts';
import { sayCount, sayPercent } from '../../ledger/phrasing.ts';
import type { OfferFigures } from '../../underwriting/pricing/offer.ts';

export const PAYMENT_DAYS: Record<OfferFigures['frequency'], string> = {
  daily: 'each banking day',
  weekly: 'each week',
  biweekly: 'every two weeks',
  monthly: 'each month',
};

export function sayApr({ apr }: Pick<OfferFigures, 'apr'>): string {
  return `${(apr * 100).toFixed(2)}%`;
}

export function sayPayments({ payment_count, frequency, payment, currency }: OfferFigures): string {
  return `${sayCount(payment_count, `${frequency} payment`)} of ${formatMoney(payment, currency)}`;
}

/** The price in a line. It never goes without its APR. */
export function sayOffer(offer: OfferFigures): string {
  const rate =
    offer.product === 'advance'
      ? `a factor of ${offer.factor_rate}`
      : `${sayPercent(offer.interest_rate ?? 0)} interest`;
  return `${formatMoney(offer.amount, offer.currency)} at ${rate} (${sayApr(offer)} APR), in ${sayPayments(offer)}`;
}

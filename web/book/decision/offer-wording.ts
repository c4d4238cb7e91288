import { formatMoney, formatPercent } from '../../ui/format.ts';
import type { SavedOffer } from './use-deal.ts';

type Priced = Pick<SavedOffer, 'amount' | 'currency' | 'factor_rate' | 'interest_rate' | 'apr'>;

export function formatApr({ apr }: Pick<Priced, 'apr'>): string {
  return formatPercent(apr, 2);
}

export function formatRate({ factor_rate, interest_rate }: Priced): string {
  return factor_rate === null ? `${formatPercent(interest_rate, 2)} interest` : `a factor of ${factor_rate}`;
}

/** A price never goes without its APR. */
export function describeOffer(offer: Priced & { number: number }): string {
  const amount = formatMoney(offer.amount, offer.currency, Number.isInteger(offer.amount) ? 'whole' : 'exact');
  return `Offer ${offer.number}: ${amount} at ${formatRate(offer)}, ${formatApr(offer)} APR`;
}

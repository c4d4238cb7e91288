import type { ReactNode } from 'react';
import type { ApiReply } from '../../api/client.ts';
import { Badge } from '../../ui/badge.tsx';
import { formatMoney, formatPercent, plural } from '../../ui/format.ts';
import { Facts } from '../../ui/layout.tsx';
import { Notice } from '../../ui/states.tsx';
import { Unreconciled } from '../../ui/unreconciled.tsx';
import { useBook } from '../book-context.ts';
import { formatApr } from './offer-wording.ts';

export type Offer = ApiReply<'POST', '/api/books/{id}/offer'>;

export function OfferResult({ offer }: { offer: Offer }): ReactNode {
  const { analytics } = useBook().data;
  const money = (amount: number | null): string => formatMoney(amount, offer.currency);
  const marked = (text: string): ReactNode => (
    <>
      {text}
      <Unreconciled when={offer.unreconciled} />
    </>
  );
  const headline = (label: string, figure: ReactNode): ReactNode => (
    <p className="text-muted-foreground">
      {label}
      <span className="block text-xl font-semibold text-foreground tabular-nums">{figure}</span>
    </p>
  );
  const { low, high } = offer.total_holdback_range;
  const revenue = analytics.ranges.monthly_revenue;
  const buyRate = offer.buy_rate === null ? '' : `, at a buy rate of ${offer.buy_rate}`;
  const facts: ([string, ReactNode] | false)[] = [
    ['Payback', money(offer.payback)],
    offer.payoffs.length > 0 && ['Net funding, before payoffs', money(offer.net_funding)],
    [
      offer.payoffs.some(({ estimated }) => estimated) ? 'To the merchant, estimated' : 'To the merchant',
      money(offer.net_after_payoffs),
    ],
    offer.commission > 0 && ['Commission', money(offer.commission) + buyRate],
    ['This offer, a month', money(offer.monthly_payment)],
    ['Existing debts, a month', marked(money(analytics.days_covered > 0 ? offer.existing_monthly_payment : null))],
    ['True revenue, a month', marked(money(offer.average_monthly_revenue))],
    ['Largest amount within the limit', marked(formatMoney(offer.max_amount, offer.currency, 'whole'))],
  ];
  return (
    <>
      <div className="flex flex-wrap justify-between gap-3">
        {headline(`${plural(offer.payment_count, 'payment')} of`, money(offer.payment))}
        {headline('APR', formatApr(offer))}
        {headline('Total holdback', marked(formatPercent(offer.total_holdback)))}
      </div>
      <HoldbackBar offer={offer} />
      <Facts facts={facts.filter((fact) => fact !== false)} />
      {low !== high && (
        <p className="text-xs text-muted-foreground">
          The open questions put revenue between {money(revenue.low)} and {money(revenue.high)} a month, and so total
          holdback between {formatPercent(low)} and {formatPercent(high)}.
        </p>
      )}
      {offer.outside_program.length > 0 && (
        <Notice tone="warning" title="Outside the program.">
          {offer.outside_program.join(' ')}
        </Notice>
      )}
    </>
  );
}

function HoldbackBar({ offer }: { offer: Offer }): ReactNode {
  const { holdback, existing_holdback: existing, total_holdback: total, max_holdback: limit, within_limit } = offer;
  if (total === null) return <p className="text-muted-foreground">Holdback needs a full month with revenue.</p>;
  const width = (share: number | null): string => `${((share ?? 0) / (Math.max(total, limit) * 1.1)) * 100}%`;
  return (
    <div className="border-b pb-3">
      <div className="relative flex h-2.5 rounded-xs bg-border">
        <span className="bg-chart-3" style={{ width: width(existing) }} />
        <span className="bg-chart-1" style={{ width: width(holdback) }} />
        <span className="absolute -inset-y-1 w-0.5 bg-foreground" style={{ left: width(limit) }} />
      </div>
      <p className="mt-2 flex flex-wrap items-center justify-between gap-1 text-xs text-muted-foreground">
        Existing {formatPercent(existing)} + this offer {formatPercent(holdback)}
        {within_limit === null ? (
          <Badge tone="warning">Payments to {offer.unpriced_lenders.join(' and ')} are not known yet</Badge>
        ) : (
          <Badge tone={within_limit ? 'positive' : 'danger'}>
            {within_limit ? 'Within' : 'Over'} the {formatPercent(limit)} limit
          </Badge>
        )}
      </p>
    </div>
  );
}

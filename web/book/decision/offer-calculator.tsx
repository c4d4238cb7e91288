import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { NotebookPen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type ApiBody, type ApiReply, api } from '../../api/client.ts';
import { useAction } from '../../api/queries.ts';
import type { Position } from '../../api/types.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { Checkbox, Field, Input, Options, Select } from '../../ui/fields.tsx';
import { formatMoney, formatPercent, plural } from '../../ui/format.ts';
import { Card, Facts } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import { Unreconciled } from '../../ui/unreconciled.tsx';
import { useBook } from '../book-context.ts';
import { describePosition } from '../corrections/position-menu.tsx';
import { inTurn } from '../corrections/under-way.ts';
import { useStoredBook } from '../stored-book.ts';

type Terms = ApiBody<'POST', '/api/books/{id}/offer'>;
type Offer = ApiReply<'POST', '/api/books/{id}/offer'>;

const FREQUENCIES = ['daily', 'weekly', 'biweekly', 'monthly'] as const;
const NUMBERS = [
  { name: 'amount', label: 'Advance', min: 1, max: 1e9 },
  { name: 'factor', label: 'Factor rate', min: 1, max: 3 },
  { name: 'months', label: 'Term, months', min: 0.5, max: 360 },
  { name: 'fee', label: 'Fee, %', min: 0, max: 50 },
] as const;

/** Half a month's revenue, to the thousand: only somewhere to start. */
function startingAmount(monthlyRevenue: number | null): number {
  return Math.max(1, Math.round((monthlyRevenue ?? 20_000) / 2000)) * 1000;
}

const kept = new Map<string, unknown>();

/** State that outlasts a look at another tab. */
function useKept<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => (kept.get(key) as Value | undefined) ?? initial);
  function keep(next: Value): void {
    kept.set(key, next);
    setValue(next);
  }
  return [value, keep];
}

export function OfferCalculator({ onNote }: { onNote(line: string): Promise<void> }): ReactNode {
  const { id, data_version } = useStoredBook();
  const { data, currency, canEdit } = useBook();
  const { parsed, analytics } = data;
  const [typed, setTyped] = useKept(`${id} numbers`, {
    amount: String(startingAmount(analytics.monthly_average.true_revenue)),
    factor: '1.35',
    months: '9',
    fee: '0',
  });
  const [frequency, setFrequency] = useKept<Terms['frequency']>(`${id} frequency`, 'daily');
  const [paysOff, setPaysOff] = useKept<string[]>(`${id} payoffs`, []);
  const invalid = NUMBERS.find(({ name, min, max }) => !(Number(typed[name]) >= min && Number(typed[name]) <= max));
  const body: Terms = {
    amount: Number(typed.amount),
    factor_rate: Number(typed.factor),
    term_months: Number(typed.months),
    fee_rate: Number(typed.fee) / 100,
    frequency,
    // A correction may have merged or removed a position since it was ticked.
    pays_off: paysOff.filter((chosen) => parsed.positions.some((position) => position.id === chosen)),
  };
  const offer = useQuery({
    queryKey: ['offer', id, data_version, body],
    queryFn: ({ signal }) => api.post('/api/books/{id}/offer', { params: { id }, body, signal }),
    enabled: !invalid,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const active = parsed.positions.filter(({ status, excluded }) => status === 'active' && !excluded);
  const note = useAction(async () => {
    // What is on the screen may still be for the terms before these.
    const priced = await inTurn(() => api.post('/api/books/{id}/offer', { params: { id }, body }));
    await onNote(describeOffer(body, priced, parsed.positions, currency));
  });
  const noteButton = (
    <Button
      size="sm"
      icon={NotebookPen}
      disabled={Boolean(invalid)}
      busy={note.isPending}
      onClick={() => note.mutate()}
    >
      Add to the notes
    </Button>
  );

  return (
    <Card
      title="Offer calculator"
      description="What an advance would cost, on top of the positions already being paid."
      actions={canEdit && noteButton}
    >
      <div className="grid gap-6 md:grid-cols-2">
        <div className="grid grid-cols-2 content-start gap-3">
          {NUMBERS.map(({ name, label, min, max }) => (
            <Field key={name} label={label}>
              <Input
                type="number"
                step="any"
                min={min}
                max={max}
                value={typed[name]}
                onChange={({ target }) => setTyped({ ...typed, [name]: target.value })}
              />
            </Field>
          ))}
          <Field label="Payments" className="col-span-2">
            <Select value={frequency} onChange={({ target }) => setFrequency(target.value as Terms['frequency'])}>
              <Options values={FREQUENCIES} />
            </Select>
          </Field>
          {active.length > 0 && (
            <fieldset className="col-span-2 flex min-w-0 flex-col gap-1.5">
              <legend className="mb-1.5 font-medium">Pays off</legend>
              {active.map((position) => (
                <Checkbox
                  key={position.id}
                  label={describePosition(position)}
                  checked={paysOff.includes(position.id)}
                  onChange={({ target }) =>
                    setPaysOff(
                      target.checked ? [...paysOff, position.id] : paysOff.filter((other) => other !== position.id),
                    )
                  }
                />
              ))}
            </fieldset>
          )}
        </div>
        <section
          aria-label="Offer"
          data-updating={offer.isPlaceholderData}
          aria-busy={offer.isFetching}
          className="computed flex flex-col gap-3 rounded-lg bg-background p-4"
        >
          {invalid ? (
            <p role="status" className="m-auto text-muted-foreground">
              {invalid.label} must be from {invalid.min} to {invalid.max.toLocaleString('en-US')}.
            </p>
          ) : (
            <Loaded query={offer}>{(result) => <OfferResult offer={result} />}</Loaded>
          )}
        </section>
      </div>
    </Card>
  );
}

function describeOffer(terms: Terms, offer: Offer, positions: Position[], currency: string): string {
  const paidOff = positions.filter(({ id }) => terms.pays_off?.includes(id)).map(({ lender }) => lender);
  const facts = [
    `${formatMoney(terms.amount, currency)} at a factor of ${terms.factor_rate} over ${plural(terms.term_months, 'month')}`,
    `${plural(offer.payment_count, `${terms.frequency} payment`)} of ${formatMoney(offer.payment, currency)}`,
    terms.fee_rate && `a fee of ${formatPercent(terms.fee_rate, 2)}`,
    paidOff.length > 0 && `pays off ${paidOff.join(' and ')}`,
    offer.total_holdback !== null && `total holdback ${formatPercent(offer.total_holdback)}`,
    offer.unreconciled && 'rests on a statement that does not add up',
  ];
  return `Offer: ${facts.filter(Boolean).join('; ')}.`;
}

function OfferResult({ offer }: { offer: Offer }): ReactNode {
  const { data, currency } = useBook();
  const money = (amount: number | null): string => formatMoney(amount, currency);
  const marked = (text: string): ReactNode => (
    <>
      {text}
      <Unreconciled when={offer.unreconciled} />
    </>
  );
  return (
    <>
      <div className="flex justify-between gap-3">
        <p className="text-muted-foreground">
          {plural(offer.payment_count, 'payment')} of
          <span className="block text-xl font-semibold text-foreground tabular-nums">{money(offer.payment)}</span>
        </p>
        <p className="text-right text-muted-foreground">
          Total holdback
          <span className="block text-xl font-semibold text-foreground tabular-nums">
            {marked(formatPercent(offer.total_holdback))}
          </span>
        </p>
      </div>
      <HoldbackBar offer={offer} />
      <Facts
        facts={[
          ['Payback', money(offer.payback)],
          ['Net funding, before payoffs', money(offer.net_funding)],
          ['Last payment', money(offer.last_payment)],
          ['This offer, a month', money(offer.monthly_payment)],
          [
            'Existing debts, a month',
            marked(money(data.analytics.days_covered > 0 ? offer.existing_monthly_payment : null)),
          ],
          ['True revenue, a month', marked(money(offer.average_monthly_revenue))],
          ['Largest advance within the limit', marked(formatMoney(offer.max_amount, currency, 'whole'))],
        ]}
      />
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

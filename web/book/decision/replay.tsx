import { lazy, type ReactNode, Suspense } from 'react';
import { formatDate, formatMoney, plural } from '../../ui/format.ts';
import { Disclosure } from '../../ui/layout.tsx';
import { Loading } from '../../ui/states.tsx';
import { Unreconciled } from '../../ui/unreconciled.tsx';
import type { Offer } from './offer-result.tsx';

const BalanceChart = lazy(() => import('../overview/balance-chart.tsx'));

export function Replay({ offer, updating }: { offer: Offer; updating: boolean }): ReactNode {
  const { replay, currency } = offer;
  const { days_short, first_day_short, assumptions } = replay;
  return (
    <section aria-label="Replay" data-updating={updating} className="computed mt-4 flex flex-col gap-2 border-t pt-4">
      {days_short === null ? (
        <p className="text-muted-foreground">
          This offer cannot be tried on the past balances. {assumptions.join(' ')}
        </p>
      ) : (
        <>
          <p>
            <strong className={days_short > 0 ? 'font-semibold text-danger' : 'font-semibold'}>
              These payments would have added {days_short > 0 ? plural(days_short, 'negative day') : 'no negative days'}
            </strong>
            <Unreconciled when={offer.unreconciled} />
            {first_day_short && `, the first on ${formatDate(first_day_short)}`}. The lowest balance would have been{' '}
            {formatMoney(replay.lowest_balance, currency)}.{' '}
            {replay.max_amount === null ? (
              'Even without this offer, the balance was negative on every day from the first payment on.'
            ) : (
              <>
                The largest offer that adds no negative day in these statements is{' '}
                <strong className="font-semibold">{formatMoney(replay.max_amount, currency, 'whole')}</strong>.
              </>
            )}
          </p>
          <div className="flex h-44 flex-col text-xs">
            <Suspense fallback={<Loading />}>
              <BalanceChart replayed={replay.balances} />
            </Suspense>
          </div>
          <Disclosure
            summary={
              <span className="text-muted-foreground">
                The statements cover {replay.days} days, and so {replay.payment_count} of the{' '}
                {plural(offer.payment_count, 'payment')}. See the assumptions
              </span>
            }
          >
            <ul className="mt-1 ml-9 list-disc text-muted-foreground">
              {assumptions.map((line) => (
                <li key={line}>{line}</li>
              ))}
            </ul>
          </Disclosure>
        </>
      )}
    </section>
  );
}

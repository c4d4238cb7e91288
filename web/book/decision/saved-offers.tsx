import { Link } from '@tanstack/react-router';
import { Ban, CalendarDays, Check, FileText } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, apiUrl } from '../../api/client.ts';
import { useAction, useApi } from '../../api/queries.ts';
import { Badge, type Tone } from '../../ui/badge.tsx';
import { buttonClass } from '../../ui/button.tsx';
import { confirmFirst } from '../../ui/confirm.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { formatDate, formatMoney, formatNumber, formatPercent, labelOf, UNKNOWN } from '../../ui/format.ts';
import { Card, Table } from '../../ui/layout.tsx';
import { MenuItem, MoreMenu } from '../../ui/menu.tsx';
import { Loaded } from '../../ui/states.tsx';
import { useBook } from '../book-context.ts';
import { fetchAndSave } from '../downloads.ts';
import { useStoredBook } from '../stored-book.ts';
import { describeOffer, formatApr } from './offer-wording.ts';
import { Schedule } from './schedule.tsx';
import { refreshDeal, type SavedOffer } from './use-deal.ts';

const TONES: Record<SavedOffer['status'], Tone> = {
  saved: 'neutral',
  sent: 'info',
  funded: 'positive',
  expired: 'warning',
  withdrawn: 'neutral',
};

const money = (amount: number | null, { currency }: SavedOffer): string => formatMoney(amount, currency);

/** A line that is empty for every offer is left out. */
const LINES: [string, (offer: SavedOffer) => string | null][] = [
  ['Amount', (offer) => money(offer.amount, offer)],
  ['Rate', (offer) => offer.factor_rate?.toString() ?? `${formatPercent(offer.interest_rate, 2)} a year`],
  ['APR', formatApr],
  ['Payments', (offer) => `${offer.payment_count} ${offer.frequency} of ${money(offer.payment, offer)}`],
  ['Payback', (offer) => money(offer.payback, offer)],
  ['Fees', (offer) => (offer.fees > 0 ? money(offer.fees, offer) : null)],
  ['Pays off', ({ payoffs }) => payoffs.map(({ lender }) => lender).join(', ') || null],
  ['To the merchant', (offer) => money(offer.net_after_payoffs, offer)],
  ['Commission', (offer) => (offer.commission > 0 ? money(offer.commission, offer) : null)],
  ['Total holdback', ({ total_holdback }) => formatPercent(total_holdback)],
  ['Negative days added', ({ replay }) => formatNumber(replay.days_short)],
  ['Program', ({ program, outside_program }) => `${outside_program.length > 0 ? 'Outside' : 'Within'} ${program}`],
  ['Open until', ({ expires_on }) => expires_on && formatDate(expires_on)],
];

export function SavedOffers({ offers }: { offers: SavedOffer[] }): ReactNode {
  if (offers.length === 0) return null;
  const newestFirst = offers.toReversed();
  return (
    <Card title="Saved offers" description="Their figures stay as they were when saved." flush>
      <Table label="Saved offers">
        <thead>
          <tr>
            <td />
            {newestFirst.map(({ id, number, status }) => (
              <th key={id} scope="col" className="figure">
                Offer {number} <Badge tone={TONES[status]}>{labelOf(status)}</Badge>
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="[&_:is(th,td)]:py-1.5">
          {LINES.filter(([, read]) => offers.some(read)).map(([label, read]) => (
            <tr key={label}>
              <th scope="row" className="font-normal whitespace-nowrap text-muted-foreground">
                {label}
              </th>
              {newestFirst.map((offer) => (
                <td key={offer.id} className="figure">
                  {read(offer) ?? UNKNOWN}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <td />
            {newestFirst.map((offer) => (
              <td key={offer.id}>
                <OfferActions offer={offer} />
              </td>
            ))}
          </tr>
        </tfoot>
      </Table>
    </Card>
  );
}

function OfferActions({ offer }: { offer: SavedOffer }): ReactNode {
  const { id, name } = useStoredBook();
  const [showsSchedule, showSchedule] = useState(false);
  const call = { params: { id, offer: offer.id } };
  const sheet = useAction(() =>
    fetchAndSave(apiUrl('/api/books/{id}/offers/{offer}/sheet.pdf', call), `${name} offer ${offer.number}.pdf`),
  );
  const markSent = useAction(() => api.post('/api/books/{id}/offers/{offer}/sent', call).finally(refreshDeal));
  const withdraw = (): void =>
    confirmFirst({
      title: `Withdraw offer ${offer.number}?`,
      description: 'It can then no longer be sent or funded. Nobody is told.',
      submitLabel: 'Withdraw',
      onSubmit: () => api.post('/api/books/{id}/offers/{offer}/withdraw', call).finally(refreshDeal),
    });
  const isOpen = useBook().canEdit && (offer.status === 'saved' || offer.status === 'sent');
  return (
    <div className="flex items-center justify-end gap-1">
      {isOpen && (
        <Link
          to="/books/$id/follow-up"
          params={{ id }}
          search={{ letter: 'offer', offer: offer.id }}
          className={buttonClass({ size: 'sm' })}
        >
          Send
        </Link>
      )}
      <MoreMenu label={`More about offer ${offer.number}`}>
        <MenuItem icon={FileText} onSelect={() => sheet.mutate()}>
          Offer sheet (PDF)
        </MenuItem>
        <MenuItem icon={CalendarDays} onSelect={() => showSchedule(true)}>
          Schedule
        </MenuItem>
        {isOpen && offer.status === 'saved' && (
          <MenuItem icon={Check} onSelect={() => markSent.mutate()}>
            Mark as sent
          </MenuItem>
        )}
        {isOpen && (
          <MenuItem icon={Ban} danger onSelect={withdraw}>
            Withdraw
          </MenuItem>
        )}
      </MoreMenu>
      {showsSchedule && (
        <Dialog title={describeOffer(offer)} onClose={() => showSchedule(false)}>
          <SavedSchedule {...call} />
        </Dialog>
      )}
    </div>
  );
}

function SavedSchedule(call: { params: { id: string; offer: string } }): ReactNode {
  return (
    <Loaded query={useApi('/api/books/{id}/offers/{offer}', call)}>{(offer) => <Schedule offer={offer} />}</Loaded>
  );
}

import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { type ApiReply, api } from '../../api/client.ts';
import { apiQuery, useAction } from '../../api/queries.ts';
import { Button } from '../../ui/button.tsx';
import { formatMoney, formatPercent, plural } from '../../ui/format.ts';
import { Card } from '../../ui/layout.tsx';
import { useBook } from '../book-context.ts';
import { changeBook } from '../corrections/use-correct.ts';
import { useStoredBook } from '../stored-book.ts';
import { ThenAndNow } from './then-and-now.tsx';

const PATH = '/api/books/{id}/merchant';
type OwnAdvance = NonNullable<NonNullable<ApiReply<'GET', typeof PATH>['last_deal']>['own_advance']>;

export function ReturningMerchant(): ReactNode {
  const { id, data_version } = useStoredBook();
  const { data, canEdit } = useBook();
  const { queryKey, queryFn } = apiQuery(PATH, { params: { id } });
  const enabled = data.parsed.earlier_submissions.length > 0;
  const merchant = useQuery({ queryKey: [...queryKey, data_version], queryFn, enabled }).data;
  const carry = useAction(() => changeBook(id, () => api.post(`${PATH}/carry-over`, { params: { id } })));
  if (!merchant || merchant.earlier.length === 0) return null;
  const { earlier, last_deal: last, can_carry_over: carriable } = merchant;
  const carryButton = canEdit && carriable > 0 && (
    <Button size="sm" busy={carry.isPending} onClick={() => carry.mutate()}>
      Carry over {plural(carriable, 'correction')}
    </Button>
  );
  return (
    <Card title={last?.own_advance ? 'Renewal' : 'Seen before'} actions={carryButton} flush>
      <div className="flex flex-col gap-1 px-4 py-3 wrap-anywhere">
        {earlier.map(({ book_id, name, history, matched_on }) => (
          <p key={book_id}>
            <Link to="/books/$id/decision" params={{ id: book_id }} className="link">
              {name}
            </Link>{' '}
            {history ?? 'is still open'}.
            {matched_on.join() === 'business_name' && (
              <span className="text-muted-foreground"> Only the name matches.</span>
            )}
          </p>
        ))}
        {last?.own_advance && <OwnPayments advance={last.own_advance} />}
      </div>
      {last && (
        <div className="border-t">
          <ThenAndNow label={`${last.name} against this Book`} compared={last} />
        </div>
      )}
    </Card>
  );
}

function OwnPayments({ advance }: { advance: OwnAdvance }): ReactNode {
  const { currency, showRows } = useBook();
  const { payment_count, paid, returned_count, transaction_ids, position_id, scheduled } = advance;
  const rows = position_id ? { position: position_id } : { ids: transaction_ids.join() };
  return (
    <p>
      These statements show{' '}
      {transaction_ids.length === 0 ? (
        'no payment to us'
      ) : (
        <button type="button" className="link" onClick={() => showRows(rows)}>
          {plural(payment_count, 'payment')} to us, {formatMoney(paid, currency)} in all
        </button>
      )}
      {returned_count > 0 && `, and ${returned_count} returned`}.
      {scheduled &&
        ` ${plural(scheduled.payment_count, 'payment was', 'payments were')} due in this period, ${formatMoney(scheduled.due, currency)} in all. By the end of the statements, ${formatPercent(scheduled.share_due, 0)} of the payback had fallen due.`}
    </p>
  );
}

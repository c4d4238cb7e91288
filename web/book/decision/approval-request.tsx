import type { ReactNode } from 'react';
import { api } from '../../api/client.ts';
import { useAction } from '../../api/queries.ts';
import { useSession } from '../../api/session.ts';
import { Button } from '../../ui/button.tsx';
import { confirmFirst } from '../../ui/confirm.tsx';
import { formatInstant } from '../../ui/format.ts';
import { Notice } from '../../ui/states.tsx';
import { useBook } from '../book-context.ts';
import { useStoredBook } from '../stored-book.ts';
import { describeOffer } from './offer-wording.ts';
import { type Deal, refreshDeal } from './use-deal.ts';

interface ApprovalRequestProps {
  request: NonNullable<Deal['approval_request']>;
  offers: Deal['offers'];
}

export function ApprovalRequest({ request, offers }: ApprovalRequestProps): ReactNode {
  const { id, data_version } = useStoredBook();
  const { canEdit } = useBook();
  const isOwn = useSession().data?.user?.id === request.requested_by_id;
  const { deal_status, program, offer_id, reason, exceptions, outdated } = request;
  const offer = offers.find((each) => each.id === offer_id);
  const body = { deal_status, program, offer_id, data_version };
  const seen = { approval_request: request };
  const agree = useAction(() =>
    api.post('/api/books/{id}/decisions', { params: { id }, body, seen }).finally(refreshDeal),
  );
  const dropLabel = isOwn ? 'Withdraw the request' : 'Turn it down';
  const drop = (): void =>
    confirmFirst({
      title: `${dropLabel}?`,
      description: 'The first approval is dropped, and the deal stays as it is.',
      submitLabel: dropLabel,
      onSubmit: () => api.delete('/api/books/{id}/approval-request', { params: { id }, seen }).finally(refreshDeal),
    });
  return (
    <Notice tone={outdated ? 'warning' : 'info'} title="Waiting for a second approver.">
      {request.requested_by} asked on {formatInstant(request.requested_at)} for it to be {deal_status}, in the {program}{' '}
      program.
      {offer && <p>{describeOffer(offer)}.</p>}
      {exceptions.length > 0 && <p>Despite: {exceptions.join(' ')}</p>}
      {reason && <p>Reason: {reason}</p>}
      {outdated && <p className="font-medium">The deal has changed since, so both people must approve it again.</p>}
      {canEdit && (
        <div className="mt-2 flex flex-wrap gap-2">
          {!isOwn && !outdated && (
            <Button size="sm" variant="primary" busy={agree.isPending} onClick={() => agree.mutate()}>
              Approve it too
            </Button>
          )}
          <Button size="sm" onClick={drop}>
            {dropLabel}
          </Button>
        </div>
      )}
    </Notice>
  );
}

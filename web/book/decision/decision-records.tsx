import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { apiUrl } from '../../api/client.ts';
import { useAction } from '../../api/queries.ts';
import { Badge } from '../../ui/badge.tsx';
import { buttonClass } from '../../ui/button.tsx';
import { formatInstant, formatMoney, labelOf } from '../../ui/format.ts';
import { Card } from '../../ui/layout.tsx';
import { useBook } from '../book-context.ts';
import { fetchAndSave } from '../downloads.ts';
import { DealStatusBadge } from '../statuses.tsx';
import { useStoredBook } from '../stored-book.ts';
import { describeOffer } from './offer-wording.ts';
import type { Decision } from './use-deal.ts';

export function DecisionRecords({ decisions }: { decisions: Decision[] }): ReactNode {
  if (decisions.length === 0) return null;
  return (
    <Card title="Record" flush>
      <ul className="divide-y">
        {decisions.toReversed().map((decision) => (
          <DecisionRecord key={decision.id} decision={decision} />
        ))}
      </ul>
    </Card>
  );
}

function DecisionRecord({ decision }: { decision: Decision }): ReactNode {
  const { id } = useStoredBook();
  const { canEdit } = useBook();
  const { deal_status, decided_at, figures, offer, reason, exceptions, in_force, at_upgrade } = decision;
  const params = { id, decision: decision.id };
  const download = useAction((part: 'data' | 'policy') =>
    fetchAndSave(
      apiUrl(`/api/books/{id}/decisions/{decision}/${part}`, { params }),
      `${deal_status} ${decided_at.slice(0, 10)} ${part}.json`,
    ),
  );
  const revenue = formatMoney(figures.average_monthly_revenue, figures.currency);
  return (
    <li className="flex flex-col gap-1 px-4 py-3 wrap-anywhere">
      <p className="flex flex-wrap items-center gap-2">
        <DealStatusBadge status={deal_status} />
        <span className="font-medium">
          {at_upgrade
            ? 'Decided before the upgrade'
            : [decision.decided_by, decision.seconded_by].filter(Boolean).join(' and ')}
        </span>
        <span className="text-muted-foreground">
          {at_upgrade ? `by ${formatInstant(decided_at)}` : formatInstant(decided_at)}
        </span>
        {!in_force && <Badge>Earlier</Badge>}
      </p>
      {offer && <p>{describeOffer(offer)}</p>}
      {decision.decline_reasons.map((text) => (
        <p key={text}>{text}</p>
      ))}
      {reason && <p className="whitespace-pre-wrap">Reason: {reason}</p>}
      {exceptions.length > 0 && <p className="text-muted-foreground">Despite: {exceptions.join(' ')}</p>}
      <p className="text-xs text-muted-foreground">
        {revenue} a month · Buy box: {[labelOf(figures.screening), figures.condition].filter(Boolean).join(', ')} ·{' '}
        {decision.program} program · Version {decision.product_version}
        {(['data', 'policy'] as const).map((part) => (
          <span key={part}>
            {' · '}
            <button type="button" className="link" onClick={() => download.mutate(part)}>
              Its {part}
            </button>
          </span>
        ))}
      </p>
      {at_upgrade && (
        <p className="text-xs text-muted-foreground">
          Its key figures are those stored then. Its data and policy are from the upgrade.
        </p>
      )}
      {canEdit && in_force && deal_status === 'declined' && (
        <Link
          to="/books/$id/follow-up"
          params={{ id }}
          search={{ letter: 'decline' }}
          className={`${buttonClass({ size: 'sm' })} mt-1 self-start`}
        >
          Write the notice
        </Link>
      )}
    </li>
  );
}

import { Link } from '@tanstack/react-router';
import { MessagesSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { useHasRole } from '../../api/session.ts';
import { Button, buttonClass } from '../../ui/button.tsx';
import { Card } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import { useBook } from '../book-context.ts';
import { useDownloads } from '../downloads.ts';
import { Comments } from '../follow-up/comments.tsx';
import { BuyBox } from '../overview/buy-box.tsx';
import { Caveats } from '../overview/caveats.tsx';
import { Verdicts } from '../overview/verdicts.tsx';
import { useStoredBook } from '../stored-book.ts';
import { ApprovalRequest } from './approval-request.tsx';
import { DecisionForm } from './decision-form.tsx';
import { DecisionRecords } from './decision-records.tsx';
import { MovedSince } from './moved-since.tsx';
import { OfferCalculator } from './offer-calculator.tsx';
import { Outcomes } from './outcomes.tsx';
import { Programs } from './programs.tsx';
import { ReturningMerchant } from './returning-merchant.tsx';
import { SavedOffers } from './saved-offers.tsx';
import { useDeal } from './use-deal.ts';

export default function DecisionTab(): ReactNode {
  const editRules = useHasRole('admin') && (
    <Link
      to="/settings/$section"
      params={{ section: 'buy-box' }}
      className={buttonClass({ variant: 'ghost', size: 'sm' })}
    >
      Edit rules
    </Link>
  );
  return (
    <div className="mx-auto flex w-full max-w-360 flex-col gap-4 p-4 sm:p-6">
      <Caveats />
      <Verdicts />
      <Loaded query={useDeal()}>
        {(deal) => (
          <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_21rem] xl:grid-cols-[minmax(0,1fr)_28rem]">
            <div className="flex min-w-0 flex-col gap-4">
              <OfferCalculator programs={deal.programs.map(({ program }) => program)} />
              <SavedOffers offers={deal.offers} />
              <Programs programs={deal.programs} />
              <BuyBox actions={editRules} />
            </div>
            <div className="flex min-w-0 flex-col gap-4">
              {deal.approval_request && <ApprovalRequest request={deal.approval_request} offers={deal.offers} />}
              <DecisionForm deal={deal} />
              <MovedSince />
              <DecisionRecords decisions={deal.decisions} />
              {deal.deal_status === 'funded' && <Outcomes outcomes={deal.outcomes} />}
              <ReturningMerchant />
              <Comments />
              <ForTheCommittee />
            </div>
          </div>
        )}
      </Loaded>
    </div>
  );
}

function ForTheCommittee(): ReactNode {
  const { id } = useStoredBook();
  const { canEdit } = useBook();
  const { downloads, busy } = useDownloads();
  return (
    <Card title="For the credit committee">
      <div className="grid gap-2 sm:max-lg:grid-cols-2 xl:grid-cols-2">
        {downloads.map(({ label, icon, save }) => (
          <Button key={label} icon={icon} disabled={busy} className="justify-start" size="sm" onClick={save}>
            {label}
          </Button>
        ))}
        {canEdit && (
          <Link
            to="/books/$id/chat"
            params={{ id }}
            className={`${buttonClass({ size: 'sm' })} col-span-full justify-start`}
          >
            <MessagesSquare />
            Ask the agent for a credit memo
          </Link>
        )}
      </div>
    </Card>
  );
}

import { Link } from '@tanstack/react-router';
import { MessagesSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { useHasRole } from '../../api/session.ts';
import { Button, buttonClass } from '../../ui/button.tsx';
import { Card } from '../../ui/layout.tsx';
import { useBook } from '../book-context.ts';
import { useDownloads } from '../downloads.ts';
import { Caveats } from '../overview/caveats.tsx';
import { Verdicts } from '../overview/verdicts.tsx';
import { useStoredBook } from '../stored-book.ts';
import { BuyBox } from './buy-box.tsx';
import { DecisionForm } from './decision-form.tsx';
import { OfferCalculator } from './offer-calculator.tsx';
import { useNotes } from './use-notes.ts';

export default function DecisionTab(): ReactNode {
  const { id } = useStoredBook();
  const { canEdit } = useBook();
  const notes = useNotes();
  const { downloads, busy } = useDownloads();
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
      <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_28rem]">
        <div className="flex min-w-0 flex-col gap-4">
          <OfferCalculator onNote={(line) => notes.save(`${notes.text}\n${line}`.trim())} />
          <BuyBox actions={editRules} />
        </div>
        <div className="flex min-w-0 flex-col gap-4">
          <DecisionForm notes={notes} />
          <Card title="For the credit committee">
            <div className="grid gap-2 sm:grid-cols-2">
              {downloads.map(({ label, icon, save }) => (
                <Button key={label} icon={icon} disabled={busy} className="justify-start" size="sm" onClick={save}>
                  {label}
                </Button>
              ))}
              {canEdit && (
                <Link
                  to="/books/$id/chat"
                  params={{ id }}
                  className={`${buttonClass({ size: 'sm' })} justify-start sm:col-span-2`}
                >
                  <MessagesSquare />
                  Ask the agent for a credit memo
                </Link>
              )}
            </div>
          </Card>
        </div>
      </div>
    </div>
  );
}

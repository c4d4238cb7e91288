import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { CalendarDays, Save } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../api/client.ts';
import { useAction, useApi } from '../../api/queries.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog, DialogButton } from '../../ui/dialog.tsx';
import { useDraft } from '../../ui/draft.tsx';
import { Card } from '../../ui/layout.tsx';
import { Loading } from '../../ui/states.tsx';
import { useBook } from '../book-context.ts';
import { inTurn } from '../corrections/under-way.ts';
import { useStoredBook } from '../stored-book.ts';
import { OfferResult } from './offer-result.tsx';
import { startingTerms, TermsFields, termsFrom, typingFault } from './offer-terms.tsx';
import { Replay } from './replay.tsx';
import { Schedule } from './schedule.tsx';

export function OfferCalculator({ programs }: { programs: string[] }): ReactNode {
  const { id, data_version } = useStoredBook();
  const { data, canEdit } = useBook();
  const asked = useApi('/api/books/{id}/submission', { params: { id } }).data?.amount_asked;
  const draft = useDraft(`offer ${id}`, startingTerms(asked, data.analytics.monthly_average.true_revenue));
  const active = data.parsed.positions.filter(({ status, excluded }) => status === 'active' && !excluded);
  const body = termsFrom(draft.value, active, programs);
  const mistyped = typingFault(draft.value);
  const priced = useQuery({
    queryKey: ['offer', id, data_version, body],
    queryFn: ({ signal }) => api.post('/api/books/{id}/offer', { params: { id }, body, signal }),
    enabled: !mistyped,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const fault = mistyped ?? priced.error?.message;
  const offer = fault ? undefined : priced.data;
  const save = useAction(() => inTurn(() => api.post('/api/books/{id}/offers', { params: { id }, body })), {
    refresh: ['/api/books/{id}/deal'],
    done: 'Saved the offer',
  });
  const schedule = (close: () => void): ReactNode => (
    <Dialog title="Schedule" onClose={close}>
      {offer && <Schedule offer={offer} />}
    </Dialog>
  );
  const actions = (
    <>
      <DialogButton size="sm" variant="ghost" icon={CalendarDays} disabled={!offer} dialog={schedule}>
        Schedule
      </DialogButton>
      {canEdit && (
        <Button size="sm" icon={Save} disabled={!offer} busy={save.isPending} onClick={() => save.mutate()}>
          Save offer
        </Button>
      )}
    </>
  );

  return (
    <Card title="Offer calculator" description="What it would cost, on top of the merchant’s debts." actions={actions}>
      <div className="grid gap-6 md:grid-cols-2">
        <TermsFields
          typed={draft.value}
          positions={active}
          programs={programs}
          onChange={(change) => draft.set((typed) => ({ ...typed, ...change }))}
        />
        <section
          aria-label="Offer"
          data-updating={priced.isPlaceholderData}
          aria-busy={priced.isFetching}
          className="computed flex flex-col gap-3 rounded-lg bg-background p-4"
        >
          {fault && (
            <p role="status" className="m-auto text-muted-foreground">
              {fault}
            </p>
          )}
          {offer ? <OfferResult offer={offer} /> : !fault && <Loading />}
        </section>
      </div>
      {offer && <Replay offer={offer} updating={priced.isPlaceholderData} />}
    </Card>
  );
}

import { skipToken, useQuery } from '@tanstack/react-query';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { toast } from 'sonner';
import { api } from '../../api/client.ts';
import type { BookData, DealStatus } from '../../api/types.ts';
import { useDraft } from '../../ui/draft.tsx';
import { Checkbox, Field, Options, Select, Textarea } from '../../ui/fields.tsx';
import { Form } from '../../ui/form.tsx';
import { Card } from '../../ui/layout.tsx';
import { Notice } from '../../ui/states.tsx';
import { useBook } from '../book-context.ts';
import { DEAL_STATUSES, isDecided } from '../statuses.tsx';
import { editBook, useStoredBook } from '../stored-book.ts';
import { describeOffer } from './offer-wording.ts';
import { type Deal, refreshDeal, type SavedOffer } from './use-deal.ts';

/** What has been chosen so far. The rest follows the deal. */
interface Choices {
  status?: DealStatus;
  offer?: string;
  program?: string;
  ticked?: string[];
}

export function DecisionForm({ deal }: { deal: Deal }): ReactNode {
  const { id, deal_status, data_version } = useStoredBook();
  const { data, canEdit } = useBook();
  // Under the status, so that a choice made before a colleague's decision is not carried past it. Typed words are.
  const draft = useDraft<Choices>(`decision ${id} ${deal_status}`, {});
  const words = useDraft(`decision ${id}`, { reason: '', otherReasons: '' });
  const choose = (change: Choices): void => draft.set((chosen) => ({ ...chosen, ...change }));
  useStatusInAddress((status) => choose({ status }));

  const { status = deal_status, ...chosen } = draft.value;
  const { reason, otherReasons } = words.value;
  const standing = deal.decisions.find(({ in_force }) => in_force);
  const offers = deal.offers.filter(
    (offer) => offer.status !== 'withdrawn' && (offer.status !== 'expired' || offer.id === standing?.offer?.id),
  );
  const usualOffer = standing?.offer ?? offers.findLast((offer) => offer.status === 'sent') ?? offers.at(-1);
  const offer = status === 'declined' ? undefined : offers.find((each) => each.id === (chosen.offer ?? usualOffer?.id));
  const wanted = offer?.program ?? chosen.program ?? standing?.program;
  const fit = deal.programs.find(({ program }) => program === wanted) ?? deal.programs[0];
  const exceptions = [...(fit?.exceptions ?? []), ...useFaultsOf(offer, fit?.program)];
  const failures = fit?.rules.filter(({ result }) => result === 'fail').map(({ message }) => message) ?? [];
  const reasons = [...new Set([...failures, ...concerns(data)])];
  // A reason whose figure has moved since it was ticked is no longer true.
  const ticked = (chosen.ticked ?? failures).filter((each) => reasons.includes(each));
  // A decided deal asks for nothing until somebody sets out to decide it again.
  const isAtRest = standing !== undefined && draft.value.status === undefined;
  const isApproval = !isAtRest && (status === 'approved' || status === 'funded');

  async function save(): Promise<void> {
    if (isAtRest) return choose({ status });
    let said = 'Saved the decision';
    if (isDecided(status)) {
      const others = otherReasons.split('\n').filter((line) => line.trim());
      const why = isApproval ? { reason, offer_id: offer?.id ?? null } : { decline_reasons: [...ticked, ...others] };
      const body = { deal_status: status, program: fit?.program, data_version, ...why };
      const seen = { approval_request: deal.approval_request };
      const { approval_request } = await api.post('/api/books/{id}/decisions', { params: { id }, body, seen });
      if (approval_request) said = 'It now waits for a second approver';
    } else await editBook(id, { deal_status: status }, { deal_status });
    await refreshDeal();
    discard();
    toast(said);
  }

  function discard(): void {
    draft.discard();
    words.discard();
  }

  return (
    <Card title="Decision">
      <Form
        submitLabel={isAtRest ? 'Decide again' : 'Save decision'}
        variant={isAtRest ? 'secondary' : 'primary'}
        onCancel={draft.isEdited || words.isEdited ? discard : undefined}
        readOnly={!canEdit}
        onSubmit={save}
      >
        <Field
          label="Deal status"
          hint={standing && !isDecided(status) && 'Its record is kept, and its figures follow the Book again.'}
        >
          <Select value={status} onChange={({ target }) => choose({ status: target.value as DealStatus })}>
            <Options values={DEAL_STATUSES} />
          </Select>
        </Field>
        {isApproval && offers.length > 0 && (
          <Field label="On the offer">
            <Select value={offer?.id ?? ''} onChange={({ target }) => choose({ offer: target.value })}>
              <option value="">None</option>
              {offers.map((each) => (
                <option key={each.id} value={each.id}>
                  {describeOffer(each)}
                </option>
              ))}
            </Select>
          </Field>
        )}
        {!isAtRest && isDecided(status) && !offer && deal.programs.length > 1 && (
          <Field label="Program">
            <Select value={fit?.program} onChange={({ target }) => choose({ program: target.value })}>
              {deal.programs.map(({ program }) => (
                <option key={program}>{program}</option>
              ))}
            </Select>
          </Field>
        )}
        {isApproval && exceptions.length > 0 && (
          <Notice tone="warning" title="This needs a reason.">
            <ul>
              {exceptions.map((exception) => (
                <li key={exception} className="mt-1">
                  {exception}
                </li>
              ))}
            </ul>
          </Notice>
        )}
        {isApproval && (
          <Field
            label="Reason"
            hint={
              standing?.deal_status === 'approved' &&
              standing.reason &&
              status === 'funded' &&
              'If left empty, the approval’s reason stands.'
            }
          >
            <Textarea
              rows={2}
              maxLength={2000}
              value={reason}
              onChange={({ target }) => words.set({ otherReasons, reason: target.value })}
            />
          </Field>
        )}
        {!isAtRest && status === 'declined' && (
          <fieldset className="flex min-w-0 flex-col gap-2">
            <legend className="mb-2 font-medium">Decline reasons</legend>
            {reasons.map((each) => (
              <Checkbox
                key={each}
                label={each}
                checked={ticked.includes(each)}
                onChange={({ target }) =>
                  choose({ ticked: target.checked ? [...ticked, each] : ticked.filter((other) => other !== each) })
                }
              />
            ))}
            <Textarea
              rows={2}
              aria-label="Other reasons"
              placeholder="Other reasons, one per line"
              value={otherReasons}
              onChange={({ target }) => words.set({ reason, otherReasons: target.value })}
            />
          </fieldset>
        )}
      </Form>
    </Card>
  );
}

/** A saved offer keeps its figures, but is judged on the Book as it is now. */
function useFaultsOf(offer: SavedOffer | undefined, program: string | undefined): string[] {
  const { id, data_version } = useStoredBook();
  const body = offer && { ...offer.terms, funding_date: offer.funding_date, program };
  const { data, error } = useQuery({
    queryKey: ['offer', id, data_version, body],
    queryFn: body ? ({ signal }) => api.post('/api/books/{id}/offer', { params: { id }, body, signal }) : skipToken,
  });
  return error ? [error.message] : (data?.outside_program ?? []);
}

/** The Book's status menu leads here for a decision, and names it in the address. */
function useStatusInAddress(onStatus: (status: DealStatus) => void): void {
  const { decide } = useSearch({ strict: false });
  const navigate = useNavigate();
  const take = useEffectEvent((status: DealStatus) => {
    onStatus(status);
    void navigate({ to: '.', search: {}, replace: true });
  });
  useEffect(() => {
    const status = DEAL_STATUSES.find((each) => each === decide);
    if (status) take(status);
  }, [decide]);
}

function concerns({ parsed, analytics }: BookData): string[] {
  const altered = parsed.tampering.some(({ risk }) => risk === 'high' || risk === 'medium');
  return [
    ...(altered ? ['A document shows signs of tampering'] : []),
    ...(analytics.unreconciled ? ['A statement does not add up'] : []),
    ...analytics.red_flags.filter(({ severity }) => severity !== 'low').map(({ title }) => title),
  ];
}

import { useQuery } from '@tanstack/react-query';
import { Sparkles } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { type ApiReply, api } from '../../api/client.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog, DialogButton, FormDialog } from '../../ui/dialog.tsx';
import { Checkbox } from '../../ui/fields.tsx';
import type { FormValues } from '../../ui/form.tsx';
import { formatMoney, plural } from '../../ui/format.ts';
import { Failure, Loading } from '../../ui/states.tsx';
import { useBook, useBookId } from '../book-context.ts';
import { useCorrect } from '../corrections/use-correct.ts';
import { TagBadge } from '../statuses.tsx';
import type { FilterProps } from './filter-bar.tsx';
import { useRowContext } from './row-cells.tsx';
import { filterRows, sumOf } from './row-filter.ts';

type Suggestion = ApiReply<'POST', '/api/books/{id}/tag-suggestions'>['suggestions'][number];

const TITLE = 'Tags that the model suggests';
/** The server takes this many corrections at once. */
const MOST_SUGGESTIONS = 100;

/** Points at the rows whose tags are guesses. */
export function Doubts({ filter, onFilter }: FilterProps): ReactNode {
  const { transactions } = useBook().data.parsed;
  const count = useMemo(
    () => transactions.filter(({ doubtful, excluded }) => doubtful && !excluded).length,
    [transactions],
  );
  if (count === 0) return null;
  return (
    <div className="flex shrink-0 flex-wrap items-center gap-x-2 border-b bg-background px-4 py-1 text-muted-foreground @2xl:px-6">
      {plural(count, 'tag is a guess', 'tags are guesses')}.
      {filter.only !== 'doubtful' && (
        <Button size="sm" variant="ghost" className="text-primary" onClick={() => onFilter({ only: 'doubtful' })}>
          Review
        </Button>
      )}
      <DialogButton
        size="sm"
        variant="ghost"
        className="text-primary"
        icon={Sparkles}
        dialog={(close) => <Suggestions onClose={close} />}
      >
        Ask the model
      </DialogButton>
    </div>
  );
}

function Suggestions({ onClose }: { onClose(): void }): ReactNode {
  const id = useBookId();
  const correct = useCorrect();
  const { data, error, refetch } = useQuery({
    queryKey: ['tag-suggestions', id],
    queryFn: () => api.post('/api/books/{id}/tag-suggestions', { params: { id } }),
    // Each asking costs money, so none happens unasked.
    retry: false,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });
  if (!data?.suggestions.length) {
    const waiting = error ? <Failure error={error} retry={refetch} /> : <Loading label="Asking the model…" />;
    return (
      <Dialog title={TITLE} size="lg" onClose={onClose}>
        {data ? `It looked at ${plural(data.considered, 'row')} and would change none.` : waiting}
      </Dialog>
    );
  }

  const suggestions = data.suggestions.slice(0, MOST_SUGGESTIONS);
  async function accept(values: FormValues): Promise<void> {
    const chosen = suggestions.filter((_suggestion, index) => values.checked(`accept${index}`));
    if (chosen.length === 0) return;
    await correct(
      `Accepted ${plural(chosen.length, 'suggestion')}`,
      ...chosen.map((suggestion) => ({ type: 'retag' as const, ...suggestion, suggested_by_model: true })),
    );
  }
  return (
    <FormDialog
      title={TITLE}
      description="Nothing changes until you accept. Clear those you disagree with."
      size="lg"
      submitLabel="Accept"
      onClose={onClose}
      onSubmit={accept}
    >
      {suggestions.map((suggestion, index) => (
        <Checkbox
          key={suggestion.transaction_ids[0]}
          name={`accept${index}`}
          defaultChecked
          label={<Proposal suggestion={suggestion} />}
        />
      ))}
    </FormDialog>
  );
}

function Proposal({ suggestion: { transaction_ids, tag, reason } }: { suggestion: Suggestion }): ReactNode {
  const { accounts } = useRowContext();
  const rows = filterRows(useBook().data, { ids: transaction_ids.join() });
  const [first] = rows;
  if (!first) return reason;
  return (
    <>
      <span className="font-medium">{first.counterparty ?? first.description}</span> · {plural(rows.length, 'row')} ·{' '}
      {formatMoney(sumOf(rows.map(({ amount }) => amount)), accounts.get(first.account_id)?.currency)}{' '}
      <TagBadge tag={first.tag} /> → <TagBadge tag={tag} />
      <span className="block text-muted-foreground">{reason}</span>
    </>
  );
}

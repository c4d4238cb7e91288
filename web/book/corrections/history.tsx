import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ApiReply } from '../../api/client.ts';
import { useAction, useApi } from '../../api/queries.ts';
import type { Correction, Parsed } from '../../api/types.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { formatInstant, labelOf } from '../../ui/format.ts';
import { EmptyState, Loaded } from '../../ui/states.tsx';
import { useBook, useBookId } from '../book-context.ts';
import { undoCorrections } from './use-correct.ts';

type Entry = ApiReply<'GET', '/api/books/{id}/corrections'>['corrections'][number];

/** More would not fit in an address. */
const MOST_LINKED_ROWS = 200;

export function HistoryDialog({ onClose }: { onClose(): void }): ReactNode {
  const history = useApi('/api/books/{id}/corrections', { params: { id: useBookId() } });
  return (
    <Dialog title="History of corrections" size="lg" onClose={onClose}>
      <Loaded query={history}>
        {({ corrections }) =>
          corrections.length === 0 ? (
            <EmptyState icon={History} title="No corrections yet">
              Changed tags, positions, rows and details are listed here, and each can be undone.
            </EmptyState>
          ) : (
            <ul className="divide-y">
              {corrections.map((entry) => (
                <HistoryEntry key={entry.id} entry={entry} onLeave={onClose} />
              ))}
            </ul>
          )
        }
      </Loaded>
    </Dialog>
  );
}

function rowsOf(correction: Correction): string[] {
  if ('transaction_ids' in correction) return correction.transaction_ids;
  return correction.type === 'fix_row' ? [correction.transaction_id] : [];
}

function subjectOf(correction: Correction, parsed: Parsed): string | null | undefined {
  if (correction.type === 'confirm_statement') return correction.doubts.join(' ');
  const [row, ...more] = rowsOf(correction);
  if (row) return more.length === 0 ? parsed.transactions.find(({ id }) => id === row)?.description : null;
  if ('position_id' in correction) return parsed.positions.find(({ id }) => id === correction.position_id)?.lender;
  if ('account_id' in correction) return parsed.accounts.find(({ id }) => id === correction.account_id)?.label;
  return 'document_id' in correction ? parsed.documents.find(({ id }) => id === correction.document_id)?.name : null;
}

function HistoryEntry({ entry, onLeave }: { entry: Entry; onLeave(): void }): ReactNode {
  const bookId = useBookId();
  const { data, canEdit, showRows } = useBook();
  const { correction, status } = entry;
  const undo = useAction(() => undoCorrections(bookId, [entry.id]));
  const rows = rowsOf(correction);
  const notes = [subjectOf(correction, data.parsed), correction.type === 'retag' && correction.reason].filter(Boolean);
  function openRows(): void {
    onLeave();
    showRows({ ids: rows.join() });
  }
  return (
    <li className="flex items-start gap-2 py-2.5">
      <div className="min-w-0 flex-1 wrap-anywhere">
        <p>
          <span className={status === 'undone' ? 'text-muted-foreground line-through' : 'font-medium'}>
            {entry.description}
          </span>{' '}
          {status !== 'applied' && <Badge tone={status === 'undone' ? 'neutral' : 'warning'}>{labelOf(status)}</Badge>}
        </p>
        {notes.length > 0 && <p className="text-muted-foreground">{notes.join(' · ')}</p>}
        {entry.message && <p className="text-warning">{entry.message}</p>}
        <p className="text-xs text-muted-foreground">
          {entry.made_by} · {formatInstant(entry.created_at)}
          {entry.undone_at && ` · undone by ${entry.undone_by}, ${formatInstant(entry.undone_at)}`}
        </p>
      </div>
      {status !== 'lost' && rows.length > 0 && rows.length <= MOST_LINKED_ROWS && (
        <Button size="sm" variant="ghost" onClick={openRows}>
          Rows
        </Button>
      )}
      {canEdit && status !== 'undone' && (
        <Button size="sm" busy={undo.isPending} onClick={() => undo.mutate()}>
          Undo
        </Button>
      )}
    </li>
  );
}

import { toast } from 'sonner';
import { api } from '../../api/client.ts';
import type { Correction } from '../../api/types.ts';
import { useBookId } from '../book-context.ts';
import { showFailure, undoCorrections } from './use-correct.ts';

function excludedBy({ correction, position_id }: { correction: Correction; position_id?: string }): string[] {
  if (correction.type === 'exclude_transactions') return correction.transaction_ids;
  // An earlier month gives a position a new id.
  if (correction.type === 'exclude_position') return [position_id ?? correction.position_id];
  if (correction.type === 'exclude_document') return [correction.document_id];
  return correction.type === 'exclude_account' ? [correction.account_id] : [];
}

async function include(bookId: string, ids: Set<string>): Promise<void> {
  const params = { id: bookId };
  const { corrections } = await api.get('/api/books/{id}/corrections', { params });
  const exclusions = corrections.filter(
    (each) => each.status !== 'undone' && excludedBy(each).some((id) => ids.has(id)),
  );
  if (exclusions.length === 0) throw new Error('It was excluded along with something else. Undo that under History.');
  // Rows that were excluded together with these stay excluded.
  const others = exclusions.flatMap(excludedBy).filter((id) => !ids.has(id));
  if (others.length > 0) {
    await api.post('/api/books/{id}/corrections', {
      params,
      body: { corrections: [{ type: 'exclude_transactions', transaction_ids: others }] },
    });
  }
  await undoCorrections(
    bookId,
    exclusions.map(({ id }) => id),
  );
  toast('Included again');
}

/** Takes rows, a position, a document or an account back into the figures, by undoing what excluded them. */
export function useInclude(): (ids: string[]) => void {
  const bookId = useBookId();
  return (ids) => include(bookId, new Set(ids)).catch(showFailure);
}

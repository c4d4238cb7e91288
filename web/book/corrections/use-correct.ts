import { toast } from 'sonner';
import { api, messageOf } from '../../api/client.ts';
import { refresh } from '../../api/queries.ts';
import type { Correction } from '../../api/types.ts';
import { useBookId } from '../book-context.ts';
import { inTurn, whileUnderWay } from './under-way.ts';

/** Resolves once every figure on the screen is renewed. */
export function refreshBook(): Promise<void> {
  return refresh('/api/books/{id}', '/api/books/{id}/corrections');
}

/** Sends a change to what the figures rest on. Until the new figures are drawn, the old ones are dimmed. */
export function changeBook<Result>(
  bookId: string,
  send: () => Promise<Result>,
  corrections: Correction[] = [],
): Promise<Result> {
  return whileUnderWay({ bookId, corrections }, () => inTurn(send).finally(refreshBook));
}

export function undoCorrections(bookId: string, ids: string[]): Promise<void> {
  return changeBook(bookId, async () => {
    for (const correction of ids.toReversed()) {
      await api.delete('/api/books/{id}/corrections/{correction}', { params: { id: bookId, correction } });
    }
  });
}

/** Stores corrections, then says `done` in a toast that offers to undo them. Rejects with the server's reason. */
export type Correct = (done: string, ...corrections: Correction[]) => Promise<void>;

export function useCorrect(): Correct {
  return useCorrectAsSeen()();
}

/** For a form: the corrections are refused if what it showed has changed meanwhile. */
export function useCorrectAsSeen(): (seen?: object) => Correct {
  const id = useBookId();
  return (seen) =>
    async (done, ...corrections) => {
      const call = { params: { id }, body: { corrections }, seen };
      const { ids } = await changeBook(id, () => api.post('/api/books/{id}/corrections', call), corrections);
      // One toast for all of them, so that quick tagging does not bury the table.
      toast(done, {
        id: 'correction',
        action: { label: 'Undo', onClick: () => undoCorrections(id, ids).catch(showFailure) },
      });
    };
}

export function showFailure(error: unknown): void {
  toast.error(messageOf(error));
}

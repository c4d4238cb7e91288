import { toast } from 'sonner';
import { api, messageOf } from '../../api/client.ts';
import { refresh } from '../../api/queries.ts';
import type { Correction } from '../../api/types.ts';
import { useBookId } from '../book-context.ts';

/** The Book's data follows its revision, so this renews every figure on the screen. */
export function refreshBook(): Promise<void> {
  return refresh('/api/books/{id}', '/api/books/{id}/corrections');
}

export async function undoCorrections(bookId: string, ids: string[]): Promise<void> {
  try {
    for (const correction of ids.toReversed()) {
      await api.delete('/api/books/{id}/corrections/{correction}', { params: { id: bookId, correction } });
    }
  } finally {
    await refreshBook();
  }
}

/** Stores corrections, then says `done` in a toast that offers to undo them. Rejects with the server's reason. */
export type Correct = (done: string, ...corrections: Correction[]) => Promise<void>;

export function useCorrect(): Correct {
  const id = useBookId();
  return async (done, ...corrections) => {
    const { ids } = await api.post('/api/books/{id}/corrections', { params: { id }, body: { corrections } });
    await refreshBook();
    toast(done, { action: { label: 'Undo', onClick: () => undoCorrections(id, ids).catch(showFailure) } });
  };
}

export function showFailure(error: unknown): void {
  toast.error(messageOf(error));
}

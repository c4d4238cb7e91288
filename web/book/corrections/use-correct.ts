import { toast } from 'sonner';
import { api, isStale, messageOf } from '../../api/client.ts';
import { refresh } from '../../api/queries.ts';
import type { Correction } from '../../api/types.ts';
import { useBookId } from '../book-context.ts';
import { correctionsShown } from '../open-book.ts';
import { inTurn, whileUnderWay } from './under-way.ts';

/** Resolves once every figure on the screen is renewed. */
export function refreshBook(): Promise<void> {
  return refresh('/api/books/{id}', '/api/books/{id}/corrections', '/api/chats/{id}/proposals/{proposal}');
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

/** This tab's own, which its screens may not show yet. */
const madeHere = new Map<string, string[]>();

/** Refused if they would overrule a correction that this tab has neither shown nor made. Returns their ids. */
export function addCorrections(id: string, corrections: Correction[], then?: () => Promise<void>): Promise<string[]> {
  const shown = correctionsShown(id);
  async function send(): Promise<string[]> {
    const own = madeHere.get(id) ?? [];
    const seen = { corrections: [...new Set([...shown, ...own])] };
    const { ids } = await api.post('/api/books/{id}/corrections', { params: { id }, body: { corrections }, seen });
    madeHere.set(id, [...own, ...ids]);
    await then?.();
    return ids;
  }
  return changeBook(id, send, corrections);
}

/** Stores corrections, then says `done` in a toast that offers to undo them. Rejects with the server's reason. */
export type Correct = (done: string, ...corrections: Correction[]) => Promise<void>;

export function useCorrect(): Correct {
  const id = useBookId();
  return async (done, ...corrections) => {
    const ids = await addCorrections(id, corrections);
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

const TIME_TO_CHOOSE_MS = 30_000;

/** For a correction made by one click. If someone else's came first, the person chooses between the two. */
export function correctOrAsk(correct: () => Promise<void>): void {
  correct().catch((error: unknown) => {
    if (!isStale(error)) return showFailure(error);
    toast.warning(messageOf(error), {
      classNames: { toast: 'flex-wrap justify-end', content: 'basis-3/4' },
      duration: TIME_TO_CHOOSE_MS,
      cancel: { label: 'Use theirs', onClick: () => {} },
      action: { label: 'Keep mine', onClick: () => correctOrAsk(correct) },
    });
  });
}

import { useMemo, useSyncExternalStore } from 'react';
import type { Correction, Transaction } from '../../api/types.ts';

/** A change that has been asked for, and whose figures are not on the screen yet. */
export interface Change {
  bookId: string;
  corrections: Correction[];
}

let changes: Change[] = [];
let lastSent: Promise<unknown> = Promise.resolve();
let unsent = 0;
const listeners = new Set<() => void>();

function setChanges(next: Change[]): void {
  changes = next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export async function whileUnderWay<Result>(change: Change, work: () => Promise<Result>): Promise<Result> {
  setChanges([...changes, change]);
  try {
    return await work();
  } finally {
    setChanges(changes.filter((other) => other !== change));
  }
}

/** Oldest first. */
export function useChangesUnderWay(bookId: string): Change[] {
  const all = useSyncExternalStore(subscribe, () => changes);
  return useMemo(() => all.filter((change) => change.bookId === bookId), [all, bookId]);
}

/** Sends one request at a time, so that of two quick tags on one row the second is the one that holds. */
export function inTurn<Result>(send: () => Promise<Result>): Promise<Result> {
  unsent++;
  const sent = lastSent.then(send).finally(() => unsent--);
  lastSent = sent.catch(() => undefined);
  return sent;
}

window.addEventListener('beforeunload', (event) => unsent > 0 && event.preventDefault());

export type ShownRow = Transaction & { saving?: true };

/** Only the tags are foreseen. What they do to the figures is for the server to say. */
export function withNewTags(rows: Transaction[], underWay: Change[]): ShownRow[] {
  const retags = underWay.flatMap(({ corrections }) => corrections).filter((each) => each.type === 'retag');
  const tags = new Map(retags.flatMap(({ transaction_ids, tag }) => transaction_ids.map((id) => [id, tag] as const)));
  if (tags.size === 0) return rows;
  return rows.map((row) => {
    const tag = tags.get(row.id);
    return tag ? { ...row, tag, tag_reason: 'Saving…', doubtful: false, saving: true } : row;
  });
}

import { type BookRow, getBook } from '../books/book-row.ts';
import type { Actor } from '../identity/actor.ts';
import type { Platform } from '../platform/platform.ts';

export interface BookCall {
  platform: Platform;
  actor: Actor;
  params: { id: string };
}

/** The Book that a route's `{id}` names, if it is the caller's organisation's. */
export function bookOf({ platform, actor, params }: BookCall): Promise<BookRow> {
  return getBook(platform.db, actor.organisationId, params.id);
}

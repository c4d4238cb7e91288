import { z } from 'zod';
import { MAX_NOTES_LENGTH } from '../../books/schemas.ts';
import type { BookRow } from '../../books/tables.ts';
import type { Actor } from '../../identity/actor.ts';
import { newRow } from '../../platform/database/new-row.ts';
import type { Db, OrganisationRow } from '../../platform/database/tables.ts';
import { AppError, notFound } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import { timestamp } from '../../platform/time.ts';
import { lockDeal } from '../deal-event.ts';
import { nextPosition } from '../next-position.ts';

const SEPARATOR = '\n\n';

export const commentTextSchema = z.string().trim().min(1).max(20_000);

export const commentSchema = z.object({
  id: z.string(),
  author_id: z.string().nullable(),
  author_name: z.string().nullable().describe('Null for notes that were written before there were comments'),
  text: z.string(),
  created_at: z.string(),
  edited_at: z.string().nullable(),
  replaced_at: z.string().nullable().describe('When a write to the Book’s notes left it out. It is kept to be read'),
});
export type Comment = z.infer<typeof commentSchema>;

declare module '../../platform/database/tables.ts' {
  interface Tables {
    comments: OrganisationRow & Comment & { book_id: string; position: number };
  }
}

/** Oldest first. */
export function listComments(db: Db, book: BookRow): Promise<Comment[]> {
  const own = db.selectFrom('comments').select(commentSchema.keyof().options).where('book_id', '=', book.id);
  return own.orderBy('position').execute();
}

export async function getComment(db: Db, book: BookRow, id: string): Promise<Comment> {
  const comment = (await listComments(db, book)).find((each) => each.id === id);
  if (!comment) throw notFound('comment');
  return comment;
}

export function addComment(platform: Platform, actor: Actor, book: BookRow, text: string): Promise<Comment> {
  return changeComments(platform, book, async (trx) => {
    const last = (await standingComments(trx, book)).at(-1);
    // The same request sent twice.
    if (last?.author_id === actor.id && last.text === text) return last;
    return getComment(trx, book, await insertComment(trx, actor, book, text));
  });
}

export function editComment(platform: Platform, actor: Actor, book: BookRow, id: string, text: string): Promise<void> {
  return changeComments(platform, book, async (trx) => {
    const { author_id } = await getComment(trx, book, id);
    if (author_id !== null && author_id !== actor.id) {
      throw new AppError('forbidden', 'Only its author can edit a comment.');
    }
    await trx.updateTable('comments').set({ text, edited_at: timestamp() }).where('id', '=', id).execute();
  });
}

export function deleteComment(platform: Platform, actor: Actor, book: BookRow, id: string): Promise<void> {
  return changeComments(platform, book, async (trx) => {
    const { author_id } = await getComment(trx, book, id);
    if (author_id !== null && author_id !== actor.id && actor.role !== 'admin') {
      throw new AppError('forbidden', 'Only its author or an admin can delete a comment.');
    }
    await trx.deleteFrom('comments').where('id', '=', id).execute();
  });
}

/**
 * Sets the Book's `notes`, which are its comments as one text. The comments that the text begins with stay as they
 * are, the others are marked as replaced, and the rest of the text becomes a comment of the caller's.
 */
export function writeNotes(platform: Platform, actor: Actor, book: BookRow, notes: string): Promise<void> {
  return platform.transaction(async (trx) => {
    await trx.updateTable('books').set({ notes, updated_at: timestamp() }).where('id', '=', book.id).execute();
    let rest = notes.trim();
    for (const { id, text } of await standingComments(trx, book)) {
      const kept = text.trim();
      if (rest.startsWith(kept) && /^\s*(\n|$)/.test(rest.slice(kept.length))) rest = rest.slice(kept.length).trim();
      else await trx.updateTable('comments').set({ replaced_at: timestamp() }).where('id', '=', id).execute();
    }
    if (rest) await insertComment(trx, actor, book, rest);
  });
}

function changeComments<Result>(
  platform: Platform,
  book: BookRow,
  change: (trx: Db) => Promise<Result>,
): Promise<Result> {
  return platform.transaction(async (trx) => {
    await lockDeal(trx, book);
    const result = await change(trx);
    const notes = (await standingComments(trx, book)).map(({ text }) => text).join(SEPARATOR);
    if (notes.length > MAX_NOTES_LENGTH) {
      const most = MAX_NOTES_LENGTH.toLocaleString('en-US');
      throw new AppError('too_large', `A Book’s comments hold at most ${most} characters together.`);
    }
    await trx.updateTable('books').set({ notes, updated_at: timestamp() }).where('id', '=', book.id).execute();
    return result;
  });
}

async function standingComments(db: Db, book: BookRow): Promise<Comment[]> {
  return (await listComments(db, book)).filter(({ replaced_at }) => replaced_at === null);
}

async function insertComment(trx: Db, actor: Actor, book: BookRow, text: string): Promise<string> {
  const row = { ...newRow('comment', book.organisation_id), book_id: book.id, text };
  const position = await nextPosition(trx, 'comments', book);
  await trx
    .insertInto('comments')
    .values({ ...row, position, author_id: actor.id, author_name: actor.name })
    .execute();
  return row.id;
}

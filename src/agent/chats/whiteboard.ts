import { z } from 'zod';
import { findBook } from '../../books/book-row.ts';
import { loadBook } from '../../books/load-book.ts';
import type { Actor } from '../../identity/actor.ts';
import type { Db } from '../../platform/database/tables.ts';
import { AppError } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import { verifyCitations } from '../evidence/citations.ts';
import type { Citation } from '../messages.ts';
import { type ChatRow, updateChat, withinScopes } from './chats.ts';

export const whiteboardContentSchema = z.string().max(20_000, 'The whiteboard holds at most 20,000 characters');

export const whiteboardSchema = z.object({
  content: z.string(),
  revision: z.int().describe('0 until it is first written'),
  edited_by: z.string().nullable().describe('The person who wrote it last; null for the agent'),
  notification: z
    .object({ content_before: z.string() })
    .nullable()
    .describe('An update that the agent wants seen, until someone dismisses it'),
});
export type Whiteboard = z.infer<typeof whiteboardSchema>;

export const notificationSchema = z.object({ chat_id: z.string(), title: z.string().nullable() });

/** `revision` is the one that its author saw. */
type Edit = { content: string; revision: number | undefined } & (
  | { by: 'agent'; notify: string | null }
  | { by: 'person'; name: string }
);

export async function readWhiteboard(db: Db, chat: ChatRow): Promise<Whiteboard> {
  const row = await db.selectFrom('chat_whiteboards').selectAll().where('chat_id', '=', chat.id).executeTakeFirst();
  const { content = '', revision = 0, edited_by = null, content_before = null } = row ?? {};
  return { content, revision, edited_by, notification: content_before === null ? null : { content_before } };
}

/** Its citations, against the Book as it stands. */
export async function whiteboardCitations(platform: Platform, chat: ChatRow): Promise<Citation[]> {
  const { content } = await readWhiteboard(platform.db, chat);
  const book = chat.book_id && (await findBook(platform.db, chat.organisation_id, chat.book_id));
  return verifyCitations(content, book ? (await loadBook(platform, book)).data : null);
}

export function writeWhiteboard(platform: Platform, chat: ChatRow, edit: Edit): Promise<Whiteboard> {
  return platform.transaction(async (trx) => {
    await updateChat(trx, chat, {});
    const before = await readWhiteboard(trx, chat);
    if ((edit.revision ?? before.revision) !== before.revision) {
      throw new AppError('conflict', 'The whiteboard changed while you were editing it. Your text was not stored.');
    }
    const columns = {
      content: edit.content,
      revision: before.revision + 1,
      edited_by: edit.by === 'person' ? edit.name : null,
      // Updates that nobody has seen yet are highlighted together.
      ...(edit.by === 'agent' &&
        edit.notify && {
          notified_id: edit.notify,
          content_before: before.notification?.content_before ?? before.content,
        }),
    };
    await trx
      .insertInto('chat_whiteboards')
      .values({ chat_id: chat.id, ...columns })
      .onConflict((conflict) => conflict.column('chat_id').doUpdateSet(columns))
      .execute();
    return readWhiteboard(trx, chat);
  });
}

export async function dismissNotification(db: Db, chat: ChatRow): Promise<void> {
  const cleared = { notified_id: null, content_before: null };
  await db.updateTable('chat_whiteboards').set(cleared).where('chat_id', '=', chat.id).execute();
}

/** The chats in which the agent has notified this person. */
export function listNotifications(db: Db, actor: Actor): Promise<z.infer<typeof notificationSchema>[]> {
  return db
    .selectFrom('chat_whiteboards')
    .innerJoin('chats', 'chats.id', 'chat_id')
    .select(['chat_id', 'title'])
    .where('notified_id', '=', actor.id)
    .where('organisation_id', '=', actor.organisationId)
    .where(withinScopes(actor))
    .orderBy('updated_at', 'desc')
    .limit(50)
    .execute();
}

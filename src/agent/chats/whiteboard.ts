import { z } from 'zod';
import type { Actor } from '../../identity/actor.ts';
import type { Db } from '../../platform/database/tables.ts';
import { AppError } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import { type ChatRow, updateChat } from './chats.ts';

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

type Edit = { content: string } & (
  | { by: 'agent'; notify: string | null }
  | { by: 'person'; name: string; revision: number | undefined }
);

export async function readWhiteboard(db: Db, chat: ChatRow): Promise<Whiteboard> {
  const row = await db.selectFrom('chat_whiteboards').selectAll().where('chat_id', '=', chat.id).executeTakeFirst();
  const { content = '', revision = 0, edited_by = null, content_before = null } = row ?? {};
  return { content, revision, edited_by, notification: content_before === null ? null : { content_before } };
}

export function writeWhiteboard(platform: Platform, chat: ChatRow, edit: Edit): Promise<Whiteboard> {
  return platform.transaction(async (trx) => {
    await updateChat(trx, chat, {});
    const before = await readWhiteboard(trx, chat);
    if (edit.by === 'person' && (edit.revision ?? before.revision) !== before.revision) {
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
    .orderBy('updated_at', 'desc')
    .limit(50)
    .execute();
}

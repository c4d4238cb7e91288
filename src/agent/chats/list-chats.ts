import { sql } from 'kysely';
import { z } from 'zod';
import type { Actor } from '../../identity/actor.ts';
import { contains } from '../../platform/database/contains.ts';
import { nextCursorSchema, olderThan, pageQuerySchema, toPage } from '../../platform/database/paging.ts';
import type { Db } from '../../platform/database/tables.ts';
import { withinScopes } from './chats.ts';

export const chatSummarySchema = z.object({
  id: z.string(),
  title: z.string().nullable().describe('Null until the first message'),
  book_id: z.string().nullable(),
  book_name: z.string().nullable(),
  workspace_id: z.string().nullable(),
  portfolio: z.boolean(),
  playbook: z.string().nullable().describe('The playbook that began it by itself, when its Book was ready'),
  created_by: z.string(),
  created_at: z.string(),
  updated_at: z.string(),
});

export const chatQuerySchema = pageQuerySchema.extend({
  q: z
    .string()
    .trim()
    .max(200)
    .optional()
    .describe('Text to find in the title, the Book’s name, a message, a reply or an attachment’s name'),
  book_id: z.string().max(100).optional(),
  workspace_id: z.string().max(100).optional(),
});

export const chatPageSchema = z.object({ chats: z.array(chatSummarySchema), next_cursor: nextCursorSchema });

/** The organisation's chats that the actor may open, the last used first. */
export async function listChats(
  db: Db,
  actor: Actor,
  { cursor, limit, q, book_id, workspace_id }: z.infer<typeof chatQuerySchema>,
): Promise<z.infer<typeof chatPageSchema>> {
  let query = db
    .selectFrom('chats')
    .leftJoin('books', 'books.id', 'chats.book_id')
    .select(['chats.id', 'title', 'book_id', 'books.name as book_name', 'workspace_id', 'created_by'])
    .select(['portfolio', 'playbook', 'chats.created_at', 'chats.updated_at'])
    .where('chats.organisation_id', '=', actor.organisationId)
    .where(withinScopes(actor))
    .where(olderThan(cursor, 'chats.updated_at', 'chats.id'));
  if (book_id) query = query.where('book_id', '=', book_id);
  if (workspace_id) query = query.where('workspace_id', '=', workspace_id);
  if (q) {
    const words = q.toLowerCase();
    query =
      query.where(sql<boolean>`(${contains(sql`lower(title)`, words)} or ${contains(sql`lower(books.name)`, words)} or exists (
      select 1 from chat_attachments where chat_id = chats.id and ${contains(sql`lower(chat_attachments.name)`, words)}
    ) or exists (
      select 1 from chat_turns
      where chat_id = chats.id and status <> 'replaced' and ${contains(sql`search_text`, words)}
    ))`);
  }
  const rows = await query
    .orderBy('chats.updated_at', 'desc')
    .orderBy('chats.id', 'desc')
    .limit(limit + 1)
    .execute();
  const { rows: chats, next_cursor } = toPage(rows, limit, 'updated_at');
  return { chats: chats.map((chat) => ({ ...chat, portfolio: chat.portfolio === 1 })), next_cursor };
}

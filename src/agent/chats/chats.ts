import { type Expression, expressionBuilder, type SqlBool } from 'kysely';
import { z } from 'zod';
import { deleteAssetsOf } from '../../assets/assets.ts';
import { getBook } from '../../books/book-row.ts';
import { type Actor, assertScope } from '../../identity/actor.ts';
import { audit } from '../../identity/audit.ts';
import type { Expire } from '../../identity/retention.ts';
import { newRow } from '../../platform/database/new-row.ts';
import type { Db, Tables } from '../../platform/database/tables.ts';
import { AppError, notFound } from '../../platform/errors.ts';
import type { JobKind } from '../../platform/jobs/job.ts';
import { idOf } from '../../platform/models/connections.ts';
import { connectionsOf } from '../../platform/models/models.ts';
import type { Subscriber } from '../../platform/outbox.ts';
import type { Platform } from '../../platform/platform.ts';
import { nameSchema } from '../../platform/text.ts';
import { getWorkspace } from '../../workspaces/workspace-row.ts';
import type { ChatRow } from '../tables.ts';

export type { ChatRow };

const modelId = z.string().max(300).nullable().describe('An id from /api/models. Null: the default');

export const newChatSchema = z.object({
  book_id: z.string().max(100).nullish(),
  workspace_id: z.string().max(100).nullish(),
  portfolio: z.boolean().optional().describe('Gives the agent every Book of the organisation, to read'),
  model: modelId.optional(),
});

export const chatEditSchema = z
  .object({
    title: nameSchema,
    model: modelId,
    workspace_id: z.string().max(100).nullable().describe('Only before the first message'),
  })
  .partial();

/** Does what a chat needs next: its next turn, or clearing up after a crash or a deletion. One at a time for a chat. */
export const chatJob: JobKind<{ chat_id: string }> = { name: 'chat', payload: z.object({ chat_id: z.string() }) };

export function addChatJob({ jobs }: Platform, db: Db, chat: ChatRow): Promise<void> {
  return jobs.add(db, chatJob, {
    organisationId: chat.organisation_id,
    payload: { chat_id: chat.id },
    key: chat.id,
    preferredWorker: chat.worker_id,
  });
}

export async function createChat(
  platform: Platform,
  actor: Actor,
  { book_id = null, workspace_id = null, portfolio = false, model = null }: z.infer<typeof newChatSchema>,
  playbook: string | null = null,
): Promise<ChatRow> {
  assertAgentScopes(actor, { book_id, workspace_id, portfolio: Number(portfolio) });
  await assertModel(platform, actor.organisationId, model);
  const row = newRow('chat', actor.organisationId);
  const chat = {
    ...row,
    updated_at: row.created_at,
    created_by: actor.name,
    title: null,
    book_id,
    workspace_id,
    portfolio: Number(portfolio),
    playbook,
    model,
    sensitive: Number(portfolio),
    network_opened: 0,
    worker_id: null,
  };
  if (book_id !== null) await getBook(platform.db, actor.organisationId, book_id);
  if (workspace_id !== null) await getWorkspace(platform.db, actor.organisationId, workspace_id);
  await platform.db.insertInto('chats').values(chat).execute();
  return chat;
}

/** The agent reads and writes for whoever asks it, so a key may not reach through it what it cannot reach itself. */
export function assertAgentScopes(actor: Actor, chat: Pick<ChatRow, 'book_id' | 'workspace_id' | 'portfolio'>): void {
  if (chat.book_id !== null || chat.portfolio) assertScope(actor, 'books');
  if (chat.workspace_id !== null) assertScope(actor, 'workspaces');
}

/** The same rule, for lists of chats. */
export function withinScopes({ scopes }: Actor): Expression<SqlBool> {
  const { and } = expressionBuilder<Tables, 'chats'>();
  return and({
    ...(!scopes.includes('books') && { book_id: null, portfolio: 0 }),
    ...(!scopes.includes('workspaces') && { workspace_id: null }),
  });
}

/** The one way to a chat from an id that a caller sent: functions that take the row trust it. */
export function getChat(db: Db, organisationId: string, id: string): Promise<ChatRow> {
  const own = db.selectFrom('chats').selectAll().where('organisation_id', '=', organisationId);
  return own.where('id', '=', id).executeTakeFirstOrThrow(() => notFound('chat'));
}

/** Inside a transaction this also makes other changes to the chat wait their turn. */
export function updateChat(db: Db, chat: Pick<ChatRow, 'id'>, columns: Partial<ChatRow>): Promise<ChatRow> {
  return db
    .updateTable('chats')
    .set({ id: chat.id, ...columns })
    .where('id', '=', chat.id)
    .returningAll()
    .executeTakeFirstOrThrow(() => notFound('chat'));
}

export async function editChat(
  platform: Platform,
  chat: ChatRow,
  edit: z.infer<typeof chatEditSchema>,
): Promise<ChatRow> {
  await assertModel(platform, chat.organisation_id, edit.model ?? null);
  if (edit.workspace_id) await getWorkspace(platform.db, chat.organisation_id, edit.workspace_id);
  return platform.transaction(async (trx) => {
    const edited = await updateChat(trx, chat, edit);
    const turns = trx.selectFrom('chat_turns').select('id').where('chat_id', '=', chat.id).limit(1);
    if (edited.workspace_id !== chat.workspace_id && (await turns.executeTakeFirst())) {
      throw new AppError('conflict', 'A chat’s workspace cannot change after its first message. Start a new chat.');
    }
    return edited;
  });
}

/** Its links die at once. A running turn finds itself gone and ends, and then the chat's job deletes its files. */
export async function deleteChat(platform: Platform, trx: Db, chat: ChatRow): Promise<void> {
  await trx.deleteFrom('chats').where('id', '=', chat.id).execute();
  await deleteAssetsOf(platform, trx, chat.id);
  await addChatJob(platform, trx, chat);
}

export function deleteChatsWithTheirBook(platform: Platform): Subscriber {
  return async (trx, event) => {
    if (event.type !== 'book.deleted') return;
    const chats = await trx.selectFrom('chats').selectAll().where('book_id', '=', event.subject).execute();
    for (const chat of chats) await deleteChat(platform, trx, chat);
  };
}

/** A chat about a Book belongs to that deal, and goes on without the workspace. Returns the ids of those that do. */
export async function leaveWorkspace(platform: Platform, trx: Db, workspaceId: string): Promise<string[]> {
  const ofBooks = trx.updateTable('chats').where('workspace_id', '=', workspaceId).where('book_id', 'is not', null);
  const kept = await ofBooks.set({ workspace_id: null }).returning('id').execute();
  const others = await trx.selectFrom('chats').selectAll().where('workspace_id', '=', workspaceId).execute();
  for (const chat of others) await deleteChat(platform, trx, chat);
  return kept.map(({ id }) => id);
}

export const expireChats: Expire = async (platform, actor, cutoff) => {
  const own = platform.db.selectFrom('chats').selectAll().where('organisation_id', '=', actor.organisationId);
  for (const chat of await own.where('updated_at', '<', cutoff).execute()) {
    await platform.transaction(async (trx) => {
      await deleteChat(platform, trx, chat);
      await audit(trx, actor, { action: 'chats.delete', target: chat.id });
    });
  }
};

async function assertModel(platform: Platform, organisationId: string, id: string | null): Promise<void> {
  if (id !== null && !(await connectionsOf(platform, organisationId)).map(idOf).includes(id)) throw notFound('model');
}

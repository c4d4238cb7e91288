import { z } from 'zod';
import type { Actor } from '../../identity/actor.ts';
import { newRow } from '../../platform/database/new-row.ts';
import type { Db } from '../../platform/database/tables.ts';
import { AppError, notFound } from '../../platform/errors.ts';
import { connectionsOf, noModel } from '../../platform/models/models.ts';
import type { Platform } from '../../platform/platform.ts';
import { timestamp } from '../../platform/time.ts';
import type { Attachment } from '../messages.ts';
import type { ChatRow, TurnRow } from '../tables.ts';
import { getAttachments } from './attachments.ts';
import { addChatJob, assertAgentScopes, updateChat } from './chats.ts';

/** The person for whom a turn acts: the audit log names them, and only their connectors are offered. */
export type Sender = Pick<Actor, 'id' | 'name' | 'organisationId' | 'keyId'>;

const MAX_UNFINISHED = 10;
const TITLE_LENGTH = 60;

export const newMessageSchema = z
  .object({
    text: z.string().max(200_000, 'At most 200,000 characters: attach longer text as a file').trim().default(''),
    attachment_ids: z.array(z.string().max(100)).max(100).default([]),
    replaces: z
      .string()
      .max(100)
      .optional()
      .describe('A message to edit or send again. It and all after it are dropped'),
  })
  .refine(({ text, attachment_ids }) => text || attachment_ids.length > 0, 'Send some text or an attachment');

/** Stores the message and returns its turn's id. The turn runs once those before it have ended. */
export async function sendMessage(
  platform: Platform,
  actor: Actor,
  chat: ChatRow,
  message: z.infer<typeof newMessageSchema>,
): Promise<string> {
  assertAgentScopes(actor, chat);
  const { id, name, organisationId, keyId } = actor;
  if ((await connectionsOf(platform, organisationId)).length === 0) throw noModel();
  const attachments = await getAttachments(platform.db, chat, message.attachment_ids);
  const sender: Sender = { id, name, organisationId, keyId };
  const row = newRow('turn', organisationId);

  await platform.transaction(async (trx) => {
    const title = chat.title === null ? { title: titleOf(message.text, attachments) } : {};
    const current = await updateChat(trx, chat, { updated_at: timestamp(), ...title });
    const unfinished = await unfinishedTurns(trx, chat.id);
    if (unfinished.length >= MAX_UNFINISHED) {
      throw new AppError('conflict', `${MAX_UNFINISHED} messages are waiting already. Wait until they are answered.`);
    }
    if (message.replaces) {
      if (unfinished.length > 0) throw new AppError('conflict', 'Stop the running reply before changing a message.');
      await replaceFrom(trx, chat, message.replaces);
    }
    await trx
      .insertInto('chat_turns')
      .values({
        ...row,
        chat_id: chat.id,
        position: await nextPosition(trx, chat),
        status: 'queued',
        stop_requested: 0,
        sender: JSON.stringify(sender),
        text: message.text,
        attachments: JSON.stringify(attachments),
        search_text: message.text.toLowerCase(),
      })
      .execute();
    await addChatJob(platform, trx, current);
  });
  return row.id;
}

/** Oldest first: the one that runs or is about to, and then those that wait. */
export function unfinishedTurns(db: Db, chatId: string): Promise<TurnRow[]> {
  const turns = db.selectFrom('chat_turns').selectAll().where('chat_id', '=', chatId);
  return turns.where('status', 'in', ['queued', 'running']).orderBy('position').execute();
}

export function stopChannel(turnId: string): string {
  return `stop:${turnId}`;
}

/** Returns the id of the turn that was asked to stop. Messages that wait behind it still get their turns. */
export async function requestStop({ db, live }: Platform, chat: ChatRow): Promise<string | null> {
  const [turn] = await unfinishedTurns(db, chat.id);
  if (!turn) return null;
  await db.updateTable('chat_turns').set({ stop_requested: 1 }).where('id', '=', turn.id).execute();
  // Only for speed: the turn also looks at its row.
  await live.publish(stopChannel(turn.id), '').catch(() => undefined);
  return turn.id;
}

export async function withdrawMessage(db: Db, chat: ChatRow, turnId: string): Promise<void> {
  await db
    .updateTable('chat_turns')
    .set({ status: 'replaced' })
    .where('chat_id', '=', chat.id)
    .where('id', '=', turnId)
    .where('status', '=', 'queued')
    .returning('id')
    .executeTakeFirstOrThrow(() => notFound('waiting message'));
}

async function replaceFrom(trx: Db, chat: ChatRow, turnId: string): Promise<void> {
  const { position } = await trx
    .selectFrom('chat_turns')
    .select('position')
    .where('chat_id', '=', chat.id)
    .where('id', '=', turnId)
    .where('status', '=', 'done')
    .executeTakeFirstOrThrow(() => notFound('message'));
  const later = trx.updateTable('chat_turns').where('chat_id', '=', chat.id).where('position', '>=', position);
  await later.set({ status: 'replaced' }).execute();
}

async function nextPosition(trx: Db, chat: ChatRow): Promise<number> {
  const { last } = await trx
    .selectFrom('chat_turns')
    .select(({ fn }) => fn.max<number | null>('position').as('last'))
    .where('chat_id', '=', chat.id)
    .executeTakeFirstOrThrow();
  return (last ?? 0) + 1;
}

/** The first sentence, cut at a word. It is there at once, and costs no call to the model. */
function titleOf(text: string, attachments: Attachment[]): string {
  const opening = text.slice(0, 4 * TITLE_LENGTH).replace(/^[#>*\-\s]+/, '');
  const sentence = opening
    .split(/(?<=.{15})[.:]\s|(?<=[?!])\s|\n/)[0]
    ?.trim()
    .replace(/\.$/, '');
  const characters = [...(sentence?.replace(/^./, (letter) => letter.toUpperCase()) || attachments[0]?.name || 'Chat')];
  if (characters.length <= TITLE_LENGTH) return characters.join('');
  const start = characters.slice(0, TITLE_LENGTH).join('');
  return `${start.replace(/[\s,;]+\S*$/, '')}…`;
}

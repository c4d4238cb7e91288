import { z } from 'zod';
import { assetLinkSchema, linkTo } from '../../assets/assets.ts';
import { findBook } from '../../books/book-row.ts';
import { storedDocuments } from '../../books/documents.ts';
import type { Actor } from '../../identity/actor.ts';
import type { Db } from '../../platform/database/tables.ts';
import { againstDocuments } from '../evidence/citations.ts';
import { type Attachment, type Message, messageSchema, type Part, replyIdOf } from '../messages.ts';
import type { ChatRow, TurnRow } from '../tables.ts';
import { enabledConnectors } from './connectors.ts';
import { chatSummarySchema } from './list-chats.ts';
import { unfinishedTurns } from './turns.ts';
import { readWhiteboard, whiteboardSchema } from './whiteboard.ts';

export const chatStateSchema = chatSummarySchema.extend({
  status: z.enum(['idle', 'running']),
  unfinished: z.array(z.string()).describe('The ids of the message being answered and of those that wait'),
  model: z.string().nullable().describe('Null: the default'),
  connectors: z.array(z.string()).describe('Those that the caller has turned on here'),
  whiteboard: whiteboardSchema,
  files: z
    .array(assetLinkSchema.extend({ made_by: z.enum(['person', 'agent']), attachment_id: z.string().nullable() }))
    .describe('Oldest first'),
});
type ChatState = z.infer<typeof chatStateSchema>;

export const chatViewSchema = chatStateSchema.extend({ messages: z.array(messageSchema) });

export async function chatState(db: Db, actor: Actor, chat: ChatRow): Promise<ChatState> {
  const { id, title, book_id, workspace_id, created_by, created_at, updated_at, model } = chat;
  const book = book_id === null ? undefined : await findBook(db, chat.organisation_id, book_id);
  const unfinished = (await unfinishedTurns(db, id)).map((turn) => turn.id);
  return {
    ...{ id, title, book_id, book_name: book?.name ?? null, workspace_id, created_by, created_at, updated_at, model },
    portfolio: chat.portfolio === 1,
    playbook: chat.playbook,
    status: unfinished.length > 0 ? 'running' : 'idle',
    unfinished,
    connectors: await enabledConnectors(db, chat, actor.id),
    whiteboard: await readWhiteboard(db, chat),
    files: await filesOf(db, chat),
  };
}

async function filesOf(db: Db, chat: ChatRow): Promise<ChatState['files']> {
  const assets = await db
    .selectFrom('assets')
    .leftJoin('chat_attachments as file', (join) =>
      join.onRef('file.chat_id', '=', 'owner_id').onRef('file.asset_key', '=', 'assets.id'),
    )
    .select(['assets.id', 'assets.name', 'content_type', 'assets.size', 'file.id as attachment_id'])
    .where('owner_id', '=', chat.id)
    .orderBy('assets.created_at')
    .execute();
  return assets.map(({ attachment_id, ...asset }) => ({
    ...linkTo(asset),
    attachment_id,
    made_by: attachment_id ? 'person' : 'agent',
  }));
}

export async function messagesOf(db: Db, chat: ChatRow): Promise<Message[]> {
  const shown = db.selectFrom('chat_turns').where('chat_id', '=', chat.id).where('status', '!=', 'replaced');
  const turns = await shown.selectAll().orderBy('position').execute();
  const rows = await db
    .selectFrom('chat_parts')
    .select(['turn_id', 'part'])
    .where('turn_id', 'in', shown.select('id'))
    .orderBy('position')
    .execute();
  const replies = new Map<string, Part[]>(turns.map(({ id }) => [id, []]));
  const documents = chat.book_id === null ? [] : await storedDocuments(db, { id: chat.book_id });
  const documentIds = new Set(documents.map(({ id }) => id));
  for (const row of rows) {
    const part: Part = JSON.parse(row.part);
    if (part.type === 'data-citations') part.data = part.data.map((cited) => againstDocuments(cited, documentIds));
    replies.get(row.turn_id)?.push(part);
  }

  return turns.flatMap((turn): Message[] => {
    if (turn.outcome === null) return [userMessageOf(turn)];
    const parts = replies.get(turn.id) ?? [];
    const metadata = JSON.parse(turn.outcome);
    return [userMessageOf(turn), { id: replyIdOf(turn.id), role: 'assistant', parts, metadata }];
  });
}

function userMessageOf({ id, text, sender, created_at, status, ...turn }: TurnRow): Message {
  const attachments: Attachment[] = JSON.parse(turn.attachments);
  const files = attachments.map(
    ({ url, mime_type, name }): Part => ({ type: 'file', url, mediaType: mime_type, filename: name }),
  );
  return {
    id,
    role: 'user',
    parts: text ? [{ type: 'text', text, state: 'done' }, ...files] : files,
    metadata: { sender: JSON.parse(sender).name, created_at, attachments, waiting: status === 'queued' },
  };
}

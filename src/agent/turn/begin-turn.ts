import { setTimeout as sleep } from 'node:timers/promises';
import { getBook } from '../../books/book-row.ts';
import { storedDocuments } from '../../books/documents.ts';
import { loadBook } from '../../books/load-book.ts';
import { AppError } from '../../platform/errors.ts';
import { findModel, noModel } from '../../platform/models/models.ts';
import type { Platform } from '../../platform/platform.ts';
import { MINUTE } from '../../platform/time.ts';
import { updateChat } from '../chats/chats.ts';
import { enabledConnectors } from '../chats/connectors.ts';
import { holdsSensitiveForms } from '../chats/network.ts';
import type { Sender } from '../chats/turns.ts';
import { readWhiteboard } from '../chats/whiteboard.ts';
import type { AgentServices, Situation } from '../context/situation.ts';
import { TurnSandbox } from '../context/turn-sandbox.ts';
import type { Transcript } from '../history/transcript.ts';
import { playbooksFor, startedBy } from '../playbooks/library.ts';
import { currentFacts, openingEntry } from '../prompt/opening.ts';
import { prefixFor } from '../prompt/prefix.ts';
import type { Reply } from '../reply/reply.ts';
import type { ChatRow, TurnRow } from '../tables.ts';
import type { Turn } from './turn.ts';

const READING_PATIENCE_MS = 5 * MINUTE;
const READING_POLL_MS = 250;

/** What is stored of a turn, whether or not it ever runs. */
export interface TurnRecord {
  chat: ChatRow;
  row: TurnRow;
  reply: Reply;
  transcript: Transcript;
}

/** Gathers what the turn needs, and adds the person's message to the transcript. */
export async function beginTurn(services: AgentServices, record: TurnRecord, signal: AbortSignal): Promise<Turn> {
  const { platform } = services;
  const { chat, row, reply, transcript } = record;
  const model = await findModel(platform, { organisationId: chat.organisation_id, purpose: 'chat' }, chat.model);
  if (!model) throw noModel();
  if (chat.model && chat.model !== model.id)
    reply.notice(`${chat.model} is no longer connected, so ${model.id} answers.`);

  const sender: Sender = JSON.parse(row.sender);
  const book = await readBook(platform, chat, reply, signal);
  if (book && !chat.sensitive && holdsSensitiveForms(book.data)) await updateChat(platform.db, chat, { sensitive: 1 });
  const connectors = await enabledConnectors(platform.db, chat, sender.id);
  const subject = { hasBook: book !== null, hasPortfolio: chat.portfolio === 1, workspaceId: chat.workspace_id };
  const playbooks = await playbooksFor(platform, sender, subject);
  const problem = startedBy(row.text, playbooks)?.problem;
  if (problem) throw new AppError('invalid_input', `This playbook cannot be used. ${problem}`);
  const whiteboard = await readWhiteboard(platform.db, chat);
  const situation: Situation = {
    ...services,
    chat,
    request: row,
    sender,
    book,
    connectors,
    playbooks,
    whiteboard,
    model,
    signal,
  };

  const facts = await currentFacts(situation);
  transcript.add(await openingEntry(situation, facts));
  reply.outcome.model = model.id;
  reply.updateTurn({ facts: JSON.stringify(facts) });
  return { situation, prefix: prefixFor(situation), transcript, reply, sandbox: new TurnSandbox(situation, reply) };
}

/** Waits for documents that are still being read: figures from half a Book would be wrong. */
async function readBook(
  platform: Platform,
  chat: ChatRow,
  reply: Reply,
  signal: AbortSignal,
): Promise<Situation['book']> {
  if (chat.book_id === null) return null;
  const { db } = platform;
  const giveUpAt = Date.now() + READING_PATIENCE_MS;
  for (let polls = 0; (await storedDocuments(db, { id: chat.book_id })).some((row) => row.awaited_reading); polls++) {
    if (polls === 0) reply.status('Waiting for the Book’s documents to be read');
    if (Date.now() > giveUpAt) {
      reply.notice('Some documents are still being read, so the figures in this reply leave them out.');
      break;
    }
    await sleep(READING_POLL_MS, undefined, { signal });
  }
  const row = await getBook(db, chat.organisation_id, chat.book_id);
  return { ...(await loadBook(platform, row)), row };
}

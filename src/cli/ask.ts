import { mkdir, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type ChatRow, createChat } from '../agent/chats/chats.ts';
import { newMessageSchema, requestStop, sendMessage } from '../agent/chats/turns.ts';
import { messagesOf } from '../agent/chats/view-chat.ts';
import { spellOutCitations } from '../agent/evidence/citations.ts';
import { warningsOn } from '../agent/evidence/warnings.ts';
import { textOf } from '../agent/messages.ts';
import { followTurn } from '../agent/reply/follow.ts';
import { addDocuments } from '../books/add-documents.ts';
import { createBook } from '../books/books.ts';
import { listDocuments } from '../books/documents.ts';
import type { BookRow } from '../books/tables.ts';
import type { NamedBytes } from '../documents/facts/facts.ts';
import { systemActor } from '../identity/actor.ts';
import { firstOrganisation } from '../identity/organisations.ts';
import { type Config, loadConfig } from '../platform/config.ts';
import { AppError, messageOf } from '../platform/errors.ts';
import { environmentConnection } from '../platform/models/connections.ts';
import type { Platform } from '../platform/platform.ts';
import { distinctFileName } from '../platform/text.ts';
import { readNamedFile } from './read-files.ts';
import { openRuntime } from './runtime.ts';

export interface AskOptions {
  question: string;
  out?: string;
}

/** One turn, in an installation of its own that is deleted afterwards, so a running server is neither needed nor touched. */
export async function ask(paths: string[], { question, out = '.' }: AskOptions): Promise<void> {
  if (!question.trim()) throw new AppError('invalid_input', 'The question is empty.');
  if (!environmentConnection(process.env)) {
    throw new AppError(
      'unavailable',
      'No model is set. Set UNDERWRIGHT_MODEL (anthropic/ID, openai/ID, google/ID or compatible/ID) and its key.',
    );
  }
  const files = await Promise.all(paths.map((path) => readNamedFile(path).catch(failOn(path))));
  await mkdir(out, { recursive: true }).catch(failOn(out));

  const dataDir = await mkdtemp(join(tmpdir(), 'underwright-ask-'));
  try {
    const runtime = await openRuntime(privateConfig(dataDir), { works: true });
    await answer(runtime.platform, files, question, out).finally(runtime.close);
  } finally {
    await rm(dataDir, { recursive: true, force: true, maxRetries: 3 });
  }
}

function failOn(path: string): (error: unknown) => never {
  return (error) => {
    throw new AppError('invalid_input', `${path}: ${messageOf(error)}`);
  };
}

function privateConfig(dataDir: string): Config {
  const { DATABASE_URL, REDIS_URL, S3_BUCKET, PORT, ...env } = process.env;
  return loadConfig({
    UNDERWRIGHT_LOG_LEVEL: 'error',
    ...env,
    UNDERWRIGHT_DATA_DIR: dataDir,
    UNDERWRIGHT_DRAIN_SECONDS: '0',
  });
}

async function answer(platform: Platform, files: NamedBytes[], question: string, out: string): Promise<void> {
  const actor = systemActor(await firstOrganisation(platform.db), 'Command line');
  const book = files.length > 0 ? await createBook(platform, actor.organisationId, 'The files given') : null;
  if (book) await addDocuments(platform, book, files);
  const chat = await createChat(platform, actor, { book_id: book?.id });
  await watch(platform, chat, await sendMessage(platform, actor, chat, newMessageSchema.parse({ text: question })));
  if (book) await warnOfDocuments(platform, book);

  const saved = await saveArtifacts(platform, chat, out);
  const reply = (await messagesOf(platform.db, chat)).at(-1);
  if (reply?.role !== 'assistant') throw new TypeError('The turn left no reply');
  const citations = reply.parts.flatMap((part) => (part.type === 'data-citations' ? part.data : []));
  const text = spellOutCitations(textOf(reply.parts), citations);
  if (text) console.log(text.replace(/\/api\/assets\/([\w.-]*\w)/g, (url, key) => saved.get(key) ?? url));
  for (const warning of warningsOn(reply.parts)) console.error(`Warning: ${warning}`);
  const problem = reply.metadata.ending?.message;
  if (problem) throw new AppError('upstream_failed', problem);
}

/** Reports progress on stderr until the turn ends. Ctrl-C stops the turn, so that its files are still cleared away. */
async function watch(platform: Platform, chat: ChatRow, turnId: string): Promise<void> {
  const stop = (): void => void requestStop(platform, chat);
  process.once('SIGINT', stop).once('SIGTERM', stop);
  for await (const chunks of followTurn(platform, turnId, new AbortController().signal)) {
    for (const chunk of chunks) {
      if (chunk.type === 'tool-input-start') console.error(`${chunk.title}…`);
      if (chunk.type === 'tool-output-error') console.error(chunk.errorText);
      if (chunk.type === 'data-status' || chunk.type === 'data-notice') {
        console.error((chunk.data as { message: string }).message);
      }
    }
  }
  process.off('SIGINT', stop).off('SIGTERM', stop);
}

async function warnOfDocuments(platform: Platform, book: BookRow): Promise<void> {
  for (const { name, status, message } of await listDocuments(platform, book)) {
    if (status === 'failed' || status === 'needs_review') console.error(`${name}: ${message}`);
  }
}

/** Returns each file's path by its asset key. A file that is already there is never overwritten. */
async function saveArtifacts({ db, blobs }: Platform, chat: ChatRow, out: string): Promise<Map<string, string>> {
  const assets = await db
    .selectFrom('assets')
    .selectAll()
    .where('owner_id', '=', chat.id)
    .orderBy('created_at', 'desc')
    .execute();
  const taken = new Set(await readdir(out));
  const saved = new Map<string, string>();
  // Newest first, so that the last version of a file gets its plain name.
  for (const asset of assets) {
    const name = distinctFileName(asset.name, taken);
    const path = join(out, name);
    await writeFile(path, await blobs.get(asset.blob_key), { flag: 'wx' }).catch(failOn(path));
    console.error(`Saved ${path}`);
    taken.add(name);
    saved.set(asset.id, path);
  }
  return saved;
}

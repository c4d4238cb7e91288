import { readAsset } from '../../assets/assets.ts';
import { bookJson } from '../../books/book-json.ts';
import { storedDocuments } from '../../books/documents.ts';
import { sha256 } from '../../platform/ids.ts';
import type { Lease, PlacedFile, Sandbox } from '../../sandbox/sandbox.ts';
import { storedAttachments, viewAttachment } from '../chats/attachments.ts';
import { updateChat } from '../chats/chats.ts';
import { networkOf } from '../chats/network.ts';
import { BOOK_DATA_PATH, DICTIONARY_PATH, fullDictionary } from '../prompt/data-dictionary.ts';
import type { Reply } from './reply.ts';
import type { Situation } from './turn.ts';

/** The chat's sandbox for the length of one turn. It starts at the first need, with the chat's files in place. */
export class TurnSandbox {
  readonly #situation: Situation;
  readonly #reply: Reply;
  #opening: Promise<Lease> | null = null;
  #notices: string[] = [];

  constructor(situation: Situation, reply: Reply) {
    this.#situation = situation;
    this.#reply = reply;
  }

  /** Starts it while the model is still writing the call. Any failure is met again by `get`. */
  prepare({ python }: { python: boolean }): void {
    this.#opening ??= this.#open();
    const { sandboxes, chat } = this.#situation;
    this.#opening.then(() => python && sandboxes.warm(chat.id)).catch(() => undefined);
  }

  async get(): Promise<Sandbox> {
    let lease = await this.#lease();
    if (!lease.sandbox.alive) {
      await this.close();
      lease = await this.#lease();
    }
    lease.sandbox.setNetwork(await networkOf(this.#situation.platform.db, this.#situation.chat.id));
    return lease.sandbox;
  }

  /** Narrows the chat's network for good. Call it before mail, or anything as private, is written. */
  async markSensitive(): Promise<void> {
    await updateChat(this.#situation.platform.db, this.#situation.chat, { sensitive: 1 });
    if (this.#opening) await this.get();
  }

  /** Saves what a call changed, and returns what the model has yet to hear of the sandbox. */
  async afterCall(): Promise<string[]> {
    const lease = await this.#opening?.catch(() => null);
    if (lease?.sandbox.alive) {
      await lease.sandbox.save().catch((error: unknown) => {
        this.#situation.platform.log.warn({ error, chat_id: this.#situation.chat.id }, 'a call’s files were not saved');
      });
    }
    return this.#notices.splice(0);
  }

  async close(): Promise<void> {
    const lease = await this.#opening?.catch(() => null);
    this.#opening = null;
    await lease?.release();
  }

  async #lease(): Promise<Lease> {
    this.#opening ??= this.#open();
    return this.#opening.catch((error: unknown) => {
      this.#opening = null;
      throw error;
    });
  }

  async #open(): Promise<Lease> {
    const { platform, sandboxes, chat, signal } = this.#situation;
    const lease = await sandboxes.acquire({
      chatId: chat.id,
      organisationId: chat.organisation_id,
      network: await networkOf(platform.db, chat.id),
      signal,
      onProgress: (message) => this.#reply.status(message),
    });
    if (lease.notice) this.#notices.push(lease.notice);
    try {
      await placeFiles(this.#situation, lease.sandbox);
      return lease;
    } catch (error) {
      await lease.release();
      throw error;
    }
  }
}

async function placeFiles({ platform, chat, book }: Situation, sandbox: Sandbox): Promise<void> {
  const fromAsset = (path: string, row: { sha256: string; asset_key: string }): PlacedFile => ({
    path,
    version: row.sha256,
    read: () => readAsset(platform, row.asset_key),
  });
  const uploads = (await storedAttachments(platform.db, chat)).map((row) => fromAsset(viewAttachment(row).path, row));
  await sandbox.place(uploads, { within: '/tmp/uploads' });
  if (!book) return;

  const stored = await storedDocuments(platform.db, book.row);
  const documents = stored.map((row) => fromAsset(`/tmp/documents/${row.name}`, row));
  await sandbox.place(documents, { within: '/tmp/documents', repair: true });
  const context: PlacedFile[] = [
    { path: BOOK_DATA_PATH, version: book.version, read: async () => Buffer.from(bookJson(book.data, 1)) },
    { path: DICTIONARY_PATH, version: sha256(fullDictionary()), read: async () => Buffer.from(fullDictionary()) },
  ];
  await sandbox.place(context, { within: '/tmp/context', repair: true });
}

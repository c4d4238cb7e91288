import type { Lease, Sandbox } from '../../sandbox/sandbox.ts';
import { updateChat } from '../chats/chats.ts';
import { networkOf } from '../chats/network.ts';
import type { Reply } from '../reply/reply.ts';
import type { Situation } from './situation.ts';
import { TurnFiles } from './turn-files.ts';

/** The chat's sandbox for the length of one turn. It starts at the first need, with the chat's files in place. */
export class TurnSandbox {
  readonly #situation: Situation;
  readonly #reply: Reply;
  #opening: Promise<Lease> | null = null;
  #files: TurnFiles | null = null;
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

  /** The sandbox, made ready for a call with this input. */
  async forCall(input: object): Promise<Sandbox> {
    const sandbox = await this.get();
    this.#notices.push(...((await this.#files?.beforeCall(input)) ?? []));
    return sandbox;
  }

  /** Narrows the chat's network for good. Call it before mail, or anything as private, is written. */
  async markSensitive(): Promise<void> {
    await updateChat(this.#situation.platform.db, this.#situation.chat, { sensitive: 1 });
    if (this.#opening) await this.get();
  }

  /** Saves what a call changed, and returns what the model has yet to hear of the sandbox. */
  async afterCall(): Promise<string[]> {
    const lease = await this.#opening?.catch(() => null);
    this.#tell(await this.#files?.sync());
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
    this.#tell(await this.#files?.close());
    this.#files = null;
    await lease?.release();
  }

  /** Both the person and the model. */
  #tell(notices: string[] = []): void {
    for (const notice of notices) this.#reply.notice(notice);
    this.#notices.push(...notices);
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
      const files = new TurnFiles(this.#situation, lease.sandbox);
      this.#tell(await files.place((message) => this.#reply.status(message)));
      this.#files = files;
      return lease;
    } catch (error) {
      await lease.release();
      throw error;
    }
  }
}

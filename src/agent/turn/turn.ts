import type { BookRow } from '../../books/book-row.ts';
import type { LoadedBook } from '../../books/load-book.ts';
import type { ReaderPool } from '../../documents/pool/reader-pool.ts';
import type { Model } from '../../platform/models/models.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Sandboxes } from '../../sandbox/sandbox.ts';
import type { Sender } from '../chats/turns.ts';
import type { Transcript } from '../history/transcript.ts';
import type { Prefix } from '../prompt/prefix.ts';
import type { ChatRow, TurnRow } from '../tables.ts';
import type { Reply } from './reply.ts';
import type { TurnSandbox } from './turn-sandbox.ts';

export interface AgentServices {
  platform: Platform;
  readers: ReaderPool;
  sandboxes: Sandboxes;
}

/** Who and what a turn is about. It is read once, as the turn begins. */
export interface Situation extends AgentServices {
  chat: ChatRow;
  sender: Sender;
  book: (LoadedBook & { row: BookRow }) | null;
  /** Those that the sender has turned on in this chat. */
  connectors: string[];
  model: Model;
  /** Aborts on Stop, on shutdown, and when the chat is deleted. */
  signal: AbortSignal;
}

export interface Turn extends Situation {
  row: TurnRow;
  prefix: Prefix;
  /** What the model has been told of its situation, by topic. */
  facts: Record<string, string>;
  /** What the model reads. */
  transcript: Transcript;
  /** What people see. Saving it also saves the transcript. */
  reply: Reply;
  sandbox: TurnSandbox;
}

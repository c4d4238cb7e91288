import type { ReaderPool } from '../../documents/pool/reader-pool.ts';
import type { Model } from '../../platform/models/models.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Sandboxes } from '../../sandbox/sandbox.ts';
import type { Sender } from '../chats/turns.ts';
import type { Whiteboard } from '../chats/whiteboard.ts';
import type { Playbook } from '../playbooks/library.ts';
import type { ChatRow, TurnRow } from '../tables.ts';
import type { OpenBook } from './book-files.ts';

export interface AgentServices {
  platform: Platform;
  readers: ReaderPool;
  sandboxes: Sandboxes;
}

/** Who and what a turn is about. It is read once, as the turn begins. */
export interface Situation extends AgentServices {
  chat: ChatRow;
  /** The message being answered. */
  request: TurnRow;
  sender: Sender;
  book: OpenBook | null;
  /** Those that the sender has turned on in this chat. */
  connectors: string[];
  playbooks: Playbook[];
  /** As the model last saw it. The whiteboard's tools keep it so. */
  whiteboard: Whiteboard;
  model: Model;
  /** Aborts on Stop, on shutdown, and when the chat is deleted. */
  signal: AbortSignal;
}

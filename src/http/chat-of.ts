import { type ChatRow, getChat } from '../agent/chats/chats.ts';
import type { BookCall } from './book-of.ts';

/** The chat that a route's `{id}` names, if it is the caller's organisation's. */
export function chatOf({ platform, actor, params }: BookCall): Promise<ChatRow> {
  return getChat(platform.db, actor.organisationId, params.id);
}

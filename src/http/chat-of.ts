import { assertAgentScopes, type ChatRow, getChat } from '../agent/chats/chats.ts';
import type { BookCall } from './book-of.ts';

/** The chat that a route's `{id}` names, if it is the caller's organisation's. It quotes its Book and workspace, so a key needs their scopes. */
export async function chatOf({ platform, actor, params }: BookCall): Promise<ChatRow> {
  const chat = await getChat(platform.db, actor.organisationId, params.id);
  assertAgentScopes(actor, chat);
  return chat;
}

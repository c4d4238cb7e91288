import type { ApiReply } from '../api/client.ts';

export type { Attachment, Citation, Ending, Figure, Message, Outcome, Part, ToolPart } from '@server/agent/messages';

export type ChatState = ApiReply<'GET', '/api/chats/{id}/state'>;
export type ChatFile = ChatState['files'][number];
export type ModelView = ApiReply<'GET', '/api/models'>['models'][number];

/** What the listed chats, and a new one, are about. */
export interface ChatSubject {
  book_id?: string;
  workspace_id?: string;
  portfolio?: boolean;
}

import { z } from 'zod';
import { chatEditSchema, createChat, deleteChat, editChat, newChatSchema } from '../../agent/chats/chats.ts';
import { chatAsMarkdown } from '../../agent/chats/export-chat.ts';
import { chatPageSchema, chatQuerySchema, listChats } from '../../agent/chats/list-chats.ts';
import { chatState, chatStateSchema, chatViewSchema, messagesOf } from '../../agent/chats/view-chat.ts';
import { downloadResponse } from '../../assets/serving.ts';
import { assertScope } from '../../identity/actor.ts';
import { safeFileName } from '../../platform/text.ts';
import { chatOf } from '../chat-of.ts';
import { route } from '../route.ts';
import { chatReviewRoutes } from './chat-reviews.ts';
import { chatTurnRoutes } from './chat-turns.ts';
import { playbookRoutes } from './playbooks.ts';

export const chatRoutes = [
  route({
    name: 'chats.create',
    method: 'POST',
    path: '/api/chats',
    summary: 'Start a chat with any of a Book, a workspace and the portfolio',
    access: 'underwriter',
    scope: 'chats',
    body: newChatSchema,
    reply: chatStateSchema,
    handle: async ({ platform, actor, body }) => chatState(platform.db, actor, await createChat(platform, actor, body)),
  }),
  route({
    name: 'chats.list',
    method: 'GET',
    path: '/api/chats',
    summary: 'List or search the organisation’s chats, the last used first',
    access: 'viewer',
    scope: 'chats',
    query: chatQuerySchema,
    reply: chatPageSchema,
    handle: ({ platform, actor, query }) => listChats(platform.db, actor, query),
  }),
  route({
    name: 'chats.get',
    method: 'GET',
    path: '/api/chats/{id}',
    summary: 'A chat with its messages, in the AI SDK’s UI message format',
    access: 'viewer',
    scope: 'chats',
    reply: chatViewSchema,
    audit: true,
    async handle(call) {
      const chat = await chatOf(call);
      // The state first: a chat that is said to be idle then has all of its last reply.
      const state = await chatState(call.platform.db, call.actor, chat);
      return { ...state, messages: await messagesOf(call.platform.db, chat) };
    },
  }),
  route({
    name: 'chats.get_state',
    method: 'GET',
    path: '/api/chats/{id}/state',
    summary: 'A chat without its messages, for polling',
    access: 'viewer',
    scope: 'chats',
    reply: chatStateSchema,
    handle: async (call) => chatState(call.platform.db, call.actor, await chatOf(call)),
  }),
  route({
    name: 'chats.edit',
    method: 'PATCH',
    path: '/api/chats/{id}',
    summary: 'Rename a chat, or choose the model for its next turns',
    access: 'underwriter',
    scope: 'chats',
    body: chatEditSchema,
    reply: chatStateSchema,
    current: async (call) => chatState(call.platform.db, call.actor, await chatOf(call)),
    async handle(call) {
      if (call.body.workspace_id) assertScope(call.actor, 'workspaces');
      return chatState(call.platform.db, call.actor, await editChat(call.platform, await chatOf(call), call.body));
    },
  }),
  route({
    name: 'chats.delete',
    method: 'DELETE',
    path: '/api/chats/{id}',
    summary: 'Delete a chat with its files, links and sandbox',
    access: 'underwriter',
    scope: 'chats',
    async handle(call) {
      const chat = await chatOf(call);
      await call.platform.transaction((trx) => deleteChat(call.platform, trx, chat));
    },
  }),
  route({
    name: 'chats.export',
    method: 'GET',
    path: '/api/chats/{id}/export',
    summary: 'Download a chat',
    access: 'viewer',
    scope: 'chats',
    query: z.object({ format: z.enum(['md', 'json']).default('md') }),
    produces: 'text/markdown',
    audit: true,
    async handle(call) {
      const chat = await chatOf(call);
      const title = chat.title ?? 'Chat';
      const messages = await messagesOf(call.platform.db, chat);
      const { format } = call.query;
      const content =
        format === 'json' ? JSON.stringify({ title, messages }) : chatAsMarkdown(title, messages, call.origin);
      return downloadResponse(safeFileName(`${title.replace(/[\\/]/g, '-')}.${format}`), content);
    },
  }),
  ...chatTurnRoutes,
  ...chatReviewRoutes,
  ...playbookRoutes,
] as const;

import { z } from 'zod';
import {
  dismissNotification,
  listNotifications,
  notificationSchema,
  whiteboardCitations,
  whiteboardContentSchema,
  whiteboardSchema,
  writeWhiteboard,
} from '../../agent/chats/whiteboard.ts';
import { citationSchema } from '../../agent/messages.ts';
import { acceptProposal, proposalSchema, rejectProposal, viewProposal } from '../../agent/proposals/proposals.ts';
import { chatOf } from '../chat-of.ts';
import { route } from '../route.ts';

/** What the agent puts before a person: proposals to decide, and the whiteboard. */
export const chatReviewRoutes = [
  route({
    name: 'proposals.get',
    method: 'GET',
    path: '/api/chats/{id}/proposals/{proposal}',
    summary: 'What the agent proposed, with its effect on the Book’s figures',
    access: 'viewer',
    scope: 'chats',
    reply: proposalSchema,
    handle: async (call) => viewProposal(call.platform, call.actor, await chatOf(call), call.params.proposal),
  }),
  route({
    name: 'proposals.accept',
    method: 'POST',
    path: '/api/chats/{id}/proposals/{proposal}/accept',
    summary: 'Apply a proposal as the caller’s own work. An offer is saved and a letter drafted, but neither is sent',
    access: 'underwriter',
    scope: 'books',
    async current(call) {
      const { changes } = await viewProposal(call.platform, call.actor, await chatOf(call), call.params.proposal);
      return { tags: changes.flatMap(({ rows }) => rows.map(({ tag }) => tag)) };
    },
    handle: async (call) => acceptProposal(call.platform, call.actor, await chatOf(call), call.params.proposal),
  }),
  route({
    name: 'proposals.reject',
    method: 'POST',
    path: '/api/chats/{id}/proposals/{proposal}/reject',
    summary: 'Turn a proposal down',
    access: 'underwriter',
    scope: 'chats',
    handle: async (call) => rejectProposal(call.platform, call.actor, await chatOf(call), call.params.proposal),
  }),
  route({
    name: 'whiteboards.write',
    method: 'PUT',
    path: '/api/chats/{id}/whiteboard',
    summary: 'Replace the chat’s whiteboard',
    access: 'underwriter',
    scope: 'chats',
    body: z.object({
      content: whiteboardContentSchema,
      revision: z.int().optional().describe('The one that was edited. If there is a newer one, nothing is stored'),
    }),
    reply: whiteboardSchema,
    async handle(call) {
      const { content, revision } = call.body;
      const edit = { by: 'person', name: call.actor.name, content, revision } as const;
      return writeWhiteboard(call.platform, await chatOf(call), edit);
    },
  }),
  route({
    name: 'whiteboards.citations',
    method: 'GET',
    path: '/api/chats/{id}/whiteboard/citations',
    summary: 'The whiteboard’s citations, checked against the Book',
    access: 'viewer',
    scope: 'chats',
    reply: z.object({ citations: z.array(citationSchema) }),
    handle: async (call) => ({ citations: await whiteboardCitations(call.platform, await chatOf(call)) }),
  }),
  route({
    name: 'notifications.list',
    method: 'GET',
    path: '/api/notifications',
    summary: 'The chats whose whiteboard the agent wants the caller to see',
    access: 'viewer',
    scope: 'chats',
    reply: z.object({ notifications: z.array(notificationSchema) }),
    handle: async ({ platform, actor }) => ({ notifications: await listNotifications(platform.db, actor) }),
  }),
  route({
    name: 'notifications.dismiss',
    method: 'DELETE',
    path: '/api/chats/{id}/notification',
    summary: 'Mark the whiteboard’s update as seen',
    access: 'underwriter',
    scope: 'chats',
    audit: false,
    handle: async (call) => dismissNotification(call.platform.db, await chatOf(call)),
  }),
] as const;

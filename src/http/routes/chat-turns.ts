import { z } from 'zod';
import { addAttachment, MAX_ATTACHMENT_MEGABYTES, removeAttachment } from '../../agent/chats/attachments.ts';
import { networkViewSchema, setNetworkOpened, viewNetwork } from '../../agent/chats/network.ts';
import {
  newMessageSchema,
  requestStop,
  sendMessage,
  unfinishedTurns,
  withdrawMessage,
} from '../../agent/chats/turns.ts';
import { attachmentSchema } from '../../agent/messages.ts';
import { untilEnded } from '../../agent/reply/follow.ts';
import { AppError } from '../../platform/errors.ts';
import { SECOND } from '../../platform/time.ts';
import { chatOf } from '../chat-of.ts';
import { route } from '../route.ts';
import { turnStream } from '../turn-stream.ts';

const STOP_PATIENCE_MS = 10 * SECOND;

export const chatTurnRoutes = [
  route({
    name: 'chats.attach',
    method: 'POST',
    path: '/api/chats/{id}/attachments',
    summary: 'Attach one file. The agent finds it at `path`',
    access: 'underwriter',
    scope: 'chats',
    upload: 'multipart',
    uploadMegabytes: MAX_ATTACHMENT_MEGABYTES,
    reply: attachmentSchema,
    async handle(call) {
      const chat = await chatOf(call);
      if (call.files.length > 1) throw new AppError('invalid_input', 'Send one attachment in each request.');
      return addAttachment(call.platform, chat, call.files[0]);
    },
  }),
  route({
    name: 'chats.remove_attachment',
    method: 'DELETE',
    path: '/api/chats/{id}/attachments/{attachment}',
    summary: 'Delete an attachment and its link',
    access: 'underwriter',
    scope: 'chats',
    handle: async (call) => removeAttachment(call.platform, await chatOf(call), call.params.attachment),
  }),
  route({
    name: 'chats.send',
    method: 'POST',
    path: '/api/chats/{id}/messages',
    summary: 'Run a turn, after any that is running. The reply is the AI SDK’s UI message stream',
    access: 'underwriter',
    scope: 'chats',
    body: newMessageSchema,
    produces: 'text/event-stream',
    handle: async (call) =>
      turnStream(call.platform, await sendMessage(call.platform, call.actor, await chatOf(call), call.body)),
  }),
  route({
    name: 'chats.withdraw',
    method: 'DELETE',
    path: '/api/chats/{id}/messages/{message}',
    summary: 'Withdraw a message that is still waiting for its turn',
    access: 'underwriter',
    scope: 'chats',
    handle: async (call) => withdrawMessage(call.platform.db, await chatOf(call), call.params.message),
  }),
  route({
    name: 'chats.rejoin',
    method: 'GET',
    path: '/api/chats/{id}/stream',
    summary: 'Stream the running turn from its start. 204 when there is none',
    access: 'viewer',
    scope: 'chats',
    produces: 'text/event-stream',
    audit: true,
    async handle(call) {
      const [turn] = await unfinishedTurns(call.platform.db, (await chatOf(call)).id);
      return turn && turnStream(call.platform, turn.id);
    },
  }),
  route({
    name: 'chats.stop',
    method: 'POST',
    path: '/api/chats/{id}/stop',
    summary: 'End the running turn and its command, keeping what was written',
    access: 'underwriter',
    scope: 'chats',
    reply: z.object({ stopped: z.boolean().describe('False when no turn was running') }),
    async handle(call) {
      const turnId = await requestStop(call.platform, await chatOf(call));
      if (turnId) await untilEnded(call.platform, turnId, AbortSignal.timeout(STOP_PATIENCE_MS));
      return { stopped: turnId !== null };
    },
  }),
  route({
    name: 'chats.drop_sandbox',
    method: 'DELETE',
    path: '/api/chats/{id}/sandbox',
    summary: 'End the chat’s sandbox now. Its files come back on the next turn',
    access: 'underwriter',
    scope: 'chats',
    handle: async (call) => call.sandboxes.drop((await chatOf(call)).id),
  }),
  route({
    name: 'chats.get_network',
    method: 'GET',
    path: '/api/chats/{id}/network',
    summary: 'What the chat’s sandbox may reach, and the hosts that it has reached or been refused',
    access: 'viewer',
    scope: 'chats',
    reply: networkViewSchema,
    handle: async (call) => viewNetwork(call.platform, await chatOf(call)),
  }),
  route({
    name: 'chats.set_network',
    method: 'PUT',
    path: '/api/chats/{id}/network',
    summary: 'Open the network of a chat that holds mail, a tax return or a credit report, or close it again',
    access: 'underwriter',
    scope: 'chats',
    body: z.object({ opened: z.boolean() }),
    reply: networkViewSchema,
    async handle(call) {
      const chat = await chatOf(call);
      await setNetworkOpened(call, chat, call.body.opened);
      return viewNetwork(call.platform, chat);
    },
  }),
] as const;

import type { Background } from '../platform/background.ts';
import { inspectionHandler } from './chats/attachments.ts';
import { deleteChatsWithTheirBook } from './chats/chats.ts';
import type { AgentServices } from './context/situation.ts';
import { chatHandler } from './turn/chat-job.ts';

export function agentBackground({ platform, readers, sandboxes }: AgentServices): Background {
  return {
    jobs: [chatHandler({ platform, readers, sandboxes }), inspectionHandler(platform, readers)],
    subscribers: [deleteChatsWithTheirBook(platform)],
  };
}

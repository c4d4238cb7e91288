import type { Background } from '../platform/background.ts';
import { inspectionHandler } from './chats/attachments.ts';
import { deleteChatsWithTheirBook } from './chats/chats.ts';
import type { AgentServices } from './context/situation.ts';
import { automaticPlaybooks } from './playbooks/automatic.ts';
import { portfolioBackground } from './portfolio/background.ts';
import { chatHandler } from './turn/chat-job.ts';

export function agentBackground({ platform, readers, sandboxes }: AgentServices): Background {
  const others = [automaticPlaybooks(platform), portfolioBackground(platform, sandboxes)];
  return {
    jobs: [
      chatHandler({ platform, readers, sandboxes }),
      inspectionHandler(platform, readers),
      ...others.flatMap(({ jobs }) => jobs),
    ],
    subscribers: [deleteChatsWithTheirBook(platform), ...others.flatMap(({ subscribers }) => subscribers)],
  };
}

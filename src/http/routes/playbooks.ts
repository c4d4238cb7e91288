import { z } from 'zod';
import { playbookSchema, playbookSettings, playbooksFor } from '../../agent/playbooks/library.ts';
import { assertScope } from '../../identity/actor.ts';
import { route } from '../route.ts';
import { settingRoutes } from '../setting-routes.ts';

export const playbookRoutes = [
  route({
    name: 'playbooks.list',
    method: 'GET',
    path: '/api/playbooks',
    summary: 'The playbooks that a chat can start with /',
    access: 'viewer',
    scope: 'chats',
    query: z.object({
      about: z.enum(['book', 'portfolio', 'neither']).default('book').describe('What the chat is about'),
      workspace_id: z.string().max(100).optional().describe('The chat’s own'),
    }),
    reply: z.object({ playbooks: z.array(playbookSchema) }),
    async handle({ platform, actor, query: { about, workspace_id = null } }) {
      const subject = { hasBook: about === 'book', hasPortfolio: about === 'portfolio', workspaceId: workspace_id };
      if (workspace_id) assertScope(actor, 'workspaces');
      const playbooks = await playbooksFor(platform, actor, subject);
      return { playbooks: playbooks.map((playbook) => playbookSchema.parse(playbook)) };
    },
  }),
  ...settingRoutes('playbooks', playbookSettings, 'the organisation’s playbooks'),
] as const;

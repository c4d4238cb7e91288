import { z } from 'zod';
import { readSetting, writeSetting } from '../../platform/settings.ts';
import { hostVisitSchema, listHostVisits } from '../../sandbox/network/host-log.ts';
import { sandboxSetting, sandboxSettingsSchema } from '../../sandbox/settings.ts';
import { sandboxStatusSchema } from '../../sandbox/status.ts';
import { route } from '../route.ts';
import { settingRoutes } from '../setting-routes.ts';

const [getSettings] = settingRoutes('sandbox', sandboxSetting, 'sandboxes: extra packages and the network policy');

export const sandboxRoutes = [
  getSettings,
  route({
    name: 'settings.set_sandbox',
    method: 'PUT',
    path: '/api/settings/sandbox',
    summary:
      'Replace the settings for sandboxes. The policy applies to the next connection; packages install meanwhile',
    access: 'admin',
    scope: 'organisation',
    body: sandboxSettingsSchema,
    reply: sandboxSettingsSchema,
    current: ({ platform, actor }) => readSetting(platform, actor.organisationId, sandboxSetting),
    async handle({ platform, sandboxes, actor, body, audit }) {
      audit({ before: await readSetting(platform, actor.organisationId, sandboxSetting), after: body });
      await writeSetting(platform, actor.organisationId, sandboxSetting, body);
      // The status reports how the build goes.
      if (body.packages.length > 0) sandboxes.prepare(actor.organisationId).catch(() => undefined);
      return body;
    },
  }),
  route({
    name: 'sandbox.get_status',
    method: 'GET',
    path: '/api/sandbox',
    summary: 'The back end, the snapshot and the limits in force on the machine that answers',
    access: 'admin',
    scope: 'organisation',
    reply: sandboxStatusSchema,
    handle: ({ sandboxes, actor }) => sandboxes.status(actor.organisationId),
  }),
  route({
    name: 'sandbox.list_hosts',
    method: 'GET',
    path: '/api/sandbox/hosts',
    summary: 'The hosts that sandboxes reached or were refused, by chat, latest first',
    access: 'admin',
    scope: 'organisation',
    query: z.object({
      chat_id: z
        .string()
        .max(100)
        .regex(/^[\w-]+$/)
        .optional(),
    }),
    reply: z.object({ hosts: z.array(hostVisitSchema) }),
    handle: async ({ platform, actor, query }) => ({
      hosts: await listHostVisits(platform.db, actor.organisationId, query.chat_id),
    }),
  }),
] as const;

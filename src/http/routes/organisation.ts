import { z } from 'zod';
import { fileSettings } from '../../assets/serving.ts';
import { readingSettings } from '../../books/reading/reading-settings.ts';
import { auditPageSchema, auditQuerySchema, listAudit, listAuditPeople } from '../../identity/audit.ts';
import {
  createOrganisation,
  membershipSchema,
  organisationName,
  renameOrganisation,
} from '../../identity/organisations.ts';
import { retentionSettings } from '../../identity/retention.ts';
import { nameSchema } from '../../platform/text.ts';
import { namesOf } from '../names-of.ts';
import { route } from '../route.ts';
import { settingRoutes } from '../setting-routes.ts';
import { rereadingRoutes } from './rereading.ts';

export const organisationRoutes = [
  route({
    name: 'organisations.create',
    method: 'POST',
    path: '/api/organisations',
    summary: 'Make another organisation, with you as its admin. It shares no data with this one',
    access: 'admin',
    scope: 'session',
    body: z.object({ name: nameSchema }),
    reply: membershipSchema,
    handle({ platform, actor, body, audit }) {
      audit({ name: body.name });
      return createOrganisation(platform.db, actor.id, body.name);
    },
  }),
  route({
    name: 'organisations.rename',
    method: 'PATCH',
    path: '/api/organisation',
    summary: 'Rename the organisation',
    access: 'admin',
    scope: 'organisation',
    body: z.object({ name: nameSchema }),
    current: async ({ platform, actor }) => ({ name: await organisationName(platform.db, actor.organisationId) }),
    async handle({ platform, actor, body, audit }) {
      audit({ before: { name: await organisationName(platform.db, actor.organisationId) }, after: body });
      await renameOrganisation(platform.db, actor.organisationId, body.name);
    },
  }),
  route({
    name: 'audit.list',
    method: 'GET',
    path: '/api/audit',
    summary: 'Who saw, changed, exported or ran what, newest first',
    access: 'admin',
    scope: 'organisation',
    query: auditQuerySchema,
    reply: auditPageSchema,
    async handle({ platform, actor, query }) {
      const { entries, next_cursor } = await listAudit(platform.db, actor, query);
      const names = await namesOf(
        platform.db,
        actor.organisationId,
        entries.flatMap(({ target }) => target ?? []),
      );
      const named = entries.map((each) => ({
        ...each,
        target_name: each.target_name ?? names.get(each.target ?? '') ?? null,
      }));
      return { entries: named, next_cursor };
    },
  }),
  route({
    name: 'audit.list_people',
    method: 'GET',
    path: '/api/audit/people',
    summary: 'Everyone who appears in the audit log, with those who have been removed',
    access: 'admin',
    scope: 'organisation',
    reply: z.object({ people: z.array(z.object({ id: z.string(), name: z.string() })) }),
    handle: async ({ platform, actor }) => ({ people: await listAuditPeople(platform.db, actor) }),
  }),
  ...settingRoutes('files', fileSettings, 'file links and previews'),
  ...settingRoutes('reading', readingSettings, 'what a model may do to documents'),
  ...rereadingRoutes,
  ...settingRoutes('retention', retentionSettings, 'how long data is kept'),
] as const;

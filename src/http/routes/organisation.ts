import { z } from 'zod';
import { fileSettings } from '../../assets/serving.ts';
import { readingSettings } from '../../books/reading-settings.ts';
import { auditPageSchema, auditQuerySchema, listAudit } from '../../identity/audit.ts';
import { createOrganisation, membershipSchema, renameOrganisation } from '../../identity/organisations.ts';
import { retentionSettings } from '../../identity/retention.ts';
import { nameSchema } from '../../platform/text.ts';
import { route } from '../route.ts';
import { settingRoutes } from '../setting-routes.ts';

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
    handle: ({ platform, actor, body }) => createOrganisation(platform.db, actor.id, body.name),
  }),
  route({
    name: 'organisations.rename',
    method: 'PATCH',
    path: '/api/organisation',
    summary: 'Rename the organisation',
    access: 'admin',
    scope: 'organisation',
    body: z.object({ name: nameSchema }),
    handle: ({ platform, actor, body }) => renameOrganisation(platform.db, actor.organisationId, body.name),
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
    handle: ({ platform, actor, query }) => listAudit(platform.db, actor, query),
  }),
  ...settingRoutes('files', fileSettings, 'file links and previews'),
  ...settingRoutes('reading', readingSettings, 'what a model may do to documents'),
  ...settingRoutes('retention', retentionSettings, 'how long data is kept'),
] as const;

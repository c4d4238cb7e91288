import { z } from 'zod';
import { turnLimits } from '../../agent/turn/limits.ts';
import { connectionSchema, idOf } from '../../platform/models/connections.ts';
import { connectionToTest, listModels, modelViewSchema, removeModel, saveModel } from '../../platform/models/manage.ts';
import { spendingCaps, spendingSchema, spendingThisMonth } from '../../platform/models/spending.ts';
import { testConnection, testResultSchema } from '../../platform/models/test-connection.ts';
import { route } from '../route.ts';
import { settingRoutes } from '../setting-routes.ts';

export const modelRoutes = [
  route({
    name: 'models.list',
    method: 'GET',
    path: '/api/models',
    summary: 'The models that chats can use, the default first',
    access: 'viewer',
    scope: 'any',
    reply: z.object({ models: z.array(modelViewSchema) }),
    async handle({ platform, actor }) {
      const models = await listModels(platform, actor.organisationId);
      // An address may name an inner host, or hold a password.
      return { models: actor.role === 'admin' ? models : models.map((model) => ({ ...model, url: null })) };
    },
  }),
  route({
    name: 'models.save',
    method: 'POST',
    path: '/api/models',
    summary: 'Connect a model, or change one. Without a key, the one stored for that provider and address is kept',
    access: 'admin',
    scope: 'organisation',
    body: connectionSchema.extend({ make_default: z.boolean().default(false) }),
    reply: z.object({ id: z.string() }),
    current: async ({ platform, actor, body }) =>
      (await listModels(platform, actor.organisationId)).find(({ id }) => id === idOf(body)) ?? {},
    async handle({ platform, actor, body: { make_default, ...connection } }) {
      await saveModel(platform, actor.organisationId, connection, make_default);
      return { id: idOf(connection) };
    },
  }),
  route({
    name: 'models.test',
    method: 'POST',
    path: '/api/models/test',
    summary: 'Try a connection with one small call. Nothing is stored',
    access: 'admin',
    scope: 'organisation',
    body: connectionSchema,
    reply: testResultSchema,
    handle: async ({ platform, actor, body }) =>
      testConnection(await connectionToTest(platform, actor.organisationId, body)),
  }),
  route({
    name: 'models.usage',
    method: 'GET',
    path: '/api/models/usage',
    summary: 'Tokens and cost this month, by model and purpose',
    access: 'admin',
    scope: 'organisation',
    reply: z.object({ usage: z.array(spendingSchema) }),
    handle: async ({ platform, actor }) => ({ usage: await spendingThisMonth(platform.db, actor.organisationId) }),
  }),
  route({
    name: 'models.remove',
    method: 'DELETE',
    path: '/api/models/{id*}',
    summary: 'Remove a model and its key. Chats that used it go on with the default',
    access: 'admin',
    scope: 'organisation',
    handle: ({ platform, actor, params }) => removeModel(platform, actor.organisationId, params.id),
  }),
  ...settingRoutes('spending', spendingCaps, 'monthly model spending'),
  ...settingRoutes('turns', turnLimits, 'how long one turn may go on'),
] as const;

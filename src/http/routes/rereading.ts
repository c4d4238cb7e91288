import { z } from 'zod';
import {
  applyRereading,
  discardRereading,
  getRereading,
  rereadingSchema,
  startRereading,
} from '../../books/rereading/rereading.ts';
import { route } from '../route.ts';

export const rereadingRoutes = [
  route({
    name: 'rereading.get',
    method: 'GET',
    path: '/api/rereading',
    summary: 'How many documents an earlier release read, and what reading them again would change',
    access: 'admin',
    scope: 'books',
    reply: rereadingSchema,
    handle: ({ platform, actor }) => getRereading(platform.db, actor.organisationId),
  }),
  route({
    name: 'rereading.start',
    method: 'POST',
    path: '/api/rereading',
    summary: 'Read the old documents of up to 500 Books again, in the background. No figure changes yet',
    access: 'admin',
    scope: 'books',
    handle: ({ platform, actor }) => startRereading(platform, actor.organisationId),
  }),
  route({
    name: 'rereading.apply',
    method: 'POST',
    path: '/api/rereading/apply',
    summary: 'Give these Books their new readings. Corrections and recorded decisions stay',
    access: 'admin',
    scope: 'books',
    body: z.object({ book_ids: z.array(z.string()).min(1).max(10_000) }),
    reply: z.object({ applied: z.array(z.string()).describe('A Book whose preview is not ready is left as it is') }),
    handle: async ({ platform, actor, body }) => ({
      applied: await applyRereading(platform, actor.organisationId, body.book_ids),
    }),
  }),
  route({
    name: 'rereading.discard',
    method: 'DELETE',
    path: '/api/rereading',
    summary: 'Drop the new readings that were not applied',
    access: 'admin',
    scope: 'books',
    handle: ({ platform, actor }) => discardRereading(platform, actor.organisationId),
  }),
] as const;

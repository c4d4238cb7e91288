import { sql } from 'kysely';
import { z } from 'zod';
import { firstOrganisation } from '../../identity/organisations.ts';
import { AppError } from '../../platform/errors.ts';
import { prometheusText } from '../metrics.ts';
import { route } from '../route.ts';

export const serverRoutes = [
  route({
    name: 'server.health',
    method: 'GET',
    path: '/api/health',
    summary: 'Answers while the server is running',
    access: 'public',
    scope: 'any',
    reply: z.object({ status: z.literal('ok') }),
    handle: () => ({ status: 'ok' as const }),
  }),
  route({
    name: 'server.ready',
    method: 'GET',
    path: '/api/ready',
    summary:
      'Answers 503 while the database, the file store or the cache is out of reach, the disk is full, or the server is draining',
    access: 'public',
    scope: 'any',
    reply: z.object({ status: z.literal('ready') }),
    async handle({ platform: { db, blobs, cache, disk }, draining }) {
      if (draining.aborted) throw new AppError('unavailable', 'The server is shutting down.');
      if (disk.isFull()) throw new AppError('unavailable', 'The disk is full. Delete a Book or free some space.');
      const probes = { database: sql`select 1`.execute(db), 'file store': blobs.check(), cache: cache.get('ready') };
      const results = await Promise.allSettled(Object.values(probes));
      const failed = Object.keys(probes).filter((_name, index) => results[index]?.status === 'rejected');
      if (failed.length > 0) throw new AppError('unavailable', `Out of reach: ${failed.join(', ')}.`);
      return { status: 'ready' as const };
    },
  }),
  route({
    name: 'server.status',
    method: 'GET',
    path: '/api/status',
    summary: 'What keeps the server from working, if anything does',
    access: 'viewer',
    scope: 'any',
    reply: z.object({
      workers: z.int().describe('With none, documents and chats wait'),
      disk_full: z.boolean().describe('Then only reading and deleting work'),
    }),
    handle: async ({ platform: { jobs, disk } }) => ({ workers: await jobs.countWorkers(), disk_full: disk.isFull() }),
  }),
  route({
    name: 'server.metrics',
    method: 'GET',
    path: '/api/metrics',
    summary: 'Metrics for Prometheus. They cover the whole server, so only the first organisation may read them',
    access: 'admin',
    scope: 'organisation',
    produces: 'text/plain',
    async handle({ platform, actor, http }) {
      if (actor.organisationId !== (await firstOrganisation(platform.db))) {
        throw new AppError(
          'forbidden',
          'These figures cover the whole server. Only an admin of its first organisation may read them.',
        );
      }
      return http.text(await prometheusText(platform));
    },
  }),
] as const;

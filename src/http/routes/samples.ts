import { z } from 'zod';
import { viewBook } from '../../books/books.ts';
import { bookViewSchema } from '../../books/schemas.ts';
import { isPlaying } from '../../deals/samples/play-sample.ts';
import { addSamples, createTrialBook, listSamples, removeSamples } from '../../deals/samples/samples.ts';
import type { Db } from '../../platform/database/tables.ts';
import { route } from '../route.ts';

const samplesSchema = z.object({
  books: z.array(bookViewSchema.pick({ id: true, name: true })).describe('Newest first'),
  preparing: z.boolean().describe('True until they have been read, priced and decided'),
});

async function viewSamples(db: Db, organisationId: string): Promise<z.infer<typeof samplesSchema>> {
  const books = (await listSamples(db, organisationId)).map(({ id, name }) => ({ id, name }));
  return { books, preparing: await isPlaying(db, organisationId) };
}

export const sampleRoutes = [
  route({
    name: 'samples.list',
    method: 'GET',
    path: '/api/samples',
    summary: 'Which Books are sample deals',
    access: 'viewer',
    scope: 'books',
    reply: samplesSchema,
    handle: ({ platform, actor }) => viewSamples(platform.db, actor.organisationId),
  }),
  route({
    name: 'samples.add',
    method: 'POST',
    path: '/api/samples',
    summary: 'Add six fictional deals, unless some are there already. They send no webhooks',
    access: 'underwriter',
    scope: 'books',
    reply: samplesSchema,
    async handle({ platform, actor }) {
      await addSamples(platform, actor.organisationId);
      return viewSamples(platform.db, actor.organisationId);
    },
  }),
  route({
    name: 'samples.remove',
    method: 'DELETE',
    path: '/api/samples',
    summary: 'Delete the sample deals, with whatever was added to them',
    access: 'underwriter',
    scope: 'books',
    handle: ({ platform, actor }) => removeSamples(platform, actor.organisationId),
  }),
  route({
    name: 'books.create_sample',
    method: 'POST',
    path: '/api/books/sample',
    summary: 'Make an ordinary Book of a fictional merchant’s statements',
    access: 'underwriter',
    scope: 'books',
    reply: bookViewSchema,
    handle: async ({ platform, actor }) => viewBook(platform, await createTrialBook(platform, actor.organisationId)),
  }),
] as const;

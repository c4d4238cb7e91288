import { z } from 'zod';
import {
  requestResearch,
  researchStatus,
  researchStatusSchema,
  searchServiceOf,
} from '../../books/research/research.ts';
import {
  readResearchSettings,
  researchSettingsEditSchema,
  researchSettingsViewSchema,
  viewOfSettings,
  writeResearchSettings,
} from '../../books/research/settings.ts';
import { bookOf } from '../book-of.ts';
import { route } from '../route.ts';

export const researchRoutes = [
  route({
    name: 'research.status',
    method: 'GET',
    path: '/api/books/{id}/research',
    summary: 'How the Book’s web research stands. Its findings are in the Book’s data',
    access: 'viewer',
    scope: 'books',
    reply: researchStatusSchema,
    handle: async (call) => researchStatus(call.platform, await bookOf(call)),
  }),
  route({
    name: 'research.run',
    method: 'POST',
    path: '/api/books/{id}/research',
    summary: 'Search the web for the business, in the background',
    access: 'underwriter',
    scope: 'books',
    reply: researchStatusSchema,
    async handle(call) {
      const book = await bookOf(call);
      await requestResearch(call.platform, book);
      return researchStatus(call.platform, book);
    },
  }),
  route({
    name: 'settings.get_research',
    method: 'GET',
    path: '/api/settings/research',
    summary: 'The search service for web research',
    access: 'admin',
    scope: 'organisation',
    reply: researchSettingsViewSchema,
    handle: async ({ platform, actor }) => viewOfSettings(await readResearchSettings(platform, actor.organisationId)),
  }),
  route({
    name: 'settings.set_research',
    method: 'PUT',
    path: '/api/settings/research',
    summary: 'Connect a search service, or turn web research off',
    access: 'admin',
    scope: 'organisation',
    body: researchSettingsEditSchema,
    reply: researchSettingsViewSchema,
    current: async ({ platform, actor }) => viewOfSettings(await readResearchSettings(platform, actor.organisationId)),
    async handle({ platform, actor, body, audit }) {
      const before = viewOfSettings(await readResearchSettings(platform, actor.organisationId));
      const after = viewOfSettings(await writeResearchSettings(platform, actor.organisationId, body));
      audit({ before, after });
      return after;
    },
  }),
  route({
    name: 'settings.test_research',
    method: 'POST',
    path: '/api/settings/research/test',
    summary: 'Try the search service with a query that names no borrower',
    access: 'admin',
    scope: 'organisation',
    audit: false,
    reply: z.object({ results: z.int() }),
    async handle({ platform, actor }) {
      const service = await searchServiceOf(platform, actor.organisationId);
      return { results: (await service.search('small business')).length };
    },
  }),
] as const;

import { z } from 'zod';
import { assetLinkSchema, linkTo } from '../../../assets/assets.ts';
import { embeddedBook, embeddedBookSchema, embeddedWorkbook } from '../../../connectors/embeds/embedded-book.ts';
import {
  createEmbed,
  embedSchema,
  enterEmbed,
  listEmbeds,
  newEmbedSchema,
  revokeEmbed,
  viewEmbed,
} from '../../../connectors/embeds/embeds.ts';
import { bookOf } from '../../book-of.ts';
import { route } from '../../route.ts';
import { webPage } from '../../web-app.ts';

const managing = { access: 'underwriter', scope: 'books' } as const;
const byToken = { method: 'GET', access: 'public', scope: 'any' } as const;

export const embedRoutes = [
  route({
    ...managing,
    name: 'embeds.list',
    method: 'GET',
    path: '/api/books/{id}/embeds',
    summary: 'The Book’s embeds that still work',
    reply: z.object({ embeds: z.array(embedSchema) }),
    handle: async (call) => ({ embeds: await listEmbeds(call.platform.db, await bookOf(call)) }),
  }),
  route({
    ...managing,
    name: 'embeds.create',
    method: 'POST',
    path: '/api/books/{id}/embeds',
    summary: 'Make a token that shows this Book, read-only, in an iframe',
    body: newEmbedSchema,
    reply: embedSchema.extend({
      token: z.string().describe('Shown only now'),
      url: z.string().describe('The iframe’s src'),
    }),
    async handle(call) {
      const embed = await createEmbed(call.platform.db, call.actor, await bookOf(call), call.body);
      return { ...embed, url: `${call.origin}/embed/${embed.token}` };
    },
  }),
  route({
    ...managing,
    name: 'embeds.revoke',
    method: 'DELETE',
    path: '/api/books/{id}/embeds/{embed}',
    summary: 'Revoke a token, and the links to files that it gave out',
    handle: async (call) => revokeEmbed(call.platform, await bookOf(call), call.params.embed),
  }),
  route({
    ...byToken,
    name: 'embeds.page',
    path: '/embed/{token}',
    summary: 'The page for the iframe. Only the token’s origins may frame it',
    produces: 'text/html',
    async handle({ platform, actor, params, http }) {
      const embed = await enterEmbed(platform.db, params.token);
      // The page then says that the Book is no longer shared. It shows nothing else, so any site may frame it.
      if (!embed) return webPage(platform, 'embed.html', ['*'], 404);
      // Outside a frame no origin is checked, so there it is only a preview for the lender's own people.
      if (http.req.header('sec-fetch-dest') === 'document' && actor?.organisationId !== embed.organisation_id) {
        return http.text('This link opens only inside the sites that it was made for.', 403);
      }
      return webPage(platform, 'embed.html', viewEmbed(embed).origins);
    },
  }),
  route({
    ...byToken,
    name: 'embeds.get_book',
    path: '/api/embed/{token}',
    summary: 'The Book that a token shows',
    reply: embeddedBookSchema,
    handle: ({ platform, params }) => embeddedBook(platform, params.token),
  }),
  route({
    ...byToken,
    name: 'embeds.get_workbook',
    path: '/api/embed/{token}/spreadsheet',
    summary: 'An address of that Book’s workbook, which ends with the token',
    reply: assetLinkSchema,
    handle: async ({ platform, params }) => linkTo(await embeddedWorkbook(platform, params.token)),
  }),
] as const;

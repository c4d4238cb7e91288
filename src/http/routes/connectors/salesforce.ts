import { z } from 'zod';
import { viewBook } from '../../../books/books.ts';
import { bookViewSchema } from '../../../books/schemas.ts';
import { usableFieldSchema, usableFields } from '../../../connectors/salesforce/fields.ts';
import {
  createBookOfRecord,
  linkBook,
  syncState,
  syncStateSchema,
  unlinkBook,
} from '../../../connectors/salesforce/links.ts';
import { connectedOrg } from '../../../connectors/salesforce/org.ts';
import { recordIdSchema, recordSchema, searchRecords } from '../../../connectors/salesforce/records.ts';
import { connect, disconnect, saveMapping, setUpSchema, viewSetUp } from '../../../connectors/salesforce/set-up.ts';
import {
  apiNameSchema,
  connectionSchema,
  mappingSchema,
  readSalesforceSettings,
} from '../../../connectors/salesforce/settings.ts';
import { requestSync } from '../../../connectors/salesforce/sync.ts';
import { bookOf } from '../../book-of.ts';
import { validate } from '../../read-input.ts';
import { route } from '../../route.ts';

const asAdmin = { access: 'admin', scope: 'organisation' } as const;
const onBooks = { access: 'underwriter', scope: 'books' } as const;

export const salesforceRoutes = [
  route({
    ...asAdmin,
    name: 'settings.get_salesforce',
    method: 'GET',
    path: '/api/settings/salesforce',
    summary: 'The Salesforce connection and mapping, and the metrics that can be mapped',
    reply: setUpSchema,
    handle: ({ platform, actor }) => viewSetUp(platform, actor.organisationId),
  }),
  route({
    ...asAdmin,
    name: 'settings.connect_salesforce',
    method: 'PUT',
    path: '/api/settings/salesforce/connection',
    summary: 'Connect an External Client App, once Salesforce has accepted it',
    body: connectionSchema,
    reply: setUpSchema,
    handle: ({ platform, actor, body }) => connect(platform, actor.organisationId, body),
  }),
  route({
    ...asAdmin,
    name: 'settings.disconnect_salesforce',
    method: 'DELETE',
    path: '/api/settings/salesforce/connection',
    summary: 'Forget the app’s credentials. The mapping and links stay',
    reply: setUpSchema,
    handle: ({ platform, actor }) => disconnect(platform, actor.organisationId),
  }),
  route({
    ...asAdmin,
    name: 'settings.map_salesforce',
    method: 'PUT',
    path: '/api/settings/salesforce/mapping',
    summary: 'Map metrics to fields, checked against the org, and sync every linked Book',
    body: mappingSchema,
    reply: setUpSchema,
    current: async ({ platform, actor }) => (await viewSetUp(platform, actor.organisationId)).mapping,
    async handle({ platform, actor, body, audit }) {
      audit({ before: (await viewSetUp(platform, actor.organisationId)).mapping, after: body });
      return saveMapping(platform, actor.organisationId, body);
    },
  }),
  route({
    ...asAdmin,
    name: 'salesforce.list_fields',
    method: 'GET',
    path: '/api/salesforce/fields',
    summary: 'An object’s fields that can take a metric',
    query: z.object({ object: apiNameSchema.default('Opportunity') }),
    reply: z.object({ fields: z.array(usableFieldSchema) }),
    async handle({ platform, actor, query }) {
      const { org } = await connectedOrg(platform, actor.organisationId);
      return { fields: usableFields(await org.describe(query.object)) };
    },
  }),
  route({
    name: 'salesforce.status',
    method: 'GET',
    path: '/api/salesforce',
    summary: 'Whether Salesforce is connected',
    access: 'viewer',
    scope: 'books',
    reply: z.object({ connected: z.boolean() }),
    handle: async ({ platform, actor }) => ({
      connected: (await readSalesforceSettings(platform, actor.organisationId)).connection !== null,
    }),
  }),
  route({
    ...onBooks,
    name: 'salesforce.search',
    method: 'GET',
    path: '/api/salesforce/records',
    summary: 'Up to 20 records of the mapped object',
    query: z.object({ search: z.string().trim().max(500).default('').describe('Part of a name, an id or an address') }),
    reply: z.object({ records: z.array(recordSchema) }),
    async handle({ platform, actor, query }) {
      const { org, mapping } = await connectedOrg(platform, actor.organisationId);
      return { records: await searchRecords(org, mapping.object, query.search) };
    },
  }),
  route({
    ...onBooks,
    name: 'salesforce.create_book',
    method: 'POST',
    path: '/api/salesforce/records/{record}/book',
    summary: 'Make a Book of a record’s files, linked to it',
    reply: bookViewSchema,
    handle: async ({ platform, actor, params }) =>
      viewBook(
        platform,
        await createBookOfRecord(platform, actor.organisationId, validate(recordIdSchema, params.record)),
      ),
  }),
  route({
    name: 'salesforce.get_link',
    method: 'GET',
    path: '/api/books/{id}/salesforce',
    summary: 'The Book’s record, and how its sync stands',
    access: 'viewer',
    scope: 'books',
    reply: syncStateSchema,
    handle: async (call) => syncState(call.platform, await bookOf(call)),
  }),
  route({
    ...onBooks,
    name: 'salesforce.link',
    method: 'PUT',
    path: '/api/books/{id}/salesforce',
    summary: 'Link the Book to a record, and sync it',
    body: z.object({ record_id: recordIdSchema }),
    reply: syncStateSchema,
    current: async (call) => syncState(call.platform, await bookOf(call)),
    async handle(call) {
      const book = await bookOf(call);
      await linkBook(call.platform, book, call.body.record_id);
      return syncState(call.platform, book);
    },
  }),
  route({
    ...onBooks,
    name: 'salesforce.unlink',
    method: 'DELETE',
    path: '/api/books/{id}/salesforce',
    summary: 'Stop syncing the Book. Its record keeps what it has',
    handle: async (call) => unlinkBook(call.platform.db, await bookOf(call)),
  }),
  route({
    ...onBooks,
    name: 'salesforce.sync',
    method: 'POST',
    path: '/api/books/{id}/salesforce/sync',
    summary: 'Sync now, as after mending the cause of a failure',
    reply: syncStateSchema,
    async handle(call) {
      const book = await bookOf(call);
      await call.platform.transaction((trx) => requestSync(call.platform, trx, { book_id: book.id }));
      return syncState(call.platform, book);
    },
  }),
] as const;

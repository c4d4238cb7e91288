import { z } from 'zod';
import { downloadResponse } from '../../assets/serving.ts';
import { queueCsv } from '../../deals/queue/queue-csv.ts';
import {
  queueFilterSchema,
  type Submission,
  submissionEditSchema,
  submissionSchema,
} from '../../deals/queue/schemas.ts';
import { assignBooks, editSubmissions, listBrokers, submissionOf } from '../../deals/queue/submissions.ts';
import { deleteView, listViews, newViewSchema, saveView, viewSchema } from '../../deals/queue/views.ts';
import { followDeal } from '../../deals/record-keeping.ts';
import { getMember } from '../../identity/organisations.ts';
import { bookOf } from '../book-of.ts';
import { validate } from '../read-input.ts';
import { route } from '../route.ts';

/** The audit log holds no figures of a borrower's. */
function whoHandles({ assignee, broker, broker_email }: Submission): Record<string, string | null> {
  return { assignee: assignee?.name ?? null, broker, broker_email };
}

const seenAssignees = z.object({
  seen: z.object({ assignees: z.record(z.string(), z.string().nullable()) }).optional(),
});

export const queueRoutes = [
  route({
    name: 'queue.get',
    method: 'GET',
    path: '/api/queue',
    summary: 'The saved views of the list of Books, and the brokers that it can be filtered by',
    access: 'viewer',
    scope: 'books',
    reply: z.object({ views: z.array(viewSchema), brokers: z.array(z.string()) }),
    handle: async ({ platform: { db }, actor }) => ({
      views: await listViews(db, actor),
      brokers: await listBrokers(db, actor.organisationId),
    }),
  }),
  route({
    name: 'queue.export_csv',
    method: 'GET',
    path: '/api/queue/books.csv',
    summary: 'The list of Books, as CSV',
    access: 'viewer',
    scope: 'books',
    query: queueFilterSchema,
    produces: 'text/csv',
    audit: true,
    handle: async ({ platform, actor, query }) => downloadResponse('Books.csv', await queueCsv(platform, actor, query)),
  }),
  route({
    name: 'queue.assign',
    method: 'POST',
    path: '/api/queue/assign',
    summary: 'Give Books to someone, or to nobody',
    access: 'underwriter',
    scope: 'books',
    body: z.object({
      book_ids: z.array(z.string().max(100)).min(1).max(1000),
      assignee_id: submissionEditSchema.shape.assignee_id.unwrap(),
    }),
    checksSeen: true,
    async handle({ platform, actor, body: { book_ids, assignee_id }, seen, audit }) {
      const assignees = validate(seenAssignees, { seen }).seen?.assignees;
      await platform.transaction((trx) => assignBooks(trx, actor.organisationId, book_ids, assignee_id, assignees));
      const name = assignee_id ? (await getMember(platform.db, actor.organisationId, assignee_id)).name : 'Nobody';
      audit({ target: assignee_id, name, detail: { books: book_ids.join(', ') } });
    },
  }),
  route({
    name: 'queue.save_view',
    method: 'POST',
    path: '/api/views',
    summary: 'Save a filter and sort under a name',
    access: 'underwriter',
    scope: 'books',
    body: newViewSchema,
    reply: viewSchema,
    handle: ({ platform, actor, body }) => saveView(platform, actor, body),
  }),
  route({
    name: 'queue.delete_view',
    method: 'DELETE',
    path: '/api/views/{id}',
    summary: 'Delete a saved view',
    access: 'underwriter',
    scope: 'books',
    handle: ({ platform, actor, params }) => deleteView(platform.db, actor, params.id),
  }),
  route({
    name: 'books.get_submission',
    method: 'GET',
    path: '/api/books/{id}/submission',
    summary: 'A Book’s assignee, broker and amount asked',
    access: 'viewer',
    scope: 'books',
    reply: submissionSchema,
    handle: async (call) => submissionOf(call.platform, await bookOf(call)),
  }),
  route({
    name: 'books.edit_submission',
    method: 'PATCH',
    path: '/api/books/{id}/submission',
    summary: 'Change a Book’s assignee, broker or amount asked',
    access: 'underwriter',
    scope: 'books',
    body: submissionEditSchema,
    reply: submissionSchema,
    current: async (call) => submissionOf(call.platform, await bookOf(call)),
    async handle(call) {
      const { platform, actor, params, body } = call;
      const before = await submissionOf(platform, await bookOf(call));
      await platform.transaction(async (trx) => {
        await editSubmissions(trx, actor.organisationId, [params.id], body);
        await followDeal(trx, actor.organisationId, params.id);
      });
      const after = await submissionOf(platform, await bookOf(call));
      call.audit({ before: whoHandles(before), after: whoHandles(after) });
      return after;
    },
  }),
] as const;

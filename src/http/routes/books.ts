import { z } from 'zod';
import { createBook, deleteBook, viewBook } from '../../books/books.ts';
import { dataPartsSchema, splitData } from '../../books/data/data-parts.ts';
import { loadBook } from '../../books/load-book.ts';
import { bookEditSchema, bookViewSchema, UNTITLED } from '../../books/schemas.ts';
import { writeNotes } from '../../deals/comments/comments.ts';
import { editDeal } from '../../deals/decisions/decide.ts';
import { listBooks } from '../../deals/queue/list-books.ts';
import { bookPageSchema, bookQuerySchema } from '../../deals/queue/schemas.ts';
import { nameSchema } from '../../platform/text.ts';
import { bookDataSchema } from '../../underwriting/book-data.ts';
import { bookOf } from '../book-of.ts';
import { route } from '../route.ts';

export const bookRoutes = [
  route({
    name: 'books.list',
    method: 'GET',
    path: '/api/books',
    summary: 'Books with their key figures, filtered and sorted; newest first by default',
    access: 'viewer',
    scope: 'books',
    query: bookQuerySchema,
    reply: bookPageSchema,
    handle: ({ platform, actor, query }) => listBooks(platform, actor, query),
  }),
  route({
    name: 'books.create',
    method: 'POST',
    path: '/api/books',
    summary: 'Make an empty Book',
    access: 'underwriter',
    scope: 'books',
    body: z.object({ name: nameSchema.default(UNTITLED).describe('Without one, the Book takes its business’s name') }),
    reply: bookViewSchema,
    handle: async ({ platform, actor, body }) =>
      viewBook(platform, await createBook(platform, actor.organisationId, body.name)),
  }),
  route({
    name: 'books.get',
    method: 'GET',
    path: '/api/books/{id}',
    summary: 'A Book’s status, decision and documents',
    access: 'viewer',
    scope: 'books',
    reply: bookViewSchema,
    handle: async (call) => viewBook(call.platform, await bookOf(call)),
  }),
  route({
    name: 'books.edit',
    method: 'PATCH',
    path: '/api/books/{id}',
    summary:
      'Change a Book’s name, deal status, notes or decline reasons. Approved, declined and funded each record a decision',
    access: 'underwriter',
    scope: 'books',
    body: bookEditSchema,
    reply: bookViewSchema,
    current: async (call) => viewBook(call.platform, await bookOf(call)),
    async handle(call) {
      const { platform, actor } = call;
      const { notes, ...edit } = call.body;
      if (notes !== undefined) await writeNotes(platform, actor, await bookOf(call), notes);
      return viewBook(platform, await editDeal(platform, actor, await bookOf(call), edit));
    },
  }),
  route({
    name: 'books.delete',
    method: 'DELETE',
    path: '/api/books/{id}',
    summary: 'Delete a Book with its files and chats. Their links stop working',
    access: 'underwriter',
    scope: 'books',
    handle: async (call) => deleteBook(call.platform, await bookOf(call)),
  }),
  route({
    name: 'books.get_data',
    method: 'GET',
    path: '/api/books/{id}/data',
    summary: 'The Book’s data: the same object as book_data.json',
    access: 'viewer',
    scope: 'books',
    reply: bookDataSchema,
    audit: true,
    handle: async (call) => (await loadBook(call.platform, await bookOf(call))).data,
  }),
  route({
    name: 'books.open',
    method: 'GET',
    path: '/api/books/{id}/data/parts',
    summary: 'The Book’s data with its transactions in parts, less the parts that the caller already holds',
    access: 'viewer',
    scope: 'books',
    query: z.object({ held: z.string().default('').describe('Digests from an earlier reply, separated by commas') }),
    reply: dataPartsSchema,
    audit: true,
    handle: async (call) =>
      splitData((await loadBook(call.platform, await bookOf(call))).data, call.query.held.split(',')),
  }),
] as const;

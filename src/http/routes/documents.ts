import { z } from 'zod';
import { addDocuments, addedDocumentSchema } from '../../books/add-documents.ts';
import { viewBook } from '../../books/books.ts';
import {
  deleteDocument,
  documentFile,
  documentPages,
  getDocument,
  readAgain,
  readOptionsOf,
  type StoredDocument,
  viewDocument,
} from '../../books/documents.ts';
import { memoryToRead } from '../../books/reading/read-file.ts';
import { documentViewSchema } from '../../books/schemas.ts';
import type { BookRow } from '../../books/tables.ts';
import { documentFactsSchema, readOptionsSchema } from '../../documents/facts/facts.ts';
import { AppError } from '../../platform/errors.ts';
import { workMemory } from '../../platform/memory.ts';
import { type BookCall, bookOf } from '../book-of.ts';
import { validate } from '../read-input.ts';
import { route } from '../route.ts';

const { password, kind, date_order } = readOptionsSchema.shape;

export const documentRoutes = [
  route({
    name: 'documents.add',
    method: 'POST',
    path: '/api/books/{id}/documents',
    summary: 'Add files or ZIPs of files. The Book is `processing` until they are read',
    access: 'underwriter',
    scope: 'books',
    upload: 'multipart',
    reply: z.object({ status: z.enum(['processing', 'ready']), documents: z.array(addedDocumentSchema) }),
    async handle(call) {
      const book = await bookOf(call);
      const documents = await addDocuments(call.platform, book, call.files);
      const waiting =
        documents.some(({ duplicate }) => !duplicate) || (await viewBook(call.platform, book)).status === 'processing';
      return { status: waiting ? ('processing' as const) : ('ready' as const), documents };
    },
  }),
  route({
    name: 'documents.get',
    method: 'GET',
    path: '/api/books/{id}/documents/{document}',
    summary: 'A document, with its pages’ sizes and what a person has chosen for it',
    access: 'viewer',
    scope: 'books',
    reply: documentViewSchema.extend({
      pages: documentFactsSchema.shape.pages,
      chosen: z.object({ kind, date_order }),
    }),
    async handle(call) {
      const { document } = await documentOf(call);
      const options = readOptionsOf(call.platform, document);
      const pages = (await documentPages(call.platform.db, document)) ?? [];
      return {
        ...(await viewDocument(call.platform, document)),
        pages,
        chosen: { kind: options.kind, date_order: options.date_order },
      };
    },
  }),
  route({
    name: 'documents.read_again',
    method: 'POST',
    path: '/api/books/{id}/documents/{document}/read',
    summary: 'Read a document again, perhaps with a password, its kind or its date order. Null clears a choice',
    access: 'underwriter',
    scope: 'books',
    body: z
      .object({ password: password.nullable(), kind: kind.nullable(), date_order: date_order.nullable() })
      .partial(),
    async current(call) {
      const { document } = await documentOf(call);
      const { kind, date_order } = readOptionsOf(call.platform, document);
      return { kind, date_order, status: (await viewDocument(call.platform, document)).status };
    },
    async handle(call) {
      const { book, document } = await documentOf(call);
      await readAgain(call.platform, book, document, call.body);
    },
  }),
  route({
    name: 'documents.delete',
    method: 'DELETE',
    path: '/api/books/{id}/documents/{document}',
    summary: 'Delete a document and its file',
    access: 'underwriter',
    scope: 'books',
    async handle(call) {
      const { book, document } = await documentOf(call);
      await deleteDocument(call.platform, book, document);
    },
  }),
  route({
    name: 'documents.view_page',
    method: 'GET',
    path: '/api/books/{id}/documents/{document}/pages/{page}',
    summary: 'A picture of one page, counted from 1, with social security numbers covered',
    access: 'viewer',
    scope: 'books',
    query: z.object({
      size: z.coerce.number().int().min(100).max(3000).default(1600).describe('Of the longer side, in pixels'),
    }),
    produces: 'image/png',
    audit: true,
    async handle(call) {
      const { platform, readers, params, query } = call;
      const { page } = validate(z.object({ page: z.coerce.number().int().min(1) }), params);
      const { document } = await documentOf(call);
      const pages = await documentPages(platform.db, document);
      if (!pages) throw new AppError('conflict', 'This document is still being read. Its pages are shown after that.');
      const { password } = readOptionsOf(platform, document);
      const options = { maxSide: query.size, password, masks: pages[page - 1]?.masks };
      const { png } = await workMemory.admit(memoryToRead(document), async () =>
        readers.renderPage(await documentFile(platform, document), page, options),
      );
      return new Response(png, { headers: { 'content-type': 'image/png', 'cache-control': 'private, max-age=600' } });
    },
  }),
] as const;

async function documentOf(
  call: BookCall & { params: { document: string } },
): Promise<{ book: BookRow; document: StoredDocument }> {
  const book = await bookOf(call);
  return { book, document: await getDocument(call.platform.db, book, call.params.document) };
}

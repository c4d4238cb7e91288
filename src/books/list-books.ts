import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { z } from 'zod';
import { nextCursorSchema, olderThan, pageQuerySchema, toPage } from '../platform/database/paging.ts';
import type { Db } from '../platform/database/tables.ts';
import type { Platform } from '../platform/platform.ts';
import { indexBook, indexedVersion, nameOf } from './index-book.ts';
import { rulesVersion } from './load-book.ts';
import { readPolicy } from './policy.ts';
import { type BookStatus, dealStatusSchema, type KeyFigures, type ListedBook, listedBookSchema } from './schemas.ts';
import { searchWords } from './search-terms.ts';
import type { BookRow } from './tables.ts';

export const bookQuerySchema = pageQuerySchema.extend({
  search: z
    .string()
    .max(200)
    .optional()
    .describe('Beginnings of words in the Book’s, business’s or owners’ names, or an account’s last four digits'),
  deal_status: dealStatusSchema.optional(),
});
type BookQuery = z.infer<typeof bookQuerySchema>;

export const bookPageSchema = z.object({ books: z.array(listedBookSchema), next_cursor: nextCursorSchema });

export function bookStatus(documentCount: number, awaitedCount: number): BookStatus {
  if (documentCount === 0) return 'empty';
  return awaitedCount > 0 ? 'processing' : 'ready';
}

export async function listBooks(
  platform: Platform,
  organisationId: string,
  query: BookQuery,
): Promise<z.infer<typeof bookPageSchema>> {
  const { rows, next_cursor } = toPage(await findBooks(platform.db, organisationId, query), query.limit, 'created_at');
  const counts = await documentCounts(platform.db, rows);
  const ofRules = rulesVersion(await readPolicy(platform, organisationId));
  const books: ListedBook[] = [];
  for (const book of rows) {
    const { id, deal_status, created_at, updated_at } = book;
    const { total = 0, awaited = 0 } = counts.get(id) ?? {};
    const status = bookStatus(total, awaited);
    const figures = status === 'ready' ? await currentFigures(platform, book, ofRules) : null;
    const name = nameOf(book, figures);
    books.push({ id, name, status, deal_status, created_at, updated_at, document_count: total, figures });
  }
  return { books, next_cursor };
}

async function findBooks(
  db: Db,
  organisationId: string,
  { search, deal_status, cursor, limit }: BookQuery,
): Promise<BookRow[]> {
  const [first, ...others] = await rarestFirst(db, organisationId, searchWords(search ?? ''));
  const books = db
    .selectFrom('books')
    .selectAll('books')
    .where((row) => row.and(deal_status ? { deal_status } : {}))
    .limit(limit + 1);
  if (first === undefined) {
    const own = books.where('organisation_id', '=', organisationId).where(olderThan(cursor, 'created_at', 'id'));
    return own.orderBy('created_at', 'desc').orderBy('id', 'desc').execute();
  }
  let found = books
    .innerJoin('book_terms as hit', 'hit.book_id', 'books.id')
    .where('hit.organisation_id', '=', organisationId)
    .where('hit.term', '=', first)
    .where(olderThan(cursor, 'hit.book_created_at', 'hit.book_id'));
  for (const word of others) {
    found = found.where(({ exists, selectFrom }) =>
      exists(selectFrom('book_terms').select('term').whereRef('book_id', '=', 'books.id').where('term', '=', word)),
    );
  }
  return found.orderBy('hit.book_created_at', 'desc').orderBy('hit.book_id', 'desc').execute();
}

/** The rarest word's index drives a search. Counting stops early, so a common word costs no more than a rare one. */
async function rarestFirst(db: Db, organisationId: string, words: string[]): Promise<string[]> {
  if (words.length < 2) return words;
  const counted: { word: string; count: number }[] = [];
  for (const word of words) {
    const hits = db
      .selectFrom('book_terms')
      .select('book_id')
      .where('organisation_id', '=', organisationId)
      .where('term', '=', word);
    const { count } = await db
      .selectFrom(hits.limit(200).as('hits'))
      .select(({ fn }) => fn.countAll<number>().as('count'))
      .executeTakeFirstOrThrow();
    counted.push({ word, count });
  }
  return counted.sort((a, b) => a.count - b.count).map(({ word }) => word);
}

async function documentCounts(db: Db, books: BookRow[]): Promise<Map<string, { total: number; awaited: number }>> {
  if (books.length === 0) return new Map();
  const rows = await db
    .selectFrom('documents')
    .select(({ fn }) => [
      'book_id',
      fn.countAll<number>().as('total'),
      fn.count<number>('awaited_reading').as('awaited'),
    ])
    .where(
      'book_id',
      'in',
      books.map(({ id }) => id),
    )
    .groupBy('book_id')
    .execute();
  return new Map(rows.map((row) => [row.book_id, row]));
}

/** Never stale: figures stored before a correction, or under another policy or release, are computed again. */
async function currentFigures(platform: Platform, book: BookRow, ofRules: string): Promise<KeyFigures | null> {
  if (book.key_figures && book.indexed_version === indexedVersion(book, ofRules)) return JSON.parse(book.key_figures);
  await yieldToOthers();
  return indexBook(platform, book).catch((error: unknown) => {
    platform.log.error({ error, book: book.id }, 'a Book’s figures could not be computed for the list');
    return null;
  });
}

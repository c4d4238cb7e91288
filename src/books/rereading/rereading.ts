// An admin has old documents read by this release, sees what would change, and takes or drops the new readings.
import { z } from 'zod';
import { READER_VERSION } from '../../documents/facts/reader-version.ts';
import type { Db } from '../../platform/database/tables.ts';
import { newId } from '../../platform/ids.ts';
import type { Platform } from '../../platform/platform.ts';
import { changeBook, findBook } from '../book-row.ts';
import { columnsOfFacts } from '../reading/store-facts.ts';
import { previewSchema } from './preview.ts';
import { requestProposal } from './propose.ts';

/** A round is a list that a person can look through. */
const BOOKS_IN_A_ROUND = 500;

export const rereadingSchema = z.object({
  reader_version: z.int(),
  old_documents: z.int().describe('Read by an earlier version of the reader'),
  books: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      status: z.enum(['reading', 'ready', 'failed']),
      ...previewSchema.shape,
    }),
  ),
});
type Rereading = z.infer<typeof rereadingSchema>;

const oldDocuments = (db: Db, organisationId: string) =>
  db
    .selectFrom('documents')
    .where('organisation_id', '=', organisationId)
    .where('reader_version', '<', READER_VERSION)
    .where('awaited_reading', 'is', null);

export async function getRereading(db: Db, organisationId: string): Promise<Rereading> {
  const { count } = await oldDocuments(db, organisationId)
    .select(({ fn }) => fn.countAll().as('count'))
    .executeTakeFirstOrThrow();
  const rows = await db
    .selectFrom('rereadings')
    .innerJoin('books', 'books.id', 'rereadings.book_id')
    .select(['books.id', 'books.name', 'revision', 'book_revision', 'preview'])
    .where('rereadings.organisation_id', '=', organisationId)
    .orderBy('books.created_at', 'desc')
    .orderBy('books.id')
    .execute();
  const books = rows.map(({ id, name, revision, book_revision, preview }): Rereading['books'][number] => {
    const isCurrent = revision === book_revision;
    if (isCurrent && preview) return { id, name, status: 'ready', ...JSON.parse(preview) };
    return { id, name, status: isCurrent ? 'failed' : 'reading', changes: [], lost_corrections: [] };
  });
  return { reader_version: READER_VERSION, old_documents: Number(count), books };
}

/** Starts on the newest Books that have old documents and no preview. */
export function startRereading(platform: Platform, organisation_id: string): Promise<void> {
  return platform.transaction(async (trx) => {
    const books = await trx
      .selectFrom('books')
      .select('id')
      .where('id', 'in', oldDocuments(trx, organisation_id).select('book_id'))
      .where('id', 'not in', trx.selectFrom('rereadings').select('book_id').where('preview', 'is not', null))
      .orderBy('created_at', 'desc')
      .limit(BOOKS_IN_A_ROUND)
      .execute();
    for (const { id: book_id } of books) {
      await trx
        .insertInto('rereadings')
        .values({ book_id, organisation_id })
        .onConflict((conflict) => conflict.column('book_id').doUpdateSet({ book_revision: null }))
        .execute();
      await requestProposal(platform, trx, organisation_id, book_id);
    }
  });
}

/** Gives the Books their new readings, and returns the ids of those whose preview still held. */
export async function applyRereading(platform: Platform, organisationId: string, ids: string[]): Promise<string[]> {
  const ready = (await getRereading(platform.db, organisationId)).books.filter(({ status }) => status === 'ready');
  const applied: string[] = [];
  for (const { id } of ready.filter((book) => ids.includes(book.id))) {
    const book = await findBook(platform.db, organisationId, id);
    if (book && (await changeBook(platform, book, (trx, { revision }) => takeProposals(trx, id, revision - 1))))
      applied.push(id);
  }
  return applied;
}

async function takeProposals(trx: Db, bookId: string, revision: number): Promise<boolean> {
  const previewed = trx.deleteFrom('rereadings').where('book_id', '=', bookId).where('book_revision', '=', revision);
  if (!(await previewed.returning('book_id').executeTakeFirst())) return false;
  const own = trx.selectFrom('documents').select(['id', 'proposed_facts']).where('book_id', '=', bookId);
  for (const { id, proposed_facts } of await own.where('awaited_reading', 'is', null).execute()) {
    if (!proposed_facts) continue;
    const columns = columnsOfFacts(newId('reading'), proposed_facts);
    await trx.updateTable('documents').set(columns).where('id', '=', id).execute();
  }
  return true;
}

export function discardRereading(platform: Platform, organisationId: string): Promise<void> {
  return platform.transaction(async (trx) => {
    await trx.deleteFrom('rereadings').where('organisation_id', '=', organisationId).execute();
    const proposed = trx.updateTable('documents').set({ proposed_facts: null }).where('proposed_facts', 'is not', null);
    await proposed.where('organisation_id', '=', organisationId).execute();
  });
}

import type { z } from 'zod';
import { deleteAssetsOf } from '../assets/assets.ts';
import type { Actor } from '../identity/actor.ts';
import { audit } from '../identity/audit.ts';
import { newRow } from '../platform/database/new-row.ts';
import type { Db } from '../platform/database/tables.ts';
import { publishEvent } from '../platform/outbox.ts';
import type { Platform } from '../platform/platform.ts';
import { timestamp } from '../platform/time.ts';
import { changeBook } from './book-row.ts';
import { listDocuments } from './documents.ts';
import { indexBook, indexedVersion, isUnnamed, nameOf } from './listing/index-book.ts';
import { keyFiguresOf } from './listing/key-figures.ts';
import { replaceTerms } from './listing/search-terms.ts';
import { forgetLoadedBook, isSlowToLoad, loadBook, rulesVersion } from './load-book.ts';
import { readPolicy } from './policy.ts';
import type { BookStatus, BookView, bookEditSchema } from './schemas.ts';
import { deleteSnapshots } from './snapshots.ts';
import type { BookRow } from './tables.ts';

export function createBook(platform: Platform, organisationId: string, name: string): Promise<BookRow> {
  return platform.transaction((trx) => insertBook(trx, organisationId, name));
}

export async function insertBook(
  trx: Db,
  organisationId: string,
  name: string,
  row = newRow('book', organisationId),
): Promise<BookRow> {
  const book = await trx
    .insertInto('books')
    .values({
      ...row,
      updated_at: row.created_at,
      name,
      deal_status: 'new',
      notes: '',
      decline_reasons: '[]',
      revision: 0,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  await replaceTerms(trx, book, [name]);
  return book;
}

export function bookStatus(documentCount: number, awaitedCount: number): BookStatus {
  if (documentCount === 0) return 'empty';
  return awaitedCount > 0 ? 'processing' : 'ready';
}

export async function viewBook(platform: Platform, book: BookRow): Promise<BookView> {
  const documents = await listDocuments(platform, book);
  const awaited = documents.filter(({ status }) => status === 'processing');
  const { id, deal_status, notes, revision, created_at, updated_at } = book;
  const status = bookStatus(documents.length, awaited.length);
  // The index names an untitled Book a moment after it is read; whoever is watching should not have to wait.
  const namesItNow = status !== 'processing' && isUnnamed(book) && !(await isSlowToLoad(platform.db, book));
  const name = nameOf(book, namesItNow ? keyFiguresOf((await loadBook(platform, book)).data) : null);
  const decline_reasons = JSON.parse(book.decline_reasons);
  const data_version = indexedVersion(book, rulesVersion(await readPolicy(platform, book.organisation_id)));
  return {
    id,
    name,
    status,
    deal_status,
    notes,
    decline_reasons,
    revision,
    data_version,
    created_at,
    updated_at,
    documents,
  };
}

export async function editBook(
  platform: Platform,
  book: BookRow,
  edit: z.infer<typeof bookEditSchema> & { snapshot_id?: null },
): Promise<BookRow> {
  const columns = {
    ...edit,
    decline_reasons: edit.decline_reasons && JSON.stringify(edit.decline_reasons),
    named_after_business: edit.name === undefined ? undefined : 0,
    updated_at: timestamp(),
  };
  const edited = await changeBook(platform, book, (trx) =>
    trx.updateTable('books').set(columns).where('id', '=', book.id).returningAll().executeTakeFirstOrThrow(),
  );
  if (edit.name !== undefined) await indexBook(platform, edited);
  return edited;
}

/** Its files' links die at once. Chats and connectors hear of it through the outbox. */
export async function deleteBook(platform: Platform, book: BookRow): Promise<void> {
  await platform.transaction(async (trx) => {
    await trx.deleteFrom('books').where('id', '=', book.id).execute();
    await deleteAssetsOf(platform, trx, book.id);
    await deleteSnapshots(platform, trx, book);
    await publishEvent(platform, trx, {
      type: 'book.deleted',
      organisation_id: book.organisation_id,
      subject: book.id,
    });
  });
  forgetLoadedBook(book.id);
}

export async function expireBooks(platform: Platform, actor: Actor, cutoff: string): Promise<void> {
  const own = platform.db.selectFrom('books').selectAll().where('organisation_id', '=', actor.organisationId);
  for (const book of await own.where('updated_at', '<', cutoff).execute()) {
    await deleteBook(platform, book);
    await audit(platform.db, actor, { action: 'books.delete', target: book.id });
  }
}

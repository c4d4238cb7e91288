import { deleteAsset, readAsset } from '../assets/assets.ts';
import type { DocumentFacts, NamedBytes, ReadOptions } from '../documents/facts/facts.ts';
import { pagesInFacts } from '../documents/facts/packed-facts.ts';
import type { Db } from '../platform/database/tables.ts';
import { notFound } from '../platform/errors.ts';
import { publishEvent } from '../platform/outbox.ts';
import type { Platform } from '../platform/platform.ts';
import { changeBook } from './book-row.ts';
import { cancelReading, requestReading } from './reading/jobs.ts';
import { readingProgress } from './reading/progress.ts';
import { isSample } from './sample-ids.ts';
import type { DocumentView, ReadingProgress } from './schemas.ts';
import type { BookRow, DocumentRow } from './tables.ts';

/** A document without its facts, which can be large. */
export type StoredDocument = Omit<DocumentRow, 'facts'>;

const COLUMNS = [
  'id',
  'organisation_id',
  'created_at',
  'book_id',
  'position',
  'name',
  'asset_key',
  'sha256',
  'size',
  'options',
  'awaited_reading',
  'reading',
  'outcome',
] as const;
const UNREAD = { kind: 'other', format: 'other', status: 'processing', message: null, needs: null } as const;

export function storedDocuments(db: Db, book: Pick<BookRow, 'id'>): Promise<StoredDocument[]> {
  return db.selectFrom('documents').select(COLUMNS).where('book_id', '=', book.id).orderBy('position').execute();
}

export async function getDocument(db: Db, book: BookRow, id: string): Promise<StoredDocument> {
  const query = db.selectFrom('documents').select(COLUMNS).where('book_id', '=', book.id).where('id', '=', id);
  return query.executeTakeFirstOrThrow(() => notFound('document'));
}

/** Null until it has been read. */
export async function documentPages(db: Db, document: StoredDocument): Promise<DocumentFacts['pages'] | null> {
  const row = await db.selectFrom('documents').select('facts').where('id', '=', document.id).executeTakeFirst();
  return row?.facts ? pagesInFacts(row.facts) : null;
}

export async function documentFile(platform: Platform, document: StoredDocument): Promise<NamedBytes> {
  return { name: document.name, bytes: await readAsset(platform, document.asset_key) };
}

export function readOptionsOf({ secrets }: Platform, document: StoredDocument): ReadOptions {
  return document.options ? JSON.parse(secrets.decrypt(document.options)) : {};
}

/** An option that is left out stays as it was; null clears it. */
export function readAgain(
  platform: Platform,
  book: BookRow,
  document: StoredDocument,
  changes: { [Key in keyof ReadOptions]: ReadOptions[Key] | null },
): Promise<void> {
  const merged = Object.entries({ ...readOptionsOf(platform, document), ...changes }).filter(
    ([, value]) => value !== null,
  );
  const options = platform.secrets.encrypt(JSON.stringify(Object.fromEntries(merged)));
  return changeBook(platform, book, async (trx) => {
    await trx.updateTable('documents').set({ options }).where('id', '=', document.id).execute();
    await requestReading(platform, trx, document.id);
  });
}

export async function listDocuments(platform: Platform, book: BookRow): Promise<DocumentView[]> {
  const documents = await storedDocuments(platform.db, book);
  const progress = await readingProgress(platform, documents);
  return documents.map((document) => viewOf(document, progress.get(document.id)));
}

export async function viewDocument(platform: Platform, document: StoredDocument): Promise<DocumentView> {
  return viewOf(document, (await readingProgress(platform, [document])).get(document.id));
}

function viewOf(document: StoredDocument, progress: ReadingProgress = { progress: null, queue: null }): DocumentView {
  const { id, name, size, created_at, asset_key, outcome, awaited_reading } = document;
  const state = outcome && !awaited_reading ? JSON.parse(outcome) : UNREAD;
  return { id, name, url: `/api/assets/${asset_key}`, size, created_at, ...state, ...progress };
}

/** The workbooks built so far hold its rows, so they go with it. */
export function deleteDocument(platform: Platform, book: BookRow, document: StoredDocument): Promise<void> {
  return changeBook(platform, book, async (trx) => {
    const deleted = trx.deleteFrom('documents').where('id', '=', document.id).returning('awaited_reading');
    const { awaited_reading } = await deleted.executeTakeFirstOrThrow(() => notFound('document'));
    await cancelReading(trx, document);
    const kept = trx.selectFrom('documents').select('asset_key').where('book_id', '=', book.id);
    const others = trx.selectFrom('assets').select('id').where('owner_id', '=', book.id).where('id', 'not in', kept);
    for (const { id } of await others.execute()) await deleteAsset(platform, trx, id);
    if (awaited_reading) await announceIfRead(platform, trx, book);
  });
}

/** Call it when a document has stopped waiting to be read. */
export async function announceIfRead(platform: Platform, trx: Db, book: BookRow): Promise<void> {
  // The event starts research and playbooks, which cost money.
  if (isSample(book.id)) return;
  const documents = await storedDocuments(trx, book);
  if (documents.length === 0 || documents.some((each) => each.awaited_reading)) return;
  const allFailed = documents.every(({ outcome }) => JSON.parse(outcome ?? '{}').status === 'failed');
  const type = allFailed ? 'book.failed' : 'book.ready';
  await publishEvent(platform, trx, { type, organisation_id: book.organisation_id, subject: book.id });
}

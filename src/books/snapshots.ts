import { deleteBlobsLater } from '../assets/assets.ts';
import { newRow } from '../platform/database/new-row.ts';
import type { Db } from '../platform/database/tables.ts';
import { AppError } from '../platform/errors.ts';
import { newId } from '../platform/ids.ts';
import type { Platform } from '../platform/platform.ts';
import { changeBook } from './book-row.ts';
import { compress, decompress } from './data/data-transfer.ts';
import { keyFiguresOf } from './listing/key-figures.ts';
import { type LoadedBook, loadBook } from './load-book.ts';
import type { KeyFigures } from './schemas.ts';
import type { BookRow, SnapshotRow } from './tables.ts';

// A Book's data and policy as they stood at a decision. Nothing here changes one once it is whole.

/** Makes `loaded` the Book's snapshot, in one transaction with `change`, unless that returns false. */
export async function changeWithSnapshot(
  platform: Platform,
  book: BookRow,
  loaded: LoadedBook,
  change: (trx: Db, current: BookRow, snapshotId: string) => Promise<boolean>,
): Promise<void> {
  const snapshot = await takeSnapshot(platform, book, loaded);
  const { id, key_figures, blob_key } = snapshot;
  const isKept = await changeBook(platform, book, async (trx, current) => {
    if (!(await change(trx, current, id))) return false;
    await trx.insertInto('snapshots').values(snapshot).execute();
    await trx.updateTable('books').set({ snapshot_id: id, key_figures }).where('id', '=', book.id).execute();
    return true;
  }).catch(async (error: unknown) => {
    // After any other failure, such as a broken connection, the row may have been stored.
    if (error instanceof AppError) await platform.blobs.delete(blob_key);
    throw error;
  });
  if (!isKept) await platform.blobs.delete(blob_key);
}

async function takeSnapshot(
  { blobs }: Platform,
  book: BookRow,
  { data, policy }: LoadedBook,
): Promise<SnapshotRow & { blob_key: string; key_figures: string }> {
  const blob_key = `${folderOf(book)}${newId('snapshot')}.jsonl.gz`;
  await blobs.put(blob_key, await compress({ data, policy }));
  return {
    ...newRow('snapshot', book.organisation_id),
    book_id: book.id,
    blob_key,
    key_figures: JSON.stringify(keyFiguresOf(data)),
  };
}

export async function readSnapshot(platform: Platform, book: BookRow, id: string): Promise<LoadedBook> {
  const { blob_key } = await wholeSnapshot(platform, book, id);
  return {
    ...(await decompress<Omit<LoadedBook, 'version'>>(await platform.blobs.get(String(blob_key)))),
    version: id,
  };
}

/** What a deal's papers and copies are made from: the record once it is decided, and the live Book until then. */
export function standingBook(platform: Platform, book: BookRow): Promise<LoadedBook> {
  return book.snapshot_id ? readSnapshot(platform, book, book.snapshot_id) : loadBook(platform, book);
}

export async function snapshotFigures(platform: Platform, book: BookRow, id: string): Promise<KeyFigures> {
  const { key_figures } = await getSnapshot(platform.db, id);
  return JSON.parse(key_figures ?? String((await wholeSnapshot(platform, book, id)).key_figures));
}

/** One that an upgrade made has at most its key figures, and gets the rest at first need. */
export async function wholeSnapshot(platform: Platform, book: BookRow, id: string): Promise<SnapshotRow> {
  const stored = await getSnapshot(platform.db, id);
  if (stored.blob_key) return stored;
  const { blob_key, key_figures } = await takeSnapshot(platform, book, await loadBook(platform, book));
  await platform.db
    .updateTable('snapshots')
    .set({ blob_key, key_figures: stored.key_figures ?? key_figures })
    .where('id', '=', id)
    .where('blob_key', 'is', null)
    .execute();
  return getSnapshot(platform.db, id);
}

/** Their rows go with the Book's. */
export function deleteSnapshots(platform: Platform, trx: Db, book: BookRow): Promise<void> {
  return deleteBlobsLater(platform, trx, folderOf(book));
}

function folderOf({ id }: BookRow): string {
  return `snapshots/${id}/`;
}

function getSnapshot(db: Db, id: string): Promise<SnapshotRow> {
  return db.selectFrom('snapshots').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
}

import { type Asset, getAsset, withNewAssets } from '../../assets/assets.ts';
import { notFound } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import type { BookData } from '../../underwriting/book-data.ts';
import { digestOf } from '../data/data-parts.ts';
import { nameOf } from '../listing/index-book.ts';
import { keyFiguresOf } from '../listing/key-figures.ts';
import { loadBook } from '../load-book.ts';
import { standingBook } from '../snapshots.ts';
import type { BookRow } from '../tables.ts';

/**
 * The workbook of a decided deal's record, or else of the Book as it is now. It is built when first asked for, and
 * again only when it would differ. Earlier ones keep their links.
 */
export async function currentWorkbook(platform: Platform, book: BookRow): Promise<Asset> {
  const live = book.snapshot_id ? null : (await loadBook(platform, book)).data;
  const version = live ? `${digestOf(live)} ${nameOf(book, keyFiguresOf(live))}` : String(book.snapshot_id);
  if (book.workbook_key && book.workbook_version === version) return getAsset(platform.db, book.workbook_key);

  return storeWorkbook(platform, book, live ?? (await standingBook(platform, book)).data, { currentAt: version });
}

/** With `currentAt`, it becomes the Book's own workbook for as long as the data keeps that version. */
export async function storeWorkbook(
  platform: Platform,
  book: BookRow,
  data: BookData,
  { currentAt }: { currentAt?: string } = {},
): Promise<Asset> {
  // An untitled Book is named a moment after it is read, and the workbook would keep the wrong name.
  const name = nameOf(book, keyFiguresOf(data));
  const { buildWorkbook } = await import('./build-workbook.ts');
  const bytes = await buildWorkbook(data, { name });
  return withNewAssets(platform, async (put) => {
    const owner = { organisationId: book.organisation_id, ownerId: book.id };
    const asset = await put({ ...owner, name: exportName({ name }, 'xlsx'), bytes });
    const columns = currentAt ? { workbook_key: asset.id, workbook_version: currentAt } : { id: book.id };
    await platform.transaction(async (trx) => {
      const stored = trx.updateTable('books').set(columns).where('id', '=', book.id).returning('id');
      await stored.executeTakeFirstOrThrow(() => notFound('Book'));
      await trx.insertInto('assets').values(asset).execute();
    });
    return asset;
  });
}

export function exportName({ name }: Pick<BookRow, 'name'>, extension: string): string {
  const safe = name.replace(/[\\/:*?"<>|\s]+/g, ' ').trim();
  return `${safe || 'Book'}.${extension}`;
}

import { type Asset, getAsset, putAssetContent } from '../assets/assets.ts';
import { notFound } from '../platform/errors.ts';
import type { Platform } from '../platform/platform.ts';
import { computeWorkbook } from './compute.ts';
import { loadBook } from './load-book.ts';
import type { BookRow } from './tables.ts';

/** The workbook of the Book as it is now. It is built when first asked for; earlier ones keep their links. */
export async function currentWorkbook(platform: Platform, book: BookRow): Promise<Asset> {
  const { data, version } = await loadBook(platform, book);
  if (book.workbook_key && book.workbook_version === version) return getAsset(platform.db, book.workbook_key);

  const bytes = await computeWorkbook(data, book.name);
  const file = { organisationId: book.organisation_id, ownerId: book.id, name: exportName(book, 'xlsx'), bytes };
  const asset = await putAssetContent(platform, file);
  await platform.transaction(async (trx) => {
    const stored = trx.updateTable('books').set({ workbook_key: asset.id, workbook_version: version });
    await stored
      .where('id', '=', book.id)
      .returning('id')
      .executeTakeFirstOrThrow(() => notFound('Book'));
    await trx.insertInto('assets').values(asset).execute();
  });
  return asset;
}

export function exportName(book: BookRow, extension: string): string {
  return `${
    book.name
      .replace(/[\\/:*?"<>|]+/g, ' ')
      .replace(/\s+/g, ' ')
      .trim() || 'Book'
  }.${extension}`;
}

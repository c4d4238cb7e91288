import { z } from 'zod';
import { type Asset, deleteAsset, withNewAssets } from '../assets/assets.ts';
import { expandArchive } from '../documents/archives.ts';
import type { NamedBytes } from '../documents/facts.ts';
import { newRow } from '../platform/database/new-row.ts';
import type { Db } from '../platform/database/tables.ts';
import { AppError } from '../platform/errors.ts';
import { sha256 } from '../platform/ids.ts';
import type { Platform } from '../platform/platform.ts';
import { distinctFileName } from '../platform/text.ts';
import { changeBook } from './book-row.ts';
import { storedDocuments } from './documents.ts';
import { requestReading } from './reading.ts';
import type { BookRow } from './tables.ts';

const MAX_DOCUMENTS = 1000;

export const addedDocumentSchema = z.object({
  id: z.string(),
  name: z.string(),
  duplicate: z.boolean().describe('The Book already had these bytes, under this id and name, so nothing was added'),
});
type AddedDocument = z.infer<typeof addedDocumentSchema>;

interface Upload {
  asset: Asset;
  hash: string;
}

/** Stores the files, and those in any ZIP among them, and has them read in the background. */
export function addDocuments(platform: Platform, book: BookRow, files: NamedBytes[]): Promise<AddedDocument[]> {
  return withNewAssets(platform, async (put) => {
    const uploads: Upload[] = [];
    for (const file of files) {
      for (const { name, bytes } of (await expandArchive(file)) ?? [file]) {
        if (uploads.length === MAX_DOCUMENTS) throw tooMany();
        const asset = await put({ organisationId: book.organisation_id, ownerId: book.id, name, bytes });
        uploads.push({ asset, hash: sha256(bytes) });
      }
    }
    return changeBook(platform, book, (trx) => insertDocuments(platform, trx, book, uploads));
  });
}

async function insertDocuments(
  platform: Platform,
  trx: Db,
  book: BookRow,
  uploads: Upload[],
): Promise<AddedDocument[]> {
  const existing = await storedDocuments(trx, book);
  const byHash = new Map(existing.map(({ id, name, sha256: hash }) => [hash, { id, name }]));
  const names = new Set(existing.map(({ name }) => name));
  let position = existing.at(-1)?.position ?? 0;

  const added: AddedDocument[] = [];
  for (const { asset, hash } of uploads) {
    await trx.insertInto('assets').values(asset).execute();
    const twin = byHash.get(hash);
    if (twin) {
      await deleteAsset(platform, trx, asset.id);
      added.push({ ...twin, duplicate: true });
      continue;
    }
    if (names.size === MAX_DOCUMENTS) throw tooMany();
    const row = { ...newRow('doc', book.organisation_id), name: distinctFileName(asset.name, names) };
    await trx
      .insertInto('documents')
      .values({ ...row, book_id: book.id, position: ++position, asset_key: asset.id, sha256: hash, size: asset.size })
      .execute();
    await requestReading(platform, trx, book, row.id);
    names.add(row.name);
    byHash.set(hash, { id: row.id, name: row.name });
    added.push({ id: row.id, name: row.name, duplicate: false });
  }
  return added;
}

function tooMany(): AppError {
  return new AppError('too_large', `A Book holds at most ${MAX_DOCUMENTS} documents. None of these was added.`);
}

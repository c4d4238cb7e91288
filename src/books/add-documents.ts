import { z } from 'zod';
import { type Asset, deleteAsset, withNewAssets } from '../assets/assets.ts';
import { eachDocumentIn, type UnpackedContent } from '../documents/envelopes/archives.ts';
import type { NamedBytes } from '../documents/facts/facts.ts';
import { contentOf, type NamedContent } from '../platform/blobs/content.ts';
import { newRow } from '../platform/database/new-row.ts';
import type { Db } from '../platform/database/tables.ts';
import { AppError } from '../platform/errors.ts';
import type { Platform } from '../platform/platform.ts';
import { distinctFileName } from '../platform/text.ts';
import { changeBook } from './book-row.ts';
import { storedDocuments } from './documents.ts';
import { requestReading } from './reading/jobs.ts';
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
  /** Encrypted: the passwords that its email offers. */
  options: string | null;
}

/** Stores the files, and those in any ZIP or email among them, and has them read in the background. */
export function addDocuments(
  platform: Platform,
  book: BookRow,
  files: (NamedBytes | NamedContent)[],
): Promise<AddedDocument[]> {
  return withNewAssets(platform, async (put) => {
    const uploads: Upload[] = [];
    const store = async ({ name, content, offered_passwords }: UnpackedContent): Promise<void> => {
      if (uploads.length === MAX_DOCUMENTS) throw tooMany();
      const asset = await put({ organisationId: book.organisation_id, ownerId: book.id, name, content });
      const options = offered_passwords ? platform.secrets.encrypt(JSON.stringify({ offered_passwords })) : null;
      uploads.push({ asset, hash: content.sha256, options });
    };
    for (const file of files) {
      await eachDocumentIn({ name: file.name, content: contentOf(file) }, platform.config.dataDir, store);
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
  for (const { asset, hash, options } of uploads) {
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
      .values({
        ...row,
        book_id: book.id,
        position: ++position,
        asset_key: asset.id,
        sha256: hash,
        size: asset.size,
        options,
      })
      .execute();
    await requestReading(platform, trx, row.id);
    names.add(row.name);
    byHash.set(hash, { id: row.id, name: row.name });
    added.push({ id: row.id, name: row.name, duplicate: false });
  }
  return added;
}

function tooMany(): AppError {
  return new AppError('too_large', `A Book holds at most ${MAX_DOCUMENTS} documents. None of these was added.`);
}

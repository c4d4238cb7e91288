import { randomUUID } from 'node:crypto';
import mime from 'mime';
import { z } from 'zod';
import type { Content } from '../platform/blobs/content.ts';
import { eraseDeleted } from '../platform/database/database.ts';
import type { Db } from '../platform/database/tables.ts';
import { AppError, isDiskFull, notFound } from '../platform/errors.ts';
import { type JobHandler, type JobKind, jobHandler } from '../platform/jobs/job.ts';
import type { Platform } from '../platform/platform.ts';
import { safeFileName } from '../platform/text.ts';
import { timestamp } from '../platform/time.ts';
import type { Asset } from './tables.ts';

export type { Asset };

export const assetLinkSchema = z.object({
  url: z.string().describe('A stable address below /api/assets/'),
  name: z.string(),
  mime_type: z.string(),
  size: z.int(),
});
export type AssetLink = z.infer<typeof assetLinkSchema>;

export type NewAsset = { organisationId: string; ownerId: string; name: string } & (
  | { bytes: Uint8Array }
  | { content: Content }
);

const removeBlobs: JobKind<{ prefix: string } | { key: string }> = {
  name: 'remove-blobs',
  payload: z.union([z.object({ prefix: z.string() }), z.object({ key: z.string() })]),
};

export function storeAsset(platform: Platform, file: NewAsset): Promise<Asset> {
  return withNewAssets(platform, async (put) => {
    const asset = await put(file);
    await platform.db.insertInto('assets').values(asset).execute();
    return asset;
  });
}

/**
 * For a caller that inserts the rows in a transaction of its own: `put` stores the bytes and returns the row. If the
 * work is refused, as when its Book has been deleted meanwhile, the bytes are removed again.
 */
export async function withNewAssets<Result>(
  platform: Platform,
  work: (put: (file: NewAsset) => Promise<Asset>) => Promise<Result>,
): Promise<Result> {
  const blobKeys: string[] = [];
  try {
    return await work(async (file) => {
      const asset = await putContent(platform, file);
      blobKeys.push(asset.blob_key);
      return asset;
    });
  } catch (error) {
    // After any other failure, such as a broken connection, the rows may have been stored.
    if (error instanceof AppError || isDiskFull(error)) for (const key of blobKeys) await platform.blobs.delete(key);
    throw error;
  }
}

async function putContent({ blobs }: Platform, file: NewAsset): Promise<Asset> {
  const name = safeFileName(file.name);
  const blob_key = folderOf(file.ownerId) + newKey(name);
  await blobs.put(blob_key, 'bytes' in file ? file.bytes : file.content);
  return {
    id: newKey(name),
    organisation_id: file.organisationId,
    created_at: timestamp(),
    owner_id: file.ownerId,
    blob_key,
    name,
    content_type: contentTypeOf(name),
    size: 'bytes' in file ? file.bytes.length : file.content.size,
    is_grant: 0,
    expires_at: null,
  };
}

export function contentTypeOf(name: string): string {
  return mime.getType(name) ?? 'application/octet-stream';
}

/** A second address for the same content, which ends with its own owner, at `expiresAt`, or with the original. */
export async function grantAsset(db: Db, asset: Asset, ownerId: string, expiresAt: string | null): Promise<Asset> {
  const granted = db.selectFrom('assets').selectAll().where('owner_id', '=', ownerId);
  const earlier = await granted.where('blob_key', '=', asset.blob_key).executeTakeFirst();
  if (earlier) return earlier;
  const grant = {
    ...asset,
    id: newKey(asset.name),
    created_at: timestamp(),
    owner_id: ownerId,
    is_grant: 1,
    expires_at: expiresAt,
  };
  await db.insertInto('assets').values(grant).execute();
  return grant;
}

export async function getAsset(db: Db, key: string): Promise<Asset> {
  const asset = await db.selectFrom('assets').selectAll().where('id', '=', key).executeTakeFirst();
  if (!asset || (asset.expires_at !== null && asset.expires_at <= timestamp())) throw notFound('file');
  return asset;
}

export async function readAsset({ db, blobs }: Platform, key: string): Promise<Buffer> {
  return blobs.get((await getAsset(db, key)).blob_key);
}

export function linkTo({
  id,
  name,
  content_type,
  size,
}: Pick<Asset, 'id' | 'name' | 'content_type' | 'size'>): AssetLink {
  return { url: `/api/assets/${id}`, name, mime_type: content_type, size };
}

/** Its links die when the transaction commits; the bytes follow in the background. */
export async function deleteAsset(platform: Platform, trx: Db, key: string): Promise<void> {
  const { blob_key } = await getAsset(trx, key);
  await trx.deleteFrom('assets').where('blob_key', '=', blob_key).execute();
  await platform.jobs.add(trx, removeBlobs, { organisationId: null, payload: { key: blob_key } });
}

/** Deletes an owner's assets and grants, and the grants that others hold of those assets. */
export async function deleteAssetsOf(platform: Platform, trx: Db, ownerId: string): Promise<void> {
  const owned = trx.selectFrom('assets').select('blob_key').where('owner_id', '=', ownerId).where('is_grant', '=', 0);
  await trx.deleteFrom('assets').where('blob_key', 'in', owned).execute();
  await trx.deleteFrom('assets').where('owner_id', '=', ownerId).execute();
  await deleteBlobsLater(platform, trx, folderOf(ownerId));
}

/** Removes a folder of blobs once the transaction has committed, and keeps trying until it is gone. */
export function deleteBlobsLater({ jobs }: Platform, trx: Db, prefix: string): Promise<void> {
  return jobs.add(trx, removeBlobs, { organisationId: null, payload: { prefix } });
}

export function removeBlobsHandler(platform: Platform): JobHandler {
  const { blobs } = platform;
  return jobHandler({
    kind: removeBlobs,
    concurrency: 2,
    maxAttempts: Number.POSITIVE_INFINITY,
    async run(target) {
      await ('key' in target ? blobs.delete(target.key) : blobs.deleteAll(target.prefix));
      // Whatever owned these bytes had rows too.
      await eraseDeleted(platform);
    },
  });
}

function folderOf(ownerId: string): string {
  return `assets/${ownerId}/`;
}

// Office Online and several viewers go by the extension in the address.
function newKey(name: string): string {
  return randomUUID() + (/\.[a-z0-9]{1,10}$/i.exec(name)?.[0].toLowerCase() ?? '');
}

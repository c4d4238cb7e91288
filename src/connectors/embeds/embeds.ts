import { z } from 'zod';
import { deleteAssetsOf } from '../../assets/assets.ts';
import type { BookRow } from '../../books/book-row.ts';
import type { Actor } from '../../identity/actor.ts';
import { newRow } from '../../platform/database/new-row.ts';
import type { Db } from '../../platform/database/tables.ts';
import { notFound } from '../../platform/errors.ts';
import { newToken, sha256 } from '../../platform/ids.ts';
import type { Platform } from '../../platform/platform.ts';
import { SECOND, timestamp } from '../../platform/time.ts';
import type { EmbedRow } from '../tables.ts';

const TEN_YEARS = 3650 * 24 * 3600;

/** It goes into a header as it stands. A wildcard needs a domain below it, so none admits every site. */
const originSchema = z
  .string()
  .trim()
  .toLowerCase()
  .overwrite((origin) => origin.replace(/\/$/, ''))
  .max(200)
  .regex(
    /^https?:\/\/(?:\*\.[a-z0-9-]+\.)?[a-z0-9-]+(?:\.[a-z0-9-]+)*(?::\d{1,5})?$/,
    'must be an origin with no path, such as https://crm.example.com or https://*.example.com',
  );

export const newEmbedSchema = z.object({
  origins: z.array(originSchema).min(1, 'Name at least one site').max(20).describe('The sites that may frame it'),
  expires_in_seconds: z.int().min(1).max(TEN_YEARS).optional().describe('Without it, it lasts until it is revoked'),
});

export const embedSchema = z.object({
  id: z.string(),
  origins: z.array(z.string()),
  created_by: z.string(),
  created_at: z.string(),
  expires_at: z.string().nullable(),
  last_used_at: z.string().nullable(),
});
type Embed = z.infer<typeof embedSchema>;

export function viewEmbed({ id, origins, created_by, created_at, expires_at, last_used_at }: EmbedRow): Embed {
  return { id, origins: JSON.parse(origins), created_by, created_at, expires_at, last_used_at };
}

/** Only a hash of the token is stored. */
export async function createEmbed(
  db: Db,
  actor: Actor,
  book: BookRow,
  { origins, expires_in_seconds }: z.infer<typeof newEmbedSchema>,
): Promise<Embed & { token: string }> {
  const token = newToken('embed');
  const embed = {
    ...newRow('emb', book.organisation_id),
    book_id: book.id,
    token_hash: sha256(token),
    origins: JSON.stringify([...new Set(origins)]),
    created_by: actor.name,
    creator_id: actor.id,
    expires_at: expires_in_seconds ? timestamp(expires_in_seconds * SECOND) : null,
    last_used_at: null,
  };
  await db.insertInto('embeds').values(embed).execute();
  return { ...viewEmbed(embed), token };
}

/** Those that still work, newest first. */
export async function listEmbeds(db: Db, book: BookRow): Promise<Embed[]> {
  const rows = await db
    .selectFrom('embeds')
    .selectAll()
    .where('book_id', '=', book.id)
    .orderBy('created_at', 'desc')
    .execute();
  return rows.filter(isLive).map(viewEmbed);
}

export function revokeEmbed(platform: Platform, book: BookRow, id: string): Promise<void> {
  return platform.transaction(async (trx) => {
    const own = trx.deleteFrom('embeds').where('book_id', '=', book.id).where('id', '=', id);
    await own.returning('id').executeTakeFirstOrThrow(() => notFound('embed'));
    await deleteAssetsOf(platform, trx, id);
  });
}

export async function revokeEmbedsBy(
  platform: Platform,
  trx: Db,
  creator: Pick<Actor, 'id' | 'organisationId'>,
): Promise<void> {
  const own = trx.deleteFrom('embeds').where('organisation_id', '=', creator.organisationId);
  for (const { id } of await own.where('creator_id', '=', creator.id).returning('id').execute()) {
    await deleteAssetsOf(platform, trx, id);
  }
}

/** Notes the use. Inside a transaction, the embed cannot be revoked until that commits. */
export async function enterEmbed(db: Db, token: string): Promise<EmbedRow | undefined> {
  const used = db.updateTable('embeds').set({ last_used_at: timestamp() }).where('token_hash', '=', sha256(token));
  const embed = await used.returningAll().executeTakeFirst();
  return embed && isLive(embed) ? embed : undefined;
}

function isLive({ expires_at }: EmbedRow): boolean {
  return expires_at === null || expires_at > timestamp();
}

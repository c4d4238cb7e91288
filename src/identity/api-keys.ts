import { z } from 'zod';
import { newRow } from '../platform/database/new-row.ts';
import type { Db } from '../platform/database/tables.ts';
import { AppError, notFound } from '../platform/errors.ts';
import { newToken, sha256 } from '../platform/ids.ts';
import type { Platform } from '../platform/platform.ts';
import { sameSecret } from '../platform/secrets.ts';
import { nameSchema } from '../platform/text.ts';
import { DAY, MINUTE, timestamp } from '../platform/time.ts';
import { type Actor, HEADLESS_ID, hasRole, roleSchema, scopeSchema } from './actor.ts';
import { firstOrganisation } from './organisations.ts';

export const newKeySchema = z.object({
  name: nameSchema,
  role: roleSchema.optional().describe('At most your own, which is the default'),
  scopes: z.array(scopeSchema).min(1).optional().describe('All by default'),
  expires_in_days: z.int().min(1).max(3650).optional(),
});

export const apiKeySchema = z.object({
  id: z.string(),
  name: z.string(),
  owner: z.string(),
  role: roleSchema,
  scopes: z.array(scopeSchema),
  ends_with: z.string(),
  created_at: z.string(),
  expires_at: z.string().nullable(),
  expired: z.boolean(),
  last_used_at: z.string().nullable(),
});
export type ApiKey = z.infer<typeof apiKeySchema>;

/** Only its hash is stored, so the key is shown once. */
export async function createKey(
  db: Db,
  actor: Actor,
  input: z.infer<typeof newKeySchema>,
): Promise<{ id: string; key: string }> {
  const role = input.role ?? actor.role;
  if (!hasRole(actor.role, role)) throw new AppError('forbidden', 'A key cannot have a higher role than your own.');
  const key = newToken('uw');
  const row = {
    ...newRow('key', actor.organisationId),
    name: input.name,
    role,
    scopes: JSON.stringify(input.scopes ?? scopeSchema.options),
    token_hash: sha256(key),
    ends_with: key.slice(-4),
    user_id: actor.id,
    expires_at: input.expires_in_days ? timestamp(input.expires_in_days * DAY) : null,
  };
  await db.insertInto('api_keys').values(row).execute();
  return { id: row.id, key };
}

/** An admin sees everyone's keys; others see their own. */
export async function listKeys(db: Db, actor: Actor): Promise<ApiKey[]> {
  const rows = await db
    .selectFrom('api_keys')
    .innerJoin('users', 'users.id', 'api_keys.user_id')
    .select(['api_keys.id', 'api_keys.name', 'users.name as owner', 'role', 'scopes', 'ends_with'])
    .select(['created_at', 'expires_at', 'last_used_at'])
    .where('organisation_id', '=', actor.organisationId)
    .$if(actor.role !== 'admin', (query) => query.where('user_id', '=', actor.id))
    .orderBy('created_at')
    .execute();
  return rows.map((row) => ({ ...row, scopes: JSON.parse(row.scopes), expired: hasExpired(row) }));
}

function hasExpired({ expires_at }: { expires_at: string | null }): boolean {
  return expires_at !== null && expires_at <= timestamp();
}

export async function getKey(db: Db, actor: Actor, id: string): Promise<ApiKey> {
  const key = (await listKeys(db, actor)).find((each) => each.id === id);
  if (!key) throw notFound('key');
  return key;
}

export async function revokeKey(db: Db, { id }: ApiKey): Promise<void> {
  await db.deleteFrom('api_keys').where('id', '=', id).execute();
}

async function headlessActor(db: Db): Promise<Actor> {
  const organisationId = await firstOrganisation(db);
  return {
    id: HEADLESS_ID,
    name: 'Server key',
    organisationId,
    role: 'admin',
    scopes: scopeSchema.options,
    keyId: HEADLESS_ID,
  };
}

export async function actorForKey({ config, db, log }: Platform, key: string): Promise<Actor | null> {
  if (config.apiKey && sameSecret(key, config.apiKey)) return headlessActor(db);
  const row = await db
    .selectFrom('api_keys as key')
    .innerJoin('users', 'users.id', 'key.user_id')
    .innerJoin('members', (join) =>
      join.onRef('members.user_id', '=', 'key.user_id').onRef('members.organisation_id', '=', 'key.organisation_id'),
    )
    .selectAll('key')
    .select(['users.name as owner', 'members.role as owner_role'])
    .where('token_hash', '=', sha256(key))
    .executeTakeFirst();
  if (!row || hasExpired(row)) return null;

  if ((row.last_used_at ?? '') < timestamp(-5 * MINUTE)) {
    const touch = db.updateTable('api_keys').set({ last_used_at: timestamp() }).where('id', '=', row.id);
    await touch.execute().catch((error: unknown) => log.warn({ error }, 'a key’s last use was not recorded'));
  }
  return {
    id: row.user_id,
    name: row.owner,
    organisationId: row.organisation_id,
    // A key loses what its owner loses.
    role: hasRole(row.owner_role, row.role) ? row.role : row.owner_role,
    scopes: JSON.parse(row.scopes),
    keyId: row.id,
  };
}

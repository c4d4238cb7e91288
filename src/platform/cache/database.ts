import { sql } from 'kysely';
import type { Db } from '../database/tables.ts';
import { timestamp } from '../time.ts';
import type { Cache } from './cache.ts';

export function createDatabaseCache(db: Db): Cache {
  async function removeExpired(): Promise<void> {
    await db.deleteFrom('cache_entries').where('expires_at', '<=', timestamp()).execute();
  }

  return {
    async get(key) {
      const query = db.selectFrom('cache_entries').select('value').where('key', '=', key);
      return (await query.where('expires_at', '>', timestamp()).executeTakeFirst())?.value ?? null;
    },
    async set(key, value, ttlMs) {
      await removeExpired();
      const entry = { value, expires_at: timestamp(ttlMs) };
      await db
        .insertInto('cache_entries')
        .values({ key, ...entry })
        .onConflict((conflict) => conflict.column('key').doUpdateSet(entry))
        .execute();
    },
    async increment(key, windowMs) {
      await removeExpired();
      const oneMore = sql<string>`cast(cast(cache_entries.value as integer) + 1 as text)`;
      const { value } = await db
        .insertInto('cache_entries')
        .values({ key, value: '1', expires_at: timestamp(windowMs) })
        .onConflict((conflict) => conflict.column('key').doUpdateSet({ value: oneMore }))
        .returning('value')
        .executeTakeFirstOrThrow();
      return Number(value);
    },
    async delete(key) {
      await db.deleteFrom('cache_entries').where('key', '=', key).execute();
    },
  };
}

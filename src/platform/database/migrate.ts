import { readdir } from 'node:fs/promises';
import { sql } from 'kysely';
import { AppError } from '../errors.ts';
import { timestamp } from '../time.ts';
import { type MigratingDb, primaryKey, required } from './columns.ts';
import type { Db } from './tables.ts';

declare module './tables.ts' {
  interface Tables {
    migrations: { name: string; applied_at: string };
  }
}

const FOLDER = new URL('./migrations/', import.meta.url);
const MIGRATION_LOCK = 0x756e6472;

/** Migration files by name, in the order in which they apply. */
export async function knownMigrations(): Promise<Map<string, URL>> {
  const files = (await readdir(FOLDER)).filter((file) => /^\d{4}-[\w-]+\.[jt]s$/.test(file)).sort();
  return new Map(files.map((file) => [file.slice(0, -'.js'.length), new URL(file, FOLDER)]));
}

export function assertKnownMigrations(applied: string[], known: Map<string, URL>, what: string): void {
  const unknown = applied.filter((name) => !known.has(name));
  if (unknown.length === 0) return;
  throw new AppError(
    'unavailable',
    `This ${what} was written by a newer version of Underwright (it has ${unknown.join(', ')}). Upgrade, then try again. Nothing was changed.`,
  );
}

/**
 * Applies what is missing, or only the migrations named, in one transaction. Kysely's own migrator uses none on
 * SQLite, where a crash would leave half a schema.
 */
export async function migrate(db: Db, kind: 'postgres' | 'sqlite', only?: string[]): Promise<void> {
  const known = await knownMigrations();
  await db.transaction().execute(async (trx) => {
    if (kind === 'postgres') await sql`select pg_advisory_xact_lock(${sql.lit(MIGRATION_LOCK)})`.execute(trx);
    await trx.schema
      .createTable('migrations')
      .ifNotExists()
      .addColumn('name', 'text', primaryKey)
      .addColumn('applied_at', 'text', required)
      .execute();
    const applied = (await trx.selectFrom('migrations').select('name').execute()).map((row) => row.name);
    assertKnownMigrations(applied, known, 'database');

    for (const [name, file] of known) {
      if (applied.includes(name) || (only && !only.includes(name))) continue;
      const migration: { up(db: MigratingDb): Promise<void> } = await import(file.href);
      await migration.up(trx as unknown as MigratingDb);
      await trx.insertInto('migrations').values({ name, applied_at: timestamp() }).execute();
    }
  });
}

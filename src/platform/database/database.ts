import { join } from 'node:path';
import { Kysely, sql } from 'kysely';
import type { Config } from '../config.ts';
import { AppError, messageOf } from '../errors.ts';
import type { Log } from '../log.ts';
import { emptyLog, sqliteDialect } from './sqlite.ts';
import type { Db, Tables } from './tables.ts';

export function databaseKind(config: Config): 'postgres' | 'sqlite' {
  return config.databaseUrl ? 'postgres' : 'sqlite';
}

export async function openDatabase(config: Config, log: Log): Promise<Db> {
  const file = join(config.dataDir, 'underwright.sqlite');
  let db: Db | undefined;
  try {
    const dialect = config.databaseUrl
      ? (await import('./postgres.ts')).postgresDialect(config.databaseUrl, log)
      : sqliteDialect(file);
    db = new Kysely<Tables>({ dialect });
    await sql`select 1`.execute(db);
    return db;
  } catch (error) {
    await db?.destroy();
    const where = config.databaseUrl ? 'PostgreSQL at DATABASE_URL' : file;
    throw new AppError('unavailable', `Cannot open ${where}: ${messageOf(error)}`, { cause: error });
  }
}

/** Leaves no trace of deleted rows in SQLite's files. PostgreSQL's are for its own vacuum to clear. */
export async function eraseDeleted({ config, db }: { config: Config; db: Db }): Promise<void> {
  if (databaseKind(config) === 'sqlite') await emptyLog(db);
}

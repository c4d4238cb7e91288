import { createWriteStream } from 'node:fs';
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { sql } from 'kysely';
import { createDiskBlobs } from '../blobs/disk.ts';
import type { Config } from '../config.ts';
import { databaseKind, openDatabase } from '../database/database.ts';
import type { Db, Tables } from '../database/tables.ts';
import { AppError } from '../errors.ts';
import { assertSameSecret } from '../installation.ts';
import type { Log } from '../log.ts';
import { packageVersion } from '../package-path.ts';
import { makeDataDir, openBlobs } from '../platform.ts';
import { createSecrets, loadSecret } from '../secrets.ts';
import { timestamp } from '../time.ts';
import { copyBlobs } from './copy-blobs.ts';
import { layoutOf, type Manifest } from './layout.ts';

type Kind = ReturnType<typeof databaseKind>;

const NOT_KEPT = ['migrations', 'cache_entries'];
const ROWS_AT_A_TIME = 100;

/** Writes one moment of the database, with the files and the secret, to a new folder. The server may be running. */
export async function backUp(config: Config, folder: string, log: Log): Promise<Manifest> {
  await makeDataDir(config);
  const db = await openDatabase(config, log);
  try {
    if ((await tablesInOrder(db, databaseKind(config))).length === 0) {
      throw new AppError('not_found', 'There is nothing to back up. Check UNDERWRIGHT_DATA_DIR or DATABASE_URL.');
    }
    const secret = await loadSecret(config);
    await assertSameSecret(db, createSecrets(secret));
    await makeEmptyFolder(folder);
    await writeFile(layoutOf(folder).secret, `${secret}\n`, { mode: 0o600, flush: true });
    return await writeContent(config, db, folder);
  } finally {
    await db.destroy();
  }
}

async function makeEmptyFolder(folder: string): Promise<void> {
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    if ((await readdir(folder)).length === 0) return;
  } catch (cause) {
    throw new AppError('invalid_input', `Cannot make the folder ${folder}.`, { cause });
  }
  throw new AppError('conflict', `${folder} is not empty. Name a new folder for the backup.`);
}

async function writeContent(config: Config, db: Db, folder: string): Promise<Manifest> {
  const layout = layoutOf(folder);
  const [blobs, copies] = [await openBlobs(config), await createDiskBlobs(layout.blobs)];
  // The first pass has the files that are deleted during the dump; the second, those that are added before it.
  const copied = await copyBlobs(blobs, copies);
  const dump = await dumpTables(db, databaseKind(config), folder);
  await copyBlobs(blobs, copies, copied);
  blobs.close();

  const manifest = {
    format: 1 as const,
    version: packageVersion(),
    created_at: timestamp(),
    ...dump,
    files: copied.size,
  };
  await writeFile(layout.manifest, JSON.stringify(manifest, null, 2), { flush: true });
  return manifest;
}

async function dumpTables(db: Db, kind: Kind, folder: string): Promise<Pick<Manifest, 'migrations' | 'tables'>> {
  await mkdir(layoutOf(folder).tables);
  const snapshot = db.transaction().setAccessMode('read only').setIsolationLevel('repeatable read');
  return snapshot.execute(async (trx) => {
    const migrations = (await trx.selectFrom('migrations').select('name').orderBy('name').execute()).map(
      (row) => row.name,
    );
    const tables: Manifest['tables'] = [];
    for (const name of await tablesInOrder(trx, kind)) {
      if (NOT_KEPT.includes(name)) continue;
      const table = { name, rows: 0 };
      async function* lines(): AsyncGenerator<string> {
        for await (const row of rowsOf(trx, kind, name)) {
          table.rows++;
          yield `${JSON.stringify(row)}\n`;
        }
      }
      await pipeline(lines, createWriteStream(layoutOf(folder).table(name), { flush: true }));
      tables.push(table);
    }
    return { migrations, tables };
  });
}

/** A table refers only to those made before it. */
async function tablesInOrder(db: Db, kind: Kind): Promise<string[]> {
  const query =
    kind === 'sqlite'
      ? sql<{
          name: string;
        }>`select name from sqlite_master where type = 'table' and name not like 'sqlite%' order by rowid`
      : sql<{ name: string }>`select relname as name from pg_class
          where relkind = 'r' and relnamespace = current_schema()::regnamespace order by oid`;
  return (await query.execute(db)).rows.map((row) => row.name);
}

async function* rowsOf(trx: Db, kind: Kind, table: string): AsyncGenerator<unknown> {
  const everything = trx.selectFrom(table as keyof Tables).selectAll();
  if (kind === 'sqlite') return yield* everything.stream();
  await sql`declare dump cursor for ${everything}`.execute(trx);
  for (;;) {
    const { rows } = await sql`fetch ${sql.lit(ROWS_AT_A_TIME)} from dump`.execute(trx);
    if (rows.length === 0) break;
    yield* rows;
  }
  await sql`close dump`.execute(trx);
}

import { createReadStream } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import type { Kysely } from 'kysely';
import { createDiskBlobs } from '../blobs/disk.ts';
import type { Config } from '../config.ts';
import { databaseKind, openDatabase } from '../database/database.ts';
import { assertKnownMigrations, knownMigrations, migrate } from '../database/migrate.ts';
import type { Db } from '../database/tables.ts';
import { AppError } from '../errors.ts';
import type { Log } from '../log.ts';
import { openBlobs } from '../platform.ts';
import { secretFile } from '../secrets.ts';
import { copyBlobs } from './copy-blobs.ts';
import { layoutOf, type Manifest, manifestSchema } from './layout.ts';

type Row = Record<string, unknown>;

const ROWS_AT_A_TIME = 200;

/** Fills an empty installation, of either kind, from a backup of either kind, and brings it up to this version. */
export async function restore(config: Config, folder: string, log: Log): Promise<Manifest> {
  const manifest = await readManifest(folder);
  const secret = (await readFile(layoutOf(folder).secret, 'utf8')).trim();
  if (config.secret && config.secret !== secret) {
    throw new AppError(
      'conflict',
      `UNDERWRIGHT_SECRET is not this backup’s secret. Set it to what ${layoutOf(folder).secret} holds.`,
    );
  }
  const db = await openDatabase(config, log);
  try {
    await migrate(db, databaseKind(config), manifest.migrations);
    await assertEmpty(db, manifest);
    await restoreBlobs(config, folder, manifest);
    if (!config.secret) await writeFile(secretFile(config), `${secret}\n`, { mode: 0o600, flush: true });
    await db.transaction().execute(async (trx) => {
      for (const table of manifest.tables)
        await fillTable(trx as unknown as Kysely<Record<string, Row>>, folder, table);
    });
    await migrate(db, databaseKind(config));
    return manifest;
  } finally {
    await db.destroy();
  }
}

async function readManifest(folder: string): Promise<Manifest> {
  const json = await readFile(layoutOf(folder).manifest, 'utf8')
    .then(JSON.parse)
    .catch(() => {
      throw new AppError('invalid_input', `${folder} is not a finished backup: it has no readable manifest.json.`);
    });
  const manifest = manifestSchema.safeParse(json).data;
  if (!manifest)
    throw new AppError('invalid_input', 'This backup is damaged, or is from a newer version of Underwright.');
  assertKnownMigrations(manifest.migrations, await knownMigrations(), 'backup');
  return manifest;
}

async function assertEmpty(db: Db, manifest: Manifest): Promise<void> {
  const applied = await db.selectFrom('migrations').select('name').execute();
  const used = await db.selectFrom('organisations').select('id').executeTakeFirst();
  if (!used && applied.length === manifest.migrations.length) return;
  throw new AppError(
    'conflict',
    'This installation is already in use. Restore into a new data folder or an empty database.',
  );
}

async function restoreBlobs(config: Config, folder: string, manifest: Manifest): Promise<void> {
  const blobs = await openBlobs(config);
  const copied = await copyBlobs(await createDiskBlobs(layoutOf(folder).blobs), blobs).finally(() => blobs.close());
  if (copied.size < manifest.files) throw damaged(`it has ${copied.size} of its ${manifest.files} files`);
}

async function fillTable(
  trx: Kysely<Record<string, Row>>,
  folder: string,
  table: Manifest['tables'][number],
): Promise<void> {
  // A server that was only started has left its own fingerprint and jobs.
  await trx.deleteFrom(table.name).execute();
  let count = 0;
  let batch: Row[] = [];
  const flush = async (): Promise<void> => {
    if (batch.length > 0) await trx.insertInto(table.name).values(batch).execute();
    count += batch.length;
    batch = [];
  };
  for await (const row of rowsIn(layoutOf(folder).table(table.name))) {
    if (batch.push(row) === ROWS_AT_A_TIME) await flush();
  }
  await flush();
  if (count !== table.rows) throw damaged(`${table.name} has ${count} of its ${table.rows} rows`);
}

async function* rowsIn(path: string): AsyncGenerator<Row> {
  try {
    // Lines are split by hand: readline would also split at U+2028, which JSON leaves as it is.
    let rest = '';
    for await (const chunk of createReadStream(path, 'utf8')) {
      const lines: string[] = chunk.split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? '';
      // SQLite binds no booleans, and PostgreSQL takes 0 and 1 for them.
      for (const line of lines)
        yield JSON.parse(line, (_key, value) => (typeof value === 'boolean' ? Number(value) : value));
    }
  } catch {
    throw damaged(`${path} cannot be read`);
  }
}

function damaged(how: string): AppError {
  return new AppError('invalid_input', `This backup is damaged: ${how}. No data was restored.`);
}

import { setImmediate as letOthersRun } from 'node:timers/promises';
import { DatabaseSync } from '@photostructure/sqlite';
import {
  CompiledQuery,
  type Dialect,
  type Driver,
  type SqliteDatabase,
  SqliteDialect,
  type SqliteStatement,
  sql,
} from 'kysely';
import type { Db } from './tables.ts';

type Connection = InstanceType<typeof DatabaseSync>;
type Statement = ReturnType<Connection['prepare']>;
type Parameters = (string | number | null)[];

const STATEMENTS_KEPT = 500;
const BUSY_TIMEOUT_MS = 10_000;
const LONGEST_RUN_MS = 10;

export function sqliteDialect(path: string): Dialect {
  const connection = new DatabaseSync(path);
  connection.exec(`
    pragma busy_timeout = ${BUSY_TIMEOUT_MS};
    pragma journal_mode = wal;
    pragma synchronous = full;
    pragma foreign_keys = on;
    pragma secure_delete = on;
  `);
  // Its own knows only ASCII; PostgreSQL's, under any UTF-8 locale, knows every script.
  connection.function('lower', { deterministic: true }, (text: string | null) => text?.toLowerCase() ?? null);
  const dialect = new SqliteDialect({ database: adapt(connection) });
  const driver = dialect.createDriver();
  shareTheThread(driver);
  // A deferred transaction that reads and then writes fails at once if another process wrote in between.
  driver.beginTransaction = async (session, settings) => {
    await session.executeQuery(CompiledQuery.raw(settings.accessMode === 'read only' ? 'begin' : 'begin immediate'));
  };
  // SQLite rolls back by itself when the disk is full; a second rollback would hide that error behind its own.
  driver.rollbackTransaction = async () => {
    if (connection.isTransaction) connection.exec('rollback');
  };
  dialect.createDriver = () => driver;
  return dialect;
}

/** SQLite answers without waiting, so a long chain of queries would keep requests and timers from ever running. */
function shareTheThread(driver: Driver): void {
  const acquire = driver.acquireConnection.bind(driver);
  let busySince: number | null = null;
  driver.acquireConnection = async () => {
    const session = await acquire();
    if (busySince !== null && performance.now() - busySince > LONGEST_RUN_MS) await letOthersRun();
    if (busySince === null) {
      busySince = performance.now();
      setImmediate(() => {
        busySince = null;
      });
    }
    return session;
  };
}

/** Kysely speaks the better-sqlite3 interface; this library has that of `node:sqlite`. */
function adapt(connection: Connection): SqliteDatabase {
  const statements = new Map<string, SqliteStatement>();
  return {
    close() {
      // Prepared statements outlive `close`, which then leaves the latest writes in the log beside the file.
      try {
        connection.exec('pragma wal_checkpoint(passive)');
      } finally {
        connection.close();
      }
    },
    prepare(text) {
      const statement = statements.get(text) ?? adaptStatement(connection.prepare(text));
      if (statements.size >= STATEMENTS_KEPT) statements.clear();
      statements.set(text, statement);
      return statement;
    },
  };
}

function adaptStatement(statement: Statement): SqliteStatement {
  return {
    reader: statement.columns().length > 0,
    all: (parameters) => statement.all(...(parameters as Parameters)),
    run: (parameters) => statement.run(...(parameters as Parameters)),
    iterate: (parameters) => statement.iterate(...(parameters as Parameters)),
  };
}

/** The write-ahead log keeps what was deleted until it is emptied. While a backup is reading, that waits for next time. */
export function emptyLog(db: Db): Promise<void> {
  return db.connection().execute(async (session) => {
    await sql`pragma busy_timeout = 0`.execute(session);
    await sql`pragma wal_checkpoint(truncate)`
      .execute(session)
      .finally(() => sql`pragma busy_timeout = ${sql.lit(BUSY_TIMEOUT_MS)}`.execute(session));
  });
}

/** Holds a lock that the system lifts when this process ends, however it ends. Null if another process has it. */
export function tryLockFile(path: string): { release(): void } | null {
  const connection = new DatabaseSync(path);
  try {
    connection.exec('pragma journal_mode = off; begin exclusive');
    return { release: () => connection.close() };
  } catch {
    connection.close();
    return null;
  }
}

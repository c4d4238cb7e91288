import { CompiledQuery, type Dialect, PostgresDialect } from 'kysely';
import pg from 'pg';
import type { Log } from '../log.ts';
import { SECOND } from '../time.ts';

export function postgresDialect(connectionString: string, log: Log): Dialect {
  // Counts and sums come back as numbers, as they do from SQLite.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);

  const pool = new pg.Pool({
    connectionString,
    types,
    max: 10,
    connectionTimeoutMillis: 15 * SECOND,
  });
  // Without listeners, a restart of the database would end this process.
  pool.on('error', (error) => log.warn({ error }, 'an idle database connection broke'));
  pool.on('connect', (client) => client.on('error', (error) => log.debug({ error }, 'a database connection broke')));
  const dialect = new PostgresDialect({ pool });
  const driver = dialect.createDriver();
  const begin = driver.beginTransaction.bind(driver);
  // A paused process must not hold its row locks against its successor. PgBouncer refuses this setting at start-up,
  // and may give each transaction another connection, so each sets it for itself.
  driver.beginTransaction = async (session, settings) => {
    await begin(session, settings);
    await session.executeQuery(CompiledQuery.raw("set local idle_in_transaction_session_timeout = '30s'"));
  };
  dialect.createDriver = () => driver;
  return dialect;
}

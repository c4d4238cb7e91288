import type { Kysely } from 'kysely';

/**
 * Every table. A feature adds its own from its `tables.ts`, with `declare module`.
 *
 * One schema serves SQLite and PostgreSQL, so columns are only `text`, `integer`, `bigint` and `double precision`:
 * instants are ISO text, flags are 0 or 1, JSON is text, and ids are made by the program.
 */
export interface Tables {
  installation: { name: string; value: string };
  organisations: { id: string; name: string; created_at: string };
  settings: { organisation_id: string; name: string; value: string };
  cache_entries: { key: string; value: string; expires_at: string };
  jobs: {
    id: string;
    organisation_id: string | null;
    kind: string;
    key: string;
    payload: string;
    status: 'waiting' | 'running';
    attempts: number;
    /** When a waiting job may start, or when a running job's lease ends. */
    due_at: string;
    preferred_worker: string | null;
    group_id: string | null;
    size: number | null;
  };
  /** When an organisation or a group last had a job of a kind started, in milliseconds. */
  job_turns: { id: string; taken_at: number };
}

/** The columns that `organisationTable` makes. */
export interface OrganisationRow {
  id: string;
  organisation_id: string;
  created_at: string;
}

/** The database, or a transaction on it. Inside a transaction use only its own handle: SQLite has one connection. */
export type Db = Kysely<Tables>;

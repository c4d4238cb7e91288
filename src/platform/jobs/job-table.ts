import { type Selectable, sql } from 'kysely';
import type { Db, Tables } from '../database/tables.ts';
import { codeOf } from '../errors.ts';
import { newId } from '../ids.ts';
import { HOUR, SECOND, timestamp } from '../time.ts';
import type { JobKind, NewJob } from './job.ts';

export type JobRow = Selectable<Tables['jobs']>;
export type DueJob = Pick<JobRow, 'id' | 'kind' | 'attempts' | 'preferred_worker'>;

const OFFERED_OF_A_KIND = 100;
const POSTGRES_UNIQUE_VIOLATION = '23505';

/** Not a job whose key is being worked on under another id. */
export const keyIsFree = sql<boolean>`not exists (
  select 1 from jobs as other
  where other.kind = jobs.kind and other.key = jobs.key and other.status = 'running' and other.id <> jobs.id
)`;

export async function insertJob<Payload>(db: Db, kind: JobKind<Payload>, job: NewJob<Payload>): Promise<void> {
  const id = newId('job');
  const latest = {
    payload: JSON.stringify(job.payload),
    attempts: 0,
    due_at: timestamp(job.delayMs),
    preferred_worker: job.preferredWorker ?? null,
    group_id: job.groupId ?? null,
    size: job.size ?? null,
  };
  await db
    .insertInto('jobs')
    .values({
      id,
      organisation_id: job.organisationId,
      kind: kind.name,
      key: job.key ?? id,
      status: 'waiting',
      ...latest,
    })
    // The new id keeps attempt numbers, which fence out earlier workers, from repeating.
    .onConflict((conflict) => conflict.columns(['kind', 'key', 'status']).doUpdateSet({ id, ...latest }))
    .execute();
}

/**
 * Waiting jobs whose time has come, and running ones whose lease has ended. Only the oldest of each kind, so that a
 * long backlog costs no more to look at than a short one, and holds up no other kind.
 */
export async function dueJobs(db: Db): Promise<DueJob[]> {
  const due = db.selectFrom('jobs').where('due_at', '<=', timestamp());
  const oldest = due.select(['id', 'kind', 'attempts', 'preferred_worker']).where(keyIsFree).orderBy('due_at');
  const jobs: DueJob[] = [];
  for (const { kind } of await due.select('kind').distinct().execute()) {
    jobs.push(...(await oldest.where('kind', '=', kind).limit(OFFERED_OF_A_KIND).execute()));
  }
  return jobs;
}

export function claimJob(db: Db, id: string, leaseMs: number): Promise<JobRow | undefined> {
  return markRunning(db, id, leaseMs).catch(unlessKeyIsTaken);
}

export function markRunning(db: Db, id: string, leaseMs: number): Promise<JobRow | undefined> {
  return db
    .updateTable('jobs')
    .set((job) => ({ status: 'running', due_at: timestamp(leaseMs), attempts: job('attempts', '+', 1) }))
    .where('id', '=', id)
    .where('due_at', '<=', timestamp())
    .where(keyIsFree)
    .returningAll()
    .executeTakeFirst();
}

/** Two workers may claim jobs of one key at the same moment. */
export function unlessKeyIsTaken(error: unknown): undefined {
  if (codeOf(error) !== POSTGRES_UNIQUE_VIOLATION) throw error;
}

/** Removes a group's jobs, or those of them whose keys begin with `keyPrefix`. Running ones are aborted within a moment. */
export async function cancelJobs(db: Db, groupId: string, keyPrefix = ''): Promise<void> {
  const ofGroup = db.deleteFrom('jobs').where('group_id', '=', groupId);
  await ofGroup.where(sql`substr(key, 1, ${sql.lit(keyPrefix.length)})`, '=', keyPrefix).execute();
}

export async function isHeld(db: Db, job: JobRow): Promise<boolean> {
  return (await db.selectFrom('jobs').select('id').where(heldBy(job)).executeTakeFirst()) !== undefined;
}

function heldBy(job: JobRow): ReturnType<typeof sql<boolean>> {
  return sql<boolean>`id = ${job.id} and attempts = ${job.attempts} and status = 'running'`;
}

/** False when a later attempt has the job. */
export async function renewLease(db: Db, job: JobRow, leaseMs: number): Promise<boolean> {
  const result = await db
    .updateTable('jobs')
    .set({ due_at: timestamp(leaseMs) })
    .where(heldBy(job))
    .executeTakeFirst();
  return result.numUpdatedRows > 0n;
}

export async function deleteJob(db: Db, job: JobRow): Promise<void> {
  await db.deleteFrom('jobs').where(heldBy(job)).execute();
}

/** Puts a job back to wait, unless a newer one of its key is waiting: the latest wins. */
export async function retryJob(db: Db, job: JobRow, delayMs: number): Promise<void> {
  await db.transaction().execute(async (trx) => {
    const held = await trx.deleteFrom('jobs').where(heldBy(job)).returning('id').executeTakeFirst();
    if (!held) return;
    await trx
      .insertInto('jobs')
      .values({ ...job, status: 'waiting', due_at: timestamp(delayMs) })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  });
}

/**
 * For the only worker there is, as it starts: whatever was running has died. A job that has died again and again waits,
 * so that it neither keeps a server down nor uses up its attempts while something else does.
 */
export async function endAllLeases(db: Db): Promise<void> {
  const running = db.selectFrom('jobs').select(['id', 'attempts']).where('status', '=', 'running');
  for (const { id, attempts } of await running.execute()) {
    const due_at = timestamp(attempts < 3 ? 0 : backoffMs(attempts));
    await db.updateTable('jobs').set({ due_at }).where('id', '=', id).execute();
  }
}

/** About 1 s, 2 s, 4 s and so on, up to an hour. */
export function backoffMs(attempt: number): number {
  return Math.min(SECOND * 2 ** (attempt - 1), HOUR) * (0.75 + Math.random() / 4);
}

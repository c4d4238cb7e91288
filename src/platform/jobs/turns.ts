import { sql } from 'kysely';
import type { Db } from '../database/tables.ts';
import { HOUR, timestamp } from '../time.ts';
import { type JobRow, keyIsFree, markRunning, unlessKeyIsTaken } from './job-table.ts';

// Jobs that take turns start in this order: the organisation that was served longest ago, its group that was served
// longest ago, and that group's smallest job.

export type QueuedJob = Pick<JobRow, 'id' | 'key' | 'status' | 'organisation_id' | 'group_id' | 'size'>;

const CLAIMS_TRIED = 10;
const LONGEST_FORECAST = 5000;

function firstInTurn(db: Db, kind: string, { isDue, most }: { isDue: boolean; most: number }): Promise<QueuedJob[]> {
  const lastTurnOf = (column: string): ReturnType<typeof sql> =>
    sql`coalesce((select taken_at from job_turns where job_turns.id = jobs.kind || ' ' || ${sql.ref(column)}), 0)`;
  return db
    .selectFrom('jobs')
    .select(['id', 'key', 'status', 'organisation_id', 'group_id', 'size'])
    .where('kind', '=', kind)
    .$if(isDue, (query) => query.where('due_at', '<=', timestamp()).where(keyIsFree))
    .orderBy(lastTurnOf('organisation_id'))
    .orderBy(lastTurnOf('group_id'))
    .orderBy(sql`coalesce(size, 0)`)
    .orderBy('due_at')
    .limit(most)
    .execute();
}

/** Claims the job of this kind whose turn it is. Another worker may be quicker, and then the next one's has come. */
export async function claimInTurn(db: Db, kind: string, leaseMs: number): Promise<JobRow | undefined> {
  for (let tries = 0; tries < CLAIMS_TRIED; tries++) {
    const claiming = db.transaction().execute(async (trx) => {
      const [next] = await firstInTurn(trx, kind, { isDue: true, most: 1 });
      if (!next) return 'none';
      const job = await markRunning(trx, next.id, leaseMs);
      if (job) await recordTurn(trx, job);
      return job;
    });
    const job = await claiming.catch(unlessKeyIsTaken);
    if (job) return job === 'none' ? undefined : job;
  }
}

async function recordTurn(trx: Db, { kind, organisation_id, group_id }: JobRow): Promise<void> {
  const taken_at = performance.timeOrigin + performance.now();
  await trx
    .insertInto('job_turns')
    .values([...new Set([organisation_id, group_id])].map((party) => ({ id: `${kind} ${party}`, taken_at })))
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ taken_at }))
    .execute();
  await trx
    .deleteFrom('job_turns')
    .where('taken_at', '<', taken_at - HOUR)
    .execute();
}

/** The running jobs of a kind, and the waiting ones in the order in which they will start if no more come. */
export async function forecast(db: Db, kind: string): Promise<{ running: QueuedJob[]; waiting: QueuedJob[] }> {
  const jobs = await firstInTurn(db, kind, { isDue: false, most: LONGEST_FORECAST });
  const waiting = jobs.filter(({ status }) => status === 'waiting');
  return {
    running: jobs.filter(({ status }) => status === 'running'),
    waiting: byRounds(byRounds(waiting, 'group_id'), 'organisation_id', waiting),
  };
}

/** Each party's first job, then each one's second, and so on. Within a round, parties keep their order in `first`. */
function byRounds(jobs: QueuedJob[], party: 'group_id' | 'organisation_id', first = jobs): QueuedJob[] {
  const parties = new Map([...new Set(first.map((job) => job[party]))].map((id, place) => [id, { place, round: 0 }]));
  const ranked = jobs.map((job) => {
    const own = parties.get(job[party]) ?? { place: 0, round: 0 };
    return { job, place: own.place, round: own.round++ };
  });
  return ranked.sort((a, b) => a.round - b.round || a.place - b.place).map(({ job }) => job);
}

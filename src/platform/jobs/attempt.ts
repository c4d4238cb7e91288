import type { Db } from '../database/tables.ts';
import type { Log } from '../log.ts';
import { type JobHandler, JobLost } from './job.ts';
import { backoffMs, claimJob, deleteJob, isHeld, type JobRow, renewLease, retryJob } from './job-table.ts';
import { claimInTurn } from './turns.ts';

export interface WorkerState {
  db: Db;
  log: Log;
  workerId: string;
  leaseMs: number;
  shutdown: AbortSignal;
}

const CANCEL_CHECK_MS = 250;

/**
 * Claims a job and runs it once, under a lease that is renewed for as long as it runs. Where jobs take turns, `id` says
 * only that one is due.
 */
export async function attemptJob(worker: WorkerState, handler: JobHandler, id: string): Promise<void> {
  const { db, leaseMs, shutdown } = worker;
  const job = await (handler.takesTurns ? claimInTurn(db, handler.kind.name, leaseMs) : claimJob(db, id, leaseMs));
  if (!job) return;

  const abort = new AbortController();
  const onShutdown = (): void => abort.abort(shutdown.reason);
  const assertHeld = async (session: Db): Promise<void> => {
    if (await renewLease(session, job, leaseMs)) return;
    abort.abort(new JobLost());
    throw new JobLost();
  };
  // A renewal that cannot reach the database is tried again; one that finds the job taken has aborted it.
  const heartbeat = setInterval(() => assertHeld(db).catch(() => undefined), leaseMs / 4);
  const checkCancelled = async (): Promise<void> => {
    if (!(await isHeld(db, job).catch(() => true))) abort.abort(new JobLost());
  };
  const watch = job.group_id ? setInterval(checkCancelled, CANCEL_CHECK_MS) : undefined;
  shutdown.addEventListener('abort', onShutdown);

  try {
    if (job.attempts > handler.maxAttempts) throw new Error('The server stopped each time it worked on this');
    const context = { id: job.id, attempt: job.attempts, workerId: worker.workerId, signal: abort.signal, assertHeld };
    await handler.run(payloadOf(handler, job), context);
    await deleteJob(db, job);
  } catch (error) {
    if (!(abort.signal.reason instanceof JobLost)) await handleFailure(worker, handler, job, error);
  } finally {
    clearInterval(heartbeat);
    clearInterval(watch);
    shutdown.removeEventListener('abort', onShutdown);
  }
}

async function handleFailure(worker: WorkerState, handler: JobHandler, job: JobRow, error: unknown): Promise<void> {
  if (worker.shutdown.aborted) return retryJob(worker.db, job, 0);
  const last = job.attempts >= handler.maxAttempts;
  worker.log.warn({ error, job: job.id, kind: job.kind, attempt: job.attempts, last }, 'a job failed');
  if (!last) return retryJob(worker.db, job, backoffMs(job.attempts));
  await handler.giveUp?.(payloadOf(handler, job), error);
  await deleteJob(worker.db, job);
}

function payloadOf(handler: JobHandler, job: JobRow): unknown {
  return handler.kind.payload.parse(JSON.parse(job.payload));
}

import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Db } from '../database/tables.ts';
import { newId } from '../ids.ts';
import type { Log } from '../log.ts';
import { SECOND } from '../time.ts';
import { attemptJob } from './attempt.ts';
import type { Dispatcher } from './dispatcher.ts';
import type { JobHandler, JobKind, NewJob } from './job.ts';
import { dueJobs, insertJob } from './job-table.ts';

/** Background work. A job is a row, so it commits with the change that calls for it and survives any crash. */
export interface JobQueue {
  readonly workerId: string;
  add<Payload>(db: Db, kind: JobKind<Payload>, job: NewJob<Payload>): Promise<void>;
  /** Offers the due jobs now, without waiting for the next poll. */
  wake(): void;
  /** Makes this process a worker. */
  work(handlers: JobHandler[], leaseMs?: number): void;
  /** How many workers are alive, in the whole installation. */
  countWorkers(): Promise<number>;
  /** Takes no more jobs, lets the running ones finish for this long, then aborts them for another worker to take. */
  drain(graceMs: number): Promise<void>;
}

const POLL_MS = SECOND / 2;
const LEASE_MS = 20 * SECOND;
const ABORT_GRACE_MS = 5 * SECOND;

export function createJobQueue(db: Db, dispatcher: Dispatcher, log: Log): JobQueue {
  const workerId = newId('worker');
  const running = new Set<Promise<void>>();
  const shutdown = new AbortController();
  setMaxListeners(0, shutdown.signal);
  let poll: NodeJS.Timeout | undefined;
  let offering = Promise.resolve();
  let offerIsQueued = false;
  let draining = false;

  function wake(): void {
    if (offerIsQueued || draining) return;
    offerIsQueued = true;
    offering = offering
      .then(async () => {
        offerIsQueued = false;
        await dispatcher.offer(await dueJobs(db));
      })
      .catch((error: unknown) => log.warn({ error }, 'jobs could not be offered; trying again'));
  }

  async function take(handler: JobHandler, id: string, leaseMs: number): Promise<void> {
    if (draining || handler.isPaused?.()) return;
    const attempt = attemptJob({ db, log, workerId, leaseMs, shutdown: shutdown.signal }, handler, id).catch(
      (error: unknown) => log.warn({ error, job: id }, 'a job’s state could not be stored; its lease will lapse'),
    );
    running.add(attempt);
    await attempt;
    running.delete(attempt);
    wake();
  }

  async function waitForRunning(limitMs: number): Promise<void> {
    const waiting = new AbortController();
    await Promise.race([Promise.all(running), sleep(limitMs, undefined, { signal: waiting.signal })]);
    waiting.abort();
  }

  return {
    workerId,
    wake,
    countWorkers: dispatcher.countWorkers,
    async add(session, kind, job) {
      await insertJob(session, kind, job);
      if (!session.isTransaction) wake();
    },
    work(handlers, leaseMs = LEASE_MS) {
      for (const handler of handlers) {
        dispatcher.consume(handler.kind.name, handler.concurrency, workerId, (id) => take(handler, id, leaseMs));
      }
      poll ??= setInterval(wake, POLL_MS);
      wake();
    },
    async drain(graceMs) {
      if (draining) return;
      draining = true;
      clearInterval(poll);
      await offering;
      await dispatcher.close();
      await waitForRunning(graceMs);
      shutdown.abort(new Error('The server is shutting down'));
      await waitForRunning(ABORT_GRACE_MS);
    },
  };
}

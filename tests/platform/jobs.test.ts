import { once } from 'node:events';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { z } from 'zod';
import { loadConfig } from '../../src/platform/config.ts';
import { dueJobs, endAllLeases } from '../../src/platform/jobs/job-table.ts';
import { outboxHandler, publishEvent } from '../../src/platform/outbox.ts';
import { openPlatform } from '../../src/platform/platform.ts';
import { HOUR, timestamp } from '../../src/platform/time.ts';
import { eventually } from '../support/client.ts';
import { onSeveralMachines } from '../support/environment.ts';
import { openTestPlatform } from '../support/platform.ts';

const kind = { name: 'example', payload: z.string() };

let installation;
let platform;
let others;
beforeEach(async () => {
  installation = await openTestPlatform();
  platform = installation.platform;
  others = [];
});
afterEach(async () => {
  for (const other of others) await other.close();
  await installation.close();
});

const add = (payload, options = {}, db = platform.db) =>
  platform.jobs.add(db, kind, { organisationId: null, payload, ...options });
const handler = (run, options = {}) => ({ kind, concurrency: 4, maxAttempts: 3, run, ...options });
const untilNoJobs = () =>
  eventually(async () => (await platform.db.selectFrom('jobs').select('id').execute()).length === 0);

async function anotherProcess() {
  others.push(await openPlatform(loadConfig(installation.env)));
  return others.at(-1);
}

function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { opened, open };
}

test('a job runs only if its transaction commits', async () => {
  const ran = [];
  platform.jobs.work([handler(async (payload) => ran.push(payload))]);
  const failing = platform.transaction(async (trx) => {
    await add('rolled back', {}, trx);
    throw new Error('no');
  });
  await expect(failing).rejects.toThrow('no');
  await platform.transaction((trx) => add('committed', {}, trx));
  await untilNoJobs();
  expect(ran).toEqual(['committed']);
});

test('jobs of one key take turns, and the latest waiting one wins', async () => {
  const ran = [];
  const first = gate();
  const run = async (payload) => {
    ran.push(payload);
    if (payload === 'first') await first.opened;
  };
  platform.jobs.work([handler(run)]);
  await add('first', { key: 'k' });
  await eventually(() => ran.length === 1);
  await add('second', { key: 'k' });
  await add('third', { key: 'k' });
  await add('other key', { key: 'j' });
  await eventually(() => ran.includes('other key'));
  first.open();
  await untilNoJobs();
  expect(ran).toEqual(['first', 'other key', 'third']);
});

test('a failing job is tried again, then given up', async () => {
  const seen = [];
  const run = async (_payload, { attempt }) => {
    seen.push(attempt);
    throw new Error('down');
  };
  platform.jobs.work([handler(run, { maxAttempts: 2, giveUp: async (_payload, error) => seen.push(error.message) })]);
  await add('x');
  await untilNoJobs();
  expect(seen).toEqual([1, 2, 'down']);
});

test('a worker that lost its lease cannot write over its successor', async () => {
  const paused = gate();
  let stale;
  const pause = async (_payload, job) => {
    stale = job;
    await paused.opened;
  };
  platform.jobs.work([handler(pause, { concurrency: 1 })], 3_600_000);
  await add('x');
  await eventually(() => stale);

  const attempts = [];
  (await anotherProcess()).jobs.work([handler(async (_payload, job) => attempts.push(job.attempt))]);
  await endAllLeases(platform.db);
  await untilNoJobs();

  await expect(platform.transaction((trx) => stale.assertHeld(trx))).rejects.toThrow('taken over');
  expect([attempts, stale.signal.aborted]).toEqual([[2], true]);
  paused.open();
});

test('after a crash a job is due at once, but one that keeps dying waits', async () => {
  const { db } = platform;
  for (const attempts of [1, 9]) {
    const dead = { status: 'running', attempts, due_at: timestamp(HOUR), payload: '""' };
    await db
      .insertInto('jobs')
      .values({ id: `job_${attempts}`, kind: kind.name, key: String(attempts), ...dead })
      .execute();
  }
  await endAllLeases(db);
  expect((await dueJobs(db)).map(({ id }) => id)).toEqual(['job_1']);
});

test('draining aborts a job that outlasts the grace, and another worker finishes it', async () => {
  const events = [];
  const untilAborted = async (_payload, { signal }) => {
    events.push('started');
    await once(signal, 'abort');
    throw signal.reason;
  };
  const first = await anotherProcess();
  first.jobs.work([handler(untilAborted)]);
  await add('x');
  await eventually(() => events.length > 0);
  await first.jobs.drain(10);
  platform.jobs.work([handler(async () => events.push('finished'))]);
  await untilNoJobs();
  expect(events).toEqual(['started', 'finished']);
});

test.runIf(onSeveralMachines)('a job goes to its preferred worker, and to another once that is gone', async () => {
  const workers = [];
  const preferred = await anotherProcess();
  for (const each of [platform, preferred])
    each.jobs.work([handler(async (_payload, job) => workers.push(job.workerId))]);
  await preferred.cache.get('anything, so that its presence is in Redis');
  for (let index = 0; index < 5; index++) await add('x', { preferredWorker: preferred.jobs.workerId });
  await untilNoJobs();
  await preferred.jobs.drain(1000);
  await add('x', { preferredWorker: preferred.jobs.workerId });
  await untilNoJobs();
  expect(workers).toEqual([...Array(5).fill(preferred.jobs.workerId), platform.jobs.workerId]);
});

test('when one subscriber fails, what the others did is undone and done once on the retry', async () => {
  let failures = 1;
  const addsJob = (trx, event) => add(event.subject, {}, trx);
  const failsOnce = async () => {
    if (failures-- > 0) throw new Error('not yet');
  };
  const ran = [];
  platform.jobs.work([outboxHandler(platform, [addsJob, failsOnce]), handler(async (payload) => ran.push(payload))]);
  const event = { type: 'book.changed', organisation_id: installation.organisationId, subject: 'book_1' };
  await platform.transaction((trx) => publishEvent(platform, trx, event));
  await untilNoJobs();
  expect(ran).toEqual(['book_1']);
});

test('a backlog of one kind is offered a part at a time, and holds up no other kind', async () => {
  await platform.transaction(async (trx) => {
    for (let index = 0; index < 300; index++) await add('x', { delayMs: -HOUR }, trx);
    await platform.jobs.add(trx, { ...kind, name: 'urgent' }, { organisationId: null, payload: 'x' });
  });
  const offered = (await dueJobs(platform.db)).map((job) => job.kind);
  expect(offered).toContain('urgent');
  expect(offered.length).toBeLessThan(300);
});

test('an endless chain of queries lets timers run', async () => {
  let timerRan = false;
  setTimeout(() => {
    timerRan = true;
  });
  for (let queries = 0; !timerRan && queries < 50_000; queries++) await dueJobs(platform.db);
  expect(timerRan).toBe(true);
});

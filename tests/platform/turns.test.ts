import { once } from 'node:events';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { z } from 'zod';
import { cancelJobs } from '../../src/platform/jobs/job-table.ts';
import { forecast } from '../../src/platform/jobs/turns.ts';
import { createMemoryBudget, MEGABYTE } from '../../src/platform/memory.ts';
import { timestamp } from '../../src/platform/time.ts';
import { eventually } from '../support/client.ts';
import { openTestPlatform } from '../support/platform.ts';

const kind = { name: 'example', payload: z.string() };

let installation;
let platform;
beforeEach(async () => {
  installation = await openTestPlatform();
  platform = installation.platform;
  const organisations = ['A', 'B'].map((id) => ({ id, name: id, created_at: timestamp() }));
  await platform.db.insertInto('organisations').values(organisations).execute();
});
afterEach(() => installation.close());

/** `Ax3` is organisation A's job of size 3 in its group x. */
async function add(...names) {
  for (const name of names) {
    const job = { organisationId: name[0], groupId: name.slice(0, 2), size: Number(name[2]), key: name, payload: name };
    await platform.jobs.add(platform.db, kind, job);
  }
}

const work = (run, options = {}) =>
  platform.jobs.work([{ kind, concurrency: 1, maxAttempts: 3, takesTurns: true, run, ...options }]);

test('organisations take turns, then their groups, and the smallest goes first, as was forecast', async () => {
  await add('Ax4', 'Ax1', 'Ax5', 'Ax6', 'Ay2', 'Ay7', 'Bz8', 'Bz3');
  const order = ['Ax1', 'Bz3', 'Ay2', 'Bz8', 'Ax4', 'Ay7', 'Ax5', 'Ax6'];
  expect((await forecast(platform.db, kind.name)).waiting.map(({ key }) => key)).toEqual(order);
  const ran = [];
  work(async (name) => ran.push(name));
  await eventually(() => ran.length === order.length);
  expect(ran).toEqual(order);
});

test('a latecomer goes next, ahead of a backlog', async () => {
  await add('Ax1', 'Ax2', 'Ax3', 'Ax4');
  const ran = [];
  work(async (name) => {
    ran.push(name);
    if (name === 'Ax2') await add('Bz9');
  });
  await eventually(() => ran.length === 5);
  expect(ran).toEqual(['Ax1', 'Ax2', 'Bz9', 'Ax3', 'Ax4']);
});

test('cancelling a group aborts its running job and drops the rest, and no other', async () => {
  await add('Ax1', 'Ax2', 'Ay3');
  const ran = [];
  work(async (name, { signal }) => {
    ran.push(name);
    if (name === 'Ax1') await once(signal, 'abort');
  });
  await eventually(() => ran.length === 1);
  await cancelJobs(platform.db, 'Ax');
  await eventually(async () => (await platform.db.selectFrom('jobs').select('id').execute()).length === 0);
  expect(ran).toEqual(['Ax1', 'Ay3']);
});

test('workers are counted while they work', async () => {
  expect(await platform.jobs.countWorkers()).toBe(0);
  work(async () => undefined);
  await expect.poll(() => platform.jobs.countWorkers()).toBe(1);
  await platform.jobs.drain(0);
  expect(await platform.jobs.countWorkers()).toBe(0);
});

test('large work waits until its memory is free, the largest runs alone, and small work never waits', async () => {
  const budget = createMemoryBudget();
  budget.resize(500 * MEGABYTE);
  const running = new Map();
  const start = (megabytes, signal) =>
    budget.admit(megabytes * MEGABYTE, () => new Promise((finish) => running.set(megabytes, finish)), signal);
  const afterEnding = async (megabytes) => {
    running.get(megabytes)?.();
    running.delete(megabytes);
    await new Promise(setImmediate);
    return [...running.keys()].sort((a, b) => a - b);
  };
  const cancel = new AbortController();
  for (const megabytes of [300, 200, 900, 100, 1]) start(megabytes);
  const cancelled = expect(start(400, cancel.signal)).rejects.toThrow('deleted');
  cancel.abort(new Error('deleted'));
  await cancelled;
  expect(await afterEnding(null)).toEqual([1, 200, 300]);
  expect(await afterEnding(300)).toEqual([1, 200]);
  expect(await afterEnding(200)).toEqual([1, 900]);
  expect(await afterEnding(900)).toEqual([1, 100]);
});

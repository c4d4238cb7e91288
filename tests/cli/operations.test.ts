import { readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { underwright } from '../support/cli.ts';
import { createClient } from '../support/client.ts';
import { newEnvironment, onSeveralMachines } from '../support/environment.ts';
import { sample } from '../support/samples.ts';
import { API_KEY, PASSWORD, spawnProgram } from '../support/server.ts';

const { files, truth } = sample();
const ADMIN = { name: 'Admin', email: 'admin@example.com', password: PASSWORD };

async function installation(options) {
  const { env, remove } = await newEnvironment(
    { UNDERWRIGHT_API_KEY: API_KEY, UNDERWRIGHT_DRAIN_SECONDS: '30' },
    options,
  );
  onTestFinished(remove);
  return env;
}

async function run(env, args, launcher) {
  const program = await spawnProgram(env, args, launcher);
  onTestFinished(() => program.stop('SIGKILL'));
  return program;
}

test('a backup taken while serving restores whole, into whichever stores are under test', async () => {
  const embedded = await installation({ several: false });
  const { api, url } = await run(embedded);
  await createClient(url).post('/api/setup', ADMIN);
  const id = await api.bookOf(files, 'Line\u2028separator');
  const sale = (await api.get(`/api/books/${id}/data`)).parsed.transactions.find(({ tag }) => tag === 'revenue');
  await api.patch(`/api/books/${id}/transactions/${sale.id}`, { tag: 'refund' });
  const backup = join(embedded.UNDERWRIGHT_DATA_DIR, 'backup');
  expect(await underwright(['backup', backup], embedded)).toMatchObject({ code: 0, stderr: '' });

  const target = { ...(await installation()), UNDERWRIGHT_SECRET: '' };
  expect(await underwright(['restore', backup], target)).toMatchObject({ code: 0, stderr: '' });
  expect((await underwright(['restore', backup], target)).stderr).toContain('already in use');
  // And back again, so that each kind of store is both read and written.
  const [second, last] = [join(target.UNDERWRIGHT_DATA_DIR, 'backup'), await installation({ several: false })];
  expect(await underwright(['backup', second], target)).toMatchObject({ code: 0, stderr: '' });
  expect(await underwright(['restore', second], last)).toMatchObject({ code: 0, stderr: '' });

  for (const env of [target, last]) {
    const browser = createClient((await run(env)).url);
    await browser.post('/api/session', ADMIN);
    expect(await browser.get(`/api/books/${id}/data`)).toEqual(await api.get(`/api/books/${id}/data`));
    const [document] = (await browser.get(`/api/books/${id}`)).documents;
    expect((await (await browser.send('GET', document.url)).arrayBuffer()).byteLength).toBe(document.size);
  }

  truncateSync(join(backup, 'tables', 'documents.jsonl'), 100);
  expect((await underwright(['restore', backup], await installation({ several: false }))).stderr).toContain(
    'backup is damaged',
  );
  rmSync(join(backup, 'manifest.json'));
  expect((await underwright(['restore', backup], last)).stderr).toMatch(/not a finished backup|Another Underwright/);
});

test('an upload that was acknowledged is read after kill -9, and SIGTERM ends the server cleanly', async () => {
  const env = await installation({ several: false });
  const first = await run(env);
  const { id } = await first.api.post('/api/books', { name: 'Interrupted' });
  await first.api.upload(`/api/books/${id}/documents`, files);
  await first.stop('SIGKILL');

  const second = await run(env);
  await second.api.untilRead(id);
  expect((await second.api.get(`/api/books/${id}/data`)).analytics).toMatchObject(truth.analytics);
  expect((await underwright(['serve'], env)).stderr).toContain('Another Underwright is using');
  expect(await second.api.get('/api/ready')).toEqual({ status: 'ready' });
  expect(await (await second.api.send('GET', '/api/metrics')).text()).toContain(
    'route="GET /api/books/:id/data",status="200"',
  );
  expect(await second.stop('SIGTERM')).toBe(0);
  expect(readFileSync(join(env.UNDERWRIGHT_DATA_DIR, 'underwright.sqlite')).includes('Interrupted')).toBe(true);
});

test('a full disk gives a clear error, and the server goes on once there is room', async () => {
  const env = await installation({ several: false });
  const data = env.UNDERWRIGHT_DATA_DIR;
  const smallDisk = ['bwrap', '--die-with-parent', '--dev-bind', '/', '/', '--size', '16000000', '--tmpfs', data];
  const { api, child } = await run(env, undefined, smallDisk);
  const id = await api.bookOf(files.slice(0, 2));
  const before = await api.get(`/api/books/${id}/data`);

  const server = readFileSync(`/proc/${child.pid}/task/${child.pid}/children`, 'utf8').trim();
  const filler = `/proc/${server}/root${data}/filler`;
  expect(() => writeFileSync(filler, Buffer.alloc(16_000_000))).toThrow('ENOSPC');
  const full = { status: 507, message: expect.stringContaining('disk is full') };
  await expect(api.upload(`/api/books/${id}/documents`, files.slice(2))).rejects.toMatchObject(full);
  const keepWriting = async () => {
    for (let write = 0; write < 1000; write++)
      await api.patch(`/api/books/${id}`, { notes: String(write).repeat(5000) });
  };
  await expect(keepWriting()).rejects.toMatchObject(full);
  expect(await api.get(`/api/books/${id}/data`)).toEqual(before);

  rmSync(filler);
  await api.upload(`/api/books/${id}/documents`, files.slice(2));
  await api.untilRead(id);
  expect((await api.get(`/api/books/${id}/data`)).analytics).toMatchObject(truth.analytics);
});

test('doctor names what is wrong, and exits 1', async () => {
  const env = { ...(await installation()), UNDERWRIGHT_MODEL: 'nobody/nothing' };
  const { code, stdout } = await underwright(['doctor'], env);
  expect(stdout).toMatch(/^ok +Sandbox +bubblewrap/m);
  expect(stdout).toMatch(/^problem +Model.*\n.*UNDERWRIGHT_MODEL/m);
  expect(code).toBe(1);
});

test('reset-password prints a password that works, and ends the old sessions', async () => {
  const env = await installation();
  const browser = createClient((await run(env)).url);
  await browser.post('/api/setup', ADMIN);
  const { stdout } = await underwright(['reset-password', 'Admin@example.com'], env);
  await expect(browser.get('/api/books')).rejects.toMatchObject({ status: 401 });
  await browser.post('/api/session', { email: ADMIN.email, password: stdout.trim() });
  expect((await underwright(['reset-password', 'nobody@example.com'], env)).stderr).toContain('Nobody signs in as');
});

describe.runIf(onSeveralMachines)('on several machines', () => {
  test('nodes that start together share one schema, and a web node leaves the reading to a worker', async () => {
    const env = await installation();
    const [one, two] = await Promise.all([run(env, ['serve']), run(env, ['serve'])]);
    const { id } = await one.api.post('/api/books', { name: 'Shared' });
    await one.api.upload(`/api/books/${id}/documents`, files);
    expect((await two.api.get(`/api/books/${id}`)).status).toBe('processing');

    await run(env, ['worker']);
    await two.api.untilRead(id);
    const sale = (await one.api.get(`/api/books/${id}/data`)).parsed.transactions.find(({ tag }) => tag === 'revenue');
    await two.api.patch(`/api/books/${id}/transactions/${sale.id}`, { tag: 'refund' });
    expect((await one.api.get(`/api/books/${id}/data`)).analytics.true_revenue).toBeCloseTo(
      truth.analytics.true_revenue - sale.amount,
      2,
    );
  });
});

import { appendFileSync, existsSync, readFileSync, rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { underwright } from '../support/cli.ts';
import { createClient, eventually } from '../support/client.ts';
import { newEnvironment, onSeveralMachines } from '../support/environment.ts';
import { sample } from '../support/samples.ts';
import { API_KEY, PASSWORD, spawnProgram } from '../support/server.ts';
import { freePort } from '../support/servers.ts';

const { files, truth } = sample();
const ADMIN = { name: 'Admin', email: 'admin@example.com', password: PASSWORD };
const onOneMachine = test.skipIf(onSeveralMachines);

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

onOneMachine('an upload that was acknowledged is read after kill -9, and SIGTERM ends the server cleanly', async () => {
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

onOneMachine(
  'on a full disk the server says so, reads, deletes and restarts, and goes on once there is room',
  async () => {
    const env = await installation({ several: false });
    const data = env.UNDERWRIGHT_DATA_DIR;
    // The small disk lasts as long as the shell, which starts the server a second time when the first ends.
    const smallDisk = ['bwrap', '--die-with-parent', '--dev-bind', '/', '/', '--size', '32000000', '--tmpfs', data];
    const port = String(await freePort());
    const { api, child } = await run({ ...env, PORT: port }, undefined, [...smallDisk, 'sh', '-c', '"$@"; "$@"', 'sh']);
    const [id, spare] = [await api.bookOf(files.slice(0, 2)), await api.bookOf(files)];
    const before = await api.get(`/api/books/${id}/data`);

    const childOf = (pid) => Number(readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8'));
    const shell = childOf(child.pid);
    const filler = `/proc/${shell}/root${data}/filler`;
    const fill = () => expect(() => appendFileSync(filler, Buffer.alloc(32_000_000))).toThrow('ENOSPC');
    fill();
    const full = { status: 507, message: expect.stringContaining('disk is full') };
    await expect(api.upload(`/api/books/${id}/documents`, files.slice(2))).rejects.toMatchObject(full);
    await expect(api.patch(`/api/books/${id}`, { name: 'Renamed' })).rejects.toMatchObject(full);
    await expect(api.get('/api/ready')).rejects.toMatchObject({ status: 503, message: full.message });
    expect(await api.get('/api/status')).toEqual({ workers: 1, disk_full: true });
    expect(await (await api.send('GET', '/api/metrics')).text()).toContain('underwright_disk_full 1');

    fill();
    const first = childOf(shell);
    process.kill(first, 'SIGKILL');
    await eventually(async () => childOf(shell) !== first && (await api.get('/api/health').catch(() => null)));
    // Ending bubblewrap ends the shell, but not its child.
    const second = childOf(shell);
    onTestFinished(() => void process.kill(second, 'SIGKILL'));
    expect(await api.get(`/api/books/${id}/data`)).toEqual(before);
    await api.delete(`/api/books/${spare}`);
    await eventually(() => !existsSync(join(filler, '..', 'blobs', 'assets', spare)));

    rmSync(filler);
    expect(await api.get('/api/ready')).toEqual({ status: 'ready' });
    await api.upload(`/api/books/${id}/documents`, files.slice(2));
    await api.untilRead(id);
    expect((await api.get(`/api/books/${id}/data`)).analytics).toMatchObject(truth.analytics);
  },
);

test.runIf(onSeveralMachines)('the status, the metrics and doctor say when no worker is running', async () => {
  const env = await installation();
  const { api } = await run(env, ['serve']);
  const reports = async () => [
    (await api.get('/api/status')).workers,
    /^underwright_workers (\d+)/m.exec(await (await api.send('GET', '/api/metrics')).text())[1],
    /^(\w+) +Workers/m.exec((await underwright(['doctor'], env)).stdout)[1],
  ];
  expect(await reports()).toEqual([0, '0', 'warning']);
  await run(env, ['worker']);
  await expect.poll(reports).toEqual([1, '1', 'ok']);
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

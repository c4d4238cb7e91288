import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { underwright } from '../tests/support/cli.ts';
import { eventually } from '../tests/support/client.ts';
import { newEnvironment } from '../tests/support/environment.ts';
import { longExport, longScan } from '../tests/support/heavy-files.ts';
import { sample } from '../tests/support/samples.ts';
import { API_KEY, spawnProgram } from '../tests/support/server.ts';
import { startServers } from '../tests/support/servers.ts';

const PATIENCE = { timeoutMs: 900_000 };
const { files, truth } = sample();

let servers;
beforeAll(async () => {
  servers = await startServers({ durable: true });
  Object.assign(process.env, servers.env);
});
afterAll(() => servers.stop());

async function installation(several) {
  const { env, remove } = await newEnvironment({ UNDERWRIGHT_API_KEY: API_KEY }, { several });
  onTestFinished(remove);
  return env;
}

async function run(env, args) {
  const program = await spawnProgram(env, args);
  onTestFinished(() => program.stop('SIGKILL'));
  return program;
}

async function addScan(api, pages) {
  const book = `/api/books/${(await api.post('/api/books', { name: 'Scan' })).id}`;
  await api.upload(`${book}/documents`, [{ name: 'scan.pdf', bytes: await longScan(pages) }]);
  return book;
}

const pagesDone = async (api, book) => (await api.get(book)).documents[0].progress?.done ?? 0;

/** In hundredths of a second. */
async function processorTimeInASecond({ child }) {
  const used = () => {
    const [user, system] = readFileSync(`/proc/${child.pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11);
    return Number(user) + Number(system);
  };
  const before = used();
  await sleep(1000);
  return used() - before;
}

test('a scan goes on from its last run after kill -9, and its OCR ends when its Book is deleted', async () => {
  const env = await installation(false);
  const first = await run(env);
  const book = await addScan(first.api, 120);
  const done = await eventually(() => pagesDone(first.api, book), PATIENCE);
  await first.stop('SIGKILL');

  const second = await run(env);
  const { api } = second;
  expect(await pagesDone(api, book)).toBeGreaterThanOrEqual(done);
  await eventually(async () => (await processorTimeInASecond(second)) > 20);
  await api.delete(book);
  await eventually(async () => (await processorTimeInASecond(second)) < 5, { timeoutMs: 10_000 });
  expect(await (await api.send('GET', '/api/metrics')).text()).not.toContain('kind="scan-pages"');
  expect((await api.get(`/api/books/${await api.bookOf(files)}/data`)).analytics).toMatchObject(truth.analytics);
});

test('two workers share one scan', async () => {
  const env = await installation(true);
  const [{ api }] = await Promise.all([run(env, ['serve']), run(env, ['worker']), run(env, ['worker'])]);
  const book = await addScan(api, 7);
  const running = /kind="scan-pages",status="running"\} 2/;
  await eventually(async () => running.test(await (await api.send('GET', '/api/metrics')).text()));
  await eventually(async () => (await api.get(book)).status === 'ready', PATIENCE);
  const { pages } = await api.get(`${book}/documents/${(await api.get(book)).documents[0].id}`);
  expect(pages.map(({ scanned }) => scanned)).toEqual(Array(7).fill(true));
});

test('while S3 is down an upload is refused with the cause, and what was stored is read when it is back', async () => {
  const env = await installation(true);
  const { api } = await run(env, ['serve']);
  const { id } = await api.post('/api/books', { name: 'Outage' });
  const documents = `/api/books/${id}/documents`;
  await api.upload(documents, files.slice(0, 2));
  const worker = await run(env, ['worker']);
  await api.untilRead(id);
  worker.child.kill('SIGSTOP');
  for (const document of (await api.get(`/api/books/${id}`)).documents)
    await api.post(`${documents}/${document.id}/read`, {});

  await servers.s3.stop();
  worker.child.kill('SIGCONT');
  // A large file is streamed to the store, and a small one sent whole.
  for (const file of [files[2], { name: 'large.bin', bytes: Buffer.alloc(20_000_000, 1) }]) {
    await expect(api.upload(documents, [file])).rejects.toMatchObject({
      status: 503,
      message: expect.stringContaining('file store'),
    });
  }
  await expect(api.get('/api/ready')).rejects.toThrow('file store');
  await sleep(5000);
  expect(await api.get(`/api/books/${id}`)).toMatchObject({ status: 'processing', documents: { length: 2 } });

  await servers.s3.start();
  await eventually(() => api.upload(documents, files.slice(2)).catch(() => null));
  await api.untilRead(id);
  expect((await api.get(`/api/books/${id}/data`)).analytics).toMatchObject(truth.analytics);
});

test('a backup of SQLite and disk, taken while a scan is half read, restores into PostgreSQL and S3', async () => {
  const embedded = await installation(false);
  const source = await run(embedded);
  const books = [
    await source.api.bookOf(files),
    await source.api.bookOf([{ name: 'long.csv', bytes: longExport(5000) }]),
  ];
  const sale = (await source.api.get(`/api/books/${books[0]}/data`)).parsed.transactions.find(
    ({ tag }) => tag === 'revenue',
  );
  await source.api.patch(`/api/books/${books[0]}/transactions/${sale.id}`, { tag: 'refund' });
  await source.api.patch(`/api/books/${books[0]}`, { deal_status: 'approved' });
  const paths = [...books.map((id) => `/api/books/${id}/data`), `/api/books/${books[0]}/decisions`];
  const before = await Promise.all(paths.map((path) => source.api.get(path)));
  const scan = await addScan(source.api, 8);
  const done = await eventually(() => pagesDone(source.api, scan), PATIENCE);
  await source.stop('SIGKILL');

  const backup = join(embedded.UNDERWRIGHT_DATA_DIR, 'backup');
  const target = { ...(await installation(true)), UNDERWRIGHT_SECRET: '' };
  expect(await underwright(['backup', backup], embedded)).toMatchObject({ code: 0, stderr: '' });
  expect(await underwright(['restore', backup], target)).toMatchObject({ code: 0, stderr: '' });
  const { api } = await run(target, ['serve']);
  expect(await Promise.all(paths.map((path) => api.get(path)))).toEqual(before);
  expect(await pagesDone(api, scan)).toBe(done);
  await run(target, ['worker']);
  await eventually(async () => (await api.get(scan)).status === 'ready', PATIENCE);
  expect((await api.get(`${scan}/data`)).parsed.transactions.length).toBeGreaterThan(0);
});

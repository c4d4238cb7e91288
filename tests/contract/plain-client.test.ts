import { afterAll, beforeAll, expect, test } from 'vitest';
import { underwright } from '../support/cli.ts';
import { formOf } from '../support/client.ts';
import { newEnvironment } from '../support/environment.ts';
import { call, openChat, startModel } from '../support/model.ts';
import { sample } from '../support/samples.ts';
import { API_KEY, spawnProgram } from '../support/server.ts';

// The built program, driven as a script would drive it: with a key, and with no field that is optional.

const files = sample().files.slice(0, 1);
let model;
let environment;
let program;
let api;
let bookId;

const bookData = () => api.get(`/api/books/${bookId}/data`);

beforeAll(async () => {
  model = await startModel();
  environment = await newEnvironment({ ...model.env, UNDERWRIGHT_API_KEY: API_KEY });
  program = await spawnProgram(environment.env);
  api = program.api;
  bookId = await api.bookOf(files);
});
afterAll(async () => {
  await Promise.all([program.stop(), model.close()]);
  await environment.remove();
});

test('it listens on loopback, answers its health without a key, and gives every error one shape', async () => {
  expect(new URL(program.url).hostname).toBe('127.0.0.1');
  expect((await fetch(`${program.url}/api/health`)).status).toBe(200);
  const failures = await Promise.all([
    fetch(`${program.url}/api/books`),
    api.send('GET', '/api/no-such-route'),
    api.send('GET', '/api/chats/no-such-chat'),
    api.send('POST', '/api/books', { name: 7 }),
  ]);
  expect(failures.map(({ status }) => status)).toEqual([401, 404, 404, 400]);
  for (const failure of failures) {
    expect(await failure.json()).toEqual({ error: { code: expect.any(String), message: expect.any(String) } });
  }
});

test('the command line gives the same Book as the API, and a clean statement is never sent to the model', async () => {
  const { stdout } = await underwright(['analyze', ...files, '--json'], environment.env);
  const withoutDocumentIds = (json) => JSON.parse(json.replace(/doc_\w+/g, 'doc'));
  expect(withoutDocumentIds(stdout)).toEqual(withoutDocumentIds(JSON.stringify(await bookData())));
  expect(model.mock.getRequests()).toEqual([]);
});

test('the workbook is an asset that needs no key', async () => {
  const { url } = await api.get(`/api/books/${bookId}/spreadsheet`);
  expect(url).toMatch(/^\/api\/assets\/[\da-f-]{36}/);
  const redirect = await fetch(program.url + url, { redirect: 'manual' });
  expect(redirect.status).toBe(302);
  const workbook = await fetch(new URL(redirect.headers.get('location'), program.url));
  expect(workbook.headers.get('content-type')).toContain('spreadsheetml');
});

test('a warm sandbox has a re-tag on its next turn', async () => {
  const command = `python3 -c "import json; print(json.load(open('/tmp/context/book_data.json'))['analytics']['true_revenue'])"`;
  model.script('revenue', [call('run_command', { command }), 'Read.']);
  const chat = await openChat(api, { book_id: bookId });
  const revenueInSandbox = async () => Number((await chat.say('revenue')).tools[0].output.stdout);

  const before = await revenueInSandbox();
  const row = (await bookData()).parsed.transactions.find(({ tag }) => tag === 'revenue');
  await api.patch(`/api/books/${bookId}/transactions/${row.id}`, { tag: 'internal_transfer' });
  expect(await revenueInSandbox()).toBeCloseTo(before - row.amount, 2);
});

test('a chat with no Book has the data libraries and its upload, and runs a round’s calls in order', async () => {
  const code = `import os, pandas, numpy, matplotlib, seaborn, openpyxl, scipy, tabulate
print(pandas.read_csv("/tmp/copy.csv").n.sum(), os.path.exists("/tmp/context/book_data.json"))`;
  const round = [call('bash', { command: 'sleep 0.2; cp /tmp/uploads/n.csv /tmp/copy.csv' }), call('python', { code })];
  model.script('add up', [{ toolCalls: round.flatMap(({ toolCalls }) => toolCalls) }, 'Added.']);
  const chat = await openChat(api);
  const form = await formOf([{ name: 'n.csv', bytes: Buffer.from('n\n40\n2\n') }]);
  const { id, path } = await api.post(`${chat.path}/attachments`, form);
  expect(path).toBe('/tmp/uploads/n.csv');

  const { tools } = await chat.say('add up', { attachment_ids: [id] });
  expect(tools[1].output.stdout).toBe('42 False\n');
  expect(await api.get(chat.path)).toMatchObject({
    status: 'idle',
    messages: [{ role: 'user' }, { role: 'assistant' }],
  });
});

test('a workspace takes any bytes under any content type, and commits or discards with no body', async () => {
  const workspace = `/api/workspaces/${(await api.post('/api/workspaces', { name: 'Checkout' })).id}`;
  const file = `${workspace}/files/a%20folder/data.json`;
  const put = (text, type) => api.send('PUT', file, Buffer.from(text), { headers: { 'content-type': type } });
  const changes = async () => (await api.get(`${workspace}/staged`)).changes;

  await put('{ not json', 'application/json');
  expect(await changes()).toMatchObject([{ path: 'a folder/data.json', change: 'added' }]);
  await api.post(`${workspace}/commit`);
  await put('a=1&b=%20', 'application/x-www-form-urlencoded');
  expect(await changes()).toMatchObject([{ change: 'modified' }]);
  expect(await (await api.send('GET', file)).text()).toBe('a=1&b=%20');
  await api.post(`${workspace}/discard`);
  expect(await (await api.send('GET', file)).text()).toBe('{ not json');
});

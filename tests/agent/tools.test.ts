import { PDFDocument } from '@cantoo/pdf-lib';
import { createCanvas } from '@napi-rs/canvas';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { eventually } from '../support/client.ts';
import { call, contentOf, openChat, startModel } from '../support/model.ts';
import { startTestServer } from '../support/server.ts';

let model;
let server;
let turns = 0;

beforeAll(async () => {
  model = await startModel();
  server = await startTestServer(model.env);
});
afterAll(() => Promise.all([server.close(), model.close()]));

/** Plays these calls in one turn, and returns the reply with what the model was told of each. */
async function play(chat, calls, extra = {}) {
  const words = `turn ${++turns}.`;
  model.script(words, [...calls, 'Done.']);
  const reply = await chat.say(words, extra);
  const { messages } = model.requests.at(-1);
  const results = messages.filter(({ role }) => role === 'tool').map(contentOf);
  const imageMessages = messages.filter(({ content }) => Array.isArray(content));
  const images = imageMessages.map(({ content }) => content.filter(({ type }) => type === 'image_url'));
  return { ...reply, told: results.slice(-calls.length), images };
}

const sh = (command, timeout_seconds = undefined) => call('run_command', { command, timeout_seconds });
const attach = (chat, name, bytes) => server.api.upload(`${chat.path}/attachments`, [{ name, bytes }]);

async function pdfOf(pageCount) {
  const pdf = await PDFDocument.create();
  for (let page = 1; page <= pageCount; page++) pdf.addPage([300, 60]).drawText(`Sheet ${page} here`, { x: 9, y: 20 });
  return pdf.save();
}

test('the model is told what the workspace holds, so that it need not spend a round looking', async () => {
  const { id } = await server.api.post('/api/workspaces', { name: 'Checkout' });
  for (const path of ['deals/2026/acme.md', 'templates/memo.md']) {
    await server.api.put(`/api/workspaces/${id}/files/${path}`, Buffer.from('text'));
  }
  await play(await openChat(server.api, { workspace_id: id }), []);
  expect(contentOf(model.requests.at(-1).messages.at(-1))).toContain('"templates/memo.md", "deals/2026/acme.md".');
});

describe('commands', () => {
  test('the tools share one filesystem, and the other names work', async () => {
    const { told, tools } = await play(await openChat(server.api), [
      call('create_directory', { path: 'reports/2026' }),
      call('write_file', { path: '/tmp/reports/2026/né.txt', content: '20 22' }),
      call('bash', { command: 'cat reports/2026/né.txt; echo oops >&2; exit 3' }),
      call('python', {
        code: 'print(sum(map(int, open("/tmp/reports/2026/né.txt").read().split())))',
        timeout_seconds: null,
      }),
      call('view', { path: 'reports/2026/né.txt' }),
    ]);
    expect(told.slice(2)).toEqual([
      '20 22\n[stderr]\noops\n[exit code 3]',
      '42\n[exit code 0]',
      '20 22\n[Page 1 of 1.]',
    ]);
    expect(tools[2]).toMatchObject({ type: 'tool-run_command', title: 'Run command', output: { exit_code: 3 } });
  });

  test('a time-out returns what was printed, which also streamed meanwhile', async () => {
    const { told, chunks } = await play(await openChat(server.api), [sh('echo so far; sleep 60', 2)]);
    expect(told[0]).toMatch(/^so far\n\[Timed out after 2 s/);
    expect(chunks.find(({ type }) => type === 'data-output').data.text).toBe('so far\n');
  });

  test('long output is cut in the middle and kept whole in a file', async () => {
    const { told } = await play(await openChat(server.api), [
      sh('seq 100000'),
      ({ results }) => sh(`wc -l < ${/\/tmp\/command-output\/[\w.]+txt/.exec(results[0])}`),
    ]);
    expect(told[0]).toMatch(/^1\n2\n.*\n100000\n\[exit code 0]$/s);
    expect(told[0].length).toBeLessThan(20_000);
    expect(told[1]).toContain('100000');
  });

  test('NUL and broken characters in input or output lose nothing', async () => {
    const chat = await openChat(server.api);
    const { told, ending } = await play(chat, [sh(String.raw`printf 'a\0b\xf0\x9f' # ${'\0\ud83d'}`)]);
    expect(ending.reason).toBe('answered');
    expect(told[0]).toMatch(/^a.?b/);
    expect(JSON.stringify(await server.api.get(chat.path))).not.toMatch(/\\u0000|\\ud83d/);
  });

  test('bad arguments and unknown tools come back to the model', async () => {
    const { told, tools, ending } = await play(await openChat(server.api), [
      sh('true', 601),
      call('run_command', { cmd: 'ls' }),
      call('delete everything'),
      call('propose_corrections', {}),
      call('save_artifact', { path: '/tmp/missing.png' }),
    ]);
    expect(told[0]).toMatch(/600.*timeout_seconds/s);
    expect(told[1]).toMatch(/not valid.*command/s);
    expect(told[2]).toMatch(/no tool named delete_everything.*run_command, python/);
    expect(told[3]).toContain('no tool named');
    expect(told[4]).toContain('missing.png');
    expect(tools.map(({ state }) => state)).toEqual(Array(5).fill('output-error'));
    expect(ending.reason).toBe('answered');
  });

  test('the audit log says who ran what, and a turn without a call starts no sandbox', async () => {
    const colleague = await server.member('underwriter');
    const chat = await openChat(colleague);
    await play(chat, []);
    expect(server.sandboxes.has(chat.id)).toBe(false);
    const { tools } = await play(chat, [sh('true')]);
    const { entries } = await server.api.get(`/api/audit?action=tools.run_command&target=${chat.id}`);
    expect(entries).toMatchObject([{ actor_name: 'underwriter 1', detail: { call_id: tools[0].toolCallId } }]);
  });
});

describe('files', () => {
  test('every attachment is on disk under a name of its own, also after the sandbox is dropped', async () => {
    const chat = await openChat(server.api);
    const first = await attach(chat, '../résumé.csv', 'one');
    await play(chat, [sh('echo kept > made.txt')], { attachment_ids: [first.id] });
    expect(contentOf(model.requests.at(-1).messages[1])).toContain('/tmp/uploads/résumé.csv');

    const second = await attach(chat, 'résumé.csv', 'two');
    await server.api.delete(`${chat.path}/sandbox`);
    const { told } = await play(chat, [sh(`cat '${first.path}' '${second.path}' made.txt`)]);
    expect(second.path).toBe('/tmp/uploads/résumé (2).csv');
    expect(told[0]).toMatch(/^\[.*sandbox.*]\nonetwokept/is);
  });

  test('an artifact has a stable link, which dies with its chat, as do its stored files', async () => {
    const chat = await openChat(server.api);
    await attach(chat, 'dot.png', await createCanvas(8, 8).encode('png'));
    const { tools, told } = await play(chat, [
      sh('echo a,b > out.csv; ln -s /etc/passwd link.txt'),
      call('save_artifact', { path: 'out.csv' }),
      call('save_artifact', { path: 'link.txt' }),
      call('view_file', { path: 'uploads/dot.png' }),
    ]);
    const { url } = tools[1].output;
    expect(JSON.parse(told[1])).toEqual({ url, name: 'out.csv', mime_type: 'text/csv', size: 4 });
    expect(tools[2].state).toBe('output-error');
    expect(await (await fetch(server.url + url)).text()).toBe('a,b\n');
    expect((await server.api.get(chat.path)).files.map(({ made_by }) => made_by)).toEqual(['person', 'agent']);

    await server.api.delete(chat.path);
    expect((await fetch(server.url + url)).status).toBe(404);
    await eventually(async () => {
      for await (const key of server.platform.blobs.list('')) if (key.includes(chat.id)) return false;
      return !server.sandboxes.has(chat.id);
    });
  });

  test('a PDF is seen 20 pages at a time, or read as text', async () => {
    const chat = await openChat(server.api);
    const { path } = await attach(chat, 'long.pdf', await pdfOf(23));
    const { told, images } = await play(chat, [
      call('view_file', { path }),
      call('view_file', { path, pages: '21-' }),
      call('view_file', { path, mode: 'text', pages: [2, 23] }),
      call('view_file', { path, pages: 24 }),
    ]);
    expect(images.map(({ length }) => length)).toEqual([20, 3]);
    expect(told[0]).toContain('Pages 1-20 of 23. 3 more remain: call again with pages "21-23".');
    expect(told[2].match(/Sheet \d+/g)).toEqual(['Sheet 2', 'Sheet 23']);
    expect(told[3]).toContain('23');
  });

  test('a long text comes in pages that together hold all of it', async () => {
    const chat = await openChat(server.api);
    const { tools } = await play(chat, [
      sh('seq 12000 > long.txt'),
      call('view_file', { path: 'long.txt' }),
      call('view_file', { path: 'long.txt', pages: '2' }),
    ]);
    const whole = Array.from({ length: 12_000 }, (_, index) => `${index + 1}\n`).join('');
    expect(tools[1].output.note).toContain('Page 1 of 2');
    expect(tools[1].output.content + tools[2].output.content).toBe(whole);
  });

  test('an oversized image is shrunk, and a damaged one is an error that the chat outlives', async () => {
    const chat = await openChat(server.api);
    const huge = await createCanvas(9000, 300).encode('png');
    await attach(chat, 'huge.png', huge);
    await attach(chat, 'cut.png', (await createCanvas(50, 50).encode('png')).subarray(0, 40));
    const { images, told, ending } = await play(chat, [
      call('view_file', { path: 'uploads/huge.png' }),
      call('view_file', { path: 'uploads/cut.png' }),
    ]);
    const sent = Buffer.from(images[0][0].image_url.url.split(',')[1], 'base64');
    expect(sent.readUInt32BE(16)).toBe(1568);
    expect(told[1]).toContain('damaged');
    expect(ending.reason).toBe('answered');
  });

  test('a model without vision gets text', async () => {
    const blind = { provider: 'compatible', model: 'blind', url: model.env.UNDERWRIGHT_MODEL_URL, vision: false };
    const { id } = await server.api.post('/api/models', blind);
    const chat = await openChat(server.api, { model: id });
    const { path } = await attach(chat, 'short.pdf', await pdfOf(1));
    const { told, images } = await play(chat, [call('view_file', { path })]);
    await server.api.delete(`/api/models/${id}`);
    expect(images).toEqual([]);
    expect(told[0]).toMatch(/Sheet 1 here.*cannot see images/s);
  });
});

test('the whiteboard is shared with the user, and a notification stays until it is dismissed', async () => {
  const chat = await openChat(server.api);
  await play(chat, [
    call('write_whiteboard', { content: '- plan' }),
    call('write_whiteboard', { content: '- plan\n- a second lender', notify_user: true }),
  ]);
  const { whiteboard } = await server.api.get(chat.path);
  expect(whiteboard).toMatchObject({ revision: 2, notification: { content_before: '- plan' } });
  expect((await server.api.get('/api/notifications')).notifications).toMatchObject([{ chat_id: chat.id }]);
  expect((await (await server.member('viewer')).get('/api/notifications')).notifications).toEqual([]);

  const stale = server.api.put(`${chat.path}/whiteboard`, { content: 'mine', revision: 1 });
  await expect(stale).rejects.toMatchObject({ status: 409 });
  await server.api.put(`${chat.path}/whiteboard`, { content: 'mine', revision: 2 });
  await server.api.delete(`${chat.path}/notification`);
  expect((await server.api.get('/api/notifications')).notifications).toEqual([]);

  const { told } = await play(chat, [call('read_whiteboard')]);
  expect(told).toEqual(['mine']);
  expect(contentOf(model.requests.at(-1).messages.at(-3))).toContain('edited the whiteboard');
  expect(server.sandboxes.has(chat.id)).toBe(false);
});

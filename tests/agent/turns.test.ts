import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { startServer } from '../../src/cli/server.ts';
import { scheduleRetention } from '../../src/identity/retention.ts';
import { loadConfig } from '../../src/platform/config.ts';
import { DAY, timestamp } from '../../src/platform/time.ts';
import { createClient, eventually } from '../support/client.ts';
import { call, chunksOf, contentOf, describeReply, openChat, readReply, startModel } from '../support/model.ts';
import { API_KEY, startTestServer } from '../support/server.ts';

let model;
let server;

beforeAll(async () => {
  model = await startModel();
  server = await startTestServer(model.env);
  model.script('hello', ['Hello there.']);
});
afterAll(() => Promise.all([server.close(), model.close()]));

const lastReply = async (chat) => describeReply((await server.api.get(chat.path)).messages.at(-1));
const lastSent = () => model.requests.at(-1).messages.slice(1).map(contentOf);

/** A step that the model holds back until `release`. */
function held(step) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  return { step: () => released.then(() => step), release };
}

/** Reads until a chunk matches, then hangs up. */
async function readUntil(response, matches) {
  for await (const chunk of chunksOf(response)) if (matches(chunk)) return;
  throw new Error('The stream ended first');
}

describe('a turn belongs to the server', () => {
  test('it outlives its connection, and is rejoined from its start', async () => {
    const { step, release } = held('The end.');
    model.script('rejoin', [{ content: 'Looking.', ...call('read_whiteboard') }, step]);
    const chat = await openChat(server.api);
    const first = await chat.begin('rejoin');
    expect(first.headers.get('x-vercel-ai-ui-message-stream')).toBe('v1');
    await readUntil(first, ({ type }) => type === 'tool-output-available');
    expect((await server.api.get(chat.path)).status).toBe('running');

    const rejoined = await server.api.send('GET', `${chat.path}/stream`);
    release();
    const reply = await readReply(rejoined);
    expect(reply.text).toBe('Looking.\nThe end.');
    expect(reply.parts).toMatchObject((await lastReply(chat)).parts);
    expect((await server.api.send('GET', `${chat.path}/stream`)).status).toBe(204);
  });

  test('Stop ends the command and its children, and keeps what they printed', async () => {
    const calls = [
      call('run_command', { command: 'sleep 777 & echo begun; wait', timeout_seconds: 600 }),
      call('bash', { command: 'touch second' }),
    ];
    model.script('long job', [{ toolCalls: calls.flatMap(({ toolCalls }) => toolCalls) }, 'Never.']);
    model.script('what is left', [call('bash', { command: 'ls; grep -l 77[7] /proc/*/cmdline | wc -l' }), 'Checked.']);
    const chat = await openChat(server.api);
    await readUntil(await chat.begin('long job'), ({ type }) => type === 'data-output');

    expect(await server.api.post(`${chat.path}/stop`)).toEqual({ stopped: true });
    const { ending, tools } = await lastReply(chat);
    expect(ending.reason).toBe('stopped');
    expect(tools).toMatchObject([{ output: { stdout: 'begun\n' } }, { state: 'output-error' }]);
    const { stdout } = (await chat.say('what is left')).tools[0].output;
    expect(stdout).toMatch(/^0$/m);
    expect(stdout).not.toContain('second');
    expect(await server.api.post(`${chat.path}/stop`)).toEqual({ stopped: false });
  });

  test('Stop ends the model call, and the half-written text stays for people and for the model', async () => {
    model.script('essay', ['word '.repeat(5000)], { latency: 20, chunkSize: 5 });
    const chat = await openChat(server.api);
    await readUntil(await chat.begin('essay'), ({ type }) => type === 'text-delta');
    await server.api.post(`${chat.path}/stop`);
    const { text } = await lastReply(chat);
    expect(text).toMatch(/^(word ){1,4999}$/);
    await chat.say('hello');
    expect(lastSent()[1]).toBe(text);
  });

  test('with live events lost, a turn still streams and still stops', async () => {
    for (const method of ['append', 'publish', 'read', 'subscribe']) {
      vi.spyOn(server.platform.live, method).mockRejectedValue(new Error('Connection is closed'));
    }
    onTestFinished(() => vi.restoreAllMocks());
    model.script('in the dark', ['word '.repeat(5000)], { latency: 20, chunkSize: 5 });
    const chat = await openChat(server.api);
    const reading = chat.say('in the dark');
    await eventually(async () => (await server.api.get(chat.path)).messages[1]?.parts[1]);
    await server.api.post(`${chat.path}/stop`);
    const reply = await reading;
    expect(reply.ending.reason).toBe('stopped');
    expect(reply.text).toBe((await lastReply(chat)).text);
  });

  test('a node that runs no turns can send, stream and stop one', async () => {
    const node = await startServer(loadConfig(server.env), { works: false });
    onTestFinished(() => node.close());
    model.script('elsewhere', ['word '.repeat(5000)], { latency: 20, chunkSize: 5 });
    const api = createClient(node.url, API_KEY);
    const chat = await openChat(api);
    await readUntil(await chat.begin('elsewhere'), ({ type }) => type === 'text-delta');
    const reading = readReply(await api.send('GET', `${chat.path}/stream`));
    await api.post(`${chat.path}/stop`);
    expect(await reading).toMatchObject({ text: (await lastReply(chat)).text, ending: { reason: 'stopped' } });
  });

  test('a silent stream is kept alive for proxies', async () => {
    const { step, release } = held('At last.');
    model.script('silence', [step]);
    const response = await (await openChat(server.api)).begin('silence');
    expect(response.headers.get('x-accel-buffering')).toBe('no');
    let received = '';
    for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
      received += text;
      if (received.includes(': heartbeat')) release();
    }
    expect(received).toMatch(/: heartbeat\n\n.*At last\..*\[DONE]/s);
  });

  test('a message typed meanwhile waits its turn, or is withdrawn', async () => {
    const { step, release } = held('First answer.');
    model.script('slow one', [step]);
    const chat = await openChat(server.api);
    const replies = [];
    for (const text of ['slow one', 'hello, never mind', 'hello again'])
      replies.push(readReply(await chat.begin(text)));
    const { unfinished } = await server.api.get(`${chat.path}/state`);
    await server.api.delete(`${chat.path}/messages/${unfinished[1]}`);
    release();

    expect((await Promise.all(replies)).map(({ text }) => text)).toEqual(['First answer.', '', 'Hello there.']);
    expect(lastSent().slice(1)).toEqual(['First answer.', 'hello again']);
  });

  test('at most nine messages wait', async () => {
    const answer = held('Late.');
    model.script('crowded', [answer.step]);
    const chat = await openChat(server.api);
    for (let sent = 0; sent < 10; sent++) await (await chat.begin('crowded')).body.cancel();
    expect((await chat.begin('crowded')).status).toBe(409);
    await server.api.delete(chat.path);
    answer.release();
  });

  test('a worker whose job has been taken over stores nothing more', async () => {
    const { db } = server.platform;
    const chat = await openChat(server.api);
    const takeOver = db.updateTable('jobs').set((job) => ({ attempts: job('attempts', '+', 1), due_at: timestamp() }));
    const late = call('write_whiteboard', { content: 'too late' });
    model.script('paused', [
      () =>
        takeOver
          .where('key', '=', chat.id)
          .execute()
          .then(() => late),
    ]);
    expect((await chat.say('paused')).ending.reason).toBe('interrupted');
    expect((await server.api.get(chat.path)).whiteboard.content).toBe('');
  });

  test('deleting a chat ends its running turn', async () => {
    model.script('doomed', [call('bash', { command: 'echo up; sleep 500', timeout_seconds: 600 })]);
    const chat = await openChat(server.api);
    await readUntil(await chat.begin('doomed'), ({ type }) => type === 'data-output');
    await server.api.delete(chat.path);
    const jobs = server.platform.db.selectFrom('jobs').select('id').where('key', '=', chat.id);
    await eventually(async () => (await jobs.execute()).length === 0);
    expect(server.sandboxes.has(chat.id)).toBe(false);
  });
});

describe('limits', () => {
  test.each([
    ['round_limit', { max_rounds: 2 }, 2],
    ['token_limit', { max_tokens: 250 }, 3],
    ['time_limit', { max_minutes: 0.01 }, 1],
  ])('%s pauses the turn with a reason, and the chat goes on', async (reason, limits, rounds) => {
    const usage = { prompt_tokens: 90, completion_tokens: 10 };
    const step = reason === 'time_limit' ? call('bash', { command: 'sleep 0.7' }) : call('read_whiteboard');
    model.script('forever', [{ ...step, usage }]);
    await server.api.put('/api/settings/turns', limits);
    onTestFinished(() => server.api.put('/api/settings/turns', {}));
    const chat = await openChat(server.api);
    expect(await chat.say('forever')).toMatchObject({
      rounds,
      ending: { reason, message: expect.stringMatching(/limit/) },
    });
    expect((await chat.say('hello')).text).toBe('Hello there.');
    expect(lastSent().at(-1)).toContain('ended early');
  });

  test('the same failing step is not repeated for ever', async () => {
    model.script('stuck', [call('no_such_tool')]);
    expect(await (await openChat(server.api)).say('stuck')).toMatchObject({
      rounds: 4,
      ending: { reason: 'repeating' },
    });
  });

  test.each([
    ['in one batch', Array(11).fill('no_such_tool').concat('read_whiteboard'), 1],
    ['between other steps', ['no_such_tool', 'read_whiteboard'], 5],
  ])('nor is it %s', async (_, names, rounds) => {
    model.script('batch', [() => ({ toolCalls: names.flatMap((name) => call(name).toolCalls) })]);
    const reply = await (await openChat(server.api)).say('batch');
    expect(reply).toMatchObject({ rounds, ending: { reason: 'repeating' } });
    expect(reply.tools.at(-1).errorText).toContain('Not run');
  });

  test('calls of different rounds stay apart, though the model gives them one id', async () => {
    const write = (content) => ({
      toolCalls: [{ ...call('write_whiteboard', { content }).toolCalls[0], id: 'call_0' }],
    });
    model.script('one id', [write('first'), write('second'), 'Done.']);
    const { tools } = await (await openChat(server.api)).say('one id');
    expect(tools.map(({ input }) => input.content)).toEqual(['first', 'second']);
    expect(tools[0].toolCallId).not.toBe(tools[1].toolCallId);
  });

  test('a call cut off by the output limit is never run', async () => {
    const cut = { toolCalls: [{ name: 'write_whiteboard', arguments: '{"content":"half"}' }], finishReason: 'length' };
    model.script('too much', [cut, ({ results }) => results[0]]);
    const chat = await openChat(server.api);
    expect((await chat.say('too much')).text).toContain('smaller pieces');
    expect((await server.api.get(chat.path)).whiteboard.revision).toBe(0);
  });

  test('an empty reply, or a message of only a file, puts no empty text in history', async () => {
    model.script('/tmp/uploads/only.txt', ['']);
    const chat = await openChat(server.api);
    const { id } = await server.api.upload(`${chat.path}/attachments`, [{ name: 'only.txt', bytes: 'x' }]);
    expect((await chat.say('', { attachment_ids: [id] })).ending.message).toContain('without a reply');
    await chat.say('hello');
    expect(model.requests.at(-1).messages.map(({ role }) => role)).toEqual(['system', 'user']);
    await expect(chat.say('  ')).rejects.toMatchObject({ status: 400 });
    await expect(chat.say('hello', { attachment_ids: ['file_of_another'] })).rejects.toMatchObject({ status: 404 });
  });
});

describe('a model that fails', () => {
  test('overload and rate limits are retried', async () => {
    const faults = [529, 429].map((status) => ({ status, error: { message: 'Overloaded' }, retryAfter: 0.1 }));
    model.script('busy', [() => faults.shift() ?? 'Through.']);
    const { text, chunks } = await (await openChat(server.api)).say('busy');
    expect(text).toBe('Through.');
    expect(chunks.filter(({ type }) => type === 'data-status')).toHaveLength(2);
  });

  test('a stream that breaks is asked again, and its fragment stays out of history', async () => {
    model.script('flaky', ['Whole answer.']);
    const broken = () => {
      model.script('flaky', ['Whole answer.']);
      return 'Half an answer that will not get to its end.';
    };
    model.script('flaky', [broken], { truncateAfterChunks: 4, chunkSize: 5, latency: 50 });
    const chat = await openChat(server.api);
    expect((await chat.say('flaky')).text).toMatch(/Whole answer\.$/);
    expect((await lastReply(chat)).text.trim()).toBe('Whole answer.');
    await chat.say('hello');
    expect(lastSent()[1]).toBe('Whole answer.');
  });

  test('reasoning that the provider refuses is left out, once', async () => {
    const refusal = { status: 400, error: { message: 'Invalid signature in thinking block' } };
    const faults = [refusal];
    model.script('stale', [() => faults.shift() ?? 'Through.']);
    const chat = await openChat(server.api);
    expect((await chat.say('stale')).text).toBe('Through.');
    faults.push(refusal, refusal);
    expect((await chat.say('stale')).ending.message).toContain('Invalid signature');
  });

  test('a wrong key is named at once, and the message is kept', async () => {
    model.script('locked out', [{ status: 401, error: { message: 'Incorrect API key provided' } }]);
    const chat = await openChat(server.api);
    const before = model.requests.length;
    const { chunks } = await chat.say('locked out');
    expect(chunks.find(({ type }) => type === 'error').errorText).toMatch(/refused the API key.*Settings/);
    expect(model.requests.length - before).toBe(1);
    expect((await server.api.get(chat.path)).messages[0].parts[0].text).toBe('locked out');
  });
});

describe('habits', () => {
  test('the agent cannot erase a note that was saved during its turn, and is given the new text', async () => {
    const chat = await openChat(server.api);
    const note = () => server.api.put(`${chat.path}/whiteboard`, { content: 'Call the landlord' });
    model.script('plan', [
      () => note().then(() => call('write_whiteboard', { content: 'My plan' })),
      ({ results }) => call('write_whiteboard', { content: `${results[0].split('\n').at(-1)}. My plan` }),
      'Planned.',
    ]);
    expect((await chat.say('plan')).tools).toMatchObject([{ state: 'output-error' }, { state: 'output-available' }]);
    expect((await server.api.get(chat.path)).whiteboard.content).toBe('Call the landlord. My plan');
  });

  test('a chat is found by its Book and its attachments, and takes a workspace until its first message', async () => {
    const book = await server.api.post('/api/books', { name: 'Quokka Bakery' });
    const workspace = await server.api.post('/api/workspaces', { name: 'Checkout' });
    const chat = await openChat(server.api, { book_id: book.id });
    await server.api.upload(`${chat.path}/attachments`, [{ name: 'Lease-Wombat.txt', bytes: 'x' }]);
    for (const q of ['quokka', 'wombat'])
      expect((await server.api.get(`/api/chats?q=${q}`)).chats).toMatchObject([{ id: chat.id }]);
    expect((await server.api.patch(chat.path, { workspace_id: workspace.id })).workspace_id).toBe(workspace.id);
    await chat.say('hello');
    await expect(server.api.patch(chat.path, { workspace_id: null })).rejects.toMatchObject({ status: 409 });
  });

  test('editing a message drops what followed, for people and for the model', async () => {
    const chat = await openChat(server.api);
    for (const text of ['hello one', 'hello two', 'hello three']) await chat.say(text);
    await chat.say('hello instead', { replaces: (await server.api.get(chat.path)).messages[2].id });
    expect(lastSent().slice(1)).toEqual(['Hello there.', 'hello instead']);
    expect((await server.api.get(chat.path)).messages).toHaveLength(4);
  });

  test('a chat is titled, renamed, found by any of its words, and exported', async () => {
    model.script('Zebra', [call('bash', { command: 'echo "```"' }), 'It is 100% Überzogen.']);
    const chat = await openChat(server.api);
    await chat.say('What does Zebra Ltd owe? Tell me all.');
    const found = async (q) => (await server.api.get(`/api/chats?${new URLSearchParams({ q })}`)).chats;
    expect(await found('0% über')).toMatchObject([{ id: chat.id, title: 'What does Zebra Ltd owe?' }]);
    expect(await found('it%überzogen')).toEqual([]);

    await server.api.patch(chat.path, { title: 'Debts / 2026' });
    expect(await found('debts /')).toHaveLength(1);
    const exported = await server.api.send('GET', `${chat.path}/export`);
    expect(exported.headers.get('content-disposition')).toContain('Debts - 2026.md');
    expect(await exported.text()).toMatch(/^# Debts.*Tell me all.*````bash\necho "```"\n````.*Überzogen/s);
  });

  test('a title is found in any case, in any script', async () => {
    const { id, path } = await openChat(server.api);
    await server.api.patch(path, { title: 'ÉCOLE Жук' });
    expect((await server.api.get(`/api/chats?q=${encodeURIComponent('école ЖУК')}`)).chats).toMatchObject([{ id }]);
  });

  test('a viewer reads a colleague’s chat but cannot send, and an outsider finds nothing', async () => {
    const chat = await openChat(server.api);
    await chat.say('hello');
    const viewer = await server.member('viewer');
    expect((await viewer.get(chat.path)).messages).toHaveLength(2);
    await expect(viewer.post(`${chat.path}/messages`, { text: 'hello' })).rejects.toMatchObject({ status: 403 });
    const outsider = await server.outsider();
    await expect(outsider.get(chat.path)).rejects.toMatchObject({ status: 404 });
    expect((await outsider.get('/api/chats')).chats).toEqual([]);
  });

  test('retention deletes the chats and audit entries that are older than their limits', async () => {
    const { db } = server.platform;
    const [old, recent] = [await openChat(server.api), await openChat(server.api)];
    await db
      .updateTable('chats')
      .set({ updated_at: timestamp(-2 * DAY) })
      .where('id', '=', old.id)
      .execute();
    await db
      .updateTable('audit_entries')
      .set({ created_at: timestamp(-2 * DAY) })
      .where('target', '=', old.id)
      .execute();
    await server.api.put('/api/settings/retention', { chat_days: 1, audit_days: 1 });
    await scheduleRetention(server.platform);

    const actionsOn = async ({ id }) =>
      (await server.api.get(`/api/audit?target=${id}`)).entries.map(({ action }) => action);
    await eventually(async () => (await actionsOn(old)).join() === 'chats.delete');
    expect(await actionsOn(recent)).toEqual(['chats.create']);
    const statuses = [old, recent].map(async ({ path }) => (await server.api.send('GET', path)).status);
    expect(await Promise.all(statuses)).toEqual([404, 200]);
  });
});

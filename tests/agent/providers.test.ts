import { randomFillSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { createCanvas } from '@napi-rs/canvas';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { environmentConnection } from '../../src/platform/models/connections.ts';
import { findModel } from '../../src/platform/models/models.ts';
import { call, openChat, startModel } from '../support/model.ts';
import { startTestServer } from '../support/server.ts';

const KEY = 'sk-the-organisations-own-key';
const MODELS = {
  anthropic: 'claude-sonnet-5-5',
  openai: 'gpt-5.5',
  google: 'gemini-3.8-flash',
  compatible: 'org/local',
};

let model;
let server;
let recorder;
let url;
/** The requests as they were on the wire. */
const wire = [];
/** As llama.cpp's router does, the stand-in states it only when asked about a model. */
let serverWindow = 32_768;
/** `[content type, body, status]` for the next requests, in place of the model's answers. */
const canned = [];

beforeAll(async () => {
  model = await startModel();
  recorder = createServer(async (request, response) => {
    const body = await readText(request);
    const n_ctx = request.url.includes('?model=') ? serverWindow : 0;
    if (request.url.startsWith('/props'))
      return response.end(JSON.stringify({ default_generation_settings: { n_ctx } }));
    if (!body) return response.writeHead(404).end();
    wire.push({ path: request.url, headers: request.headers, body: JSON.parse(body) });
    const [type, text, status = 200] = canned.shift() ?? [];
    if (type === 'silence') return;
    if (type) return response.writeHead(status, { 'content-type': type }).end(text);
    const reply = await fetch(model.mock.url + request.url, { method: 'POST', body });
    response.writeHead(reply.status, { 'content-type': reply.headers.get('content-type') }).end(await reply.text());
  });
  await once(recorder.listen(0, '127.0.0.1'), 'listening');
  url = `http://127.0.0.1:${recorder.address().port}`;
  server = await startTestServer();
  model.script('hello', ['Hello there.']);
  model.script('Call the tool named ready', [call('ready')]);
});
afterAll(() => Promise.all([server.close(), model.close(), recorder.close().closeAllConnections()]));

async function connect(provider, settings = {}) {
  return (await server.api.post('/api/models', { provider, model: MODELS[provider], url, api_key: KEY, ...settings }))
    .id;
}

test('without a model, the chat says how to connect one', async () => {
  await expect((await openChat(server.api)).say('hello')).rejects.toThrow(/Settings → Models/);
});

describe.each([
  {
    provider: 'anthropic',
    path: '/v1/messages',
    header: 'x-api-key',
    image: ({ messages }) => messages.at(-1).content[0].content.find(({ type }) => type === 'image').source.data,
    also: { system: [{ cache_control: { type: 'ephemeral' } }] },
  },
  {
    provider: 'openai',
    path: '/v1/responses',
    header: 'authorization',
    image: ({ input }) =>
      input
        .at(-1)
        .output.find(({ type }) => type === 'input_image')
        .image_url.split(',')[1],
    also: { store: false },
  },
  {
    provider: 'google',
    path: '/v1beta/models/gemini-3.8-flash:streamGenerateContent?alt=sse',
    header: 'x-goog-api-key',
    image: ({ contents }) => contents.at(-1).parts[0].functionResponse.parts[0].inlineData.data,
    also: {},
  },
  {
    provider: 'compatible',
    path: '/v1/chat/completions',
    header: 'authorization',
    image: ({ messages }) =>
      messages
        .at(-1)
        .content.find(({ type }) => type === 'image_url')
        .image_url.url.split(',')[1],
    also: { stream_options: { include_usage: true }, max_tokens: 6553 },
  },
])('$provider', ({ provider, path, header, image, also }) => {
  test('passes the connection test, calls a tool, and is sent its image as a real part', async () => {
    const tried = await server.api.post('/api/models/test', { provider, model: MODELS[provider], url, api_key: KEY });
    expect(tried).toMatchObject({ ok: true, context_window: provider === 'compatible' ? 32_768 : null });

    const chat = await openChat(server.api, { model: await connect(provider) });
    const bytes = await createCanvas(30, 20).encode('png');
    await server.api.upload(`${chat.path}/attachments`, [{ name: 'chart.png', bytes }]);
    model.script('look', [call('view_file', { path: '/tmp/uploads/chart.png' }), 'Seen.']);
    expect(await chat.say('look')).toMatchObject({ text: 'Seen.', ending: { reason: 'answered' } });

    const sent = wire.at(-1);
    expect(sent).toMatchObject({ path, body: also, headers: { [header]: expect.stringContaining(KEY) } });
    expect(JSON.stringify(sent.body.tools)).not.toContain('maxLength');
    expect(image(sent.body)).toBe(bytes.toString('base64'));
    expect(JSON.stringify(sent.body).split(bytes.toString('base64'))).toHaveLength(2);
  });
});

test('signed reasoning goes back as it came, but never to another model', async () => {
  model.script('ponder', [{ reasoning: 'Let me think. ', ...call('read_whiteboard') }, 'Pondered.']);
  const chat = await openChat(server.api, { model: await connect('anthropic') });
  const { parts } = await chat.say('ponder');
  expect(parts[1]).toMatchObject({ type: 'reasoning', text: 'Let me think. ' });
  const withoutCacheMarks = ({ body }) =>
    JSON.stringify(body.messages, (key, value) => (key === 'cache_control' ? undefined : value));
  const duringTurn = withoutCacheMarks(wire.at(-1));
  expect(wire.at(-1).body.messages[1].content[0]).toEqual({
    type: 'thinking',
    thinking: 'Let me think. ',
    signature: expect.any(String),
  });

  await chat.say('hello');
  expect(withoutCacheMarks(wire.at(-1)).startsWith(duringTurn.slice(0, -1))).toBe(true);

  for (const provider of ['google', 'openai', 'compatible']) {
    await server.api.patch(chat.path, { model: await connect(provider) });
    expect(await chat.say('hello')).toMatchObject({ text: 'Hello there.', model: `${provider}/${MODELS[provider]}` });
    expect(JSON.stringify(wire.at(-1).body)).toContain('Pondered.');
    expect(JSON.stringify(wire.at(-1).body)).not.toContain('Let me think');
  }
});

test('a key is stored encrypted, never shown, and never sent to another address', async () => {
  await connect('anthropic');
  const stored = await server.platform.db.selectFrom('settings').selectAll().execute();
  expect(JSON.stringify([stored, await server.api.get('/api/models')])).not.toContain(KEY);

  const keyless = { provider: 'anthropic', model: MODELS.anthropic };
  await server.api.post('/api/models/test', { ...keyless, url });
  expect(wire.at(-1).headers['x-api-key']).toBe(KEY);
  await server.api.post('/api/models/test', { ...keyless, url: `${url}/elsewhere` });
  expect(JSON.stringify(wire.at(-1))).not.toContain(KEY);
});

test('a failed connection test names the cause and keeps the key out of it', async () => {
  const connection = { provider: 'openai', model: 'gpt-5.5', url, api_key: KEY };
  model.mock.nextRequestError(401, { message: `Incorrect API key provided: ${KEY}` });
  const { ok, message } = await server.api.post('/api/models/test', connection);
  expect([ok, message]).toEqual([
    false,
    expect.stringMatching(/refused the API key \(Incorrect API key provided: …\)/),
  ]);

  const stopped = await startModel();
  const gone = stopped.mock.url;
  await stopped.close();
  expect((await server.api.post('/api/models/test', { ...connection, url: gone })).message).toContain(
    `Cannot reach the model at ${gone}`,
  );
});

test('only an admin sees a model’s address', async () => {
  const { models } = await (await server.member('underwriter')).get('/api/models');
  expect(new Set(models.map((each) => each.url))).toEqual(new Set([null]));
});

describe('an odd answer', () => {
  const events = (...data) => ['text/event-stream', data.map((each) => `data: ${JSON.stringify(each)}\n\n`).join('')];
  const gemini = (parts, finishReason) => events({ candidates: [{ content: { role: 'model', parts }, finishReason }] });
  const ask = async (provider, ...answers) => {
    canned.push(...answers);
    return (await openChat(server.api, { model: await connect(provider) })).say('hello');
  };

  test.each(['compatible', 'anthropic'])('a web page at the %s address is named at once', async (provider) => {
    const { ending } = await ask(provider, ['text/html', '<html>Welcome</html>']);
    expect(ending.message).toMatch(/answered with HTML.*address/);
  });

  test('a gateway’s refusal within its stream is not taken for an outage', async () => {
    const { ending } = await ask('compatible', events({ error: { message: 'No such model', code: 404 } }));
    expect(ending.message).toContain('was not found (No such model)');
  });

  test('a call that Gemini garbled is asked for again', async () => {
    const { text } = await ask('google', gemini([], 'MALFORMED_FUNCTION_CALL'), gemini([{ text: 'Whole.' }], 'STOP'));
    expect(text).toBe('Whole.');
  });

  const refusal = (status, error) => ['application/json', JSON.stringify({ error }), status];
  const statuses = ({ chunks }) => chunks.flatMap(({ type, data }) => (type === 'data-status' ? data.message : []));

  test('a silent model is waited for in plain sight, once, and the setting is named', async () => {
    canned.push(['silence']);
    const before = wire.length;
    const chat = await openChat(server.api, { model: await connect('compatible', { timeout_minutes: 0.1 }) });
    const reply = await chat.say('hello');
    expect(reply.ending.message).toMatch(/sent nothing for 6 s.*time-out in Settings/);
    expect(statuses(reply)[0]).toContain('Waiting for the model to begin');
    expect(wire.length - before).toBe(1);
  });

  test('Gemini’s wait is read from the body, and one of hours is not sat out', async () => {
    const quota = (retryDelay) =>
      refusal(429, {
        code: 429,
        message: 'You exceeded your current quota',
        status: 'RESOURCE_EXHAUSTED',
        details: [{ '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay }],
      });
    const reply = await ask('google', quota('1.6s'));
    expect([reply.text, ...statuses(reply)]).toEqual(['Hello there.', expect.stringContaining('again in 2 s')]);
    expect((await ask('google', quota('7200s'))).ending.message).toContain('a wait of 120 min');
  });

  test('a request beyond OpenAI’s tokens a minute gets a shorter history, and no wait', async () => {
    const message = 'Request too large for gpt on tokens per min (TPM): Limit 12000, Requested 31284.';
    const chat = await openChat(server.api, { model: await connect('openai', { model: 'gpt-tier-one' }) });
    await chat.say(`hello ${'word '.repeat(20_000)}`);
    canned.push(refusal(429, { message, type: 'tokens', code: 'rate_limit_exceeded' }));
    model.script('<conversation>', ['A long greeting.']);
    const reply = await chat.say('hello');
    expect([reply.text, statuses(reply).join()]).toEqual(['Hello there.', expect.not.stringContaining('again')]);
    expect(JSON.stringify(wire.at(-1).body).length).toBeLessThan(12_000 * 3);
  });

  test('a gateway that refuses max_tokens is asked in its own words', async () => {
    const connection = { provider: 'compatible', model: 'behind-a-gateway', url, api_key: KEY };
    const message = "Unsupported parameter: 'max_tokens' is not supported. Use 'max_completion_tokens' instead.";
    canned.push(refusal(400, { message }));
    expect((await server.api.post('/api/models/test', connection)).ok).toBe(true);
    await (await openChat(server.api, { model: await connect('compatible', connection) })).say('hello');
    expect(Object.keys(wire.at(-1).body).filter((key) => key.startsWith('max'))).toEqual(['max_completion_tokens']);
  });

  test('a model that cannot call tools fails the connection test', async () => {
    const prose = { choices: [{ message: { role: 'assistant', content: 'I am ready.' }, finish_reason: 'stop' }] };
    for (const answer of [
      ['application/json', JSON.stringify(prose)],
      refusal(400, { message: 'gemma does not support tools' }),
    ]) {
      canned.push(answer);
      const tried = await server.api.post('/api/models/test', { provider: 'compatible', model: 'gemma', url });
      expect(tried).toMatchObject({ ok: false, message: expect.stringMatching(/(need|call) tools/) });
    }
  });

  test('through a compatible endpoint, signatures and reasoning go back where each server reads them', async () => {
    const extra_content = { google: { thought_signature: 'signed' } };
    const called = { index: 0, id: 'call_1', function: { name: 'read_whiteboard', arguments: '{}' }, extra_content };
    const delta = { reasoning: 'Hm.', tool_calls: [called] };
    await ask('compatible', events({ choices: [{ delta, finish_reason: 'tool_calls' }] }));
    expect(wire.at(-1).body.messages.at(-2)).toMatchObject({
      reasoning: 'Hm.',
      reasoning_content: 'Hm.',
      tool_calls: [{ extra_content }],
    });
  });
});

test('a window that the server states is followed when it changes', async () => {
  const id = await connect('compatible', { model: 'restarted', context_window: 4096 });
  const { organisation } = await server.api.get('/api/session');
  const window = async () =>
    (await findModel(server.platform, { organisationId: organisation.id, purpose: 'chat' }, id)).window;
  serverWindow = 4096;
  expect(await window()).toBe(4096);
  serverWindow = 32_768;
  const expired = vi.spyOn(server.platform.cache, 'get').mockResolvedValue(null);
  onTestFinished(() => expired.mockRestore());
  expect(await window()).toBe(32_768);
});

test('twenty grainy pages fit in one request', async () => {
  const canvas = createCanvas(700, 700);
  const grain = canvas.getContext('2d').createImageData(700, 700);
  randomFillSync(grain.data);
  canvas.getContext('2d').putImageData(grain, 0, 0);
  const data = await canvas.encode('png');
  expect(data.length * 20).toBeGreaterThan(32_000_000);
  const { organisation } = await server.api.get('/api/session');
  const { language } = await findModel(
    server.platform,
    { organisationId: organisation.id, purpose: 'reading' },
    await connect('anthropic'),
  );
  canned.push(['application/json', '{}']);
  const content = Array.from({ length: 20 }, () => ({ type: 'file', data, mediaType: 'image/png' }));
  await Promise.allSettled([language.doGenerate({ prompt: [{ role: 'user', content }] })]);
  expect(wire.at(-1).body.messages[0].content).toHaveLength(20);
  expect(JSON.stringify(wire.at(-1).body).length).toBeLessThan(20_000_000);
});

test('a call whose usage cannot be stored is not made again', async () => {
  model.script('uncounted', ['Once.']);
  const chat = await openChat(server.api, { model: await connect('compatible') });
  const { schema } = server.platform.db;
  await schema.alterTable('model_usage').renameTo('away').execute();
  onTestFinished(() => schema.alterTable('away').renameTo('model_usage').execute());
  expect((await chat.say('uncounted')).text).toBe('Once.');
});

test('each turn shows its cost, which counts against the monthly cap', async () => {
  const usage = { prompt_tokens: 1_000_000, completion_tokens: 100_000 };
  model.script('costly', [{ content: 'Spent.', usage }]);
  const chat = await openChat(server.api, {
    model: await connect('compatible', { model: 'priced', prices: { input: 3, output: 15 } }),
  });
  await server.api.put('/api/settings/spending', { monthly_dollars: 9 });
  onTestFinished(() => server.api.put('/api/settings/spending', {}));

  expect((await chat.say('costly')).usage).toMatchObject({ input_tokens: 1_000_000, cost: 4.5 });
  expect((await chat.say('costly')).text).toBe('Spent.');
  expect((await chat.say('costly')).ending.message).toContain('cap of $9.00 is reached');
  expect((await server.api.get('/api/models/usage')).usage).toContainEqual(
    expect.objectContaining({ model: 'compatible/priced', purpose: 'chat', calls: 2, cost: 9 }),
  );
  await server.api.patch(chat.path, { model: await connect('google') });
  expect((await chat.say('hello')).ending.message).toContain('has no prices');
  await server.api.put('/api/settings/spending', { monthly_tokens: 2_000_000 });
  expect((await chat.say('hello')).ending.message).toContain('cap of 2,000,000 tokens is reached');
});

test('the environment names a model, with its provider’s usual key', () => {
  const env = {
    UNDERWRIGHT_MODEL: 'google/tuned/one',
    GEMINI_API_KEY: 'g',
    OPENAI_API_KEY: 'o',
    UNDERWRIGHT_MODEL_PRICES: '1.5,6',
  };
  expect(environmentConnection(env)).toMatchObject({
    model: 'tuned/one',
    api_key: 'g',
    prices: { input: 1.5, output: 6 },
  });
  expect(() => environmentConnection({ UNDERWRIGHT_MODEL: 'gpt-6' })).toThrow('must be anthropic/ID');
  expect(() => environmentConnection({ UNDERWRIGHT_MODEL: 'compatible/x' })).toThrow('UNDERWRIGHT_MODEL_URL');
});

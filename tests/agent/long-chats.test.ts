import { createCanvas } from '@napi-rs/canvas';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { call, contentOf, openChat, startModel } from '../support/model.ts';
import { startTestServer } from '../support/server.ts';

const WINDOW = 12_000;

let model;
let server;

beforeAll(async () => {
  model = await startModel();
  server = await startTestServer(model.env);
});
afterAll(() => Promise.all([server.close(), model.close()]));

async function chatWith(name, settings = {}) {
  const connection = { provider: 'compatible', model: name, url: model.env.UNDERWRIGHT_MODEL_URL, ...settings };
  return openChat(server.api, { model: (await server.api.post('/api/models', connection)).id });
}

/** What a strict provider would refuse this request for, or null. */
function faultOf({ messages, tools }, charactersAToken) {
  const tokens = JSON.stringify([messages, tools]).length / charactersAToken;
  if (tokens > WINDOW) return `This model's maximum context length is ${WINDOW} tokens.`;
  if (messages[1].role !== 'user') return 'The first message must be the user’s';
  const seen = new Set();
  let open = [];
  for (const message of messages) {
    if (message.role === 'tool' ? open.shift() !== message.tool_call_id : open.length > 0) return 'Unpaired call';
    if (message.role === 'assistant') open = (message.tool_calls ?? []).map(({ id }) => id);
    if (message.role === 'assistant' && open.some((id) => seen.has(id) || !seen.add(id))) return 'Repeated id';
    if (!contentOf(message).trim() && !message.tool_calls) return 'Empty text';
  }
  return open.length > 0 ? 'Unpaired call' : null;
}

/** Scripts a model that refuses what does not fit or pair, and returns the list of its refusals. */
function strictScript(words, steps, { summary = 'The story so far.', charactersAToken = 3.5 } = {}) {
  const refusals = [];
  const strict = (step) => (turn) => {
    const message = faultOf(turn.request, charactersAToken);
    if (!message) return typeof step === 'function' ? step(turn) : step;
    refusals.push(message);
    return { status: 400, error: { message } };
  };
  model.script(words, steps.map(strict));
  model.script('Write the summary', [strict(summary)]);
  return refusals;
}

test('200 turns in a small window never fail, and keep the whiteboard and the cached prefix', async () => {
  const notes = (length) => ({ content: `KEEP THIS ${'é🙂 '.repeat(length)}` });
  const twoCalls = () => ({
    toolCalls: [
      { id: 'same_id', name: 'write_whiteboard', arguments: JSON.stringify(notes((model.requests.length * 37) % 200)) },
      { id: 'other:id', name: 'read_whiteboard', arguments: '{}' },
    ],
  });
  const refusals = strictScript('Question', [twoCalls, 'An answer of some length. '.repeat(8)]);
  const chat = await chatWith('small', { context_window: WINDOW });
  for (let turn = 1; turn <= 200; turn++) {
    expect((await chat.say(`Question ${turn}`)).ending.reason).toBe('answered');
  }
  expect(refusals).toEqual([]);

  const rounds = model.requests.filter(({ tools }) => tools?.length);
  expect(contentOf(rounds.at(-1).messages[1])).toMatch(/The story so far.*<whiteboard>\nKEEP THIS/s);
  const sent = rounds.map(({ tools, messages }) => JSON.stringify([tools, ...messages]).slice(0, -1));
  const extended = sent.filter((text, index) => text.startsWith(sent[index - 1]));
  expect(extended.length / sent.length).toBeGreaterThan(0.75);
  expect((await server.api.get(chat.path)).messages).toHaveLength(400);
});

test('old tool output is shrunk before anything is summarised', async () => {
  const refusals = strictScript('Print', [call('bash', { command: 'seq 50000' }), 'Printed.']);
  const chat = await chatWith('small', { context_window: WINDOW });
  for (let turn = 1; turn <= 8; turn++) await chat.say(`Print ${turn}`);
  const sent = model.requests.at(-1).messages.map(contentOf);
  expect(refusals).toEqual([]);
  expect(sent[1]).toMatch(/^Print 1/);
  expect(sent[3].length).toBeLessThan(600);
  expect(sent.at(-1).length).toBeGreaterThan(2000);
});

test('a chat goes on when summaries fail, and when one message alone exceeds the window', async () => {
  const summary = { status: 500, error: { message: 'No' } };
  const refusals = strictScript('Essay', ['Long. '.repeat(900)], { summary });
  const chat = await chatWith('small', { context_window: WINDOW });
  for (const length of [10, 10, 10, 10, 10, 30_000, 10]) {
    expect((await chat.say(`Essay ${'word '.repeat(length)}`)).ending.reason).toBe('answered');
  }
  expect(refusals).toEqual([]);
});

test('a window smaller than was thought is learnt from the first refusal', async () => {
  const refusals = strictScript('Tale', ['Long. '.repeat(1500)]);
  const chat = await chatWith('unknown');
  for (let turn = 1; turn <= 10; turn++) expect((await chat.say(`Tale ${turn}`)).ending.reason).toBe('answered');
  expect(refusals).toHaveLength(1);
});

test('a model that counts more tokens than we do is sent less', async () => {
  const refusals = strictScript('Digits', ['1234 '.repeat(700)], { charactersAToken: 1.8 });
  const chat = await chatWith('dense', { context_window: WINDOW });
  for (let turn = 1; turn <= 10; turn++) expect((await chat.say(`Digits ${turn}`)).ending.reason).toBe('answered');
  expect(refusals.length).toBeGreaterThan(0);
});

test('a window too small for the agent, or a server that silently cuts the prompt, is named', async () => {
  model.script('Tiny', [{ content: 'Eh?', usage: { prompt_tokens: 2048, completion_tokens: 2 } }]);
  const { ending } = await (await chatWith('tiny', { context_window: 2048 })).say('Tiny');
  expect(ending.message).toContain('(2048 tokens) is too small');
  const { parts } = await (await chatWith('cutting')).say(`Tiny ${'word '.repeat(3000)}`);
  expect(parts.find(({ type }) => type === 'data-notice').data.message).toContain('OLLAMA_CONTEXT_LENGTH');
});

test.each([
  ['picky', 'Could not process image'],
  ['blind', 'image input is not supported by this model'],
])('an image that a %s provider refuses becomes a note, for this turn and the next', async (name, message) => {
  let refusals = 0;
  const refuseImages = ({ request }) =>
    JSON.stringify(request).includes('image_url') ? ++refusals && { status: 400, error: { message } } : 'Fine.';
  model.script('Look', [refuseImages]);
  const chat = await chatWith(name);
  const bytes = await createCanvas(20, 20).encode('png');
  const { id } = await server.api.upload(`${chat.path}/attachments`, [{ name: 'a.png', bytes }]);
  expect((await chat.say('Look', { attachment_ids: [id] })).text).toBe('Fine.');
  expect((await chat.say('Look again')).text).toBe('Fine.');
  expect(refusals).toBe(1);
  expect(contentOf(model.requests.at(-1).messages[1])).toContain('left out');
});

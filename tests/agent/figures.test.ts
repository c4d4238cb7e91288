import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { traceFigures } from '../../src/agent/evidence/figures.ts';
import { call, chunksOf, contentOf, openChat, startModel } from '../support/model.ts';
import { startTestServer } from '../support/server.ts';

const trace = (reply, text = '') =>
  traceFigures(reply, async function* () {
    yield { from: 'tool', turn_id: 'turn', tool_call_id: 'call', text };
  });

test.each([
  ['$1,234,567.89', '1234567.89', true],
  ['$1,234,567.89', '-1234567.8899999999', true],
  ['$1,234,567.89', '123456789', true],
  ['$1,234,567.88', '1234567.89', false],
  ['$1,234,568', '{"total":1234567.89}', true],
  ['$1.2M', '1234567.89', true],
  ['$1.23 million', '1.234568e+06', true],
  ['$1.3M', '1234567.89', false],
  ['$1M', '1234567.89', false],
  ['$412K', '412,345.67', true],
  ['$412,000', '412345.67', true],
  ['$400,000', '412345.67', false],
  ['about $410,000', '412345.67', true],
  ['$1,500,000.00', '1500000.40', false],
  ['\\$1,500', 'np.float64(1500.0)', true],
  ['USD 1,500', '2026-01-05,1500.00,rent', true],
  ['1.234,56 €', '1234.56', true],
  ['$345.67', '12,345.67', false],
  ['$12', '12%', false],
  ['12.5%', '0.1249', true],
  ['12.5 percent', '12.46%', true],
  ['12.5%', '0.135', false],
  ['12%', '$12.00', false],
  ['1.35x', '1.3498', true],
  ['14 NSFs', 'nsf_count 14', true],
  ['a 90-day span with 1,500,000 in', '1500321.10', true],
  ['14 NSFs', 'nsf_count 14.4', false],
  ['14 NSFs', '2026-01-14 txn_14ab 14:05 March 14', false],
  ['0 NSFs', '[exit code 0]', false],
  ['1,200 rows', '1203', false],
])('%j against %j is traced: %j', async (reply, printed, traced) => {
  expect((await trace(reply, printed)).map((figure) => figure.traced)).toEqual([traced]);
});

test.each([
  ['From 3 March 2026 to March 31, 2026 (2026-03-31, 3/31/26, Q1, the 2nd), at 14:05.', []],
  ['Form 1120-S, page 3, checking …4906, EIN 12-3456789, txn_12ab34, INV-1001, 2026-02.pdf', []],
  ['1. First\n2. Second\n\n## 3. Risks\n\n[a 9% fall](/api/assets/123.png) https://a.example/5', ['9%']],
  ['```python\nprint(10)\n```\n\n```\ntotal 99.50\n```', ['99.50']],
  ['| May | **$5,000** |\n| June | -$1.5k–$2k |', ['$5,000', '$1.5k', '$2k']],
  ['In May 12% came back, and 3 were paid in March: $40, 7 times.', ['12%', '3', '$40', '7']],
])('%j states %j', async (reply, stated) => {
  const figures = await trace(reply);
  expect(figures.map(({ text }) => text)).toEqual(stated);
  expect(figures.map(({ text, offset }) => reply.slice(offset, offset + text.length))).toEqual(stated);
});

test('both ends of a range of percentages are traced to ratios', async () => {
  expect(await trace('10–15%', '0.1 0.15')).toMatchObject([{ traced: true }, { traced: true }]);
});

describe('in a turn', () => {
  let model;
  let server;
  beforeAll(async () => {
    model = await startModel();
    server = await startTestServer(model.env);
  });
  afterAll(() => Promise.all([server.close(), model.close()]));

  const figuresOf = ({ parts }) => parts.flatMap(({ type, data }) => (type === 'data-figures' ? data.figures : []));

  test('an invented amount is marked, and the model is told once; repeating it traces nothing', async () => {
    model.script('invent', ['Deposits were $1,500,000.00.']);
    const chat = await openChat(server.api);
    const reply = await chat.say('invent');
    expect(reply).toMatchObject({ rounds: 2, ending: { reason: 'answered' } });
    expect(contentOf(model.requests.at(-1).messages.at(-1))).toMatch(/^<check>.*\$1,500,000\.00/s);
    expect(figuresOf(reply)).toMatchObject(Array(2).fill({ text: '$1,500,000.00', traced: false }));
    expect(figuresOf(await chat.say('invent again'))).toMatchObject([{ traced: false }, { traced: false }]);
    expect(await (await server.api.send('GET', `${chat.path}/export`)).text()).toContain('> Not traced');
  });

  test('a figure is traced to the call that printed it, or to the user, in any earlier turn that stands', async () => {
    model.script('guess', ['It is $99.00.', call('bash', { command: 'echo total $((6 * 7)).50' }), 'It is $42.50.']);
    model.script('recall', ['$42.50 of your $80K.']);
    const chat = await openChat(server.api);
    const first = await chat.say('guess, for a loan of 80,000');
    const source = { from: 'tool', tool_call_id: first.tools[0].toolCallId, line: 'total 42.50' };
    expect(figuresOf(first)).toMatchObject([{ traced: false }, { traced: true, source }]);
    const second = await chat.say('recall');
    expect(second.rounds).toBe(1);
    expect(figuresOf(second)).toMatchObject([{ source }, { source: { from: 'user' } }]);

    const replaces = (await server.api.get(chat.path)).messages[0].id;
    expect(figuresOf(await chat.say('recall', { replaces })).some(({ traced }) => traced)).toBe(false);
  });

  test('a link to a file that was never saved is marked', async () => {
    const links = ({ results }) =>
      `[a](${JSON.parse(results[1]).url}) [web](https://example.com) ![b](/tmp/b.png) [c](/api/assets/made-up.xlsx)`;
    model.script('links', [
      call('write_file', { path: 'a.txt', content: 'a' }),
      call('save_artifact', { path: 'a.txt' }),
      links,
    ]);
    const { parts } = await (await openChat(server.api)).say('links');
    expect(parts.at(-1)).toMatchObject({
      type: 'data-unsaved',
      data: { urls: ['/tmp/b.png', '/api/assets/made-up.xlsx'] },
    });
  });

  test('a reply that is stopped has its figures checked too', async () => {
    model.script('endless', [`It was $77.00 ${'and more '.repeat(5000)}`], { chunkSize: 20, latency: 20 });
    const chat = await openChat(server.api);
    for await (const { type } of chunksOf(await chat.begin('endless'))) if (type === 'text-delta') break;
    await server.api.post(`${chat.path}/stop`);
    expect(figuresOf((await server.api.get(chat.path)).messages[1])).toMatchObject([{ text: '$77.00', traced: false }]);
  });
});

import { afterAll, beforeAll, expect, test } from 'vitest';
import { prefixFor } from '../../src/agent/prompt/prefix.ts';
import { call, contentOf, openChat, startModel } from '../support/model.ts';
import { startTestServer } from '../support/server.ts';

const TERMS = { amount: 10_000, factor_rate: 1.3, term_months: 6 };
const LEDGER = [
  'Date,Description,Amount',
  ...['01-01', '01-31', '02-14', '02-28'].map((day) => `2025-${day},SQUARE INC DEPOSIT,9000.00`),
  '2025-01-15,INCOMING WIRE KESTREL TITLE,50000.00',
];

let model;
let server;

beforeAll(async () => {
  model = await startModel();
  server = await startTestServer(model.env);
});
afterAll(() => Promise.all([server.close(), model.close()]));

async function newDeal() {
  const book_id = await server.api.bookOf([{ name: 'a.csv', bytes: LEDGER.join('\n') }]);
  const chat = await openChat(server.api, { book_id });
  async function use(name, input) {
    model.script('use', [call(name, input), 'Done.']);
    const [{ output, errorText }] = (await chat.say('use')).tools;
    return { ...output, errorText, path: `${chat.path}/proposals/${output?.proposal_id}` };
  }
  const deal = async () =>
    JSON.parse((await use('bash', { command: 'python3 -m json.tool --compact context/deal.json' })).stdout);
  return { book: `/api/books/${book_id}`, use, deal };
}
const told = () => contentOf(model.requests.at(-1).messages.findLast(({ role }) => role === 'user'));

test('deal.json follows the deal, and a proposed offer, stip or letter joins it only when accepted', async () => {
  const { book, use, deal } = await newDeal();
  await server.api.patch(book, { notes: 'Owner called on Monday' });
  const proposals = [
    await use('propose_offer', { reason: 'It fits.', ...TERMS }),
    await use('propose_stips', { reason: 'To be sure.', stips: ['The lease'] }),
    await use('propose_letter', { reason: 'To ask.', kind: 'request', body: 'Please send the lease.' }),
  ];
  expect(await deal()).toMatchObject({
    status: 'new',
    notes: 'Owner called on Monday',
    programs: [{}],
    offers: [],
    stips: [],
    letters: [],
  });
  expect((await server.api.get(proposals[0].path)).changes[0].description).toMatch(
    /^\$10,000\.00 at a factor of 1\.3 .*APR/,
  );

  for (const { path } of proposals) {
    const clicks = await Promise.all([1, 2].map(() => server.api.send('POST', `${path}/accept`)));
    expect(clicks.map(({ status }) => status).sort()).toEqual([204, 409]);
  }
  expect(await deal()).toMatchObject({
    status: 'new',
    decisions: [],
    offers: [{ amount: 10_000, payback: 13_000, status: 'saved' }],
    stips: [{ text: 'The lease', status: 'open', asked_at: null }],
    letters: [{ body: 'Please send the lease.', status: 'draft' }],
  });
  expect((await server.api.get(proposals[0].path)).status).toBe('accepted');
  expect((await use('propose_letter', { reason: 'No.', kind: 'decline' })).errorText).toContain('Decline the deal');
});

test('an open question is told, answered by proposal and priced on, and undoing it is told too', async () => {
  const { book, use } = await newDeal();
  const [question] = (await server.api.get(`${book}/data`)).analytics.questions;
  const answer = question.answers[0].assumed ? 'no' : 'yes';
  const before = await use('calculate_offer', TERMS);
  expect(told()).toContain('true revenue between $36,000.00 and $86,000.00');
  expect(told()).toContain(question.id);

  const { path, proposal_id } = await use('propose_answers', {
    reason: 'So.',
    answers: [{ question_id: question.id, answer }],
  });
  const onTop = await use('calculate_offer', { ...TERMS, proposal_id });
  expect(Math.abs(onTop.average_monthly_revenue - before.average_monthly_revenue)).toBe(25_000);
  expect((await use('calculate_offer', TERMS)).holdback).toBe(before.holdback);
  await server.api.post(`${path}/accept`);
  expect((await server.api.get(path)).status).toBe('accepted');
  expect((await use('calculate_offer', TERMS)).holdback).toBe(onTop.holdback);

  const [correction] = (await server.api.get(`${book}/corrections`)).corrections;
  await server.api.delete(`${book}/corrections/${correction.id}`);
  expect((await server.api.get(path)).status).toBe('undone');
  expect(
    (await use('propose_answers', { reason: 'So.', answers: [{ question_id: 'made_up', answer }] })).errorText,
  ).toContain('no open question');
  expect(told()).toContain(`undone ${proposal_id}`);
});

test('the prompt and tools stay under 20,000 characters with a Book, a workspace and mail', () => {
  const { system, definitions } = prefixFor({
    chat: { book_id: 'book', workspace_id: 'workspace', portfolio: 0 },
    book: {},
    connectors: ['gmail'],
    model: { id: 'model', vision: true, connection: { provider: 'openai' } },
  });
  expect(system.length + JSON.stringify(definitions).length).toBeLessThan(20_000);
});

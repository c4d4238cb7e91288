import { afterAll, expect, test } from 'vitest';
import { expectAccessible, expectText, screenshot } from '../support/browser.ts';
import { startModel } from '../support/model.ts';
import { beforeNextWrite, button, metric, openDesk, openTab } from './desk.ts';

let model;
const desk = openDesk(async () => {
  model = await startModel();
  return model.env;
});
afterAll(() => model.close());

/** A month of card sales, worth about 12,000, with these rows among them. */
function month(number, ...others) {
  const sales = Array.from({ length: 28 }, (_, index) => [index + 1, 'STRIPE TRANSFER', 410 + index]);
  let balance = 5_000;
  const lines = [...sales, ...others]
    .sort(([a], [b]) => a - b)
    .map(([day, text, amount]) => {
      balance += amount;
      return `2026-${number}-${String(day).padStart(2, '0')},${text},${amount},${balance}`;
    });
  const head = [
    'Account Number,XXXX1111',
    `Statement Period,2026-${number}-01 - 2026-${number}-${number === '02' ? 28 : 31}`,
    '',
  ];
  return {
    name: `${number}.csv`,
    bytes: Buffer.from([...head, 'Date,Description,Amount,Balance', ...lines].join('\n')),
  };
}

const upload = (id, file) => desk.server.api.upload(`/api/books/${id}/documents`, [file]);
const dataOf = (id) => desk.server.api.get(`/api/books/${id}/data`);

test('a decisive question is answered with a key or a click, and the verdict settles until it is undone', async () => {
  const views = [{ question: 0, answer: 'yes', reason: 'Kestrel reads like a trade customer.' }];
  model.script('Kestrel Bros', [JSON.stringify({ views })]);
  const id = await desk.server.api.bookOf([month('03', [17, 'INCOMING WIRE KESTREL BROS INC', 12_400])]);
  await expect.poll(async () => (await dataOf(id)).parsed.model_views).toHaveLength(1);
  const page = await desk.visit(`/books/${id}`);
  const [main, questions] = [page.getByRole('main'), page.getByRole('region', { name: '1 open question' })];
  await expectText(main, 'Pass, if the $12,400 from Kestrel Bros on Mar 17 is a sale');
  await expectText(
    questions,
    /Is the \$12,400 from Kestrel Bros on Mar 17 a sale\? Decisive.*A model’s view Yes, a sale\. Kestrel reads/,
  );
  await expectText(metric(page, 'True revenue'), 'Could be $11,858 to $24,258');
  await expectAccessible(page);
  await screenshot(page, 'questions');

  await page.keyboard.press('n');
  await expectText(main, 'Fails: Average monthly true revenue');
  expect((await dataOf(id)).analytics).toMatchObject({
    true_revenue: 11_858,
    questions: [],
    screening: { result: 'fail', settled: true },
  });
  await button(page, 'Undo').click();

  await questions.getByLabel('Remember this for all Books').check();
  await button(questions, 'Yes, a sale').click();
  await expectText(main, 'rules passed');
  expect((await desk.server.api.get('/api/policy')).rules).toMatchObject([{ text: 'Kestrel Bros', tag: 'revenue' }]);
  await button(page, 'Undo').click();
  await questions.waitFor();
  expect((await desk.server.api.get('/api/policy')).rules).toEqual([]);
  expect(model.requests).toHaveLength(1);

  // A colleague answers before this tab has looked again.
  const [{ answers }] = (await dataOf(id)).analytics.questions;
  await beforeNextWrite(page, () =>
    desk.server.api.post(`/api/books/${id}/corrections`, { corrections: answers[1].corrections }),
  );
  await button(questions, 'Yes, a sale').click();
  await page.getByText(/nothing was saved.*Tagged 1 transaction as/).waitFor();
  await screenshot(page, 'answered by a colleague');
  expect((await dataOf(id)).analytics.true_revenue).toBe(11_858);
  await button(page, 'Keep mine').click();
  await expectText(main, 'rules passed');
});

test('with the setting off, the model is not asked', async () => {
  const { api } = desk.server;
  model.script('Osprey Bros', [JSON.stringify({ views: [{ question: 0, answer: 'no', reason: 'A guess.' }] })]);
  await api.put('/api/settings/reading', { ask_about_questions: false });
  const quiet = await api.bookOf([month('03', [17, 'INCOMING WIRE OSPREY BROS INC', 12_400])]);
  await expect
    .poll(() =>
      desk.server.platform.db
        .selectFrom('jobs')
        .select('id')
        .where('kind', 'in', ['outbox', 'ask-for-views'])
        .execute(),
    )
    .toEqual([]);
  expect((await dataOf(quiet)).parsed.model_views).toEqual([]);
});

test('a position made by hand takes in next month’s debits, and can be included again after an earlier month arrives', async () => {
  const { api } = desk.server;
  const debits = [3, 10, 17, 24].flatMap((day) => [
    [day, 'ZELLE TO ODA FINCH', -400],
    [day, 'ACH DEBIT KAPITUS', -300],
  ]);
  const id = await api.bookOf([month('02', ...debits)]);
  const { parsed } = await dataOf(id);
  const transaction_ids = parsed.transactions.filter(({ amount }) => amount === -400).map((row) => row.id);
  await api.post(`/api/books/${id}/corrections`, {
    corrections: [
      { type: 'create_position', transaction_ids, lender: 'Oda Finch', position_type: 'term_loan' },
      { type: 'exclude_position', position_id: parsed.positions[0].id },
    ],
  });
  for (const number of ['01', '03']) await upload(id, month(number, ...debits));
  await expect.poll(async () => (await dataOf(id)).analytics.debt_payments).toBe(12 * 400);
  expect((await dataOf(id)).parsed.corrections[0].description).toContain('later rows of the same party');

  const page = await desk.visit(`/books/${id}`);
  await openTab(page, 'Overview');
  await button(page, 'Change Kapitus').click();
  await page.getByRole('menuitem', { name: /Include/ }).click();
  await expectText(metric(page, 'Debt to income'), '$8,400.00 paid');
});

import { expect, test } from 'vitest';
import { JANUARY, ledger } from '../deals/support.ts';
import { expectText, screenshot } from '../support/browser.ts';
import { button, dialog, openDesk, openTab, submitDialog } from './desk.ts';

const desk = openDesk();
const field = (page, label) => page.getByLabel(label, { exact: true });

test('a deal’s screens keep typed work, act once on a double click, and replace nothing of a colleague’s', async () => {
  const { api } = desk.server;
  const book = `/api/books/${await api.bookOf([ledger(JANUARY)], 'Farrow Bakery')}`;
  const page = await desk.visit(`${book.slice('/api'.length)}/follow-up`);
  await field(page, 'New comment').fill('Call the landlord');
  await field(page, 'Another stip').fill('A voided check');
  await openTab(page, 'Decision');
  await button(page, 'Save decision').waitFor();
  await page.goBack();
  await page.reload();
  await button(page, 'Comment').dblclick();
  await button(page, 'Edit comment').waitFor();
  await button(page, 'Add stip').dblclick();
  await button(page, 'Options for A voided check').waitFor();
  expect((await api.get(`${book}/comments`)).comments).toMatchObject([{ text: 'Call the landlord' }]);
  expect((await api.get(`${book}/stips`)).stips).toMatchObject([{ text: 'A voided check' }]);

  await button(page, 'Edit').click();
  await field(page, 'Letters go to').fill('pat@example.com');
  await api.patch(`${book}/submission`, { broker: 'Tern Brokers' });
  await button(dialog(page), 'Save').click();
  await button(dialog(page), 'Keep mine').click();
  await submitDialog(page, 'Save');
  expect(await api.get(`${book}/submission`)).toMatchObject({
    broker: 'Tern Brokers',
    broker_email: 'pat@example.com',
  });

  await openTab(page, 'Decision');
  await field(page, 'Deal status').selectOption('declined');
  await field(page, 'Other reasons').fill('Too new');
  await api.patch(book, { deal_status: 'in_review' });
  await page.reload();
  await field(page, 'Deal status').selectOption('declined');
  await expect.poll(() => field(page, 'Other reasons').inputValue()).toBe('Too new');
  await button(page, 'Save decision').dblclick();
  await button(page, 'Decide again').waitFor();
  expect((await api.get(`${book}/decisions`)).decisions).toHaveLength(1);
});

test('a buy box that was left open does not undo a rule added meanwhile, and outlasts its program', async () => {
  const admin = await desk.server.outsider();
  const page = await desk.visit('/settings/buy-box', { client: admin });
  await page.getByLabel('Threshold for Holdback').fill('7');
  const policy = await admin.get('/api/policy');
  const buy_box = [...policy.buy_box, { metric: 'average_daily_balance', comparison: 'at_most', threshold: 900_000 }];
  await admin.put('/api/policy', { ...policy, buy_box });
  await button(page, 'Save').click();
  await button(page, 'Use theirs').waitFor();
  await screenshot(page, 'stale buy box');
  expect((await admin.get('/api/policy')).buy_box).toEqual(buy_box);
  await expectText(page.getByRole('main'), 'Rules gained: Average daily balance (At most 900000)');

  await admin.put('/api/policy', { programs: [{ name: 'East', buy_box: policy.buy_box }] });
  await page.goto('/settings/buy-box?program=East');
  await page.getByLabel('Threshold for Holdback').fill('9');
  await admin.put('/api/policy', policy);
  await button(page, 'Save').click();
  await page.getByText('East has been deleted or renamed').waitFor();
  expect(await page.getByLabel('Threshold for Holdback').inputValue()).toBe('9');
});

test('a missed row that two people add at once is added once', async () => {
  const lines = ['Date,Description,Amount,Balance', '2026-01-05,SALE,10.00,110.00', '2026-01-09,SALE,10.00,125.00'];
  const id = await desk.server.api.bookOf([{ name: 'gap.csv', bytes: lines.join('\n') }]);
  const { accounts } = (await desk.server.api.get(`/api/books/${id}/data`)).parsed;
  const page = await desk.visit(`/books/${id}/documents`);
  await page.getByRole('link', { name: 'gap.csv' }).click();
  await button(page, 'Add a missed row').click();
  await field(page, 'Date').fill('2026-01-07');
  const row = {
    type: 'add_row',
    statement_id: accounts[0].statements[0].id,
    date: '2026-01-07',
    description: '',
    amount: 5,
  };
  await desk.server.api.post(`/api/books/${id}/corrections`, { corrections: [row] });
  await button(dialog(page), 'Add row').dispatchEvent('click');
  await expectText(dialog(page), 'Someone changed this while you were editing');
  expect((await desk.server.api.get(`/api/books/${id}/data`)).parsed.transactions).toHaveLength(3);
});

import { expect, test } from 'vitest';
import { misreadBook } from '../books/old-reading.ts';
import { LEDGER, smallStatement } from '../documents/small-statement.ts';
import { expectAccessible, expectText, screenshot } from '../support/browser.ts';
import { button, csv, dialog, openDesk, submitDialog } from './desk.ts';

const desk = openDesk();

test('an admin sees what a new reading would change, and takes it', async () => {
  const id = await misreadBook(desk.server);
  const page = await desk.visit('/settings/reading');
  await button(page, 'See what would change').click();
  await expectText(page.getByRole('row', { name: /^True revenue/ }), /\$125\.00.*\$350\.00/s);
  await page.reload();
  await button(page, 'Use the new reading').waitFor();
  await screenshot(page, 'read again');
  await expectAccessible(page);
  await button(page, 'Use the new reading').click();
  await submitDialog(page, 'Use them');
  await page.getByText('Every document was read by this release.').waitFor();
  expect((await desk.server.api.get(`/api/books/${id}/data`)).analytics.true_revenue).toBe(350);
});

test('a person corrects a statement’s period, bank and type', async () => {
  const id = await desk.server.api.bookOf([csv('may.csv', '2026-05-14,Sale,10.00,10.00', '2026-05-20,Fee,-1.00,9.00')]);
  const page = await desk.visit(`/books/${id}/documents`);
  await page.getByRole('link', { name: 'may.csv' }).click();
  await page.getByText('2026-05-14,Sale').waitFor();
  await button(page, 'Fix the period or account').click();
  await dialog(page).getByLabel('First day').waitFor();
  await screenshot(page, 'fix statement');
  const fields = { 'First day': '2026-05-01', 'Last day': '2026-05-31', Bank: 'Harbor', 'Type of account': 'savings' };
  await submitDialog(page, 'Save', fields);
  await page.getByRole('heading', { name: /^Savings.*May 1.*31/ }).waitFor();
  expect((await desk.server.api.get(`/api/books/${id}/data`)).parsed.accounts).toMatchObject([{ bank: 'Harbor' }]);
});

test('a row that the bank feed lacks is marked on the statement’s page', async () => {
  const transactions = LEDGER.toSpliced(5, 1).map(([date, amount], at) => {
    return { transaction_id: `t${at}`, date, amount: -amount / 100, original_description: 'ROW' };
  });
  const account = { mask: '1873', type: 'depository', days_available: 90, transactions };
  const report = { date_generated: '2026-04-10T12:00:00Z', items: [{ accounts: [account] }] };
  const id = await desk.server.api.bookOf([
    { name: 'march.pdf', bytes: await smallStatement() },
    { name: 'plaid.json', bytes: Buffer.from(JSON.stringify({ report })) },
  ]);
  const page = await desk.visit(`/books/${id}/verification`);
  const signs = page.getByRole('listitem', { name: 'march.pdf' });
  await expectText(signs, /High risk.*the bank feed \(plaid\.json\) does not have.*\$950\.00/s);
  await button(signs, 'Page 1').click();
  await dialog(page)
    .getByRole('img', { name: /does not have/ })
    .waitFor();
  await dialog(page).getByText('Loading…').waitFor({ state: 'hidden' });
  await screenshot(page, 'row not in feed');
});

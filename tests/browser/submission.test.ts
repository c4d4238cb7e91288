import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { zipSync } from 'fflate';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { encryptPdf } from '../documents/encrypt-pdf.ts';
import { ACCOUNTS } from '../forms/accounts.ts';
import { emlOf } from '../forms/mail.ts';
import { reportPdf, reportXlsx } from '../forms/report-printer.ts';
import { dropFiles, expectAccessible, expectText, launchBrowser, screenshot } from '../support/browser.ts';
import { eventually } from '../support/client.ts';
import { sample } from '../support/samples.ts';
import { startTestServer } from '../support/server.ts';
import { application, DEBT_SCHEDULE, PROFIT_AND_LOSS } from '../verification/submission.ts';
import { button, dialog, gridRow, openTab } from './desk.ts';

const { files, truth } = sample();
let server;
let browser;
beforeAll(async () => {
  [server, browser] = await Promise.all([startTestServer(), launchBrowser()]);
});
afterAll(() => Promise.all([browser.close(), server.close()]));

async function submission() {
  const attachments = Object.entries({
    'statements.zip': zipSync(Object.fromEntries(files.map((path) => [basename(path), readFileSync(path)]))),
    'application.pdf': await application('No'),
    'P&L.pdf': await encryptPdf(await reportPdf(PROFIT_AND_LOSS), 'Olive#22'),
    'debts.xlsx': reportXlsx(DEBT_SCHEDULE),
    'balance sheet.pdf': await reportPdf(
      ACCOUNTS['a balance sheet with nested groups'].text.replace('18,450', '13,450'),
    ),
  }).map(([filename, bytes]) => ({ filename, content: Buffer.from(bytes) }));
  return emlOf({ text: 'New deal attached. <b>Fund it</b>\nThe password is Olive#22.', attachments });
}

test('one email gives the whole Book, and an undeclared debt leads to its rows', async () => {
  const { api } = server;
  const { id } = await api.post('/api/books', { name: 'From a broker' });
  const page = await browser.open(await server.admin());
  await page.goto(`/books/${id}`);
  await page.getByRole('navigation', { name: 'Book' }).waitFor();
  await dropFiles(page, [{ name: 'deal.eml', bytes: await submission() }]);
  const alone = await api.get(`/api/books/${await api.bookOf(files)}/data`);
  await eventually(async () => (await api.get(`/api/books/${id}`)).status === 'ready');

  const { parsed, analytics } = await api.get(`/api/books/${id}/data`);
  expect(analytics).toMatchObject(truth.analytics);
  expect(analytics.months.map(({ accounts: _, ...month }) => month)).toEqual(
    alone.analytics.months.map(({ accounts: _, ...month }) => month),
  );
  expect(parsed.documents.filter(({ status }) => status !== 'read').map(({ name }) => name)).toEqual([
    'balance sheet.pdf',
  ]);

  const check = page.getByRole('listitem').filter({ hasText: 'Debt schedule against positions' });
  await expectText(check, 'leaves out: Kapitus');
  await check.scrollIntoViewIfNeeded();
  await screenshot(page, 'submission cross-checks');
  await button(check, '$8,169').click();
  await expectText(dialog(page), 'Row 4');
  await page.keyboard.press('Escape');
  await button(check, /Show the rows: Kapitus/).click();
  await expect.poll(() => gridRow(page, 'Kapitus').count()).toBe(truth.positions[1].payment_count + 1);
  expect(await gridRow(page, 'Forward').count()).toBe(0);

  await openTab(page, 'Financials');
  const periods = page.getByRole('table', { name: 'Profit and loss by period' });
  await expectText(periods, 'Net margin 10.0% 15.5% 3.3% 10.0%');
  await expectAccessible(page);
  await screenshot(page, 'submission financials');
  await button(periods, '$300,000').click();
  await page.getByRole('img', { name: 'Page 1 of P&L.pdf' }).evaluate((image) => image.decode());
  await page.keyboard.press('Escape');

  await page.getByRole('link', { name: 'balance sheet.pdf' }).click();
  await page.getByLabel('Cash', { exact: true }).click();
  await button(page, /^\d+ lines$/).click();
  await screenshot(page, 'submission beside the page');
  await button(page, 'Correct Operating 4471').click();
  await dialog(page).getByLabel('Total').fill('18450.10');
  await button(dialog(page), 'Save').click();
  await button(page, 'Mark as checked').waitFor({ state: 'detached' });

  await page.goto(`/books/${id}/documents?document=${parsed.emails[0].document_id}`);
  await page.getByText('<b>Fund it</b>').waitFor();
  await screenshot(page, 'submission email');
});

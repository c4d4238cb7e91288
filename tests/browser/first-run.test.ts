import { expect, test } from 'vitest';
import { setupToken } from '../../src/identity/setup.ts';
import { dropFiles, expectAccessible, expectText } from '../support/browser.ts';
import { sample } from '../support/samples.ts';
import { PASSWORD } from '../support/server.ts';
import {
  button,
  choose,
  dialog,
  dollars,
  expectMetric,
  gridRow,
  metric,
  openDesk,
  openTab,
  submitDialog,
  totals,
} from './desk.ts';

const desk = openDesk();
const { files, truth } = sample();
const rows = truth.accounts.flatMap(({ statements }) => statements).flatMap(({ transactions }) => transactions);

test('a newcomer sets up, drops statements, checks the figures and deletes the Book', async () => {
  // Through a proxy, so that the token is asked for.
  const page = await desk.visit('/', {
    client: { url: desk.server.url },
    extraHTTPHeaders: { forwarded: 'for=192.0.2.1' },
  });
  await page.getByLabel('Your name').fill('Dana');
  await page.getByLabel('Email').fill('dana@example.com');
  await page.getByLabel('Password').fill(PASSWORD);
  await page.getByLabel('Set-up token').fill('wrong');
  await button(page, 'Create account').click();
  await expectText(page.getByRole('alert'), 'token is missing or wrong');
  await expectAccessible(page);
  await page.getByLabel('Set-up token').fill(setupToken(desk.server.platform));
  await button(page, 'Create account').click();

  await page.getByText('Drop a borrower’s documents here').waitFor();
  await expectAccessible(page);
  await dropFiles(page, files);
  await expectText(page.getByRole('heading', { level: 1 }), truth.business.toUpperCase());
  const { analytics } = truth;
  await expectMetric(page, 'True revenue', dollars(analytics.true_revenue));
  await expectText(metric(page, 'Total deposits'), dollars(analytics.total_deposits));
  await expectText(metric(page, 'Average daily balance'), dollars(analytics.average_daily_balance));
  await expectText(metric(page, 'Debt to income'), dollars(analytics.debt_payments));
  for (const { lender, total_paid } of truth.positions)
    await expectText(page.getByRole('article', { name: lender }), dollars(total_paid));

  for (const [label, count] of [
    ['Negative days', analytics.days_negative],
    ['Returned items', analytics.nsf_count],
  ]) {
    await metric(page, label).click();
    await expect.poll(() => dialog(page).locator('tbody tr, li').count()).toBe(count);
    await page.keyboard.press('Escape');
  }
  await metric(page, 'True revenue').click();
  await expectText(totals(page), `Net ${dollars(analytics.true_revenue)}`);
  await openTab(page, 'Transactions');
  await expectText(totals(page), `${rows.length} rows`);
  await page.getByLabel('Search text or amount').fill('2,701.57');
  await expectText(totals(page), '1 row In $2,701.57');
  await expectText(gridRow(page, '$2,701.57'), 'Nov 3, 2025');

  await choose(page, button(page, 'More about this Book'), 'Delete Book');
  await submitDialog(page, 'Delete Book');
  await button(page, 'Try sample deals').click();
  await expectText(page.getByRole('row', { name: /Sample: Blue Heron/ }), 'Funded');
  await page.getByRole('link', { name: 'Sample: Ember & Olive Kitchen' }).click();
  await expectMetric(page, 'True revenue', dollars(analytics.true_revenue));
  await page.getByRole('link', { name: 'Portfolio' }).click();
  await button(page, 'Remove samples').click();
  await submitDialog(page, 'Remove samples');
  await page.getByText('Drop a borrower’s documents here').waitFor();
});

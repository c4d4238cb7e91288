import { beforeAll, expect, test } from 'vitest';
import { expectAccessible, expectText } from '../support/browser.ts';
import { sample } from '../support/samples.ts';
import { button, csv, gridRow, openDesk, openTab } from './desk.ts';

const desk = openDesk();
let book;
beforeAll(async () => {
  book = `/books/${await desk.server.api.bookOf(sample().files)}`;
});

/** Each screen, and something that shows only once it has loaded. */
const screens = () => ({
  '/': 'Revenue a month',
  [book]: 'Debt payments',
  [`${book}/transactions`]: 'Net ',
  [`${book}/documents`]: 'Reconciliation',
  [`${book}/decision`]: 'Payback',
  [`${book}/spreadsheet`]: 'Counterparties',
  '/portfolio': 'No deal is decided yet',
  '/settings/account': 'admin@example.com',
  '/settings/keys': 'no key yet',
  '/settings/revenue': 'Low balance',
  '/settings/buy-box': 'Add a rule',
  '/settings/offer-sheet': 'Collateral',
  '/settings/funders': 'Funder registry',
  '/settings/rules': 'Tagging rules',
  '/settings/sandbox': 'Extra Python packages',
  '/settings/playbooks': 'Methods that the agent follows',
  '/settings/reading': 'that the server cannot',
  '/settings/team': 'No invitation is open',
  '/settings/organisations': 'Your organisations',
  '/settings/files': 'need sign-in',
  '/settings/retention': 'Audit entries',
  '/settings/audit': 'When',
  '/api-reference': '/api/health',
});

/** As a link would, without loading the app again. */
function go(page, path) {
  return page.evaluate((to) => history.pushState({}, '', to), path);
}

test.each([
  ['light, on a desktop', { colorScheme: 'light' }],
  ['dark, on a phone', { colorScheme: 'dark', viewport: { width: 375, height: 740 } }],
])('every screen is accessible and fits: %s', async (_name, options) => {
  const page = await desk.visit('/', options);
  for (const [path, text] of Object.entries(screens())) {
    await go(page, path);
    await page.getByText(text).filter({ visible: true }).first().waitFor();
    await expectAccessible(page);
    const overflow = await page
      .locator('html, main, main > div')
      .evaluateAll((boxes) => Math.max(...boxes.map((box) => box.scrollWidth - box.clientWidth)));
    expect(overflow, path).toBe(0);
  }
});

test('the workbook viewer loads only when its tab is opened', async () => {
  const page = await desk.browser.open(await desk.server.admin());
  const loaded = [];
  page.on('request', (request) => loaded.push(request.url()));
  await page.goto(book);
  await page.getByText('Debt payments', { exact: true }).waitFor();
  expect(loaded.filter((url) => /xlsx|workbook/.test(url))).toEqual([]);
  await openTab(page, 'Spreadsheet');
  await page.getByText('Daily balances').waitFor();
  expect(loaded.some((url) => /workbook/.test(url))).toBe(true);
});

test('a long table draws only the rows in view, and the keyboard reaches its end', async () => {
  const lines = Array.from({ length: 3000 }, (_, index) => `2026-01-15,SALE ${index + 1},1.00,${index + 1}.00`);
  const page = await desk.visit(`/books/${await desk.server.api.bookOf([csv('long.csv', ...lines)])}/transactions`);
  await page.getByRole('grid').press('End');
  await gridRow(page, 'SALE 3000').waitFor();
  expect(await page.getByRole('row').count()).toBeLessThan(60);
});

test('a server that cannot be reached is named, and the screen recovers', async () => {
  const page = await desk.browser.open(await desk.server.admin());
  await page.route('**/api/books/*/data/parts*', (route) => route.abort());
  await page.goto(book);
  await expectText(page.getByRole('alert'), 'The server cannot be reached');
  await page.unrouteAll();
  await button(page, 'Try again').click();
  await page.getByText('Debt positions').waitFor();
});

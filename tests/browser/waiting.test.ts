import { expect, test } from 'vitest';
import { expectText } from '../support/browser.ts';
import { button, choose, csv, dialog, gridRow, metric, openDesk, openTab, totals } from './desk.ts';

const desk = openDesk();
/** Sales of $1.00, and a last row that pays $1.00 out. */
function sales(count) {
  const lines = Array.from({ length: count }, (_, index) => `2026-01-15,STRIPE TRANSFER,1.00,${index + 1}.00`);
  return csv('sales.csv', ...lines, `2026-01-16,CITY WATER,-1.00,${count - 1}.00`);
}

/** Keeps matching requests waiting until the function that it returns is called. */
async function hold(page, pattern) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(pattern, (route) => released.then(() => route.fallback()));
  return release;
}

test('a tag shows at once, old figures are dimmed until the new come, and only changed rows are fetched', async () => {
  const id = await desk.server.api.bookOf([sales(600)]);
  const page = await desk.visit(`/books/${id}/transactions`);
  await expectText(totals(page), '601 rows');
  const release = await hold(page, '**/corrections');
  for (const key of ['ArrowDown', '6', '4']) await page.getByRole('grid').press(key);
  await expectText(page.locator('[aria-rowindex="2"]'), 'Owner contribution');
  await openTab(page, 'Overview');
  await page.getByText('Updating figures…').waitFor();
  await metric(page, 'True revenue').waitFor();
  await page.waitForFunction(() => getComputedStyle(document.querySelector('.computed')).opacity === '0.4');

  const fetched = page.waitForEvent('requestfinished', (request) => request.url().includes('/data/parts'));
  release();
  const { parts } = await (await (await fetched).response()).json();
  expect(parts.map(({ transactions }) => transactions?.length)).toEqual([256, undefined, undefined]);
  await page.getByText('Updating figures…').waitFor({ state: 'detached' });
  expect(await metric(page, 'True revenue').innerText()).toContain('$599.00');
  await openTab(page, 'Transactions');
  await expectText(totals(page), '601 rows In $600.00');
  await expectText(page.locator('[aria-rowindex="2"]'), 'Owner contribution');

  await page.route('**/corrections', (route) => route.abort());
  for (const key of ['ArrowDown', '7']) await page.getByRole('grid').press(key);
  await page.getByText('The server cannot be reached').waitFor();
  expect(await gridRow(page, 'Interest').count()).toBe(0);
});

test('what a colleague changes arrives unasked', async () => {
  const { api } = desk.server;
  const id = await api.bookOf([sales(3)]);
  await api.patch(`/api/books/${id}`, { notes: 'First thoughts' });
  const page = await desk.visit(`/books/${id}/decision`);
  const lookAgain = () => page.evaluate(() => dispatchEvent(new Event('visibilitychange')));
  await page.getByText('First thoughts').waitFor();
  await api.patch(`/api/books/${id}`, { notes: 'Second thoughts' });
  await lookAgain();
  await page.getByText('Second thoughts').waitFor();

  await api.put('/api/policy', { ...(await api.get('/api/policy')), buy_box: [] });
  await lookAgain();
  await page.getByText('No buy box').waitFor();
});

test('a dialog gives the focus back to its menu, and a failure after it was closed is still told', async () => {
  const page = await desk.visit(`/books/${await desk.server.api.bookOf([sales(3)])}/documents`);
  const menu = button(page, 'Actions for sales.csv');
  await page.route('**/documents/*', (route) => route.abort());
  const release = await hold(page, '**/documents/*');
  await choose(page, menu, 'Delete');
  await button(dialog(page), 'Delete document').click();
  await button(dialog(page), 'Cancel').click();
  await menu.and(page.locator(':focus')).waitFor();
  release();
  await page.getByText('The server cannot be reached').waitFor();
});

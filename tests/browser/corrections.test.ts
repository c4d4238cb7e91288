import { read, utils } from '@e965/xlsx';
import { afterAll, expect, test } from 'vitest';
import { expectAccessible, expectText } from '../support/browser.ts';
import { startModel } from '../support/model.ts';
import { sample } from '../support/samples.ts';
import {
  button,
  choose,
  csv,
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

let model;
const desk = openDesk(async () => {
  model = await startModel();
  return model.env;
});
afterAll(() => model.close());

const ledger = csv(
  'january.csv',
  '2026-01-02,STRIPE TRANSFER,1000.00,6000.00',
  '2026-01-05,WIRE IN NORTHWIND TRADERS,700.00,6700.00',
  '2026-01-09,ACME WIDGETS,-40.00,6660.00',
  '2026-01-12,BLUE HERON SUPPLY,-25.00,6635.00',
  '2026-01-20,ZELLE FROM PAT QUINN,300.00,6935.00',
);

async function openLedger(tab = '') {
  const id = await desk.server.api.bookOf([ledger]);
  return { id, page: await desk.visit(`/books/${id}${tab}`) };
}

async function revenueInWorkbook(page) {
  const saving = page.waitForEvent('download');
  await choose(page, button(page, 'Download'), 'Workbook');
  const bytes = Buffer.concat(await (await (await saving).createReadStream()).toArray());
  return utils.sheet_to_json(read(bytes).Sheets.Summary, { header: 1 }).find(([label]) => label === 'True revenue')[1];
}

test('a row opens on its page, and a new tag changes the overview and the workbook until it is undone', async () => {
  const { files, truth } = sample();
  const id = await desk.server.api.bookOf(files);
  const page = await desk.visit(`/books/${id}`);
  const before = truth.analytics.true_revenue;
  const after = Number((before - 2701.57).toFixed(2));

  await metric(page, 'True revenue').click();
  await gridRow(page, '$2,701.57').click();
  const { source } = (await desk.server.api.get(`/api/books/${id}/data`)).parsed.transactions.find(
    ({ amount }) => amount === 2701.57,
  );
  const picture = page.getByRole('img', { name: `Page ${source.page} of 2025-11-4906.pdf` });
  await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  const [sheet, mark] = [
    await picture.boundingBox(),
    await page.getByRole('img', { name: 'Highlighted place' }).boundingBox(),
  ];
  const middleInPoints = ((mark.y + mark.height / 2 - sheet.y) / sheet.width) * 612;
  expect(Math.abs(middleInPoints - (source.box[1] + source.box[3]) / 2)).toBeLessThan(1);
  await expectAccessible(page);

  await choose(page, button(page.getByRole('complementary'), 'Tag'), 'Owner contribution');
  await expectText(totals(page), `Net ${dollars(after)}`);
  await expectMetric(page, 'True revenue', dollars(after));
  expect(await revenueInWorkbook(page)).toBe(after);

  await button(page, 'History').click();
  await expectText(dialog(page), /Tagged 1 transaction as owner contribution.*Admin/);
  await button(dialog(page), 'Undo').click();
  await expectText(dialog(page), 'undone by Admin');
  await page.keyboard.press('Escape');
  await expectMetric(page, 'True revenue', dollars(before));
  expect(await revenueInWorkbook(page)).toBe(before);
});

test('rows are tagged, excluded and included by keyboard and in bulk', async () => {
  const { id, page } = await openLedger('/transactions');
  await page.getByRole('grid').focus();
  for (const key of ['ArrowDown', 'Shift+ArrowDown', '4']) await page.keyboard.press(key);
  await expectText(gridRow(page, 'NORTHWIND'), 'Owner contribution');
  await expectText(gridRow(page, 'STRIPE'), 'Owner contribution');

  await page.keyboard.press('Shift+ArrowDown');
  await page.keyboard.press('1');
  await page.getByText('different tags for money in and money out').waitFor();
  await choose(page, button(page, 'More corrections'), 'Exclude');
  await expectText(totals(page), '3 excluded');
  await button(page, 'Clear').click();
  await gridRow(page, 'ACME').click();
  await expectText(page.locator('aside [aria-current=true]'), 'ACME WIDGETS,-40.00');
  await choose(page, button(page, 'More corrections'), 'Rename');
  await dialog(page).getByLabel('Name').fill('Acme Group');
  const acme = (await desk.server.api.get(`/api/books/${id}/data`)).parsed.transactions[2];
  const corrections = [{ type: 'rename_counterparty', transaction_ids: [acme.id], counterparty: 'Acme Tools' }];
  await desk.server.api.post(`/api/books/${id}/corrections`, { corrections });
  await button(dialog(page), 'Save').dispatchEvent('click');
  await expectText(dialog(page), 'Counterparty now: Acme Tools');
  await button(dialog(page), 'Keep mine').click();
  await submitDialog(page, 'Save');
  await button(page, 'All of Acme Group').waitFor();
  await choose(page, button(page, 'More corrections'), 'Include again');
  await expectText(totals(page), '5 rows, 2 excluded');
  await expectMetric(page, 'Total withdrawals', '$65.00');
  await expectText(metric(page, 'Total deposits'), '$300.00');
});

test('positions are created, merged, edited and excluded', async () => {
  const { page } = await openLedger('/transactions');
  for (const [text, lender] of [
    ['ACME', 'First Funder'],
    ['HERON', 'Second Funder'],
  ]) {
    await gridRow(page, text).click();
    await button(page, 'Position').click();
    await submitDialog(page, 'Save', { Lender: lender });
  }
  await expectMetric(page, 'Debt to income', '$65.00 paid');
  await choose(page, button(page, 'Change First Funder'), 'Merge');
  await dialog(page).getByLabel('Second Funder').check();
  await submitDialog(page, 'Merge');
  await choose(page, button(page, 'Change First Funder'), 'Edit');
  await submitDialog(page, 'Save', { Lender: 'One Funder', Type: 'term_loan' });
  await button(page, 'History').click();
  await expectText(dialog(page), 'Changed a position: lender One Funder, position type term loan');
  await button(dialog(page), 'Close').click();
  await expectText(page.getByRole('article'), /^One Funder.*Paid \(2\) \$65.00/);
  await choose(page, button(page, 'Change One Funder'), 'Exclude');
  await expectMetric(page, 'Debt to income', '$0.00 paid');
  await choose(page, button(page, 'Change One Funder'), 'Include again');
  await expectMetric(page, 'Debt to income', '$65.00 paid');
});

test('owners and what counts as revenue change the figures', async () => {
  const { page } = await openLedger();
  await button(page, 'Edit the business').click();
  await button(dialog(page), 'Add an owner').click();
  await submitDialog(page, 'Save', { 'Legal name': 'Quinn Goods LLC', Owner: 'Pat Quinn' });
  await expectMetric(page, 'True revenue', '$1,700.00');
  await button(page, 'What counts').click();
  await dialog(page).getByLabel('Wire').check();
  await submitDialog(page, 'Save');
  await expectText(
    page.getByRole('region', { name: 'From deposits to revenue' }),
    /\$2,000.00.*−\$700.00.*−\$300.00 True revenue \$1,000.00/,
  );
});

test('a model’s suggestion applies only once accepted', async () => {
  await desk.server.api.put('/api/settings/reading', { ask_about_questions: false });
  model.script('NORTHWIND', [
    JSON.stringify({ suggestions: [{ group: 0, tag: 'refund', reason: 'A supplier paying back.' }] }),
  ]);
  const { page } = await openLedger('/transactions');
  await button(page, 'Ask the model').click();
  await expectText(dialog(page), /Northwind.*Refund.*A supplier paying back/i);
  await submitDialog(page, 'Accept');
  await expectText(gridRow(page, 'NORTHWIND'), 'Refund');
});

test('a saved rule reaches a later Book, and a correction that loses its row is shown', async () => {
  const { id, page } = await openLedger('/transactions');
  await gridRow(page, 'HERON').click();
  await choose(page, button(page, 'More corrections'), 'category and reason');
  await dialog(page).getByLabel('Save as a rule').check();
  await submitDialog(page, 'Save', { Tag: 'payroll' });

  await desk.server.api.upload(`/api/books/${id}/documents`, [
    csv('february.csv', '2026-02-13,BLUE HERON SUPPLY,-35.00,6900.00', '2026-02-14,STRIPE TRANSFER,5.00,6905.00'),
  ]);
  await desk.server.api.untilRead(id);
  await openTab(page, 'Documents');
  await choose(page, button(page, 'Actions for january.csv'), 'Delete');
  await submitDialog(page, 'Delete document');
  await openTab(page, 'Overview');
  await button(page, 'See which').click();
  await expectText(dialog(page), 'as payroll Lost');

  await page.goto(`/books/${await desk.server.api.bookOf([ledger])}/transactions`);
  await expectText(gridRow(page, 'HERON'), 'Payroll');
});

test('an offer is priced and a decline is recorded', async () => {
  const { id, page } = await openLedger('/decision');
  for (const [label, value] of [
    ['Amount', '12000'],
    ['Factor rate', '1.4'],
    ['Term, months', '8'],
  ])
    await page.getByLabel(label, { exact: true }).fill(value);
  await page.getByLabel('Payments', { exact: true }).selectOption('monthly');
  await expectText(
    page.getByRole('region', { name: 'Offer', exact: true }),
    /8 payments of \$2,100.00 APR [\d.]+% Total holdback —/,
  );

  await page.getByLabel('Deal status', { exact: true }).selectOption('declined');
  await page.getByLabel('Other reasons').fill('Too few months');
  await button(page, 'Save decision').click();
  await page.getByText('Saved the decision').waitFor();
  expect(await desk.server.api.get(`/api/books/${id}`)).toMatchObject({
    deal_status: 'declined',
    decline_reasons: ['Too few months'],
  });
});

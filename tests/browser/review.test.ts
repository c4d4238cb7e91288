import { utils, write } from '@e965/xlsx';
import { expect, test } from 'vitest';
import { encryptPdf } from '../documents/encrypt-pdf.ts';
import { expectAccessible, expectText } from '../support/browser.ts';
import { pdfOfLines } from '../support/drawing.ts';
import { decemberStatement, MISSED } from '../underwriting/december-statement.ts';
import {
  beforeNextWrite,
  button,
  choose,
  csv,
  dialog,
  expectMetric,
  gridRow,
  metric,
  openDesk,
  openTab,
  submitDialog,
} from './desk.ts';

const desk = openDesk();
const marks = (scope) => scope.getByRole('img', { name: 'Based on a statement that does not add up' });

/** Its second deposit is printed as 250.00, though the balances say 350.00. */
async function statementWithGap() {
  const row = (...cells) => cells.map((text, index) => [[40, 120, 380, 480][index], text]);
  const bytes = await pdfOfLines([
    'First Harbor Bank',
    'Business Checking  Account number: 00001234',
    'Statement period January 1, 2026 through January 31, 2026',
    row('Beginning balance', '', '', '$1,000.00'),
    row('Ending balance', '', '', '$1,730.00'),
    '',
    row('Date', 'Description', 'Amount', 'Balance'),
    row('01/05/2026', 'STRIPE TRANSFER', '500.00', '1,500.00'),
    row('01/14/2026', 'CITY WATER', '-100.00', '1,400.00'),
    row('01/20/2026', 'SQUARE INC', '250.00', '1,750.00'),
    row('01/27/2026', 'ACME WIDGETS', '-20.00', '1,730.00'),
  ]);
  return { name: 'january.pdf', bytes };
}

async function openReview(file) {
  const page = await desk.visit(`/books/${await desk.server.api.bookOf([file])}/documents`);
  await page.getByRole('link', { name: file.name }).click();
  return page;
}

test('a gap marks every figure, leads to its row, and closes when the row is fixed', async () => {
  const page = await desk.visit(`/books/${await desk.server.api.bookOf([await statementWithGap()])}`);
  await marks(metric(page, 'True revenue')).waitFor();
  await page.getByRole('link', { name: 'Review', exact: true }).click();
  await page.getByText('Off by $100.00').waitFor();
  await expectText(page.locator('li[aria-current=true]'), 'SQUARE INC');
  await page.getByRole('img', { name: 'Highlighted place' }).waitFor();
  await expectAccessible(page);

  await button(page, 'Fix SQUARE INC').click();
  await submitDialog(page, 'Save', { Amount: '350' });
  await page.getByText('Adds up after a correction').waitFor();
  await expectText(page.getByRole('link', { name: /^Documents/ }), /^Documents 1$/);
  await expectMetric(page, 'True revenue', '$850.00');
  expect(await marks(page).count()).toBe(0);
});

test('a missed row is added, starting from the gap', async () => {
  const page = await openReview(await statementWithGap());
  await button(page, 'Add a missed row').click();
  expect(await dialog(page).getByLabel('Amount').inputValue()).toBe('100.00');
  await dialog(page).getByLabel('Date').fill('2026-03-01');
  await button(dialog(page), 'Add row').click();
  await expectText(dialog(page).getByRole('alert'), 'must be within the statement');
  await submitDialog(page, 'Add row', { Date: '2026-01-19', Description: 'DEPOSIT' });
  await page.getByText('Adds up after a correction').waitFor();
  await openTab(page, 'Transactions');
  await expectText(gridRow(page, 'DEPOSIT'), 'Edited');
});

test('a statement is not said to add up while a wrong fix leaves a printed check open', async () => {
  const page = await openReview({ name: 'december.pdf', bytes: await decemberStatement({ without: MISSED }) });
  await button(page, 'Add a missed row').click();
  expect(await dialog(page).getByLabel('Date').inputValue()).toBe('2025-12-08');
  await submitDialog(page, 'Add row', { Date: '2025-12-31', Description: 'DEPOSIT' });
  await expectText(page.getByRole('main'), /Does not add up.*printed as \$1,680\.00.*comes to \$1,180\.00/);
  await openTab(page, 'Overview');
  await marks(metric(page, 'True revenue')).waitFor();
  expect(await page.getByText('Adds up to the cent').count()).toBe(0);
});

test('a row is removed, the balances are fixed and the account is excluded', async () => {
  const page = await openReview(await statementWithGap());
  await button(page, 'Fix ACME WIDGETS').click();
  await submitDialog(page, 'Remove this row');
  await page.getByText('Off by $80.00').waitFor();
  await button(page, 'Fix the balances').click();
  await submitDialog(page, 'Save', { 'Closing balance': '1700' });
  await page.getByText('Off by $50.00').waitFor();
  await openTab(page, 'Documents');
  await choose(page, button(page, /^Actions for .*1234/), 'Exclude');
  await expectMetric(page, 'Total deposits', 'Total deposits —');
});

test('a locked file asks for its password until it has the right one', async () => {
  const page = await openReview({
    name: 'locked.pdf',
    bytes: await encryptPdf((await statementWithGap()).bytes, 'quarry'),
  });
  await page.getByLabel('The file’s password').fill('granite');
  await button(page, 'Unlock and read').click();
  await page.getByText(/wrong|not open|incorrect/i).waitFor();
  await page.getByLabel('The file’s password').fill('quarry');
  await button(page, 'Unlock and read').click();
  await expectText(page.getByRole('region', { name: 'Rows as read' }), 'CITY WATER');
  await page.getByRole('img', { name: 'Page 1 of locked.pdf' }).waitFor();
});

test('a person settles the date order, excludes the file and overrules its kind', async () => {
  const page = await openReview(
    csv('export.csv', '03/04/2026,STRIPE,100.00,1100.00', '03/05/2026,RENT,-50.00,1050.00'),
  );
  await button(page, /^Day first/).click();
  await expectText(page.getByRole('region', { name: 'Rows as read' }), /Apr 3 STRIPE.*May 3 RENT/);

  await choose(page, button(page, 'Actions for export.csv'), 'Exclude');
  await expectMetric(page, 'True revenue', 'True revenue —');
  await openTab(page, 'Documents');
  await choose(page, button(page, 'Actions for export.csv'), 'Include again');
  await expectMetric(page, 'True revenue', '$100.00');
  await openTab(page, 'Documents');
  await choose(page, button(page, 'Actions for export.csv'), 'Change kind');
  await submitDialog(page, 'Read again', { 'Kind of document': 'other' });
  await page.getByText('Stored', { exact: true }).waitFor();
});

test('a paper’s kind is not answered over a colleague’s answer', async () => {
  const row = (...cells) => cells.map((text, index) => [[40, 120, 380][index], text]);
  const bytes = await pdfOfLines([
    row('Date', 'Description', 'Amount'),
    row('01/15/2026', 'ALDER CYCLES', '500.00'),
    row('01/16/2026', 'CITY WATER', '-100.00'),
    row('01/20/2026', 'MILL STREET', '250.00'),
  ]);
  const { api } = desk.server;
  const page = await openReview({ name: 'list.pdf', bytes });
  const book = `/api${new URL(page.url()).pathname.split('/documents')[0]}`;
  const document = `${book}/documents/${(await api.get(book)).documents[0].id}`;
  await beforeNextWrite(page, () => api.post(`${document}/read`, { kind: 'bank_statement' }));
  await button(page, 'Another paper').click();
  await page.getByText('It is now “bank statement”').waitFor();
  await expectText(page.getByRole('region', { name: 'Rows as read' }), 'CITY WATER');
});

const records = [
  ['20260114', 'FIRST'],
  ['20260115', 'SECOND'],
  ['20260116', 'THIRD'],
];
const ofx = (gap) =>
  Buffer.from(
    `<OFX><BANKMSGSRSV1><STMTTRNRS><STMTRS><CURDEF>USD<BANKACCTFROM><ACCTID>1234</BANKACCTFROM><BANKTRANLIST>${records
      .map(([date, name]) => `${gap}<STMTTRN><TRNTYPE>CREDIT<DTPOSTED>${date}<TRNAMT>10.00<NAME>${name}</STMTTRN>`)
      .join('')}</BANKTRANLIST></STMTRS></STMTTRNRS></BANKMSGSRSV1></OFX>`,
  );
const sheet = utils.aoa_to_sheet(
  [['Date', 'Description', 'Amount'], ...records.map(([date, name]) => [`2026-01-${date.slice(6)}`, name, 10])],
  { origin: 'A3' },
);

test.each([
  ['lines.ofx', ofx('\n')],
  ['one-line.ofx', ofx('')],
  ['sheet.xlsx', write(utils.book_new(sheet), { type: 'buffer' })],
])('a row of %s opens at its own record', async (name, bytes) => {
  const page = await desk.visit(`/books/${await desk.server.api.bookOf([{ name, bytes }])}/transactions`);
  await gridRow(page, 'SECOND').click();
  await expectText(page.locator('aside [aria-current=true]'), /^(?!.*(FIRST|THIRD)).*SECOND/);
});

test('a stored page shows in a frame that cannot reach the app', async () => {
  const script = `addEventListener('securitypolicyviolation', (event) => document.write(origin, ' ', event.violatedDirective)); fetch('/api/session').catch(() => {})`;
  const page = await openReview({
    name: 'report.html',
    bytes: Buffer.from(`<!doctype html><script>${script}</script>`),
  });
  await expectText(page.frameLocator('iframe').locator('body'), 'null connect-src');
});

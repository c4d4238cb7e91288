import { PDFDocument } from '@cantoo/pdf-lib';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { MAILBOX, mail, startGoogle } from '../connectors/support/google.ts';
import { listen } from '../connectors/support/listen.ts';
import { salesforceError, startSalesforce } from '../connectors/support/salesforce.ts';
import { retag, statement } from '../connectors/support/statement.ts';
import { expectAccessible, expectText, screenshot } from '../support/browser.ts';
import { call, startModel } from '../support/model.ts';
import { button, dialog, gridRow, metric, openDesk, submitDialog } from './desk.ts';

const PHONE = { viewport: { width: 390, height: 800 } };
const SENDER = 'billing@harbor.example';

let google;
let model;
let org;

async function invoice(number, total, day) {
  const pdf = await PDFDocument.create();
  pdf.addPage([400, 200]).drawText(`Invoice ${number}\nTotal due: $${total}`, { x: 30, y: 140, size: 14 });
  const attachments = [{ name: `invoice-${number}.pdf`, bytes: await pdf.save() }];
  return mail({
    id: `inv${number}`,
    from: SENDER,
    subject: `Invoice ${number}`,
    date: `2026-01-${day}T09:00:00Z`,
    attachments,
  });
}

const desk = openDesk(async () => {
  const invoices = [invoice(1041, '1,250.00', '02'), invoice(1042, '980.50', '09'), invoice(1043, '615.75', '16')];
  const attachments = [{ ...statement(), type: 'text/csv' }];
  const deal = mail({
    id: 'deal',
    from: 'broker@example.com',
    subject: 'Fwd: Pier Bakery',
    date: '2026-02-01',
    attachments,
  });
  google = await startGoogle([...(await Promise.all(invoices)), deal]);
  [model, org] = await Promise.all([startModel(), startSalesforce()]);
  return { ...model.env, ...google.env, ...org.env };
});
afterAll(() => Promise.all([google?.close(), model?.close(), org?.close()]));

async function look(page, name) {
  await screenshot(page, `connectors ${name}`);
  await expectAccessible(page);
}

const COMPARE = `
import glob, json, re, pdfplumber
rows = json.load(open("/tmp/context/book_data.json"))["parsed"]["transactions"]
for path in sorted(glob.glob("/tmp/emails/*/*.pdf")):
    text = pdfplumber.open(path).pages[0].extract_text()
    total = float(re.search(r"\\$([\\d,.]+)", text)[1].replace(",", ""))
    paid = [row["date"] for row in rows if row["amount"] == total]
    print(f"{text.splitlines()[0]} of {total:.2f}: {'deposited ' + paid[0] if paid else 'no deposit'}.")
`;

test('connect Gmail, find a sender’s invoices, and compare their PDFs with the Book’s deposits', async () => {
  const book = await desk.server.api.bookOf([statement()], 'Harbor Cafe');
  const page = await desk.visit('/settings/connectors');
  await button(page, 'Add OAuth client').click();
  await submitDialog(page, 'Save', {
    'Client ID': google.client.client_id,
    'Client secret': google.client.client_secret,
  });

  await page.goto(`/books/${book}/chat`);
  await page.getByRole('textbox', { name: 'Message', exact: true }).fill('Were Harbor’s invoices paid?');
  await button(page, 'Gmail').click();
  await look(page, 'chat connect');
  await button(page, 'Connect Gmail').click();
  await page.getByRole('button', { name: MAILBOX }).click();
  await page.getByRole('button', { name: 'Gmail', pressed: true }).waitFor();

  const fetchFound =
    (index) =>
    ({ results }) =>
      call('fetch_attachment', { message_id: [...results[0].matchAll(/"message_id":"(\w+)"/g)][index][1] });
  model.script('invoices', [
    call('search_inbox', { query: `from:${SENDER} has:attachment` }),
    ...[0, 1, 2].map(fetchFound),
    call('python', { code: COMPARE }),
    ({ results }) => results.at(-1),
  ]);
  // What was typed before the visit to Google is still there.
  await button(page, 'Send').click();
  const reply = page.getByRole('article', { name: 'Reply' });
  await expectText(reply, 'Invoice 1043 of 615.75: no deposit.');
  await expectText(reply, 'Invoice 1041 of 1250.00: deposited 2026-01-05.');
  await expectText(reply, 'Invoice 1042 of 980.50: deposited 2026-01-12.');
  await button(reply, /Search inbox/).click();
  await look(page, 'chat story');
});

test('a message’s attachments become a Book, on a phone', async () => {
  await desk.server.api.put('/api/settings/gmail', google.client);
  await google.connect(await desk.server.admin());
  const page = await desk.visit('/', PHONE);
  await button(page, 'From Gmail').click();
  await button(page, /Invoice 1043/).waitFor();
  await look(page, 'mail picker');
  await button(page, /Pier Bakery/).click();
  await dialog(page).getByLabel('january.csv').waitFor();
  await look(page, 'mail attachments');
  await button(page, 'Make Book').dblclick();
  await page.getByRole('heading', { name: 'Pier Bakery', exact: true }).waitFor();
  await expectText(metric(page, 'True revenue'), '$6,23');
  const admin = await desk.server.admin();
  expect((await admin.get('/api/audit?action=gmail.create_book')).entries).toHaveLength(1);

  await page.goto('/settings/connectors');
  await button(page, 'Disconnect Gmail').dblclick();
  await dialog(page).getByText('Disconnect Gmail?').waitFor();
  expect((await admin.get('/api/gmail')).status).toBe('connected');
});

test('an admin connects Salesforce and a webhook; a Book shows how its sync stands', async () => {
  const record = org.addOpportunity('Quay Tyres', [statement()]);
  const receiver = await listen(() => new Response('ok'));
  onTestFinished(receiver.close);
  const page = await desk.visit('/settings/connectors', {
    colorScheme: 'dark',
    viewport: { width: 1280, height: 1000 },
  });
  await button(page, 'Connect Salesforce').click();
  const { url, client_id, client_secret } = org.connection;
  await submitDialog(page, 'Connect', {
    'My Domain address': url,
    'Consumer key': client_id,
    'Consumer secret': client_secret,
  });
  await page.getByLabel('Add a metric').selectOption('true_revenue');
  await page.getByLabel('Field for True revenue').selectOption('True_Revenue__c');
  await button(page, 'Save mapping').click();
  await page.getByText('Linked Books are being synced').waitFor();

  await button(page, 'Add webhook').click();
  await dialog(page).getByLabel('Address', { exact: true }).fill(receiver.url);
  await dialog(page).getByLabel('Allow a private address').check();
  await button(dialog(page), 'Add').click();
  expect(await page.getByLabel('Signing secret').inputValue()).toMatch(/^whsec_/);
  await button(page, 'Close').click();
  await look(page, 'settings');
  await button(page, 'Deliveries').click();
  await button(page, 'Send a test').click();
  await expectText(dialog(page), 'Delivered');
  await look(page, 'deliveries');

  await page.goto('/');
  await button(page, 'From Salesforce').click();
  await button(page, /Quay Tyres/).click();
  await button(page, 'Salesforce: Synced').waitFor();
  expect(record.True_Revenue__c).toBe(6230.5);

  org.fault = ({ method }) =>
    method === 'PATCH'
      ? salesforceError(400, 'FIELD_CUSTOM_VALIDATION_EXCEPTION', 'A closed deal is locked.')
      : undefined;
  await button(page, 'Salesforce: Synced').click();
  await button(page, 'Sync now').click();
  await expectText(dialog(page), 'A closed deal is locked.');
  await look(page, 'sync failed');
});

test('an embed opens in its own site only, read-only, until it is revoked', async () => {
  const book = await desk.server.api.bookOf([statement()], 'Dock Diner');
  await retag(desk.server.api, book, 4000, 'owner_contribution');
  let html;
  const serve = () =>
    new Response(`<!doctype html><title>CRM</title>${html}`, { headers: { 'content-type': 'text/html' } });
  const [crm, otherSite] = await Promise.all([listen(serve), listen(serve)]);
  onTestFinished(() => [crm, otherSite].forEach(({ close }) => void close()));

  const page = await desk.visit(`/books/${book}`);
  await button(page, 'Embed').click();
  await page.getByLabel('Sites that may show it').fill(crm.url);
  await button(page, 'Make embed').click();
  html = await page.getByLabel('HTML').inputValue();
  await look(page, 'embed dialog');
  const address = /src="(.+?)"/.exec(html)[1];

  const visitor = await desk.browser.open({ url: crm.url });
  expect((await visitor.goto(address)).status()).toBe(403);
  const refused = visitor.waitForEvent('requestfailed');
  await visitor.goto(otherSite.url);
  expect((await refused).failure().errorText).toContain('BLOCKED_BY_RESPONSE');

  await visitor.goto(crm.url);
  const frame = visitor.frameLocator('iframe');
  await expectText(metric(frame, 'True revenue'), '$2,23');
  await screenshot(visitor, 'connectors embed overview');
  await button(frame, 'Transactions').click();
  await gridRow(frame, 'SYSCO').waitFor();
  await button(frame, 'Spreadsheet').click();
  await frame.getByText('Dock Diner.xlsx').waitFor();
  await frame.getByText('Daily balances').waitFor();
  await screenshot(visitor, 'connectors embed spreadsheet');

  const preview = await desk.visit(`${address}?theme=dark`, PHONE);
  await metric(preview, 'True revenue').waitFor();
  await look(preview, 'embed phone');

  await button(page, 'Revoke').click();
  await button(page, 'Revoke embed').click();
  await page.getByText('Revoked', { exact: true }).waitFor();
  await visitor.reload();
  await frame.getByText('expired or been revoked').waitFor();
});

import { afterAll, expect, test } from 'vitest';
import { startProvider } from '../http/oidc-provider.ts';
import { expectText } from '../support/browser.ts';
import { createClient } from '../support/client.ts';
import { button, csv, openDesk } from './desk.ts';

let provider;
const desk = openDesk(async () => {
  provider = await startProvider();
  return {
    OIDC_ISSUER: provider.issuer,
    OIDC_CLIENT_ID: 'client',
    OIDC_CLIENT_SECRET: 'secret',
    OIDC_NAME: 'Staff login',
  };
});
afterAll(() => provider.close());

const newBook = () =>
  desk.server.api.bookOf([csv('sales.csv', '2026-01-02,STRIPE TRANSFER,10.00,10.00')], 'Harbor Cafe');

test('single sign-on turns a stranger away, and takes an invited person to the page that they asked for', async () => {
  const email = 'invited@example.com';
  provider.claims = { sub: '1', email, email_verified: true, name: 'Invited' };
  await desk.server.admin();
  const book = `/books/${await newBook()}`;
  const page = await desk.visit(book, { client: createClient(desk.server.url) });
  await button(page, 'Continue with Staff login').click();
  await expectText(page.getByRole('alert'), /refused.*needs an invitation/);

  await desk.server.api.post('/api/invitations', { email, role: 'viewer' });
  await page.goto(book);
  await button(page, 'Continue with Staff login').click();
  await page.getByRole('heading', { name: 'Harbor Cafe' }).waitFor();
});

test('once it is switched on, Office Online is given an address from which it can fetch the workbook', async () => {
  const page = await desk.visit('/settings/files');
  let workbookUrl;
  await page.context().route('https://view.officeapps.live.com/**', (route) => {
    workbookUrl = new URL(route.request().url()).searchParams.get('src');
    return route.fulfill({ contentType: 'text/html', body: 'The stand-in viewer' });
  });
  await page.getByLabel('File links need sign-in').click();
  await page.getByLabel('Preview Excel in Office Online').click();
  await button(page, 'Save').click();
  await page.getByText('Saved', { exact: true }).waitFor();

  await page.goto(`/books/${await newBook()}/spreadsheet`);
  await page.frameLocator('iframe[title="Harbor Cafe.xlsx"]').getByText('The stand-in viewer').waitFor();
  expect(new URL(workbookUrl).origin).toBe(desk.server.url);
  expect(await (await fetch(workbookUrl)).text()).toMatch(/^PK/);
});

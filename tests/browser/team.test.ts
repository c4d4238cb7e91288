import { expect, test } from 'vitest';
import { expectAccessible, expectText } from '../support/browser.ts';
import { createClient } from '../support/client.ts';
import { PASSWORD } from '../support/server.ts';
import { button, choose, csv, dialog, gridRow, openDesk, submitDialog } from './desk.ts';

const desk = openDesk();
const ledger = csv('january.csv', '2026-01-13,STRIPE TRANSFER,1000.00,6000.00', '2026-01-14,RENT,-500.00,5500.00');

test('an invited viewer joins, reads, is promoted, signs in again and is removed', async () => {
  const rows = `/books/${await desk.server.api.bookOf([ledger])}/transactions`;
  const admin = await desk.visit('/settings/team');
  await button(admin, 'Invite').click();
  await submitDialog(admin, 'Create link', { Email: 'sam@example.com', Role: 'viewer' });
  const link = await admin.getByLabel('Invitation link').inputValue();

  const sam = await desk.visit(link, { client: { url: desk.server.url } });
  await sam.getByLabel('Your name').fill('Sam');
  await sam.getByLabel('Password').fill(PASSWORD);
  await expectAccessible(sam);
  await button(sam, 'Join').click();
  await sam.getByRole('link', { name: 'Test Book' }).waitFor();
  await sam.goto(rows);
  await gridRow(sam, 'STRIPE').click();
  await sam.getByRole('complementary').waitFor();
  expect(
    await button(sam, /^(Tag|Add documents)$/)
      .filter({ has: sam.locator('svg') })
      .count(),
  ).toBe(0);
  await sam.goto(link);
  await sam.getByText('This invitation cannot be used').waitFor();

  await admin.reload();
  await admin.getByLabel('Role of Sam').selectOption('underwriter');
  await submitDialog(admin, 'Change role');
  await admin.getByText('Saved', { exact: true }).waitFor();
  await sam.goto('/');
  await choose(sam, button(sam, /Account menu/), 'Sign out');
  await sam.waitForURL('/sign-in');
  await sam.goto(rows);
  await sam.getByLabel('Email').fill('sam@example.com');
  await sam.getByLabel('Password').fill('not the password');
  await button(sam, 'Sign in').click();
  await sam.getByRole('alert').waitFor();
  await sam.getByLabel('Password').fill(PASSWORD);
  await button(sam, 'Sign in').click();
  await gridRow(sam, 'STRIPE').waitFor();
  await button(sam, 'Add documents').waitFor();

  await button(admin, 'Remove Sam').click();
  await submitDialog(admin, 'Remove');
  // Coming back to the tab makes it ask the server again, unless a poll already has.
  await sam.evaluate(() => dispatchEvent(new Event('visibilitychange')));
  await sam.getByRole('heading', { name: 'Sign in' }).waitFor();
  await admin.getByRole('link', { name: 'Audit log' }).click();
  await expectText(admin.getByRole('table'), /Admin Members: remove.*Sam Books: open/);
});

test('a key works until it is revoked', async () => {
  const page = await desk.visit('/settings/keys');
  await button(page, 'New key').click();
  await submitDialog(page, 'Create key', { Name: 'Reports' });
  const program = createClient(desk.server.url, await dialog(page).getByLabel('API key').inputValue());
  expect((await program.send('GET', '/api/books')).status).toBe(200);
  await page.keyboard.press('Escape');
  await button(page, 'Revoke Reports').click();
  await submitDialog(page, 'Revoke');
  expect((await program.send('GET', '/api/books')).status).toBe(401);
});

test('the policy is stored as it was typed', async () => {
  const page = await desk.visit('/settings/buy-box');
  await page.getByLabel('Threshold for Holdback').fill('7');
  await button(page, 'Save').click();
  await page.getByText('Saved', { exact: true }).waitFor();
  await page.getByRole('link', { name: 'Funders' }).click();
  await button(page, 'Add a funder').click();
  await submitDialog(page, 'Save', { Name: 'Tern Capital', Aliases: 'TERN CAP\n\n TRN FUNDING ' });
  const policy = await desk.server.api.get('/api/policy');
  expect(policy.buy_box).toContainEqual({ metric: 'holdback', comparison: 'at_most', threshold: 0.07 });
  expect(policy.funders).toEqual([{ name: 'Tern Capital', type: 'mca', aliases: ['TERN CAP', 'TRN FUNDING'] }]);
});

test('another organisation shows none of the first one’s Books', async () => {
  const id = await desk.server.api.bookOf([ledger], 'Private deal');
  const page = await desk.visit('/?q=priv', { client: await desk.server.member('admin') });
  await expectText(page.locator('tbody th'), /^Private deal 1 document$/);
  await page.goto('/settings/organisations');
  await button(page, 'New organisation').click();
  await submitDialog(page, 'Create', { Name: 'Second fund' });
  await button(page, 'Switch to Second fund').click();
  await page.getByText('Drop a borrower’s documents here').waitFor();
  await page.goto(`/books/${id}`);
  await page.getByText('There is no such page').waitFor();
});

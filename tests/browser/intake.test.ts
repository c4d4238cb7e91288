import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { expectAccessible, expectText, screenshot } from '../support/browser.ts';
import { eventually } from '../support/client.ts';
import { MAIL_SECRET, startMailServers } from '../support/mail-servers.ts';
import { sample } from '../support/samples.ts';
import { button, choose, csv, dialog, openDesk, openTab, submitDialog } from './desk.ts';

const DEALS = 'deals@lender.example';
const BROKER = 'dana@keel.example';
const [NOVEMBER, DECEMBER, JANUARY] = sample().files.map((path) => ({ path }));

let mail;
beforeAll(async () => {
  mail = await startMailServers();
});
afterAll(() => mail?.stop());
const desk = openDesk(async () => ({ UNDERWRIGHT_MAIL_POLL_SECONDS: '1' }));

const card = (page, name) => page.getByRole('region', { name, exact: true });
const rows = (page) => page.getByRole('table', { name: 'Books' }).getByRole('rowheader').getByRole('link');
const delivered = (count) => eventually(async () => (await mail.delivered(BROKER))[count - 1]);

async function look(page, name) {
  await expectAccessible(page);
  await screenshot(page, `intake ${name}`);
}

test('a broker’s email becomes a funded deal, whose record outlasts a change of policy', async () => {
  const { api } = desk.server;
  const page = await desk.visit('/settings/mail');
  const { imap, smtp } = mail.account(DEALS);
  await button(page, 'Connect a mailbox').click();
  await dialog(page).getByLabel('Allow private servers').check();
  await look(page, 'mailbox');
  await submitDialog(page, 'Test and save', {
    Address: DEALS,
    Password: MAIL_SECRET,
    'IMAP server': imap.host,
    'IMAP port': String(imap.port),
    'IMAP security': 'none',
    'SMTP server': smtp.host,
    'SMTP port': String(smtp.port),
    'SMTP security': 'none',
    'Trusted server': 'mx.lender.example',
  });
  await button(page, 'Allow a sender').click();
  const tern = { from: 'tern.example', broker: 'Added meanwhile' };
  await api.put('/api/settings/intake', { senders: [tern] });
  await submitDialog(page, 'Save', { 'Address or domain': 'keel.example', Broker: 'Keel Capital' });
  expect((await api.get('/api/settings/intake')).senders).toMatchObject([{ from: 'keel.example' }, tern]);
  await look(page, 'settings');

  const submission = { from: BROKER, to: DEALS, subject: 'New deal', text: 'Statements attached.' };
  const first = await mail.send({ ...submission, attachments: [NOVEMBER, JANUARY] });
  const { id } = await eventually(async () => (await api.get('/api/books')).books.find(({ figures }) => figures));
  await page.goto('/');
  await expectText(page.getByRole('row', { name: /New deal/ }), 'Keel Capital');
  await rows(page).click();

  await openTab(page, 'Follow-up');
  await button(card(page, 'Stips').getByRole('listitem').filter({ hasText: 'Dec 1, 2025' }), 'Add').click();
  await button(page, 'Write the request').click();
  await dialog(page).getByLabel('Subject').fill('December, please');
  await page.reload();
  await button(dialog(page), 'Send').waitFor();
  await look(page, 'request');
  await button(dialog(page), 'Send').dblclick();
  const request = await delivered(1);
  expect(request).toMatchObject({ subject: 'December, please', inReplyTo: first });
  expect(request.text).toContain('4906 for Dec 1, 2025 to Dec 31, 2025');
  await expectText(card(page, 'Stips'), 'Asked just now');

  await mail.send({ ...submission, subject: 'Re: December', inReplyTo: request.messageId, attachments: [DECEMBER] });
  await eventually(async () => (await api.get(`/api/books/${id}/stips`)).stips[0].status === 'received');
  await api.untilRead(id);
  await page.reload();
  await expectText(card(page, 'Stips'), 'ticked off automatically');
  await expectText(card(page, 'Letters'), /New deal.*December, please.*Re: December/);
  await look(page, 'follow-up');
  expect((await api.get('/api/books')).books).toHaveLength(1);

  await openTab(page, 'Decision');
  await page.getByLabel('Amount', { exact: true }).fill('20000');
  await button(page, 'Save offer').click();
  await card(page, 'Saved offers').getByRole('link', { name: 'Send' }).click();
  await button(dialog(page), 'Send').click();
  const offer = await delivered(2);
  expect(offer.text).toMatch(/\$20,000\.00 at a factor of [\d.]+ \([\d.]+% APR\)/);
  expect(offer.attachments).toMatchObject([{ contentType: 'application/pdf' }]);
  await eventually(async () => (await api.get(`/api/books/${id}/offers`)).offers[0].status === 'sent');

  await openTab(page, 'Decision');
  await page.getByLabel('Deal status', { exact: true }).selectOption('funded');
  await page.getByLabel('Reason', { exact: true }).fill('Steady card sales');
  await button(page, 'Save decision').click();
  await expectText(card(page, 'Record'), /Funded Admin.*\$20,000.*Steady card sales/);
  const record = async () => {
    const { decisions } = await api.get(`/api/books/${id}/decisions`);
    return {
      decisions,
      data: await api.get(`/api/books/${id}/decisions/${decisions[0].id}/data`),
      listed: (await api.get('/api/books')).books[0].figures,
      shown: await card(page, 'Record').innerText(),
    };
  };
  const before = await record();

  const policy = await api.get('/api/policy');
  const rule = {
    match: 'counterparty',
    text: before.data.analytics.counterparties.find(({ revenue }) => revenue > 0).name,
    direction: 'credit',
    tag: 'refund',
  };
  await api.put('/api/policy', { ...policy, rules: [rule] });
  await page.reload();
  await expectText(card(page, 'Changed since the decision'), /revenue/i);
  const live = await api.get(`/api/books/${id}/data`);
  expect(live.analytics.true_revenue).toBeLessThan(before.data.analytics.true_revenue);
  expect(await record()).toEqual(before);
  expect(await mail.delivered(BROKER)).toHaveLength(2);
});

test('a stranger’s message waits; the queue is filtered, sorted, assigned, saved and downloaded', async () => {
  const { api } = desk.server;
  const colleague = await desk.server.member('underwriter');
  const { name } = (await colleague.get('/api/session')).user;
  await api.put('/api/settings/mailbox', { account: mail.account(DEALS), secret: MAIL_SECRET });
  const sales = ['01', '15', '31'].map((day, n) => `2026-01-${day},SQUARE INC DEPOSIT,9000.00,${10_000 + 9000 * n}.00`);
  const { bytes } = csv('', ...sales, '2026-01-31,WIRE IN KESTREL HOLDINGS,112400.00,140400.00');
  const attachments = [{ filename: 'january.csv', content: bytes }];
  await mail.send({ from: 'lee@new.example', to: DEALS, subject: 'Elm Salon', text: '<b>Urgent</b>', attachments });
  const walkIn = await api.post('/api/books', { name: 'Walk-in' });
  await api.patch(`/api/books/${walkIn.id}/submission`, { broker: 'New Leaf', amount_asked: 40_000 });
  await eventually(async () => (await api.get('/api/mailbox')).waiting === 1);

  const page = await desk.visit('/');
  await button(page, 'Review').click();
  await expectText(dialog(page), /Elm Salon.*not on your list.*<b>Urgent<\/b>/);
  await look(page, 'waiting');
  await button(page, 'Make a Book').click();
  await page.getByLabel('Broker').fill('New Leaf');
  await button(page, 'Make Book').dblclick();
  await page.getByText('Waiting messages').waitFor({ state: 'detached' });
  await expectText(page.getByRole('row', { name: /Elm Salon/ }), '$27,000–$139,400');
  await look(page, 'queue');

  await button(page, 'Filters').click();
  await page.getByLabel('Broker').selectOption('New Leaf');
  await button(page, 'Asked').click();
  await expect.poll(() => rows(page).allInnerTexts()).toEqual(['Walk-in', 'Elm Salon']);
  await page.getByLabel('Select all').check();
  await choose(page, button(page, 'Assign to'), name);
  await expectText(page.getByRole('row', { name: /Walk-in/ }), name);
  await choose(page, button(page, 'List options'), 'Save this view');
  await dialog(page).getByLabel('Show it to everyone').check();
  await submitDialog(page, 'Save', { Name: 'New Leaf by size' });
  await look(page, 'view');

  const theirs = await desk.visit('/', { client: colleague, viewport: { width: 390, height: 800 } });
  await button(theirs, 'New Leaf by size').click();
  await theirs.reload();
  await expect.poll(() => rows(theirs).allInnerTexts()).toEqual(['Walk-in', 'Elm Salon']);
  await screenshot(theirs, 'intake phone');
  const [download] = await Promise.all([
    theirs.waitForEvent('download'),
    choose(theirs, button(theirs, 'List options'), 'CSV'),
  ]);
  expect(readFileSync(await download.path(), 'utf8')).toMatch(new RegExp(`\nWalk-in,,new,${name},New Leaf,40000.00,`));
});

test('comments and a letter survive Back, a reload and a second tab', async () => {
  const { api } = desk.server;
  const { id } = await api.post('/api/books', { name: 'Two tabs' });
  await api.post(`/api/books/${id}/stips`, { stips: [{ text: 'A voided check' }] });
  const [one, two] = [await desk.visit(`/books/${id}/follow-up`), await desk.visit(`/books/${id}/follow-up`)];
  await one.getByLabel('New comment').fill('Called the landlord');
  await openTab(one, 'Documents');
  await one.goBack();
  await one.reload();
  await two.getByLabel('New comment').fill('Seasonal trade');
  await button(two, 'Comment').click();
  await expectText(card(two, 'Comments').getByRole('list'), 'Seasonal trade');
  await button(one, 'Comment').dblclick();
  await expectText(card(one, 'Comments').getByRole('list'), /Seasonal trade.*Called the landlord/);
  expect((await api.get(`/api/books/${id}`)).notes).toBe('Seasonal trade\n\nCalled the landlord');

  for (const [page, text] of [
    [one, 'First wording'],
    [two, 'Second wording'],
  ]) {
    await button(page, 'Write the request').click();
    await dialog(page).getByLabel('Letter').fill(text);
  }
  await submitDialog(one, 'Save draft');
  await button(two, 'I sent it myself').click();
  await expectText(dialog(two), /Someone changed this.*First wording/);
  await button(two, 'Keep mine').click();
  await submitDialog(two, 'I sent it myself');
  expect((await api.get(`/api/books/${id}/letters`)).letters).toMatchObject([
    { body: 'Second wording', by_hand: true },
  ]);

  await one.goto('/settings/letters');
  await button(card(one, 'Templates').getByRole('listitem').filter({ hasText: 'Decline notice' }), 'Edit').click();
  await dialog(one).getByLabel('Text').fill('No.');
  await button(dialog(one), 'Save').click();
  await expectText(dialog(one), 'must keep {{reasons}}');
  await look(one, 'template');
});

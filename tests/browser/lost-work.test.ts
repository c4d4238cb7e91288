import { strToU8, zipSync } from 'fflate';
import { afterAll, describe, expect, test } from 'vitest';
import { expectAccessible, expectText, screenshot } from '../support/browser.ts';
import { openChat, startModel } from '../support/model.ts';
import { newWorkspace, sh } from '../workspaces/support.ts';
import { button, csv, dialog, openDesk, submitDialog } from './desk.ts';

let model;
const desk = openDesk(async () => {
  model = await startModel();
  return model.env;
});
afterAll(() => model.close());

const PHONE = { viewport: { width: 375, height: 740 } };

describe('a form', () => {
  test('keeps what is typed through Back and a reload, and never replaces a change unseen', async () => {
    const admin = await desk.server.admin();
    const page = await desk.visit('/settings/account');
    await page.getByRole('link', { name: 'Retention' }).click();
    await page.getByLabel('Chats', { exact: true }).fill('900');
    await page.goBack();
    await page.goForward();
    await page.reload();
    await expect.poll(() => page.getByLabel('Chats', { exact: true }).inputValue()).toBe('900');

    await admin.put('/api/settings/retention', { book_days: 3000 });
    await button(page, 'Save').click();
    await page.getByText('Someone changed this while you were editing').waitFor();
    await page.getByText('Book days now: 3000').waitFor();
    await screenshot(page, 'stale form');
    expect(await admin.get('/api/settings/retention')).toMatchObject({ book_days: 3000, chat_days: null });
    await button(page, 'Use theirs').click();
    await expect.poll(() => page.getByLabel('Books', { exact: true }).inputValue()).toBe('3000');

    await page.getByLabel('Chats', { exact: true }).fill('800');
    await admin.put('/api/settings/retention', { book_days: 2000, chat_days: 700 });
    await button(page, 'Save').click();
    await button(page, 'Keep mine').click();
    await button(page, 'Save').click();
    await page.getByText('Saved', { exact: true }).waitFor();
    expect(await admin.get('/api/settings/retention')).toMatchObject({ book_days: 2000, chat_days: 800 });
  });

  test('keeps a switch through a reload', async () => {
    const page = await desk.visit('/settings/files');
    await page.getByRole('switch', { name: 'File links need sign-in' }).click();
    await page.reload();
    await page.getByRole('switch', { name: 'File links need sign-in', checked: true }).waitFor();
    await button(page, 'Start again').click();
    await page.getByRole('switch', { name: 'File links need sign-in', checked: false }).waitFor();
  });

  test('does not let a new funder replace its namesake', async () => {
    const admin = await desk.server.admin();
    const funders = [{ name: 'Tern Capital', type: 'mca', aliases: ['TERN CAP'] }];
    await admin.put('/api/policy', { funders });
    const page = await desk.visit('/settings/funders', PHONE);
    await button(page, 'Add a funder').click();
    await dialog(page).getByLabel('Name').fill('tern capital');
    await button(dialog(page), 'Save').click();
    await expectText(dialog(page).getByRole('alert'), 'already in the registry');
    expect((await admin.get('/api/policy')).funders).toEqual(funders);

    await button(dialog(page), 'Cancel').click();
    await screenshot(page, 'funders on a phone');
    await button(page, 'Edit Tern Capital').click();
    await submitDialog(page, 'Save', { Aliases: 'TERN CAP\nTRN' });
    expect((await admin.get('/api/policy')).funders[0].aliases).toEqual(['TERN CAP', 'TRN']);
  });

  test('shows what a rule would match', async () => {
    await desk.server.api.bookOf([csv('a.csv', '2026-01-05,OSPREY PAY,10.00,110.00')], 'Elm Dental');
    const page = await desk.visit('/settings/rules');
    await button(page, 'Add a rule').click();
    await dialog(page).getByLabel('Text').fill('osprey');
    await expectText(dialog(page).getByRole('region', { name: 'Matching rows' }), /Matches 1 row.*Elm Dental/);
    await screenshot(page, 'rule preview');
  });
});

test('a tab goes on acting in the organisation that it shows', async () => {
  const person = await desk.server.member('admin');
  await person.post('/api/organisations', { name: 'Second Lender' });
  const first = await desk.visit('/settings/team', { client: person });
  await button(first, 'Invite').waitFor();
  const second = await first.context().newPage();
  await second.goto('/settings/organisations');
  await button(second, 'Switch to Second Lender').click();
  await second.waitForURL('/');

  await button(first, 'Invite').click();
  await submitDialog(first, 'Create link', { Email: 'new@example.com' });
  expect((await desk.server.api.get('/api/invitations')).invitations).toMatchObject([{ email: 'new@example.com' }]);
  await first.reload();
  await expectText(button(first, /Account menu/), 'My organisation');
  await second.reload();
  await expectText(button(second, /Account menu/), 'Second Lender');
});

test('an arrow key changes no role until it is confirmed, and the audit log then says what changed', async () => {
  const { name, id } = (await (await desk.server.member('underwriter')).get('/api/session')).user;
  const roleNow = async () => (await desk.server.api.get('/api/members')).members.find((each) => each.id === id).role;
  const page = await desk.visit('/settings/team', PHONE);
  await page.getByLabel(`Role of ${name}`).press('ArrowDown');
  await button(dialog(page), 'Cancel').click();
  await screenshot(page, 'team on a phone');
  expect([await roleNow(), await page.getByLabel(`Role of ${name}`).inputValue()]).toEqual([
    'underwriter',
    'underwriter',
  ]);

  await page.getByLabel(`Role of ${name}`).press('ArrowDown');
  await submitDialog(page, 'Change role');
  await desk.server.api.delete(`/api/members/${id}`);
  await page.setViewportSize({ width: 1440, height: 900 });
  await page.goto('/settings/audit');
  await expectText(page.getByRole('row').filter({ hasText: 'change role' }), `${name} Role: underwriter → admin`);
  await screenshot(page, 'audit log');
  await page.getByLabel('Person').selectOption({ label: name });
  await expectText(page.getByRole('table'), 'Members: join');
});

test('a double click acts once, even when the first click has already been answered', async () => {
  const admin = await desk.server.admin();
  const { id } = await admin.post('/api/webhooks', { url: `${model.mock.url}/hook`, allow_private: true });
  const page = await desk.visit('/settings/connectors');
  await button(page, 'Deliveries').click();
  const send = button(page, 'Send a test');
  await send.hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await dialog(page).getByText('webhook.test').first().waitFor();
    await send.and(page.locator(':not([aria-disabled])')).waitFor();
  }
  await page.reload();
  expect((await admin.get(`/api/webhooks/${id}/deliveries`)).deliveries).toHaveLength(1);

  await admin.bookOf([csv('a.csv', '2026-01-05,SALE,10.00,110.00')], 'Quay Tyres');
  await button(page, 'Deliveries').click();
  await expectText(dialog(page), 'book.ready · Quay Tyres');
});

test('a revoked embed says so on a page of its own', async () => {
  const admin = await desk.server.admin();
  const embeds = `/api/books/${(await admin.post('/api/books', {})).id}/embeds`;
  const { id, url } = await admin.post(embeds, { origins: ['https://crm.example.com'] });
  await admin.delete(`${embeds}/${id}`);
  await (await desk.visit(url)).getByText('This Book is no longer shared').waitFor();
});

describe('a workspace', () => {
  test('commits only what was shown, and keeps the ticks', async () => {
    const files = await newWorkspace(await desk.server.admin());
    for (const path of ['a.md', 'b.md', 'policy.md']) await files.put(path, 'Min revenue: 10000\n');
    const page = await desk.visit(`/workspaces/${files.id}?tab=changes&path=policy.md`);
    await page.getByText('Min revenue: 10000').waitFor();
    await page.getByLabel('Select b.md').uncheck();
    await page.reload();
    await page.getByText('2 of 3 changes selected').waitFor();

    await button(page, /^a\.md/).click();
    await files.put('policy.md', 'Min revenue: 1\n');
    await button(page, 'Commit 2 changes').click();
    await page.getByText('changed since you last looked').waitFor();
    await button(page, /^policy\.md.*Changed again/).click();
    await page.getByText('Min revenue: 1', { exact: true }).waitFor();
    expect((await files.get('')).version).toBe(0);
    await button(page, 'Commit 2 changes').click();
    await page.getByText('Committed.').waitFor();
    expect(await files.staged()).toEqual(['added b.md']);
  });

  test('shows the agent’s changes to an upload, and undoes them without losing it', async () => {
    const admin = await desk.server.admin();
    const files = await newWorkspace(admin);
    for (const path of ['notes.txt', 'policy.md']) await files.put(path, 'Min revenue: 10000\n');
    model.script('Tidy up', [sh('sed -i s/10000/1/ policy.md; rm notes.txt'), 'Done.']);
    await (await openChat(admin, { workspace_id: files.id })).say('Tidy up');

    const page = await desk.visit(`/workspaces/${files.id}?tab=changes&path=policy.md`);
    await expectText(page.getByRole('list', { name: 'Staged changes' }), /notes.txt Deleted.*policy.md Modified/);
    await expectText(page.locator('del'), '10000');
    await screenshot(page, 'agent changes');
    await expectAccessible(page);
    await button(page, 'Undo').click();
    await submitDialog(page, 'Undo');
    await expectText(page.getByRole('list', { name: 'Staged changes' }), /notes.txt Added.*policy.md Added/);
    expect(await files.read('policy.md')).toBe('Min revenue: 10000\n');
  });

  test('previews a workbook, with the formulas that have no stored value', async () => {
    const files = await newWorkspace(await desk.server.admin());
    await files.put('model.xlsx', workbookOf('<c r="A1"><v>2</v></c><c r="B1"><f>A1*21</f><v/></c>'));
    const page = await desk.browser.open(await desk.server.admin());
    // The viewer draws on a canvas.
    await page.addInitScript(() => {
      window.drawn = [];
      const { fillText } = CanvasRenderingContext2D.prototype;
      CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
        window.drawn.push(text);
        fillText.call(this, text, ...rest);
      };
    });
    await page.goto(`/workspaces/${files.id}?path=model.xlsx`);
    await page.waitForFunction(() => window.drawn.includes('=A1*21'));
    await screenshot(page, 'workbook in a workspace');
  });
});

function workbookOf(cells) {
  const SCHEMAS = 'http://schemas.openxmlformats.org';
  const related = (type, target) =>
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships"><Relationship Id="r1" Type="${SCHEMAS}/officeDocument/2006/relationships/${type}" Target="${target}"/></Relationships>`;
  const main = `xmlns="${SCHEMAS}/spreadsheetml/2006/main" xmlns:r="${SCHEMAS}/officeDocument/2006/relationships"`;
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="xml" ContentType="application/xml"/></Types>`,
    '_rels/.rels': related('officeDocument', 'xl/workbook.xml'),
    'xl/_rels/workbook.xml.rels': related('worksheet', 'worksheets/sheet1.xml'),
    'xl/workbook.xml': `<workbook ${main}><sheets><sheet name="Model" sheetId="1" r:id="r1"/></sheets></workbook>`,
    'xl/styles.xml': `<styleSheet ${main}/>`,
    'xl/worksheets/sheet1.xml': `<worksheet ${main}><sheetData><row r="1">${cells}</row></sheetData></worksheet>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}

test('the API reference lists the routes, and loads nothing from elsewhere', async () => {
  const page = await desk.visit('/api-reference');
  await page.getByText('/api/books/{id}/offer', { exact: true }).first().click();
  await page.getByText('Needs the viewer role, and the books scope').scrollIntoViewIfNeeded();
  await screenshot(page, 'api reference');
});

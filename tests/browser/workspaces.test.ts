import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { expectAccessible, launchBrowser, screenshot } from '../support/browser.ts';
import { pdfOfLines } from '../support/drawing.ts';
import { call, startModel } from '../support/model.ts';
import { startTestServer } from '../support/server.ts';
import { docxOf, heading, paragraph, table } from '../workspaces/office-files.ts';
import { deskAt, newWorkspace, sh } from '../workspaces/support.ts';

let model;
let server;
let browser;
let admin;

beforeAll(async () => {
  model = await startModel();
  [server, browser] = await Promise.all([startTestServer(model.env), launchBrowser()]);
  admin = await server.admin();
});
afterAll(() => Promise.all([browser.close(), server.close(), model.close()]));

const policy = (limit) =>
  docxOf(
    heading('Credit policy'),
    paragraph('Applies to every new deal.'),
    table([
      ['Grade', 'Limit'],
      ['A', limit],
    ]),
  );
const button = (scope, name) => scope.getByRole('button', { name, exact: typeof name === 'string' });
const tab = (page, name) => button(page.getByRole('navigation', { name: 'Workspace' }), new RegExp(`^${name}`)).click();

async function check(page, name) {
  await screenshot(page, `workspace ${name}`);
  await expectAccessible(page);
}

async function submit(page, label, fields = {}) {
  const dialog = page.getByRole('dialog');
  for (const [name, value] of Object.entries(fields)) await dialog.getByLabel(name).fill(value);
  await button(dialog, label).click();
  await dialog.waitFor({ state: 'detached' });
}

test('the agent reads, edits, makes and deletes files; some changes are committed and the rest discarded', async () => {
  const desk = await newWorkspace(admin, {
    'policy.docx': policy('250,000'),
    'deals/offer.pdf': await pdfOfLines(['Amount requested: 180,000']),
    'pipeline.md': '# Pipeline\n\nHarbor Cafe: waiting\nElm Dental: funded\n',
    'old-notes.txt': 'out of date',
  });
  const figures = ({ results }) => [/\| A \| ([\d,]+)/.exec(results[0])[1], /requested: ([\d,]+)/.exec(results[1])[1]];
  model.script('Review the offer', [
    call('view_file', { path: 'policy.docx' }),
    call('view_file', { path: 'deals/offer.pdf', mode: 'text' }),
    sh('sed -i s/waiting/approved/ pipeline.md && rm old-notes.txt'),
    call('create_directory', { path: 'archive' }),
    (turn) => call('write_file', { path: 'reports/memo.md', content: `Limit ${figures(turn).join(', asked ')}\n` }),
    call('write_whiteboard', { content: 'The memo is ready for review.', notify_user: true }),
    'The offer is within the limit.',
  ]);
  const page = await browser.open(admin);
  await page.goto(`/workspaces/${desk.id}`);
  await button(page, 'Chat with this workspace').click();
  await page.getByRole('textbox', { name: 'Message' }).fill('Review the offer');
  await page.keyboard.press('Enter');
  await page.getByText('The offer is within the limit.').waitFor();
  await screenshot(page, 'workspace chat');

  await tab(page, 'Changes');
  await page.reload();
  await button(page, '1 notification').click();
  await page.getByRole('menuitem', { name: /updated the whiteboard/ }).waitFor();
  await page.keyboard.press('Escape');
  const changes = page.getByRole('list', { name: 'Staged changes' });
  await button(changes, /^pipeline\.md/).click();
  expect(await page.locator('ins').innerText()).toBe('approved');
  expect(await desk.staged()).toEqual([
    'added archive',
    'deleted old-notes.txt',
    'modified pipeline.md',
    'added reports/memo.md',
  ]);
  await page.getByLabel('Select old-notes.txt').uncheck();
  await page.getByLabel('Select archive').uncheck();
  await page.getByRole('textbox', { name: 'Message' }).fill('Approve Harbor Cafe');
  await check(page, 'changes');
  await button(page, 'Commit 2 changes').click();
  await page.getByText('2 of 2 changes selected').waitFor();
  await button(page, 'Discard').click();
  await submit(page, 'Discard');
  await page.getByText('Nothing is staged').waitFor();

  const shared = desk.as(server.api);
  expect(await shared.paths()).toEqual([
    'deals',
    'deals/offer.pdf',
    'old-notes.txt',
    'pipeline.md',
    'policy.docx',
    'reports',
    'reports/memo.md',
  ]);
  expect(await shared.read('reports/memo.md')).toBe('Limit 250,000, asked 180,000\n');
  expect(await shared.read('pipeline.md')).toContain('Harbor Cafe: approved');
});

test('a folder is uploaded, rearranged, previewed, searched and downloaded', async () => {
  const parent = await mkdtemp(join(tmpdir(), 'underwright-folder-'));
  onTestFinished(() => rm(parent, { recursive: true }));
  const folder = join(parent, 'Crédit');
  await mkdir(join(folder, 'tapes'), { recursive: true });
  await writeFile(join(folder, 'policy.docx'), policy('250,000'));
  await writeFile(join(folder, 'tapes', 'june.csv'), 'name,balance\nElm Dental,1200\n');
  await writeFile(join(folder, 'scrap.txt'), 'scrap');
  await writeFile(join(folder, '.DS_Store'), 'clutter');

  const page = await browser.open(admin);
  await page.goto('/workspaces');
  await button(page, 'New workspace').click();
  await submit(page, 'Create', { Name: 'Portfolio' });
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Upload folder').click()]);
  await chooser.setFiles(folder);
  await page.getByText('Left out as hidden or system files: Crédit/.DS_Store').waitFor();
  await page.getByText('You have 3 staged changes').waitFor();
  await button(page, 'Crédit').click();
  const menu = async (path, item) => {
    await button(page, `More for ${path}`).click();
    await page.getByRole('menuitem', { name: item }).click();
  };
  await menu('Crédit/scrap.txt', 'Delete');
  await submit(page, 'Delete');
  await menu('Crédit/tapes', 'Move');
  await page.getByLabel('To folder').selectOption('');
  await submit(page, 'Move');
  await menu('tapes/june.csv', 'Rename');
  await submit(page, 'Rename', { Name: '六月.csv' });
  await page.getByText('Elm Dental').waitFor();
  const [download] = await Promise.all([page.waitForEvent('download'), menu('tapes/六月.csv', 'Download')]);
  expect(await readFile(await download.path(), 'utf8')).toContain('Elm Dental,1200');
  await check(page, 'files');
  const desk = deskAt(admin, new URL(page.url()).pathname.split('/').at(-1));
  expect(await desk.staged()).toEqual(['added Crédit/policy.docx', 'added tapes/六月.csv']);

  await page.getByRole('searchbox').fill('every new');
  await button(page, /Page 1: Applies to every new deal/).click();
  await page.getByRole('img', { name: 'Page 1 of policy.docx' }).waitFor();
  await check(page, 'search');
});

test('a conflict is compared and resolved, and an old version restored, in the dark and on a phone', async () => {
  const desk = await newWorkspace(admin, { 'policy.docx': policy('250,000') });
  await desk.put('policy.docx', policy('300,000'));
  await desk.as(server.api).share({ 'policy.docx': policy('200,000') });
  const page = await browser.open(admin, { colorScheme: 'dark' });
  await page.goto(`/workspaces/${desk.id}?tab=changes`);
  for (const side of ['Theirs', 'Yours'])
    await page
      .getByRole('region', { name: side })
      .getByRole('img', { name: /^Page 1/ })
      .waitFor();
  expect(await button(page, 'Commit 1 change').isDisabled()).toBe(true);
  await check(page, 'conflict');
  await button(page, 'Keep mine').click();
  await button(page, 'Commit 1 change').click();
  await page.getByText('Nothing is staged').waitFor();

  await tab(page, 'History');
  await button(page, 'Text').click();
  expect([await page.locator('del').innerText(), await page.locator('ins').innerText()]).toEqual(['200', '300']);
  await check(page, 'history');
  await page.setViewportSize({ width: 390, height: 800 });
  await button(page, /^Add policy\.docx/).click();
  await button(page, 'Restore this version').waitFor();
  await check(page, 'history narrow');
  await button(page, 'Restore this version').click();
  await button(page, 'Commit 1 change').waitFor();
  await screenshot(page, 'workspace changes narrow');
  await button(page, 'Commit 1 change').click();
  await page.getByText('Nothing is staged').waitFor();
  expect(await desk.get('/files?version=4')).toEqual(await desk.get('/files?version=1'));
});

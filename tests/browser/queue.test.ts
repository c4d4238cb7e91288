import { test } from 'vitest';
import { screenshot } from '../support/browser.ts';
import { longExport } from '../support/heavy-files.ts';
import { openDesk } from './desk.ts';

const desk = openDesk();

test('with no worker the page says so, and each document shows its place in the queue', async () => {
  const { api, platform } = desk.server;
  const file = (rows) => ({ name: `${rows} rows.csv`, bytes: longExport(rows) });
  const id = await api.bookOf([file(10)]);
  await platform.jobs.drain(10_000);
  await api.upload(`/api/books/${id}/documents`, [file(30), file(20), file(40)]);

  const page = await desk.visit(`/books/${id}/documents`);
  await page.getByText('No worker is running').waitFor();
  await page.getByText(/^Waiting…\s*2 ahead, .* left$/).waitFor();
  await screenshot(page, 'queue');
});

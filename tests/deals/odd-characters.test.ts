import { strFromU8, unzipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { startTestServer } from '../support/server.ts';
import { JANUARY, ledger } from './support.ts';

const ODD = '\u202E\uFFFE\uFFFF';

test('nothing that leaves a Book holds a character that reverses a line or spoils a file', async () => {
  const server = await startTestServer();
  onTestFinished(() => server.close());
  const api = await server.admin();
  const rows = [...JANUARY, ['2026-01-20', '\u202E=SUM(A1)', -5], ['2026-01-21', `TERN${ODD} SUPPLY`, -5]];
  const book = `/api/books/${await api.bookOf([ledger(rows)], `Tern${ODD} Cafe`)}`;
  await api.post(`${book}/stips`, { stips: [{ text: `A ${ODD}lease for 2026` }] });
  const letter = await api.post(`${book}/letters`, { kind: 'request' });
  const workbook = await api.send('GET', (await api.get(`${book}/spreadsheet`)).url);
  const parts = Object.values(unzipSync(new Uint8Array(await workbook.arrayBuffer())));
  const download = await api.send('GET', `${book}/transactions.csv`);
  const transactions = await download.text();

  for (const text of [
    letter.subject,
    letter.body,
    parts.map((part) => strFromU8(part)).join(),
    transactions,
    await (await api.send('GET', '/api/queue/books.csv')).text(),
    decodeURIComponent(download.headers.get('content-disposition')),
  ]) {
    expect(text).toMatch(/tern\uFFFD{2} /i);
    expect(text).not.toMatch(/[\u202E\uFFFE\uFFFF]/);
  }
  expect(transactions).toContain(",'=SUM(A1),");
});

import { afterAll, beforeAll, expect, test } from 'vitest';
import { z } from 'zod';
import { bookJson } from '../../src/books/data/book-json.ts';
import { compress, decompress } from '../../src/books/data/data-transfer.ts';
import { today } from '../../src/books/today.ts';
import { packFacts, unpackFacts } from '../../src/documents/facts/packed-facts.ts';
import { readDocument } from '../../src/documents/read-document.ts';
import { jsonPieces } from '../../src/ledger/json-pieces.ts';
import { buildBook, prepareBook } from '../../src/underwriting/build-book.ts';
import { policySchema } from '../../src/underwriting/policy.ts';
import { smallStatement } from '../documents/small-statement.ts';
import { eventually } from '../support/client.ts';
import { longExport, longScan } from '../support/heavy-files.ts';
import { scanPdf } from '../support/scanner.ts';
import { startTestServer } from '../support/server.ts';

let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

const rowsOf = (table) => server.platform.db.selectFrom(table).selectAll().execute();
const storedFacts = async (book) => (await rowsOf('documents')).find(({ book_id }) => book_id === book).facts;

test('a scan read in stored runs gives the same facts as one read whole, and its pages are not kept', async () => {
  const bytes = await scanPdf(await smallStatement({ rowsOnFirstPage: 4 }), { dpi: 150, angle: 181 });
  const file = { name: 'scan.pdf', bytes };
  const facts = unpackFacts(await storedFacts(await server.api.bookOf([file])));
  expect(facts.statements[0].rows.length).toBeGreaterThan(5);
  expect(facts).toEqual(await readDocument(file));
  expect(await rowsOf('scanned_pages')).toEqual([]);
});

test('a small file is read beside long scans, which show their places and stop when deleted', async () => {
  const { api } = server;
  const scan = { name: 'long.pdf', bytes: await longScan(60) };
  const books = [];
  for (const name of ['First', 'Second']) {
    books.push(`/api/books/${(await api.post('/api/books', { name })).id}`);
    await api.upload(`${books.at(-1)}/documents`, [scan]);
  }
  const documents = () => Promise.all(books.map(async (book) => (await api.get(book)).documents[0]));
  const places = async () =>
    (await documents()).map(({ progress, queue }) => `${progress?.total} pages, ${queue?.ahead} ahead`).sort();
  await expect.poll(places).toEqual(['60 pages, 0 ahead', '60 pages, 1 ahead']);

  await api.bookOf([{ name: 'small.csv', bytes: longExport(14) }]);
  const [first, second] = await documents();
  expect([first.status, second.status]).toEqual(['processing', 'processing']);
  expect(first.queue.seconds_left).toBeGreaterThan(0);

  await api.delete(`${books[0]}/documents/${first.id}`);
  await api.delete(books[1]);
  await eventually(async () => (await rowsOf('jobs')).every(({ kind }) => kind !== 'scan-pages'));
  expect(await rowsOf('scanned_pages')).toEqual([]);
});

test('a Book of many rows is stored packed, and served in pieces, as it would be whole', async () => {
  const file = { name: 'long.csv', bytes: longExport(4500) };
  const id = await server.api.bookOf([file]);
  const facts = await readDocument(file);
  const stored = await storedFacts(id);
  expect(stored.length).toBeLessThan(JSON.stringify(facts).length / 3);
  expect(unpackFacts(stored)).toEqual(facts);
  expect(packFacts(unpackFacts(stored)).length).toBeLessThan(JSON.stringify(facts).length / 3);

  const served = await server.api.get(`/api/books/${id}/data`);
  const whole = buildBook(prepareBook([{ id: served.parsed.documents[0].id, name: file.name, facts }]), {
    corrections: [],
    policy: policySchema.parse({}),
    today: today(),
  });
  expect(served).toEqual(JSON.parse(bookJson(whole)));
  const pieces = [...jsonPieces(z.unknown(), whole)];
  expect(pieces.join('')).toBe(JSON.stringify(whole));
  expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThan(pieces.join('').length / 5);

  const csv = await (await server.api.send('GET', `/api/books/${id}/transactions.csv`)).text();
  expect(csv.split('\r\n')).toHaveLength(4502);
});

test('long data comes back whole from its stored lines, and damage is noticed', async () => {
  const row = (index) => ({ id: String(index), text: 'é\n\u2028𝄞'.repeat(index % 50), source: { box: [index, null] } });
  const value = {
    short: [row(1)],
    within: { none: null, rows: Array.from({ length: 2500 }, (_, index) => row(index)) },
  };
  const bytes = await compress(value);
  expect(JSON.stringify(await decompress(bytes))).toBe(JSON.stringify(value));
  await expect(decompress(bytes.subarray(0, -100))).rejects.toThrow();
});

test('the list does not wait for a long Book’s figures, and has them soon', async () => {
  const { api } = server;
  const id = await api.bookOf([{ name: 'longer.csv', bytes: longExport(11_000) }]);
  const figures = async () => (await api.get('/api/books')).books.find((book) => book.id === id).figures;
  await eventually(figures);
  await server.platform.db
    .updateTable('books')
    .set({ indexed_version: 'of an older release' })
    .where('id', '=', id)
    .execute();
  expect(await figures()).toBeNull();
  await eventually(figures);
});

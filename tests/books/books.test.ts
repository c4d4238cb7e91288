import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { addDocuments } from '../../src/books/add-documents.ts';
import { currentWorkbook } from '../../src/books/workbook/spreadsheet.ts';
import { scheduleRetention } from '../../src/identity/retention.ts';
import { DAY, timestamp } from '../../src/platform/time.ts';
import { encryptPdf } from '../documents/encrypt-pdf.ts';
import { smallStatement } from '../documents/small-statement.ts';
import { eventually, formOf } from '../support/client.ts';
import { onSeveralMachines } from '../support/environment.ts';
import { holdReading } from '../support/holding.ts';
import { sample } from '../support/samples.ts';
import { startTestServer } from '../support/server.ts';

const { files, truth } = sample();
const csv = (name, text) => ({ name, bytes: Buffer.from(text) });
const sales = (name, amount) => csv(name, `Date,Description,Amount\n2025-01-${amount},Sale,${amount}.00\n`);

let server;
let api;
beforeAll(async () => {
  server = await startTestServer();
  api = server.api;
});
afterAll(() => server.close());

const dataOf = (id) => api.get(`/api/books/${id}/data`);
const listed = async (id) => (await api.get('/api/books?limit=200')).books.find((book) => book.id === id);
const workbookOf = async (id) => (await api.get(`/api/books/${id}/spreadsheet`)).url;
const firstSale = ({ parsed }) => parsed.transactions.find(({ tag }) => tag === 'revenue');

describe('reading', () => {
  test('a Book goes from empty through processing to ready, with the right figures', async () => {
    const { id, status } = await api.post('/api/books', { name: 'Deal' });
    expect(status).toBe('empty');
    expect((await dataOf(id)).analytics.true_revenue).toBeNull();
    expect((await api.upload(`/api/books/${id}/documents`, files)).status).toBe('processing');
    await api.untilRead(id);

    const data = await dataOf(id);
    expect(Object.keys(data)).toEqual(['parsed', 'analytics']);
    expect(data.analytics).toMatchObject(truth.analytics);
    expect(data.parsed.documents.map((document) => document.status)).toEqual(['read', 'read', 'read']);
    expect((await listed(id)).figures.true_revenue).toBe(truth.analytics.true_revenue);

    const { document_id, page } = data.parsed.transactions[0].source;
    const picture = await api.send('GET', `/api/books/${id}/documents/${document_id}/pages/${page}?size=200`);
    expect(
      Buffer.from(await picture.arrayBuffer())
        .subarray(1, 4)
        .toString(),
    ).toBe('PNG');
    await expect(api.get(`/api/books/${id}/documents/${document_id}/pages/99`)).rejects.toMatchObject({ status: 400 });
  });

  test('the figures of a Book that is half read say so, and deleting the last waiting file makes it ready', async () => {
    const id = await api.bookOf([sales('read.csv', 10)]);
    const added = holdReading(server.platform);
    const { documents } = await api.upload(`/api/books/${id}/documents`, [sales('waiting.csv', 20)]);
    const flags = async () =>
      (await dataOf(id)).analytics.red_flags.flatMap(({ code, message }) => (code === 'out_of_date' ? [] : message));
    expect(await flags()).toEqual(['The figures leave out 1 file that is still being read.']);

    await api.delete(`/api/books/${id}/documents/${documents[0].id}`);
    expect(await flags()).toEqual([]);
    expect(added.mock.calls.map(([, , job]) => job.payload)).toContainEqual(
      expect.objectContaining({ type: 'book.ready', subject: id }),
    );
  });

  test('a Book with no name takes its business’s, though nobody has it open', async () => {
    const { id, name } = await api.post('/api/books', {});
    expect(name).toBe('Untitled Book');
    await api.upload(`/api/books/${id}/documents`, files.slice(0, 1));
    const stored = server.platform.db.selectFrom('books').select('name').where('id', '=', id);
    await eventually(async () => (await stored.executeTakeFirst()).name === truth.business.toUpperCase());
  });

  test('a bad file says why, is kept, and does not fail the others', async () => {
    const id = await api.bookOf([files[0], csv('broken.pdf', '%PDF-1.7 and nothing more'), csv('empty.csv', '')]);
    const { documents } = await api.get(`/api/books/${id}`);
    expect(documents.map(({ status }) => status)).toEqual(['read', 'failed', 'failed']);
    expect(documents[2].message).toContain('empty');
    expect(await (await api.send('GET', documents[1].url)).text()).toBe('%PDF-1.7 and nothing more');
  });

  test('a ZIP is opened, the same bytes are not added twice, and a repeated name gets a number', async () => {
    const [first, second] = files.map((file) => readFileSync(file));
    const id = await api.bookOf([{ name: 'deal.zip', bytes: zipSync({ 'statements/relevé.pdf': first }) }]);
    const again = await api.upload(`/api/books/${id}/documents`, [
      { name: 'copy.pdf', bytes: first },
      { name: 'relevé.pdf', bytes: second },
    ]);
    expect(again.documents).toMatchObject([
      { name: 'relevé.pdf', duplicate: true },
      { name: 'relevé (2).pdf', duplicate: false },
    ]);
  });

  test('a locked PDF is read once it has its password, which is not stored as text', async () => {
    const id = await api.bookOf([{ name: 'locked.pdf', bytes: await encryptPdf(await smallStatement(), 'sesame') }]);
    const [locked] = (await api.get(`/api/books/${id}`)).documents;
    expect(locked).toMatchObject({ status: 'failed', needs: 'password' });
    await api.post(`/api/books/${id}/documents/${locked.id}/read`, { password: 'sesame' });
    await api.untilRead(id);
    expect((await dataOf(id)).parsed.documents[0].status).toBe('read');
    const stored = await server.platform.db.selectFrom('documents').selectAll().where('book_id', '=', id).execute();
    expect(JSON.stringify(stored)).not.toContain('sesame');
  });

  test('a person settles an ambiguous date order', async () => {
    const id = await api.bookOf([
      csv('a.csv', 'Date,Description,Amount\n01/02/2025,Sale,10.00\n02/02/2025,Rent,-4.00\n02/03/2025,Sale,5.00\n'),
    ]);
    const [document] = (await api.get(`/api/books/${id}`)).documents;
    expect(document).toMatchObject({ status: 'needs_review', needs: 'date_order' });
    await api.post(`/api/books/${id}/documents/${document.id}/read`, { date_order: 'day_first' });
    await api.untilRead(id);
    expect((await dataOf(id)).parsed.transactions.map(({ date }) => date)).toEqual([
      '2025-02-01',
      '2025-02-02',
      '2025-03-02',
    ]);
  });

  test('requests that are not what a route takes are refused with the cause', async () => {
    const { id } = await api.post('/api/books', { name: 'Nul\0 and <b>text</b>' });
    expect((await api.get(`/api/books/${id}`)).name).toBe('Nul and <b>text</b>');
    const offer = { amount: 1000, factor_rate: 1.3, term_months: 6, pays_off: ['nothing'] };
    await expect(api.post(`/api/books/${id}/offer`, offer)).rejects.toThrow('no position nothing');
    expect((await api.post('/api/books', Buffer.from('\uFEFF{"name": "Windows"}'))).name).toBe('Windows');
    await expect(api.post('/api/books', { name: ' ' })).rejects.toThrow(/^name: /);
    await expect(api.post('/api/books', Buffer.from('{"name":'))).rejects.toThrow('not valid JSON');
    await expect(api.post(`/api/books/${id}/documents`, { file: 'x' })).rejects.toThrow('field "file"');
    await expect(api.post('/api/books', { name: 'x'.repeat(9_000_000) })).rejects.toMatchObject({ status: 413 });
  });
});

describe('corrections', () => {
  test('a re-tag shows in the next read of everything, survives more documents, and can be undone', async () => {
    const id = await api.bookOf(files.slice(0, 2));
    const [before, firstWorkbook] = [await dataOf(id), await workbookOf(id)];
    expect(await workbookOf(id)).toBe(firstWorkbook);
    const sale = firstSale(before);

    const changed = await api.patch(`/api/books/${id}/transactions/${sale.id}`, { tag: 'owner_contribution' });
    expect(changed).toMatchObject({ tag: 'owner_contribution', amount: sale.amount });
    expect((await dataOf(id)).analytics.true_revenue).toBeCloseTo(before.analytics.true_revenue - sale.amount, 2);
    expect((await listed(id)).figures.true_revenue).toBeCloseTo(before.analytics.true_revenue - sale.amount, 2);
    expect(await workbookOf(id)).not.toBe(firstWorkbook);

    await api.upload(`/api/books/${id}/documents`, files.slice(2));
    await api.post(`/api/books/${id}/documents/${sale.source.document_id}/read`);
    await api.untilRead(id);
    expect((await dataOf(id)).analytics.true_revenue).toBeCloseTo(truth.analytics.true_revenue - sale.amount, 2);

    const [record] = (await api.get(`/api/books/${id}/corrections`)).corrections;
    expect(record).toMatchObject({ status: 'applied', made_by: 'Server key' });
    await api.delete(`/api/books/${id}/corrections/${record.id}`);
    expect((await dataOf(id)).analytics).toMatchObject(truth.analytics);
    expect((await api.get(`/api/books/${id}/corrections`)).corrections[0]).toMatchObject({
      status: 'undone',
      undone_by: 'Server key',
    });
  });

  test('one that does not fit is refused, and one that loses its row is shown', async () => {
    const id = await api.bookOf(files.slice(0, 2));
    const sale = firstSale(await dataOf(id));
    const path = `/api/books/${id}/transactions/${sale.id}`;
    await expect(api.patch(path, { tag: 'payroll' })).rejects.toMatchObject({ status: 400 });
    await expect(api.patch(path, { tag: 'refund', position_id: 'none' })).rejects.toMatchObject({ status: 400 });
    expect((await api.get(`/api/books/${id}/corrections`)).corrections).toEqual([]);

    await api.patch(path, { tag: 'refund' });
    await api.delete(`/api/books/${id}/documents/${sale.source.document_id}`);
    expect((await api.get(`/api/books/${id}/corrections`)).corrections[0].status).toBe('lost');
  });

  test('a Book large enough to be computed on a thread gives the same figures and a workbook', async () => {
    const rows = Array.from(
      { length: 6000 },
      (_, index) => `2025-03-${10 + (index % 20)},STRIPE TRANSFER ST-${index},10.01`,
    );
    const id = await api.bookOf([csv('large.csv', ['Date,Description,Amount', ...rows].join('\n'))]);
    const data = await dataOf(id);
    expect(data.analytics.true_revenue).toBe(60_060);
    await api.patch(`/api/books/${id}/transactions/${firstSale(data).id}`, { tag: 'refund' });
    expect((await dataOf(id)).analytics.true_revenue).toBe(60_049.99);
    expect((await (await api.send('GET', await workbookOf(id))).text()).slice(0, 2)).toBe('PK');
  });

  test('a payment can be assigned to a position', async () => {
    const id = await api.bookOf(files);
    const { parsed, analytics } = await dataOf(id);
    const expense = parsed.transactions.find(({ tag }) => tag === 'expense');
    await api.patch(`/api/books/${id}/transactions/${expense.id}`, { position_id: parsed.positions[0].id });
    expect((await dataOf(id)).analytics.debt_payments).toBeCloseTo(analytics.debt_payments - expense.amount, 2);
  });

  test('a change of policy shows in the next read of the list and the workbook', async () => {
    const id = await api.bookOf([sales('a.csv', 10)]);
    await api.patch(`/api/books/${id}`, { deal_status: 'withdrawn' });
    const [before, workbook] = [await listed(id), await workbookOf(id)];
    const policy = await api.get('/api/policy');
    onTestFinished(() => api.put('/api/policy', policy));
    await api.put('/api/policy', {
      ...policy,
      buy_box: [{ metric: 'active_advances', comparison: 'at_most', threshold: 0 }],
    });
    expect(before.figures.screening).not.toBe('pass');
    expect((await listed(id)).figures.screening).toBe('pass');
    expect(await workbookOf(id)).not.toBe(workbook);
  });

  test('a saved rule tags a later Book', async () => {
    onTestFinished(() => api.put('/api/policy', {}));
    const rows = (day) =>
      csv('a.csv', `Date,Description,Amount\n2025-03-${day},ACH CREDIT BLUE HERON HOLDINGS,900.00\n`);
    const id = await api.bookOf([rows(10)]);
    const path = `/api/books/${id}/transactions/${firstSale(await dataOf(id)).id}`;
    await api.patch(path, { tag: 'owner_contribution' });
    await api.post(`${path}/rule`);
    const later = await dataOf(await api.bookOf([rows(17)]));
    expect(later.parsed.transactions[0]).toMatchObject({ tag: 'owner_contribution', tagged_by: 'saved_rule' });
  });
});

describe('the list', () => {
  test('finds Books by the beginnings of words, filters by deal status, and pages', async () => {
    const outsider = await server.outsider();
    for (const name of ['Joe’s Café', 'Cafeteria 100%', 'Joinery']) await outsider.post('/api/books', { name });
    const id = await outsider.bookOf(files.slice(0, 1), 'Deal 7');
    await outsider.patch(`/api/books/${id}`, { deal_status: 'declined', decline_reasons: ['Stacking'] });
    const names = async (query) =>
      (await outsider.get(`/api/books?${new URLSearchParams(query)}`)).books.map(({ name }) => name).sort();

    expect(await names({ search: 'CAFE' })).toEqual(['Cafeteria 100%', 'Joe’s Café']);
    expect(await names({ search: "caf joe's" })).toEqual(['Joe’s Café']);
    await eventually(async () => (await names({ search: truth.business })).length > 0);
    expect(await names({ search: truth.business })).toEqual(['Deal 7']);
    expect(await names({ deal_status: 'declined' })).toEqual(['Deal 7']);
    const { books, next_cursor } = await outsider.get('/api/books?limit=3');
    expect([...books.map(({ name }) => name), ...(await names({ cursor: next_cursor }))].sort()).toEqual(
      await names({}),
    );
  });

  test('a merchant that was submitted before is flagged in the later Book, within one organisation', async () => {
    const outsider = await server.outsider();
    const flags = async (id) =>
      (await outsider.get(`/api/books/${id}/data`)).analytics.red_flags.filter(
        ({ code }) => code === 'submitted_before',
      );
    const earlier = await outsider.bookOf(files.slice(0, 1));
    const later = await outsider.bookOf(files.slice(1, 2));
    await eventually(async () => (await flags(later)).length > 0);
    expect((await flags(later))[0].book_ids).toEqual([earlier]);
    expect(await flags(earlier)).toEqual([]);
    await outsider.delete(`/api/books/${earlier}`);
    expect(await flags(later)).toEqual([]);
  });
});

describe('deleting', () => {
  const blobsOf = async (id) => {
    const keys = [];
    for await (const key of server.platform.blobs.list(`assets/${id}/`)) keys.push(key);
    return keys;
  };

  test('a Book deletes its files and kills their links', async () => {
    const id = await api.bookOf(files.slice(0, 1));
    const links = [(await api.get(`/api/books/${id}`)).documents[0].url, await workbookOf(id)];
    expect(await blobsOf(id)).toHaveLength(2);
    await api.delete(`/api/books/${id}`);
    for (const link of links) expect((await api.send('GET', link)).status).toBe(404);
    await eventually(async () => (await blobsOf(id)).length === 0);
  });

  test.skipIf(onSeveralMachines)('a Book leaves none of its text in the database’s files', async () => {
    const id = await api.bookOf([csv('a.csv', 'Date,Description,Amount\n2025-01-15,Zanzibar Quince Traders,10.00\n')]);
    const database = join(server.env.UNDERWRIGHT_DATA_DIR, 'underwright.sqlite');
    // By another process, since closing a file here would drop this one's locks on it.
    const isHeld = () => spawnSync('grep', ['-qi', 'Zanzibar', database, `${database}-wal`]).status === 0;
    expect(isHeld()).toBe(true);
    await api.delete(`/api/books/${id}`);
    await eventually(() => !isHeld());
  });

  test('a Book while a file is on its way leaves no bytes behind', async () => {
    const { id } = await api.post('/api/books', { name: 'Gone' });
    const book = await server.platform.db.selectFrom('books').selectAll().where('id', '=', id).executeTakeFirst();
    await server.platform.db.deleteFrom('books').where('id', '=', id).execute();
    await expect(addDocuments(server.platform, book, [csv('late.csv', 'a')])).rejects.toThrow('no such Book');
    await expect(currentWorkbook(server.platform, book)).rejects.toThrow('no such Book');
    expect(await blobsOf(id)).toEqual([]);
  });

  test('a document also deletes the workbooks that hold its rows, and spares the other documents', async () => {
    const id = await api.bookOf([sales('kept.csv', 10), sales('wrong borrower.csv', 20)]);
    const [kept, wrong] = (await api.get(`/api/books/${id}`)).documents;
    const earlier = await workbookOf(id);
    await api.delete(`/api/books/${id}/documents/${wrong.id}`);
    const links = [kept.url, wrong.url, earlier, await workbookOf(id)];
    const statuses = await Promise.all(links.map(async (link) => (await api.send('HEAD', link)).status));
    expect(statuses).toEqual([200, 404, 404, 200]);
    await eventually(async () => (await blobsOf(id)).length === 2);
  });

  test('by retention takes only Books that are older than the limit', async () => {
    const outsider = await server.outsider();
    const [old, recent] = [await outsider.bookOf(files.slice(0, 1)), await outsider.bookOf(files.slice(1, 2))];
    await server.platform.db
      .updateTable('books')
      .set({ updated_at: timestamp(-31 * DAY) })
      .where('id', '=', old)
      .execute();
    await outsider.put('/api/settings/retention', { book_days: 30 });
    await scheduleRetention(server.platform);
    await eventually(async () => (await blobsOf(old)).length === 0);
    expect((await outsider.get('/api/books')).books.map(({ id }) => id)).toEqual([recent]);
    await eventually(
      async () => (await outsider.get(`/api/audit?target=${old}`)).entries[0].actor_name === 'Retention',
    );
  });
});

test('uploads past the rate limit are refused', async () => {
  const limited = await startTestServer({ UNDERWRIGHT_UPLOADS_PER_MINUTE: '1' });
  onTestFinished(limited.close);
  const { id } = await limited.api.post('/api/books', { name: 'Limited' });
  const upload = async () =>
    (await limited.api.send('POST', `/api/books/${id}/documents`, await formOf([csv('a.txt', 'a')]))).status;
  expect([await upload(), await upload()]).toEqual([200, 429]);
});

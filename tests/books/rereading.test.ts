import { afterAll, beforeAll, expect, test } from 'vitest';
import { eventually } from '../support/client.ts';
import { startTestServer } from '../support/server.ts';
import { misreadBook } from './old-reading.ts';

let server;
let api;
beforeAll(async () => {
  server = await startTestServer();
  api = server.api;
});
afterAll(() => server.close());

const dataOf = (id) => api.get(`/api/books/${id}/data`);
async function previews() {
  await eventually(async () => (await api.get('/api/rereading')).books.every(({ status }) => status === 'ready'));
  return (await api.get('/api/rereading')).books;
}

test('old documents are read again, shown first, and keep their corrections', async () => {
  const id = await misreadBook(server);
  const [first, misread] = (await dataOf(id)).parsed.transactions;
  await api.patch(`/api/books/${id}/transactions/${first.id}`, { tag: 'owner_contribution' });
  expect(await api.get('/api/rereading')).toMatchObject({ old_documents: 1, books: [] });

  await api.post('/api/rereading');
  const [preview] = await previews();
  expect(preview).toMatchObject({ id, lost_corrections: [] });
  expect(preview.changes).toContainEqual({ what: 'True revenue', before: '$25.00', after: '$250.00' });
  expect((await dataOf(id)).analytics.true_revenue).toBe(25);

  // A correction made meanwhile changes the preview.
  await api.patch(`/api/books/${id}/transactions/${misread.id}`, { tag: 'refund' });
  expect(await previews()).toMatchObject([{ lost_corrections: [expect.stringContaining('refund')] }]);

  expect(await api.post('/api/rereading/apply', { book_ids: [id] })).toEqual({ applied: [id] });
  const { parsed, analytics } = await dataOf(id);
  expect(analytics.true_revenue).toBe(250);
  expect(parsed.corrections.map(({ status }) => status)).toEqual(['applied', 'lost']);
  expect(await api.get('/api/rereading')).toMatchObject({ old_documents: 0, books: [] });
});

test('discarded readings change nothing, and cannot be applied', async () => {
  const id = await misreadBook(server);
  await api.post('/api/rereading');
  await previews();
  await api.delete('/api/rereading');
  expect(await api.post('/api/rereading/apply', { book_ids: [id] })).toEqual({ applied: [] });
  expect((await dataOf(id)).analytics.true_revenue).toBe(125);
  expect(await api.get('/api/rereading')).toMatchObject({ old_documents: 1, books: [] });
});

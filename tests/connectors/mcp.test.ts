import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { holdReading } from '../support/holding.ts';
import { API_KEY, startTestServer } from '../support/server.ts';
import { statement } from './support/statement.ts';

let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

async function connect(key = API_KEY) {
  const client = new Client({ name: 'test', version: '1' });
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/api/mcp', server.url), { requestInit }));
  onTestFinished(() => client.close());
  return {
    names: async () => (await client.listTools()).tools.map(({ name }) => name),
    async call(name, input = {}) {
      const { isError, content, structuredContent } = await client.callTool({ name, arguments: input });
      if (isError) throw new Error(content[0].text);
      return structuredContent;
    },
  };
}

const keyOf = async (person, options = {}) => (await person.post('/api/keys', { name: 'MCP', ...options })).key;
const files = [{ name: 'january.csv', content_base64: statement().bytes.toString('base64') }];

test('the official client makes a Book, lists it, reads its analytics and queries its rows', async () => {
  const mcp = await connect();
  const { book_id } = await mcp.call('create_book', { name: 'Harbor Cafe', files });
  await server.api.untilRead(book_id);
  expect((await mcp.call('list_books')).books).toMatchObject([{ id: book_id, figures: { true_revenue: 6230.5 } }]);

  const { analytics } = await server.api.get(`/api/books/${book_id}/data`);
  const include = ['daily_balances', 'counterparties', 'statements'];
  expect((await mcp.call('get_analytics', { book_id, include })).analytics).toEqual(analytics);
  expect((await mcp.call('get_analytics', { book_id })).analytics).not.toHaveProperty('daily_balances');

  const query = (filter) => mcp.call('query_transactions', { book_id, ...filter });
  expect(await query({ text: 'harbor', limit: 1 })).toMatchObject({
    count: 2,
    totals: [{ currency: 'USD', money_in: 2230.5, money_out: 0 }],
    next_offset: 1,
    transactions: [{ date: '2026-01-05', amount: 1250 }],
  });
  const amounts = async (filter) => (await query(filter)).transactions.map(({ amount }) => amount);
  expect(await amounts({ from: '2026-01-12', to: '2026-01-20' })).toEqual([980.5, 4000]);
  expect(await amounts({ min_amount: 1250, max_amount: 2100.25 })).toEqual([1250, -2100.25]);
  expect(await amounts({ direction: 'out', tags: ['expense'] })).toEqual([-2100.25]);
  expect(await amounts({ counts_in: 'true_revenue', offset: 2 })).toEqual([4000]);

  expect((await mcp.call('add_documents', { book_id, files })).documents).toEqual(['january.csv']);
  const { entries } = await server.api.get('/api/audit');
  expect(entries).toContainEqual(expect.objectContaining({ action: 'mcp.query_transactions', target: book_id }));
});

test('it prices and saves an offer, and records a decision on it', async () => {
  const mcp = await connect();
  const book_id = await server.api.bookOf([statement()]);
  const terms = { amount: 10_000, factor_rate: 1.3, term_months: 6, funding_date: '2026-02-02' };
  const priced = await mcp.call('price_offer', { book_id, terms });
  expect(priced).toMatchObject({
    payback: 13_000,
    apr: (await server.api.post(`/api/books/${book_id}/offer`, terms)).apr,
  });
  const { id: offer_id } = await mcp.call('save_offer', { book_id, terms });
  const approval = { book_id, deal_status: 'approved', offer_id };
  await expect(mcp.call('record_decision', approval)).rejects.toThrow('Give a reason');
  await mcp.call('record_decision', { ...approval, reason: 'A long-standing customer' });
  expect(await mcp.call('get_deal', { book_id })).toMatchObject({
    deal_status: 'approved',
    decisions: [{ reason: 'A long-standing customer', offer: { id: offer_id, amount: 10_000 } }],
  });
});

test('bad input names its cause and makes no Book', async () => {
  const mcp = await connect();
  const garbled = [{ name: 'a.csv', content_base64: 'Date,Amount' }];
  await expect(mcp.call('create_book', { name: 'Garbled', files: garbled })).rejects.toThrow(/a.csv is not base64/);
  await expect(mcp.call('query_transactions', { book_id: 'x', from: 'May' })).rejects.toThrow(/from/);
  expect((await mcp.call('list_books', { search: 'Garbled' })).books).toEqual([]);
});

test('a key’s role, scope and organisation hold', async () => {
  const admin = await server.admin();
  await expect(connect('wrong')).rejects.toThrow(/API key is wrong/);
  await expect(connect(await keyOf(admin, { scopes: ['chats'] }))).rejects.toThrow(/lacks the books scope/);
  const viewer = await connect(await keyOf(admin, { role: 'viewer' }));
  expect(await viewer.names()).toEqual([
    'list_books',
    'get_analytics',
    'query_transactions',
    'get_deal',
    'price_offer',
  ]);
  await expect(viewer.call('create_book', { name: 'No', files })).rejects.toThrow(/not found/);

  const { id: book_id } = await server.api.post('/api/books', { name: 'Ours' });
  const outsider = await connect(await keyOf(await server.outsider()));
  expect((await outsider.call('list_books')).books).toEqual([]);
  for (const name of ['get_analytics', 'query_transactions', 'add_documents']) {
    await expect(outsider.call(name, { book_id, files })).rejects.toThrow('There is no such Book.');
  }
});

test('no figure is given while a Book is being read', async () => {
  holdReading(server.platform);
  const client = await connect();
  const { book_id } = await client.call('create_book', { name: 'Half', files });
  await expect(client.call('get_analytics', { book_id })).rejects.toThrow('still being read');
});

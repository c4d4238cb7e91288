import Papa from 'papaparse';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { eventually } from '../support/client.ts';
import { startTestServer } from '../support/server.ts';

let server;
let ann;
let bob;
const ids = {};

function january(revenue) {
  const rows = [
    '2026-01-01,STRIPE PAYOUT,500.00,1500.00',
    `2026-01-31,STRIPE PAYOUT,${revenue - 500}.00,${revenue + 1000}.00`,
  ];
  return [{ name: 'january.csv', bytes: ['Date,Description,Amount,Balance', ...rows].join('\n') }];
}

const requireRevenue = async (threshold) => {
  const buy_box = [{ metric: 'average_monthly_revenue', comparison: 'at_least', threshold }];
  await server.api.put('/api/policy', { ...(await server.api.get('/api/policy')), buy_box });
};
const idOf = async (client) => (await client.get('/api/session')).user.id;
const names = async (query, client = server.api) =>
  (await client.get(`/api/books?${query}`)).books.map(({ name }) => name);

beforeAll(async () => {
  server = await startTestServer();
  await server.admin();
  [ann, bob] = [await server.member('underwriter'), await server.member('underwriter')];
  await requireRevenue(20_000);
  for (const [name, revenue] of Object.entries({ Middle: 30_000, Small: 10_000, '=Large': 50_000 })) {
    ids[name] = await server.api.bookOf(january(revenue), name);
  }
  ids.Empty = (await server.api.post('/api/books', { name: 'Empty' })).id;
  await ann.patch(`/api/books/${ids.Small}/submission`, { broker: 'Keel Capital', amount_asked: 75_000.5 });
  await ann.patch(`/api/books/${ids.Middle}/submission`, { broker: 'Keel Capital', amount_asked: 20_000 });
});
afterAll(() => server.close());

describe('the queue', () => {
  test('sorts by a figure in both directions, a page at a time, with the unknown lowest', async () => {
    const seen = [];
    for (let cursor = ''; cursor !== null; ) {
      const page = await server.api.get(`/api/books?sort=revenue&limit=1&cursor=${cursor}`);
      seen.push(...page.books.map(({ name }) => name));
      cursor = page.next_cursor;
    }
    expect(seen).toEqual(['=Large', 'Middle', 'Small', 'Empty']);
    expect(await names('sort=revenue&order=asc')).toEqual(seen.toReversed());
    expect(await names('order=asc')).toEqual(['Middle', 'Small', '=Large', 'Empty']);
    expect(await names('sort=revenue&search=sm')).toEqual(['Small']);
    const { next_cursor } = await server.api.get('/api/books?limit=2');
    expect(await names(`cursor=${next_cursor}`)).toEqual(['Small', 'Middle']);
  });

  test('filters by status', async () => {
    const setStatus = (deal_status) => ann.patch(`/api/books/${ids.Small}`, { deal_status });
    await setStatus('withdrawn');
    expect(await names('deal_status=withdrawn')).toEqual(['Small']);
    expect(await names('deal_status=open')).toEqual(['Empty', '=Large', 'Middle']);
    await setStatus('new');
  });

  test('follows an amount that is changed', async () => {
    expect(await names('broker=Keel+Capital&sort=amount_asked')).toEqual(['Small', 'Middle']);
    const edited = await ann.patch(`/api/books/${ids.Middle}/submission`, { amount_asked: 90_000 });
    expect(edited).toMatchObject({ broker: 'Keel Capital', amount_asked: 90_000 });
    expect(await names('broker=Keel+Capital&sort=amount_asked')).toEqual(['Middle', 'Small']);
  });

  test('filters by the verdict of today’s policy', async () => {
    expect(await names('verdict=pass')).toEqual(['=Large', 'Middle']);
    await requireRevenue(40_000);
    expect(await names('verdict=pass')).toEqual(['=Large']);
    expect(await names('verdict=fail')).toEqual(['Small', 'Middle']);
  });

  test('computes a verdict again once its statements have gone out of date', async () => {
    const { db } = server.platform;
    // A late job would write over the figures that are planted here.
    const jobs = db.selectFrom('jobs').select('id').where('kind', 'in', ['outbox', 'index-book']);
    await eventually(async () => (await jobs.execute()).length === 0);
    const { key_figures } = await db.selectFrom('books').selectAll().where('id', '=', ids.Small).executeTakeFirst();
    const longAgo = JSON.stringify({ ...JSON.parse(key_figures), screening: 'pass', current_to: '2001-01-31' });
    await db.updateTable('books').set({ key_figures: longAgo, verdict: 'pass' }).where('id', '=', ids.Small).execute();
    expect((await ann.get('/api/books?search=small')).books[0].figures.screening).toBe('fail');
    expect(await names('verdict=fail')).toContain('Small');
  });

  test('assigns many Books or none, and takes them back from someone who leaves', async () => {
    const assign = async (book_ids, to) => ann.post('/api/queue/assign', { book_ids, assignee_id: await idOf(to) });
    await expect(assign([ids.Small, 'book_unknown'], bob)).rejects.toMatchObject({ status: 404 });
    await expect(assign([ids.Small], await server.member('viewer'))).rejects.toThrow('only to an underwriter');
    expect(await names('assignee=me', bob)).toEqual([]);

    await assign([ids.Small, ids.Empty], bob);
    expect(await names('assignee=me', bob)).toEqual(['Empty', 'Small']);
    expect(await names('assignee=none')).toEqual(['=Large', 'Middle']);
    expect((await ann.get('/api/books?search=small')).books[0].assignee.name).toBe('underwriter 2');
    await server.api.delete(`/api/members/${await idOf(bob)}`);
    expect(await names('assignee=none')).toHaveLength(4);
  });

  test('is exported in its order, with names as text', async () => {
    const text = await (await ann.send('GET', '/api/queue/books.csv?sort=revenue')).text();
    expect(Papa.parse(text, { header: true, skipEmptyLines: true }).data).toMatchObject([
      { name: "'=Large", true_revenue: '50000.00', verdict: 'pass' },
      { name: 'Middle' },
      { name: 'Small', broker: 'Keel Capital', amount_asked: '75000.50' },
      { name: 'Empty', true_revenue: '', active_positions: '' },
    ]);
  });

  test('keeps a view to its maker unless it is shared', async () => {
    const other = await server.member('underwriter');
    await ann.patch(`/api/books/${ids.Empty}/submission`, { broker: 'Alder' });
    await ann.post('/api/views', { name: 'Mine', filter: { assignee: 'me' } });
    const { id } = await ann.post('/api/views', { name: 'Passing', filter: { verdict: 'pass' }, shared: true });
    await expect(ann.post('/api/views', { name: 'Mine', filter: {} })).rejects.toThrow('already');
    expect(await other.get('/api/queue')).toMatchObject({
      views: [{ name: 'Passing', filter: { verdict: 'pass' } }],
      brokers: ['Alder', 'Keel Capital'],
    });
    await expect(other.delete(`/api/views/${id}`)).rejects.toMatchObject({ status: 403 });
  });

  test('says so while many Books wait to be ranked, and then has them all', async () => {
    for (let index = 0; index < 30; index++) {
      const { id } = await ann.post('/api/books', { name: `Bulk ${index}` });
      await ann.patch(`/api/books/${id}/submission`, { amount_asked: 100_000 + index });
    }
    expect((await ann.get('/api/books?sort=amount_asked')).catching_up).toBe(true);
    await eventually(async () => !(await ann.get('/api/books?sort=amount_asked')).catching_up);
    expect(await names('sort=amount_asked&limit=30')).toEqual(Array.from({ length: 30 }, (_, n) => `Bulk ${29 - n}`));
  });
});

describe('comments', () => {
  const open = async () => {
    const path = `/api/books/${(await ann.post('/api/books', {})).id}`;
    const comments = async () => (await ann.get(`${path}/comments`)).comments;
    return { path, comments, notes: async () => (await ann.get(path)).notes };
  };

  test('from two people at once are both kept, and only the author edits one', async () => {
    const { path, comments, notes } = await open();
    const admin = await server.admin();
    const [own] = await Promise.all([ann, admin].map((by, n) => by.post(`${path}/comments`, { text: `Note ${n}` })));
    expect((await comments()).map(({ author_name }) => author_name).sort()).toEqual(['Admin', 'underwriter 1']);

    const edit = { text: 'Called the landlord', seen: { text: 'Note 0' } };
    await expect(admin.patch(`${path}/comments/${own.id}`, edit)).rejects.toMatchObject({ status: 403 });
    await ann.patch(`${path}/comments/${own.id}`, edit);
    await expect(ann.patch(`${path}/comments/${own.id}`, { ...edit, text: 'x' })).rejects.toMatchObject({
      code: 'stale',
    });
    expect((await notes()).split('\n\n').sort()).toEqual(['Called the landlord', 'Note 1']);
    await admin.delete(`${path}/comments/${own.id}`);
    expect(await notes()).toBe('Note 1');
  });

  test('are deleted by their author, and by no other underwriter', async () => {
    const { path, comments } = await open();
    const { id } = await ann.post(`${path}/comments`, { text: 'Seasonal' });
    await expect((await server.member('underwriter')).delete(`${path}/comments/${id}`)).rejects.toMatchObject({
      status: 403,
    });
    await ann.delete(`${path}/comments/${id}`);
    expect(await comments()).toEqual([]);
  });

  test('are the notes: a program reads back what it wrote, and loses nobody’s words', async () => {
    const { path, comments, notes } = await open();
    await ann.post(`${path}/comments`, { text: 'Seasonal' });
    await server.api.patch(path, { notes: `${await notes()}\nFrom the CRM ` });
    expect(await notes()).toBe('Seasonal\nFrom the CRM ');
    expect(await comments()).toMatchObject([
      { text: 'Seasonal', author_name: 'underwriter 1', replaced_at: null },
      { text: 'From the CRM', author_id: 'headless' },
    ]);

    await server.api.patch(path, { notes: 'Seasonally weak' });
    await ann.post(`${path}/comments`, { text: 'Agreed' });
    expect(await notes()).toBe('Seasonally weak\n\nAgreed');
    expect((await comments()).filter(({ replaced_at }) => replaced_at)).toHaveLength(2);
  });
});

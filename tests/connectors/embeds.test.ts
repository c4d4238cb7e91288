import { unzipSync } from 'fflate';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createClient } from '../support/client.ts';
import { application } from '../support/forms.ts';
import { operationsOf } from '../support/openapi.ts';
import { sample } from '../support/samples.ts';
import { startTestServer } from '../support/server.ts';
import { retag, statement } from './support/statement.ts';

const CRM = 'https://crm.example.com';
let server;
let visitor;
let book;

beforeAll(async () => {
  server = await startTestServer();
  visitor = createClient(server.url);
  book = await server.api.bookOf([statement()], 'Harbor Cafe');
  await server.api.put('/api/settings/files', { links_need_sign_in: true });
});
afterAll(() => server.close());

const embed = (options = {}, id = book) => server.api.post(`/api/books/${id}/embeds`, { origins: [CRM], ...options });
const statusOf = async (path, init = {}) => (await visitor.send('GET', path, undefined, init)).status;

test('a token shows its Book as it is now, framed only by its origins', async () => {
  const { token, url } = await embed({ origins: [`${CRM}/`, 'https://*.Force.com'] });
  const page = await visitor.send('GET', url);
  expect(page.headers.get('content-security-policy')).toMatch(
    /frame-ancestors https:\/\/crm.example.com https:\/\/\*.force.com$/,
  );
  await retag(server.api, book, 4000, 'owner_contribution');
  expect(await visitor.get(`/api/embed/${token}`)).toMatchObject({
    name: 'Harbor Cafe',
    data: { analytics: { true_revenue: 2230.5 } },
  });
  expect(JSON.stringify(await server.api.get(`/api/books/${book}/embeds`))).not.toContain(token);
});

test.each(['*', 'https://*', 'https://*.com', `${CRM}/page`, `${CRM}; script-src *`, 'crm.example.com'])(
  '"%s" is no origin',
  (origin) => expect(embed({ origins: [origin] })).rejects.toThrow(/must be an origin/),
);

test('a Book’s forms are not in what a token shows', async () => {
  const id = await server.api.bookOf([await application()]);
  expect((await server.api.get(`/api/books/${id}/data`)).parsed.applications).toHaveLength(1);
  const { data } = await visitor.get(`/api/embed/${(await embed({}, id)).token}`);
  expect(data.parsed.applications).toEqual([]);
});

test('a token is no key to any other route', async () => {
  const holder = createClient(server.url, (await embed()).token);
  const guarded = operationsOf(await visitor.get('/api/openapi.json')).filter(({ security }) => security.length > 0);
  expect(guarded.length).toBeGreaterThan(80);
  for (const { method, path } of guarded) {
    expect([method, path, (await holder.send(method, path.replace(/\{\w+\}/g, book))).status]).toEqual([
      method,
      path,
      401,
    ]);
  }
});

test('nothing of another Book shows, in the data or the workbook, and no document can be reached', async () => {
  const [file] = sample().files;
  const earlier = await server.api.bookOf([file], 'Declined Last Spring');
  await server.api.get('/api/books');
  const later = await server.api.bookOf([file], 'Second Try');
  expect(JSON.stringify(await server.api.get(`/api/books/${later}/data`))).toContain('Declined Last Spring');

  const { token } = await embed({}, later);
  const workbook = await visitor.send('GET', (await visitor.get(`/api/embed/${token}/spreadsheet`)).url);
  const sheets = Object.values(unzipSync(new Uint8Array(await workbook.arrayBuffer()))).map((part) =>
    Buffer.from(part).toString(),
  );
  for (const shown of [JSON.stringify(await visitor.get(`/api/embed/${token}`)), sheets.join()]) {
    expect(shown).toContain('Another Book seems to be of the same merchant');
    for (const secret of ['Declined Last Spring', earlier, '/api/assets/']) expect(shown).not.toContain(secret);
  }
});

const ENDINGS = {
  revoked: ({ id }, own) => server.api.delete(`/api/books/${own}/embeds/${id}`),
  'deleted with its Book': (_embed, own) => server.api.delete(`/api/books/${own}`),
  async expired({ id, expires_at }) {
    const { db } = server.platform;
    const past = { expires_at: new Date(0).toISOString() };
    await db.updateTable('embeds').set(past).where('id', '=', id).execute();
    await db.updateTable('assets').set(past).where('expires_at', '=', expires_at).execute();
  },
};

test.each(Object.keys(ENDINGS))('once it is %s, its page, data and file links are dead', async (ending) => {
  const own = await server.api.bookOf([statement()]);
  const made = await embed({ expires_in_seconds: 3600 }, own);
  const file = (await visitor.get(`/api/embed/${made.token}/spreadsheet`)).url;
  expect(await statusOf((await server.api.get(`/api/books/${own}/spreadsheet`)).url)).toBe(401);
  const signed = (await visitor.send('GET', `${file}?via=server`, undefined, { redirect: 'manual' })).headers.get(
    'location',
  );
  const paths = [made.url, `/api/embed/${made.token}`, `/api/embed/${made.token}/spreadsheet`, file, signed];
  expect(await Promise.all(paths.map((path) => statusOf(path)))).toEqual([200, 200, 200, 200, 200]);
  await ENDINGS[ending](made, own);
  expect(await Promise.all(paths.map((path) => statusOf(path)))).toEqual([404, 404, 404, 404, 404]);
});

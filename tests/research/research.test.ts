import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { eventually } from '../support/client.ts';
import { startTestServer } from '../support/server.ts';
import { drawStatement, ledger } from '../tampering/statement.ts';
import { BRAVE_KEY, startSearchStandIn } from './search-stand-in.ts';

let server;
let search;
let api;
let book;
let statement;

const connect = (settings) => api.put('/api/settings/research', { automatic: false, ...settings });
const connectSearxng = (more) => connect({ service: 'searxng', url: search.url, allow_private: true, ...more });
const dataOf = (id) => api.get(`/api/books/${id}/data`);
const finished = (id) =>
  eventually(async () => {
    const state = await api.get(`/api/books/${id}/research`);
    return ['done', 'failed'].includes(state.status) && state;
  });

async function run() {
  await api.post(`/api/books/${book}/research`);
  return finished(book);
}

beforeAll(async () => {
  search = await startSearchStandIn();
  server = await startTestServer({ UNDERWRIGHT_BRAVE_URL: search.url });
  api = server.api;
  statement = { name: 'march.pdf', bytes: await drawStatement(ledger()) };
  book = await api.bookOf([statement]);
});
beforeEach(() => void Object.assign(search, { queries: [], fault: null }));
afterAll(async () => {
  await server.close();
  search.close();
});

describe('web research', () => {
  it('is off until an admin connects a service', async () => {
    expect(await api.get(`/api/books/${book}/research`)).toEqual({ status: 'off', message: null });
    await expect(api.post(`/api/books/${book}/research`)).rejects.toThrow(/admin can connect/);
    expect((await dataOf(book)).parsed.web_research).toBeNull();
    const underwriter = await server.member('underwriter');
    await expect(underwriter.put('/api/settings/research', { service: 'off' })).rejects.toMatchObject({ status: 403 });
  });

  it.each([
    ['SearXNG', () => connectSearxng()],
    ['Brave Search', () => connect({ service: 'brave', api_key: BRAVE_KEY })],
  ])('asks %s for the name and place only, and keeps the pages about the business', async (service, connectIt) => {
    expect(JSON.stringify(await connectIt())).not.toContain(BRAVE_KEY);
    expect(await run()).toEqual({ status: 'done', message: null });
    const name = '"Alder Street Cycles"';
    expect(search.queries).toEqual([
      `${name} Salem, OR`,
      `${name} Salem, OR reviews`,
      `${name} lawsuit OR lien OR judgment OR bankruptcy`,
    ]);
    expect((await dataOf(book)).parsed.web_research).toMatchObject({
      service,
      website: 'https://www.alderstreetcycles.example',
      findings: [
        { kind: 'website', confidence: 'high', excerpt: 'Bicycle repair in Salem & Keizer.', date: null },
        { kind: 'review', confidence: 'high' },
        { kind: 'legal', confidence: 'medium', date: '2025-11-04', url: 'https://courts.example/case/81' },
      ],
    });
  });

  it.each([
    ['has JSON turned off', (send) => send(403, {}), /search\.formats/],
    [
      'has no working engine',
      (send) => send(200, { results: [], unresponsive_engines: [['bing', 'timeout']] }),
      /bing: timeout/,
    ],
    ['is something else', (send) => send(200, 'hello'), /did not answer with search results/],
    ['redirects', (send) => send(302, {}, { location: `${search.url}/elsewhere` }), /redirected/],
  ])('says why, and leaves the Book as it was, when the service %s', async (_, fault, reason) => {
    await connectSearxng();
    const before = await dataOf(book);
    search.fault = fault;
    expect(await run()).toEqual({ status: 'failed', message: expect.stringMatching(reason) });
    expect(search.queries).toHaveLength(1);
    expect(await dataOf(book)).toEqual(before);
  });

  it('calls a service on a private address only when an admin has allowed it', async () => {
    await connectSearxng({ allow_private: false });
    expect((await run()).message).toMatch(/not a public address/);
    expect(search.queries).toEqual([]);
  });

  it('tests a key, and keeps it when other settings change', async () => {
    await connect({ service: 'brave', api_key: 'wrong' });
    await expect(api.post('/api/settings/research/test')).rejects.toThrow(/Check the API key/);
    await connect({ service: 'brave', api_key: BRAVE_KEY });
    await connect({ service: 'brave' });
    expect(await api.post('/api/settings/research/test')).toEqual({ results: 5 });
  });

  it('starts by itself once a Book is read', async () => {
    await connectSearxng({ automatic: true });
    const id = await api.bookOf([statement]);
    await finished(id);
    expect((await dataOf(id)).parsed.web_research.findings).toHaveLength(3);
  });

  it('refuses a Book with no business name', async () => {
    const { id } = await api.post('/api/books', { name: 'Empty' });
    await expect(api.post(`/api/books/${id}/research`)).rejects.toThrow(/name is not known/);
  });
});

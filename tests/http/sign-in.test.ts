import { request } from 'node:http';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { servesLoopbackOnly } from '../../src/http/origins.ts';
import { setupToken } from '../../src/identity/setup.ts';
import { timestamp } from '../../src/platform/time.ts';
import { createClient } from '../support/client.ts';
import { PASSWORD, startTestServer } from '../support/server.ts';

const FIRST = { name: 'First', email: 'First@Example.com', password: PASSWORD, organisation: 'Acme Funding' };

/** Asks the test's own server, with this Host header. */
function statusUnder(host, { url }) {
  return new Promise((resolve) => {
    request(`${url}/api/session`, { headers: { host } }, (reply) => resolve(reply.resume().statusCode)).end();
  });
}

describe('the first account', () => {
  test('is the admin, also of what the server key made, and then sign-up closes', async () => {
    const server = await startTestServer();
    onTestFinished(server.close);
    const { id } = await server.api.post('/api/books', { name: 'Made by the key' });
    const [one, two] = [createClient(server.url), createClient(server.url)];
    expect(await one.get('/api/session')).toMatchObject({ user: null, setup: 'open' });

    const results = await Promise.allSettled([
      one.post('/api/setup', FIRST),
      two.post('/api/setup', { ...FIRST, email: 'second@example.com' }),
    ]);
    expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
    const winner = results[0].status === 'fulfilled' ? one : two;
    expect(await winner.get('/api/session')).toMatchObject({
      setup: 'done',
      organisation: { name: 'Acme Funding', role: 'admin' },
    });
    expect((await winner.get(`/api/books/${id}`)).name).toBe('Made by the key');
    await expect(createClient(server.url).post('/api/auth/sign-up/email', FIRST)).rejects.toMatchObject({
      status: 404,
    });
  });

  test('needs the set-up token when the server has a public address', async () => {
    const server = await startTestServer({ UNDERWRIGHT_URL: 'http://underwright.test' });
    onTestFinished(server.close);
    const client = createClient(server.url);
    for (const token of [undefined, 'a guess'])
      await expect(client.post('/api/setup', { ...FIRST, token })).rejects.toThrow('set-up token');
    await client.post('/api/setup', { ...FIRST, token: setupToken(server.platform) });
    expect((await client.get('/api/session')).user.name).toBe('First');
    await expect(client.post('/api/setup', FIRST)).rejects.toThrow('Sign-up is closed');

    expect([await statusUnder('underwright.test', server), await statusUnder('other.test', server)]).toEqual([
      200, 403,
    ]);
    const headers = { origin: 'http://underwright.test' };
    expect((await client.send('POST', '/api/books', {}, { headers })).status).toBe(200);
  });
});

test.each([
  ['127.0.0.1', undefined, true],
  ['::1', 'http://localhost:4000', true],
  ['127.0.0.1', 'https://lender.test', false],
  ['0.0.0.0', undefined, false],
  ['0.0.0.0', 'http://localhost:4000', false],
])('whether a server bound to %s, with the address %s, is for this machine only: %s', (host, publicUrl, expected) => {
  expect(servesLoopbackOnly({ host, publicUrl })).toBe(expected);
});

describe('with a team', () => {
  let server;
  let admin;
  beforeAll(async () => {
    server = await startTestServer();
    admin = await server.admin();
  });
  afterAll(() => server.close());

  test('signing out ends the session on the server', async () => {
    const person = await server.member('viewer');
    const copy = createClient(server.url);
    for (const [name, value] of person.cookies) copy.cookies.set(name, value);
    await person.delete('/api/session');
    await expect(copy.get('/api/books')).rejects.toMatchObject({ status: 401 });
  });

  test('a changed password replaces the old one', async () => {
    const person = await server.member('viewer');
    const change = { current_password: 'not the password', new_password: 'a brand new one' };
    await expect(person.put('/api/session/password', change)).rejects.toThrow('current password is wrong');
    await person.put('/api/session/password', { ...change, current_password: PASSWORD });
    const signIn = (password) => createClient(server.url).post('/api/session', { email: person.email, password });
    await expect(signIn(PASSWORD)).rejects.toMatchObject({ status: 401 });
    await signIn('a brand new one');
    expect((await person.get('/api/session')).user).not.toBeNull();
  });

  test('the eleventh attempt at one address is refused, even with the right password', async () => {
    const { email } = await server.member('viewer');
    const signIn = (password) => createClient(server.url).post('/api/session', { email, password });
    for (let attempt = 0; attempt < 10; attempt++) await expect(signIn('wrong')).rejects.toMatchObject({ status: 401 });
    await expect(signIn(PASSWORD)).rejects.toMatchObject({ status: 429 });
  });

  test('an invitation works once, and an existing account must give its own password', async () => {
    const outsider = await server.outsider();
    const { url } = await admin.post('/api/invitations', { email: outsider.email, role: 'viewer' });
    const path = `/api${new URL(url).pathname}`;
    const browser = createClient(server.url);
    expect(await browser.get(path)).toMatchObject({ has_account: true, role: 'viewer' });
    await expect(browser.post(path, { name: 'X', password: 'a guess at a password' })).rejects.toMatchObject({
      status: 401,
    });
    await browser.post(path, { password: PASSWORD });

    const session = await browser.get('/api/session');
    expect([session.organisation.role, session.organisations.length]).toEqual(['viewer', 2]);
    await expect(browser.post(path, { password: PASSWORD })).rejects.toThrow('has been used');
  });

  test('an invitation ends when it is replaced or withdrawn, and none goes to a member', async () => {
    const invite = (role) => admin.post('/api/invitations', { email: 'twice@example.com', role });
    const statusOf = async ({ url }) => (await fetch(url.replace('/join', '/api/join'))).status;
    const [first, second] = [await invite('admin'), await invite('viewer')];
    expect([await statusOf(first), await statusOf(second)]).toEqual([404, 200]);
    await admin.delete(`/api/invitations/${second.id}`);
    expect(await statusOf(second)).toBe(404);
    await expect(admin.post('/api/invitations', { email: 'admin@example.com', role: 'viewer' })).rejects.toThrow(
      'already a member',
    );
  });

  test('a key keeps its lower role, is seen only by its owner and admins, and ends for good when they leave', async () => {
    const [owner, colleague] = [await server.member('underwriter'), await server.member('underwriter')];
    const { id, key } = await owner.post('/api/keys', { name: 'Reports', role: 'viewer' });
    const program = createClient(server.url, key);
    await program.get('/api/books');
    await expect(program.post('/api/books', {})).rejects.toMatchObject({ status: 403 });
    const sees = async (client) => (await client.get('/api/keys')).keys.some((each) => each.id === id);
    expect(await Promise.all([owner, admin, colleague].map(sees))).toEqual([true, true, false]);
    await expect(colleague.delete(`/api/keys/${id}`)).rejects.toMatchObject({ status: 404 });

    await admin.delete(`/api/members/${(await owner.get('/api/session')).user.id}`);
    await expect(owner.get('/api/books')).rejects.toMatchObject({ status: 401 });
    const { url } = await admin.post('/api/invitations', { email: owner.email, role: 'viewer' });
    await owner.post(`/api${new URL(url).pathname}`, { password: PASSWORD });
    await expect(program.get('/api/books')).rejects.toMatchObject({ status: 401 });
  });

  test('an admin of one organisation has only the role that another gave them', async () => {
    const outsider = await server.outsider();
    const { organisation } = await admin.get('/api/session');
    const enter = () => outsider.put('/api/session/organisation', { organisation_id: organisation.id });
    await expect(enter()).rejects.toMatchObject({ status: 404 });
    const { url } = await admin.post('/api/invitations', { email: outsider.email, role: 'viewer' });
    await outsider.post(`/api${new URL(url).pathname}`, { password: PASSWORD });
    await enter();
    await expect(outsider.post('/api/books', {})).rejects.toThrow('yours is viewer');
  });

  test('a key and an invitation stop working when they expire', async () => {
    const { id, key } = await admin.post('/api/keys', { name: 'Brief', expires_in_days: 30 });
    const invitation = await admin.post('/api/invitations', { email: 'late@example.com', role: 'viewer' });
    const tries = () =>
      Promise.all(
        [
          createClient(server.url, key).send('GET', '/api/books'),
          fetch(invitation.url.replace('/join', '/api/join')),
        ].map(async (reply) => (await reply).status),
      );
    expect(await tries()).toEqual([200, 200]);
    const { created_at, expires_at, last_used_at } = (await admin.get('/api/keys')).keys.find((each) => each.id === id);
    const daysTo = (end) => Math.round((Date.parse(end) - Date.parse(created_at)) / 86_400_000);
    expect([last_used_at, expires_at, invitation.expires_at].map(daysTo)).toEqual([0, 30, 7]);
    const { db } = server.platform;
    await db
      .updateTable('api_keys')
      .set({ expires_at: timestamp(-1) })
      .where('id', '=', id)
      .execute();
    await db
      .updateTable('invitations')
      .set({ expires_at: timestamp(-1) })
      .where('id', '=', invitation.id)
      .execute();
    expect(await tries()).toEqual([401, 404]);
  });

  test('readiness names the store that is out of reach', async () => {
    expect(await admin.get('/api/ready')).toEqual({ status: 'ready' });
    const check = vi.spyOn(server.platform.blobs, 'check').mockRejectedValue(new Error('gone'));
    onTestFinished(() => check.mockRestore());
    await expect(admin.get('/api/ready')).rejects.toMatchObject({ status: 503, message: 'Out of reach: file store.' });
  });

  test('the last admin cannot step down', async () => {
    const outsider = await server.outsider();
    const { user } = await outsider.get('/api/session');
    await expect(outsider.patch(`/api/members/${user.id}`, { role: 'viewer' })).rejects.toThrow('needs an admin');
    await expect(outsider.delete(`/api/members/${user.id}`)).rejects.toThrow('needs an admin');
  });

  test('a key keeps to its scopes, never outranks its owner, and dies when revoked', async () => {
    const person = await server.member('underwriter');
    await expect(person.post('/api/keys', { name: 'Too much', role: 'admin' })).rejects.toMatchObject({ status: 403 });
    const { id, key } = await person.post('/api/keys', { name: 'CRM', scopes: ['books'] });
    const program = createClient(server.url, key);
    await program.post('/api/books', { name: 'By key' });
    await expect(program.get('/api/members')).rejects.toThrow('organisation scope');
    await expect(program.post('/api/keys', { name: 'Another' })).rejects.toThrow('an API key cannot');
    expect(JSON.stringify(await server.platform.db.selectFrom('api_keys').selectAll().execute())).not.toContain(key);

    await admin.patch(`/api/members/${(await person.get('/api/session')).user.id}`, { role: 'viewer' });
    await expect(program.post('/api/books', { name: 'Demoted' })).rejects.toMatchObject({ status: 403 });
    await person.delete(`/api/keys/${id}`);
    await expect(program.get('/api/books')).rejects.toThrow('wrong, revoked or expired');
  });

  test.each([
    { origin: 'https://other.test' },
    { origin: 'null' },
    { 'sec-fetch-site': 'same-site' },
    { 'sec-fetch-site': 'cross-site' },
  ])('a change sent with %j is refused', async (headers) => {
    expect((await admin.send('POST', '/api/books', { name: 'x' }, { headers })).status).toBe(403);
    expect((await admin.send('GET', '/api/books', undefined, { headers })).status).toBe(200);
    expect((await admin.send('POST', '/api/books', { name: 'x' }, { headers: { origin: server.url } })).status).toBe(
      200,
    );
  });

  test.each([
    ['rebound.test', 403],
    ['127.0.0.1.rebound.test', 403],
    ['192.0.2.1', 403],
    ['localhost', 200],
    ['[::1]', 200],
  ])('on loopback, a request under the name %s gets %i', async (host, status) => {
    expect(await statusUnder(host, server)).toBe(status);
  });

  test('the audit log says who saw and changed what, and pages without gaps', async () => {
    const person = await server.member('underwriter');
    const { id } = await person.post('/api/books', { name: 'Audited' });
    await person.get(`/api/books/${id}/data`);
    await person.get(`/api/books/${id}/data`);
    await person.send('GET', `/api/books/${id}/transactions.csv`);
    await person.delete(`/api/books/${id}`);

    const first = await admin.get(`/api/audit?target=${id}&limit=3`);
    const second = await admin.get(`/api/audit?target=${id}&limit=3&cursor=${first.next_cursor}`);
    const entries = [...first.entries, ...second.entries];
    expect(entries.map(({ action }) => action).sort()).toEqual([
      'books.create',
      'books.delete',
      'books.export_csv',
      'books.get_data',
    ]);
    expect(new Set(entries.map(({ actor_id }) => actor_id))).toEqual(
      new Set([(await person.get('/api/session')).user.id]),
    );
    expect(second.next_cursor).toBeNull();
  });
});

import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { changesBetween } from '../../src/identity/audit-changes.ts';
import { createClient, eventually } from '../support/client.ts';
import { sample } from '../support/samples.ts';
import { startTestServer } from '../support/server.ts';

let server;
let admin;
beforeAll(async () => {
  server = await startTestServer();
  admin = await server.admin();
});
afterAll(() => server.close());

const STALE = { status: 409, code: 'stale' };
const csv = (...lines) => ({ name: 'a.csv', bytes: ['Date,Description,Amount,Balance', ...lines].join('\n') });
const idOf = async (client) => (await client.get('/api/session')).user.id;
const entriesOf = async (action) => (await admin.get(`/api/audit?action=${action}`)).entries;

describe('a write that says what it has seen', () => {
  test('is refused once that has changed, and not for a change to another field', async () => {
    const book = `/api/books/${(await admin.post('/api/books', { name: 'Cafe' })).id}`;
    await admin.patch(book, { notes: 'first', seen: { notes: '' } });
    await expect(admin.patch(book, { notes: 'second', seen: { notes: '' } })).rejects.toMatchObject(STALE);
    await admin.patch(book, { name: 'Harbor Cafe', seen: { name: 'Cafe' } });
    expect(await admin.get(book)).toMatchObject({ name: 'Harbor Cafe', notes: 'first' });
    expect((await admin.patch(book, { notes: 'says nothing' })).notes).toBe('says nothing');
  });

  test('wins alone among many sent at once', async () => {
    const book = `/api/books/${(await admin.post('/api/books', {})).id}`;
    const writes = ['a', 'b', 'c', 'd'].map((notes) => admin.patch(book, { notes, seen: { notes: '' } }));
    const saved = (await Promise.allSettled(writes)).flatMap(({ value }) => value?.notes ?? []);
    expect(saved).toEqual([(await admin.get(book)).notes]);
  });

  test('cannot undo a rule that was added to the policy meanwhile', async () => {
    const seen = await admin.get('/api/policy');
    const rules = [{ match: 'description', text: 'TERN', direction: 'credit', tag: 'refund' }];
    await admin.put('/api/policy', { ...seen, rules });
    await expect(admin.put('/api/policy', { ...seen, max_holdback: 0.3, seen })).rejects.toMatchObject(STALE);
    expect((await admin.get('/api/policy')).rules).toEqual(rules);
  });
});

test('a request acts in the organisation that it names, and only if the caller belongs to it', async () => {
  const person = await server.member('admin');
  const first = (await person.get('/api/session')).organisation.id;
  const { id: second } = await person.post('/api/organisations', { name: 'Second' });
  await person.put('/api/session/organisation', { organisation_id: second });
  const naming = (id) => ({ headers: { 'x-organisation': id } });

  const { id } = await (await person.send('POST', '/api/books', { name: 'In the first' }, naming(first))).json();
  expect((await admin.get(`/api/books/${id}`)).name).toBe('In the first');
  expect((await person.get(`/api/books/${id}?organisation=${first}`)).id).toBe(id);
  expect((await admin.send('POST', '/api/books', {}, naming(second))).status).toBe(403);
  expect((await server.api.send('POST', '/api/books', {}, naming(second))).status).toBe(403);
});

describe('a former admin', () => {
  test('leaves no embed and no invitation working once removed, and stays in the audit log', async () => {
    const leaver = await server.member('admin');
    const book = (await admin.post('/api/books', {})).id;
    const embedBy = async (client) =>
      `/api/embed/${(await client.post(`/api/books/${book}/embeds`, { origins: ['https://crm.example.com'] })).token}`;
    const inviteBy = async (client, email) =>
      `/api${new URL((await client.post('/api/invitations', { email, role: 'admin' })).url).pathname}`;
    const links = [
      await embedBy(leaver),
      await inviteBy(leaver, 'way-back@example.com'),
      await embedBy(admin),
      await inviteBy(admin, 'welcome@example.com'),
    ];
    const { id, name } = (await leaver.get('/api/session')).user;
    await admin.delete(`/api/members/${id}`);

    const replies = await Promise.all(links.map((link) => createClient(server.url).send('GET', link)));
    expect(replies.map(({ status }) => status)).toEqual([404, 404, 200, 200]);
    expect((await admin.get('/api/audit/people')).people).toContainEqual({ id, name });
    expect((await entriesOf('members.remove'))[0]).toMatchObject({ target_name: name });
  });

  test('loses their open invitations with the role', async () => {
    const demoted = await server.member('admin');
    const { id } = await demoted.post('/api/invitations', { email: 'again@example.com', role: 'admin' });
    await admin.patch(`/api/members/${await idOf(demoted)}`, { role: 'viewer' });
    expect((await admin.get('/api/invitations')).invitations.map((each) => each.id)).not.toContain(id);
  });
});

describe('the audit log', () => {
  test('names who was invited, whose role changed and which key went, with the values before and after', async () => {
    const person = await server.member('viewer', admin);
    await admin.patch(`/api/members/${await idOf(person)}`, { role: 'underwriter' });
    const { id, key } = await admin.post('/api/keys', { name: 'CRM', role: 'viewer', scopes: ['books'] });
    await admin.delete(`/api/keys/${id}`);

    expect((await entriesOf('invitations.create'))[0]).toMatchObject({
      target_name: person.email,
      changes: [{ field: 'role', before: null, after: 'viewer' }],
    });
    expect((await entriesOf('members.change_role'))[0]).toMatchObject({
      target_name: (await person.get('/api/session')).user.name,
      changes: [{ field: 'role', before: 'viewer', after: 'underwriter' }],
    });
    const [revoked] = await entriesOf('keys.revoke');
    expect(revoked.target_name).toBe('CRM');
    expect(revoked.changes).toContainEqual({ field: 'scopes', before: ['books'], after: null });
    expect(JSON.stringify(await admin.get('/api/audit'))).not.toContain(key);
  });

  test('holds what changed in the policy, and no more', async () => {
    const policy = await admin.get('/api/policy');
    const funder = { name: 'Tern Capital', type: 'mca', aliases: [] };
    await admin.put('/api/policy', { ...policy, low_balance_threshold: 750, funders: [funder] });
    expect((await entriesOf('policy.set'))[0].changes).toEqual([
      { field: 'low_balance_threshold', before: 1000, after: 750 },
      { field: 'funders', before: [], after: [funder] },
    ]);
  });

  test('shows a list that only changed its order', () => {
    expect(changesBetween({ rules: [1, 2] }, { rules: [2, 1] })).toEqual([
      { field: 'rules', before: [1, 2], after: [2, 1] },
    ]);
  });

  test('names a Book only for as long as it exists', async () => {
    const { id } = await admin.post('/api/books', { name: 'Private Borrower' });
    expect((await entriesOf('books.create'))[0].target_name).toBe('Private Borrower');
    await admin.delete(`/api/books/${id}`);
    expect(JSON.stringify(await admin.get('/api/audit'))).not.toContain('Private Borrower');
  });
});

test('an expired key is listed as expired', async () => {
  const { id } = await admin.post('/api/keys', { name: 'Old', expires_in_days: 1 });
  const isExpired = async () => (await admin.get('/api/keys')).keys.find((key) => key.id === id).expired;
  expect(await isExpired()).toBe(false);
  await server.platform.db
    .updateTable('api_keys')
    .set({ expires_at: '2020-01-01T00:00:00.000Z' })
    .where('id', '=', id)
    .execute();
  expect(await isExpired()).toBe(true);
});

test('a Book that nobody named loses the name of a deleted file, and a given name stays', async () => {
  const { id } = await admin.post('/api/books', {});
  const book = `/api/books/${id}`;
  async function addAndDelete(whileThere) {
    const { documents } = await admin.upload(`${book}/documents`, sample().files.slice(0, 1));
    await admin.untilRead(id);
    const { business } = (await admin.get(`${book}/data`)).parsed;
    await eventually(
      async () =>
        (await server.platform.db.selectFrom('books').select('name').where('id', '=', id).executeTakeFirst()).name ===
        business.name,
    );
    await whileThere?.(business.name);
    await admin.delete(`${book}/documents/${documents[0].id}`);
    return [business.name, (await admin.get(book)).name];
  }
  expect((await addAndDelete())[1]).toBe('Untitled Book');
  const [given, kept] = await addAndDelete((name) => admin.patch(book, { name }));
  expect(kept).toBe(given);
});

test('an error counts items as people do', async () => {
  const funders = [{ name: 'Tern', type: 'mca', aliases: ['TERN', '--'] }];
  await expect(admin.put('/api/policy', { funders })).rejects.toThrow('alias 2 of funder 1: Needs a letter or a digit');
});

test('a rule’s preview finds the rows that it then retags', async () => {
  const id = await admin.bookOf([
    csv('2026-01-05,OSPREY PAY 1,10.00,110.00', '2026-01-06,OSPREY PAY 2,-4.00,106.00', '2026-01-09,SALE,10.00,116.00'),
  ]);
  const rule = { match: 'description', text: 'osprey pay', direction: 'credit', tag: 'owner_contribution' };
  const { examples, ...counts } = await admin.post('/api/policy/rule-preview', rule);
  expect(counts).toMatchObject({ match_count: 1, retag_count: 1 });
  await admin.put('/api/policy', { rules: [rule] });
  const { transactions } = (await admin.get(`/api/books/${id}/data`)).parsed;
  expect(transactions.filter(({ tag }) => tag === rule.tag).map((row) => row.id)).toEqual(
    examples.map((row) => row.id),
  );
});

import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { receiveMail } from '../../src/connectors/inbox/intake.ts';
import { createClient } from '../support/client.ts';
import { call, openChat, startModel } from '../support/model.ts';
import { exampleOf, operationsOf } from '../support/openapi.ts';
import { sample } from '../support/samples.ts';
import { startTestServer } from '../support/server.ts';

// Every operation in the OpenAPI document is tried. The lists below are the exceptions, so a new one is a decision.

const PUBLIC =
  /^(server\.(health|ready|openapi)|session\.(get|set_up|sign_in|\w+_oidc|\w+_invitation)|assets\.\w+|embeds\.(page|get_\w+))$/;
const VIEWER_MAY_SEND = /^(session\.\w+|keys\.\w+|books\.calculate_offer|gmail\.disconnect|mcp\.\w+)$/;
const VIEWER_MAY_NOT_READ =
  /^(inbox|audit|invitations|webhooks|sandbox)\.|^server\.metrics|^settings\.get_(mailbox|research|gmail|salesforce)/;
const FOR_ADMINS =
  /^(audit|invitations|webhooks|sandbox|rereading|organisations)\.|^(server\.metrics|policy\.(set|backtest)|members\.(?!list)|models\.(?!list)|mailbox\.\w+_connecting|salesforce\.list_fields|settings\.(?!get_)|settings\.get_(mailbox|research|gmail|salesforce))/;
/** The scope of each first part of a path. All the others are the organisation's. */
const SCOPES = {
  books: /^(books|samples|queue|views|portfolio|inbox|mailbox|salesforce|rereading|policy|mcp)$/,
  chats: /^(chats|notifications|playbooks)$/,
  workspaces: /^workspaces$/,
};
const OTHER_SCOPE = {
  'policy.set': 'organisation',
  'salesforce.list_fields': 'organisation',
  'proposals.accept': 'books',
};
const FOR_ANY_KEY = /^(server\.status|models\.list)$/;
const FOR_NO_KEY = /^(session\.|gmail\.|keys\.create|organisations\.create|mailbox\.\w+_connecting)/;
/** Their path names something in the caller's own mailbox or settings. */
const NAMES_NOTHING_OF_OURS = /^(gmail\.(get_message|create_book)|models\.remove|salesforce\.create_book)$/;

const SECRET = 'Confidential';
const RATE = { factor_rate: 1.3 };
const VALID = { origins: ['https://crm.example.com'], record_id: '006000000000001AAA' };

let model;
let server;
let operations;
let owned;
beforeAll(async () => {
  model = await startModel();
  server = await startTestServer(model.env);
  operations = operationsOf(await server.api.get('/api/openapi.json'));
  owned = await fillOrganisation(await server.admin());
});
afterAll(() => server.close().finally(model.close));

/** One of everything, by the name that paths give it. */
async function fillOrganisation(admin) {
  const { organisation } = await admin.get('/api/session');
  const books = await admin.bookOf(sample().files.slice(0, 1), SECRET);
  const { parsed } = await admin.get(`/api/books/${books}/data`);
  const transaction = parsed.transactions.find(({ tag }) => tag === 'revenue').id;
  const retag = { type: 'retag', transaction_ids: [transaction], tag: 'refund' };
  const webhooks = (await admin.post('/api/webhooks', { url: `${model.mock.url}/${SECRET}`, allow_private: true })).id;
  await admin.send('POST', `/api/webhooks/${webhooks}/test`);
  const workspaces = (await admin.post('/api/workspaces', { name: SECRET })).id;
  await admin.put(`/api/workspaces/${workspaces}/files/notes.txt`, Buffer.from(SECRET));
  await admin.post(`/api/workspaces/${workspaces}/commit`);

  model.script(SECRET, [call('propose_corrections', { reason: SECRET, corrections: [retag] }), SECRET]);
  const chat = await openChat(admin, { book_id: books });
  const { tools } = await chat.say(SECRET);
  return {
    books,
    workspaces,
    transaction,
    chats: chat.id,
    document: parsed.documents[0].id,
    correction: (await admin.post(`/api/books/${books}/corrections`, { corrections: [retag] })).ids[0],
    attachment: (await admin.upload(`${chat.path}/attachments`, [{ name: 'a.txt', bytes: SECRET }])).id,
    message: (await admin.get(chat.path)).messages[0].id,
    proposal: /prop\w*_[0-9a-f]+/.exec(JSON.stringify(tools[0].output))[0],
    members: (await admin.get('/api/session')).user.id,
    invitations: (await admin.post('/api/invitations', { email: 'confidential@example.com', role: 'viewer' })).id,
    keys: (await admin.post('/api/keys', { name: SECRET })).id,
    embed: (await admin.post(`/api/books/${books}/embeds`, { origins: VALID.origins })).id,
    webhooks,
    delivery: (await admin.get(`/api/webhooks/${webhooks}/deliveries`)).deliveries[0].id,
    comment: (await admin.post(`/api/books/${books}/comments`, { text: SECRET })).id,
    stip: (await admin.post(`/api/books/${books}/stips`, { stips: [{ text: SECRET }] })).ids[0],
    letter: (await admin.post(`/api/books/${books}/letters`, { kind: 'request' })).id,
    inbox: await waitingMessage(organisation.id),
    views: (await admin.post('/api/views', { name: SECRET, filter: {}, shared: true })).id,
    path: 'notes.txt',
    page: 1,
    offer: (await admin.post(`/api/books/${books}/offers`, { amount: 900, ...RATE, term_months: 6 })).id,
    decision: (
      await admin.post(`/api/books/${books}/decisions`, { deal_status: 'declined', decline_reasons: [SECRET] })
    ).decisions[0].id,
    number: 1,
  };
}

async function waitingMessage(organisation_id) {
  const bytes = Buffer.from(`From: stranger@example.com\r\nSubject: ${SECRET}\r\n\r\nHello`);
  await receiveMail(server.platform, { row: { organisation_id } }, { bytes, isWhole: true });
  return (await server.api.get('/api/inbox')).messages[0].id;
}

async function attempt(client, { method, path, parameters, requestBody }, ids = owned) {
  const filled = path.replace(/\{(\w+)\}/g, (_, name) => ids[name === 'id' ? path.split('/')[2] : name] ?? 'unknown');
  const query = parameters.filter((each) => each.in === 'query' && each.required);
  const search = new URLSearchParams(query.map(({ name, schema }) => [name, exampleOf(schema)]));
  const response = await client.send(method, `${filled}?${search}`, bodyFor(requestBody, path), { redirect: 'manual' });
  return { status: response.status, text: await response.text(), complete: !filled.includes('unknown') };
}

function bodyFor(requestBody, path) {
  const content = requestBody?.content ?? {};
  if (content['application/octet-stream']) return Buffer.from('x');
  if (content['multipart/form-data']) {
    const form = new FormData();
    form.append('file', new Blob(['x']), 'x.txt');
    return form;
  }
  if (!content['application/json']) return undefined;
  const beyondTheSchema = { '{transaction}': { tag: 'refund' }, messages: { text: 'x' }, offer: RATE, offers: RATE }[
    path.split('/').at(-1)
  ];
  return { ...exampleOf(content['application/json'].schema, VALID), ...beyondTheSchema };
}

/** The operations that did not give this status. */
async function exceptions(client, tried, status, ids = owned) {
  expect(tried.length).toBeGreaterThan(10);
  const found = [];
  for (const operation of tried) {
    const reply = await attempt(client, operation, ids);
    if (reply.status !== status) found.push(`${operation.operationId}: ${reply.status} ${reply.text.slice(0, 120)}`);
  }
  return found;
}

const guarded = () => operations.filter(({ operationId }) => !PUBLIC.test(operationId));
const withIds = () =>
  guarded().filter(({ path, operationId }) => path.includes('{') && !NAMES_NOTHING_OF_OURS.test(operationId));

test('with no credentials, every route but the public ones answers 401', async () => {
  expect(await exceptions(createClient(server.url), guarded(), 401)).toEqual([]);
});

test('a viewer can change nothing, and read nothing of an admin’s', async () => {
  const refused = guarded().filter(({ method, operationId }) =>
    method === 'GET' ? VIEWER_MAY_NOT_READ.test(operationId) : !VIEWER_MAY_SEND.test(operationId),
  );
  expect(await exceptions(await server.member('viewer'), refused, 403)).toEqual([]);
});

test('an underwriter can do nothing of an admin’s', async () => {
  const refused = guarded().filter(({ operationId }) => FOR_ADMINS.test(operationId));
  expect(await exceptions(await server.member('underwriter'), refused, 403)).toEqual([]);
});

describe('an admin’s key', () => {
  const ALL = [...Object.keys(SCOPES), 'organisation'];
  const keyWith = async (scopes) =>
    createClient(server.url, (await (await server.admin()).post('/api/keys', { name: 'Key', scopes })).key);
  const scopeOf = ({ operationId, path }) =>
    OTHER_SCOPE[operationId] ?? ALL.find((scope) => SCOPES[scope]?.test(path.split('/')[2]) ?? true);

  test.each(ALL)('that lacks only the %s scope can do nothing in it', async (lacking) => {
    const refused = guarded()
      .filter(({ operationId }) => !FOR_ANY_KEY.test(operationId) && !FOR_NO_KEY.test(operationId))
      .filter((operation) => scopeOf(operation) === lacking);
    expect(await exceptions(await keyWith(ALL.filter((scope) => scope !== lacking)), refused, 403)).toEqual([]);
  });

  test('cannot do what needs a person who is signed in', async () => {
    const refused = guarded().filter(({ operationId }) => FOR_NO_KEY.test(operationId));
    expect(await exceptions(await keyWith(ALL), refused, 403)).toEqual([]);
    await (await keyWith(['chats'])).get('/api/models');
  });
});

describe('another organisation', () => {
  let outsider;
  beforeAll(async () => {
    outsider = await server.outsider();
  });

  test('gets 404 for every id of ours', async () => {
    expect(await exceptions(outsider, withIds(), 404)).toEqual([]);
  });

  test('gets 404 for a part of ours under a Book, chat or webhook of its own', async () => {
    const parents = {
      books: (await outsider.post('/api/books', {})).id,
      chats: (await outsider.post('/api/chats', {})).id,
      webhooks: (await outsider.post('/api/webhooks', { url: model.mock.url, allow_private: true })).id,
    };
    const parts = withIds().filter(({ path }) => path.split('/')[2] in parents && /\{id\}.*\{/.test(path));
    expect(await exceptions(outsider, parts, 404, { ...owned, ...parents })).toEqual([]);
  });

  test('finds nothing of ours in any list, and cannot open a chat on what is ours', async () => {
    for (const operation of guarded().filter(({ method, path }) => method === 'GET' && !path.includes('{'))) {
      const { text } = await attempt(outsider, operation);
      expect(text, operation.operationId).not.toMatch(new RegExp(`${SECRET}|${owned.books}|${owned.chats}`, 'i'));
    }
    await expect(outsider.post('/api/chats', { book_id: owned.books })).rejects.toMatchObject({ status: 404 });
    await expect(outsider.post('/api/chats', { workspace_id: owned.workspaces })).rejects.toMatchObject({
      status: 404,
    });
  });

  test('was tried with ids that work for us', async () => {
    const admin = await server.admin();
    const { text } = await attempt(
      admin,
      operations.find(({ operationId }) => operationId === 'books.list'),
    );
    expect(text).toContain(SECRET);
    for (const operation of withIds()) {
      const { status, complete } = await attempt(operation.method === 'GET' ? admin : outsider, operation);
      expect(complete, `${operation.operationId} needs an id in fillOrganisation`).toBe(true);
      if (operation.method === 'GET') expect(status, operation.operationId).not.toBe(404);
    }
  });
});

test('a key for chats alone cannot have the agent read a Book or a workspace', async () => {
  const { key } = await (await server.admin()).post('/api/keys', { name: 'Chats', scopes: ['chats'] });
  const client = createClient(server.url, key);
  await expect(client.post('/api/chats', { book_id: owned.books })).rejects.toThrow('books scope');
  await expect(client.post('/api/chats', { workspace_id: owned.workspaces })).rejects.toThrow('workspaces scope');
  await expect(client.post(`/api/chats/${owned.chats}/messages`, { text: 'x' })).rejects.toThrow('books scope');
  expect((await client.post('/api/chats', {})).status).toBe('idle');
});

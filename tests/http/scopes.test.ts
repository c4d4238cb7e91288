import { afterAll, beforeAll, expect, test } from 'vitest';
import { getChat } from '../../src/agent/chats/chats.ts';
import { writeWhiteboard } from '../../src/agent/chats/whiteboard.ts';
import { createClient } from '../support/client.ts';
import { startTestServer } from '../support/server.ts';

const note = { name: 'note.txt', bytes: 'A note' };

let server;
let book;
let chat;
beforeAll(async () => {
  server = await startTestServer();
  await server.api.put('/api/settings/files', { links_need_sign_in: true });
  book = await server.api.post('/api/books', { name: 'Bakery' });
  chat = await server.api.post('/api/chats', { book_id: book.id });
});
afterAll(() => server.close());

async function keyWith(...scopes) {
  return createClient(server.url, (await (await server.admin()).post('/api/keys', { name: 'Key', scopes })).key);
}

test('where links need sign-in, a key opens only the files of what its scopes cover', async () => {
  const plainChat = await server.api.post('/api/chats', {});
  const links = [
    await server.api.get(`/api/books/${book.id}/spreadsheet`),
    await server.api.upload(`/api/chats/${chat.id}/attachments`, [note]),
    await server.api.upload(`/api/chats/${plainChat.id}/attachments`, [note]),
  ];
  const statuses = (client) => Promise.all(links.map(async ({ url }) => (await client.send('GET', url)).status));
  expect(await statuses(await keyWith('workspaces'))).toEqual([403, 403, 403]);
  expect(await statuses(await keyWith('books'))).toEqual([200, 403, 403]);
  expect(await statuses(await keyWith('chats'))).toEqual([403, 403, 200]);
  expect(await statuses(await keyWith('books', 'chats'))).toEqual([200, 200, 200]);
});

test('a key without the books scope can neither open nor find a Book’s chat', async () => {
  const [narrow, wide] = [await keyWith('chats'), await keyWith('chats', 'books')];
  for (const path of ['', '/state', '/stream']) {
    await expect(narrow.get(`/api/chats/${chat.id}${path}`)).rejects.toThrow('books scope');
  }
  const listed = async (client) => (await client.get('/api/chats')).chats.map(({ id }) => id);
  expect(await listed(narrow)).not.toContain(chat.id);
  expect(await listed(wide)).toContain(chat.id);
});

test('a key is told only of the chats that it could open', async () => {
  const admin = await server.admin();
  const { user, organisation } = await admin.get('/api/session');
  const workspace_id = (await admin.post('/api/workspaces', { name: 'Memos' })).id;
  const ids = [];
  for (const about of [{}, { book_id: book.id }, { portfolio: true }, { workspace_id }]) {
    const row = await getChat(server.platform.db, organisation.id, (await admin.post('/api/chats', about)).id);
    await writeWhiteboard(server.platform, row, { by: 'agent', content: 'Look', revision: undefined, notify: user.id });
    ids.push(row.id);
  }
  const toldOf = async (...scopes) => {
    const { notifications } = await (await keyWith('chats', ...scopes)).get('/api/notifications');
    return ids.map((id) => notifications.some(({ chat_id }) => chat_id === id));
  };
  expect(await toldOf()).toEqual([true, false, false, false]);
  expect(await toldOf('books')).toEqual([true, true, true, false]);
  expect(await toldOf('workspaces')).toEqual([true, false, false, true]);
});

test('the server’s metrics are for its first organisation only', async () => {
  expect((await server.api.send('GET', '/api/metrics')).status).toBe(200);
  await expect((await server.outsider()).get('/api/metrics')).rejects.toThrow('first organisation');
});

test.each(['oauth-authorization-server', 'oauth-protected-resource/api/mcp', 'openid-configuration'])(
  'an MCP client that looks for /.well-known/%s is told that there is none',
  (path) => expect(createClient(server.url).get(`/.well-known/${path}`)).rejects.toMatchObject({ status: 404 }),
);

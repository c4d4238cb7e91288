import { afterAll, beforeAll, expect, test } from 'vitest';
import { createClient, eventually } from '../support/client.ts';
import { call, contentOf, openChat, startModel } from '../support/model.ts';
import { ledgerOf, smallPortfolio } from '../support/portfolio.ts';
import { startTestServer } from '../support/server.ts';

let model;
let server;
let books;

beforeAll(async () => {
  model = await startModel();
  server = await startTestServer(model.env);
  books = await smallPortfolio(server.api);
});
afterAll(() => Promise.all([server.close(), model.close()]));

async function outputs(chat, ...steps) {
  model.script('go', [...steps, 'Done.']);
  return (await chat.say('go')).tools.map(({ output, errorText }) => errorText ?? output.stdout + output.stderr);
}
const bash = (command) => call('bash', { command });
const sql = (query) =>
  call('python', {
    code: `import sqlite3\nfor row in sqlite3.connect("/tmp/context/portfolio.sqlite").execute("""${query}"""): print(*row)`,
  });

test('it answers across Books, from its own organisation only', async () => {
  await (await server.outsider()).post('/api/books', { name: 'Not ours' });
  const chat = await openChat(server.api, { portfolio: true });
  const example = ({ request }) =>
    call('python', { code: /```python\n(import sqlite3.*?)```/s.exec(contentOf(request.messages[0]))[1] });
  const [all, payers, ended, shown] = await outputs(
    chat,
    sql('select name, deal_status, broker, true_revenue from books order by 1'),
    sql("select name from positions join books on id = book_id where lender = 'Kapitus' order by 1"),
    sql(
      'select amount, outcome, d.deal_status from offers o join outcomes using (book_id) join decisions d on offer_id = o.id where in_force',
    ),
    example,
  );
  expect(all).toBe('Alder funded North 40000.0\nBirch declined North 20000.0\nCedar approved South 60000.0\n');
  expect([payers, ended]).toEqual(['Alder\nBirch\n', '5000.0 defaulted funded\n']);
  expect(shown).toMatch(/North +2 +0\.50?\n.*South +1 +1\.0/);
  expect((await server.api.get(`${chat.path}/network`)).mode).toBe('pip_only');
  expect((await server.api.get(`/api/audit?target=${chat.id}`)).entries.map(({ action }) => action)).toContain(
    'portfolio.read',
  );
});

test('the file is read-only, fresh at each turn, and comes back whole after harm', async () => {
  const chat = await openChat(server.api, { portfolio: true });
  const brokers = sql('select broker from books order by name');
  expect((await outputs(chat, sql('delete from books')))[0]).toContain('readonly database');
  await server.api.patch(`/api/books/${books.Cedar}/submission`, { broker: 'West' });
  expect(await outputs(chat, brokers, bash('cd context; chmod +w *.sqlite; echo no > *.sqlite'))).toEqual([
    'North\nNorth\nWest\n',
    '',
  ]);
  expect((await outputs(chat, brokers, bash('rm -r context')))[0]).toBe('North\nNorth\nWest\n');
  expect(await outputs(chat, brokers)).toEqual(['North\nNorth\nWest\n']);
  await server.api.delete(`${chat.path}/sandbox`);
  expect((await outputs(chat, brokers))[0]).toBe('North\nNorth\nWest\n');
});

test('a Book is opened whole, and deleting it removes it from the chat’s files', async () => {
  const id = await server.api.bookOf([ledgerOf('ZEBRAFISH', 777)], 'Zebrafish');
  const chat = await openChat(server.api, { portfolio: true });
  const folder = `/tmp/books/${id}`;
  const [, listed, data, refused] = await outputs(
    chat,
    call('open_book', { book_id: id }),
    bash(`cd ${folder}; find . -type f | sort; echo spoilt >> deal.json`),
    bash(`python3 -c 'import json; print(json.load(open("${folder}/book_data.json"))["analytics"]["true_revenue"])'`),
    call('open_book', { book_id: 'book_of_another' }),
  );
  expect([listed, data]).toEqual(['./book_data.json\n./deal.json\n./documents/ledger.csv\n', '3108\n']);
  expect(refused).toContain('Book');

  await server.api.delete(`/api/books/${id}`);
  await eventually(() => !server.sandboxes.has(chat.id));
  expect(await outputs(chat, bash('grep -Rlia zebrafis[h] /tmp /root/.cache/portfolio /parsed; echo none'))).toEqual([
    'none\n',
  ]);
});

test('a Book deleted during a turn is gone from the next', async () => {
  const id = await server.api.bookOf([ledgerOf('QUAGGA', 5)], 'Quagga');
  const chat = await openChat(server.api, { portfolio: true });
  const forgotten = async () =>
    (
      await server.platform.db
        .selectFrom('jobs')
        .select('id')
        .where('kind', 'in', ['outbox', 'forget-portfolio-books'])
        .execute()
    ).length === 0;
  await outputs(chat, call('open_book', { book_id: id }), async () => {
    await server.api.delete(`/api/books/${id}`);
    await eventually(forgotten);
    return bash('true');
  });
  expect(server.sandboxes.has(chat.id)).toBe(true);
  expect(await outputs(chat, bash('grep -Rlia quagg[a] /tmp /parsed; echo none'))).toEqual(['none\n']);
});

test('other chats get none of it, and it needs the books scope', async () => {
  const look = bash('find /tmp /root/.cache -name "portfolio*"; ls /tmp');
  const [inBook, refused] = await outputs(
    await openChat(server.api, { book_id: books.Alder }),
    look,
    call('open_book', { book_id: books.Birch }),
  );
  expect([inBook, refused]).toEqual([
    'context\ndocuments\nplaybooks\n',
    expect.stringContaining('no tool named open_book'),
  ]);
  expect((await outputs(await openChat(server.api), bash('find /tmp -type f')))[0]).toBe('');

  const { key } = await (await server.admin()).post('/api/keys', { name: 'Chats only', scopes: ['chats'] });
  const limited = createClient(server.url, key);
  await expect(limited.post('/api/chats', { portfolio: true })).rejects.toMatchObject({ status: 403 });
  const chat = await openChat(server.api, { portfolio: true });
  await expect(limited.post(`${chat.path}/messages`, { text: 'go' })).rejects.toMatchObject({ status: 403 });
  expect((await limited.get('/api/chats')).chats.filter(({ portfolio }) => portfolio)).toEqual([]);
});

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { PDFDocument, rgb } from '@cantoo/pdf-lib';
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { eventually } from '../support/client.ts';
import { call, contentOf, describeReply, openChat, startModel } from '../support/model.ts';
import { sample } from '../support/samples.ts';
import { startTestServer } from '../support/server.ts';

const SAMPLES = ['restaurant', 'contractor', 'bakery'];
const CSV = { name: 'a.csv', bytes: 'Date,Description,Amount\n2025-01-14,ACME,90.00\n' };

let model;
let server;
const books = {};

beforeAll(async () => {
  model = await startModel();
  server = await startTestServer(model.env);
  for (const name of SAMPLES) books[name] = await server.api.bookOf(sample(name).files, name);
});
afterAll(() => Promise.all([server.close(), model.close()]));

const dollars = (amount) => amount.toLocaleString('en-US', { style: 'currency', currency: 'USD' });
const lastQuestion = () => contentOf(model.requests.at(-1).messages.findLast(({ role }) => role === 'user'));

/** What each command printed, in a new chat about this Book. */
async function printedBy(book_id, ...commands) {
  model.script('run these', [...commands.map((command) => call('bash', { command, timeout_seconds: 300 })), 'Ran.']);
  const { tools } = await (await openChat(server.api, { book_id })).say('run these');
  expect(tools.map(({ output }) => [output.exit_code, output.stderr])).toEqual(commands.map(() => [0, '']));
  return tools.map(({ output }) => output.stdout);
}

/** The command that a playbook's own instructions give. */
const commandOf = (name) => /`(python3 [^`]+)`/.exec(readFileSync(`playbooks/${name}/SKILL.md`, 'utf8'))[1];
const write = (path, text) => `cat > ${path} <<'END'\n${text}\nEND\n`;

test.each(SAMPLES)('every playbook’s script runs on the %s', async (name) => {
  const { truth } = sample(name);
  const rows = truth.accounts.flatMap(({ statements }) => statements.flatMap(({ transactions }) => transactions));
  const paid = rows.find(({ tag }) => tag === 'revenue');
  const [stacking, revenue, fraud, renewal, invoices, memo] = await printedBy(
    books[name],
    ...['stacking', 'revenue', 'fraud', 'renewal'].map(commandOf),
    write('/tmp/invoices.csv', `invoice,customer,date,amount\n1,Somebody,${paid.date},${paid.amount}`) +
      commandOf('invoices'),
    write('/tmp/memo.json', '{}') + commandOf('memo'),
  );
  expect(stacking).toContain(`Active positions: ${truth.positions.length},`);
  for (const { total_paid } of truth.positions) {
    expect(renewal).toContain(dollars(total_paid));
  }
  expect(revenue).toContain(`True revenue: ${dollars(truth.analytics.true_revenue)}`);
  expect(fraud).toContain('## Signs\nNone.');
  expect(invoices).toContain(`Found: ${dollars(paid.amount)}, or 100.0%`);
  expect(memo).toBe('Written to /tmp/credit-memo.docx\n');
});

test('the stacking check finds a debt that is tagged as an expense, and its funding', async () => {
  const book = `/api/books/${await server.api.bookOf(sample().files)}`;
  const { positions, transactions } = (await server.api.get(`${book}/data`)).parsed;
  const hidden = positions.find(({ lender }) => lender === 'Kapitus');
  const own = transactions.filter(({ position_id }) => position_id === hidden.id);
  for (const { id, amount } of own)
    await server.api.patch(`${book}/transactions/${id}`, { tag: amount > 0 ? 'revenue' : 'expense' });

  const [report, ids, revenue] = await printedBy(
    book.split('/').at(-1),
    commandOf('stacking'),
    `${commandOf('stacking')} --ids kapitus`,
    commandOf('revenue'),
  );
  expect(report).toContain(`Kapitus | weekly | ${dollars(hidden.payment_amount)} | ${hidden.payment_count} |`);
  expect(report).toMatch(/\$38,800\.00 .* payments to Kapitus begin just after/);
  expect(ids.trim().split(' ')).toEqual(own.filter(({ amount }) => amount < 0).map(({ id }) => id));
  expect(revenue).toMatch(/\$38,800\.00 .* the business also pays this party/);
});

test('invoices are matched singly, together and less a fee, and a deposit pays only once', async () => {
  const ledger = [
    ...['Date,Description,Amount', '2025-01-02,DEPOSIT,10.00', '2025-01-20,ACH CREDIT ALDER HOMES PAYMENT,1200.00'],
    ...[
      '2025-02-10,ACH CREDIT BIRCH DENTAL PAYMENT,800.00',
      '2025-02-12,ACH CREDIT CEDAR CAFE PAYMENT,970.00',
      '2025-06-30,DEPOSIT,10.00',
    ],
  ];
  const invoices = [
    ...[
      'invoice,customer,date,amount',
      '1,Alder Homes LLC,2025-01-05,"$1,200.00"',
      '2,Alder Homes LLC,2025-01-06,1200',
    ],
    ...[
      '3,Birch Dental,2025-01-10,300',
      '4,Birch Dental,2025-01-25,500',
      '5,Cedar Cafe,2025-02-01,1000',
      '6,=Dogwood,2025-06-20,50',
    ],
  ];
  const book = await server.api.bookOf([{ name: 'a.csv', bytes: ledger.join('\n') }]);
  const [report] = await printedBy(book, write('/tmp/invoices.csv', invoices.join('\n')) + commandOf('invoices'));
  const matches = report
    .split('\n')
    .map((line) => line.split(' | '))
    .filter(([number]) => /^\d$/.test(number));
  expect(matches.sort().map((cells) => cells[4])).toEqual([
    ...['amount and name', 'not found', 'paid together', 'paid together', 'name, less a fee', 'not found, but recent'],
  ]);
  expect(report).toContain('Found: $3,000.00, or 70.6%');
});

test('the fraud review draws a forgery on its page', async () => {
  const pdf = await PDFDocument.load(readFileSync(sample().files[0]));
  pdf.getPage(0).drawRectangle({ x: 0, y: 400, width: 612, height: 120, color: rgb(1, 1, 1) });
  const book = await server.api.bookOf([{ name: 'forged.pdf', bytes: await pdf.save() }]);
  const [report] = await printedBy(book, `${commandOf('fraud')} && ls /tmp/fraud-review`);
  expect(report).toMatch(/forged\.pdf \| 1 \| (high|medium).*sign-1\.png.*^sign-1\.png$/ms);
});

test('/memo hands over a Word file with the analyst’s words and the Book’s figures', async () => {
  const book = `/api/books/${books.restaurant}`;
  await server.api.post(`${book}/offers`, { amount: 25_000, factor_rate: 1.32, term_months: 8, fee_rate: 0.02 });
  const notes = {
    recommendation:
      'Decline for now. The business took $38,800.00 from a second funder in December and is already short of cash, so a third advance would be paid from the overdraft. Look again once one advance is paid off.',
    strengths: [
      'Revenue averages $98,922.60 a month, nearly all of it through card processors.',
      'Every statement adds up & none shows signs of tampering.',
    ],
    risks: [
      'Two advances cost $13,748.17 a month, and two payments to Forward Financing came back.',
      'The owner’s rent of $4,321.09 may be late.',
    ],
  };
  model.script('/memo', [
    call('write_file', { path: '/tmp/memo.json', content: JSON.stringify(notes) }),
    call('bash', { command: commandOf('memo'), timeout_seconds: 300 }),
    call('save_artifact', { path: '/tmp/credit-memo.docx' }),
    'Here it is.',
  ]);
  const { tools } = await (await openChat(server.api, { book_id: books.restaurant })).say('/memo for Friday');
  expect(lastQuestion()).toMatch(/^\/memo for Friday.*stacking: Stacking check.*<playbook>.*# Credit memo/s);
  expect(tools[1].output.stdout).toMatch(/computed it, in: risks\n$/);

  const bytes = Buffer.from(await (await server.api.send('GET', tools[2].output.url)).arrayBuffer());
  mkdirSync('test-results', { recursive: true });
  writeFileSync('test-results/credit-memo.docx', bytes);
  const parts = unzipSync(bytes);
  const text = strFromU8(parts['word/document.xml']).replace(/<[^>]+>/g, '');
  for (const words of [
    'EMBER &amp; OLIVE',
    notes.recommendation,
    dollars(sample().truth.analytics.true_revenue),
    '$33,000.00',
  ]) {
    expect(text).toContain(words);
  }
  expect(text).not.toMatch(/\{\{|\bnan\b/);
  expect(Object.keys(parts).filter((path) => path.startsWith('word/media/'))).toHaveLength(2);
});

test('an organisation adds and replaces playbooks from a workspace, once they are committed', async () => {
  const { id } = await server.api.post('/api/workspaces', { name: 'House' });
  const files = {
    'playbooks/stacking/SKILL.md':
      '\uFEFF---\r\nname: stacking\r\ndescription: "Ours: stricter"\r\n---\r\nCount leases too.',
    'playbooks/memo/assets/template.docx': 'our template',
    'skills/site-visit/SKILL.md': '---\nname: site-visit\ndescription: Plan a visit\n---\nGo there.',
    'playbooks/broken/SKILL.md': 'No top.',
  };
  for (const [path, text] of Object.entries(files))
    await server.api.put(`/api/workspaces/${id}/files/${path}`, Buffer.from(text));
  await server.api.put('/api/settings/playbooks', { workspace_id: id });
  onTestFinished(() => server.api.put('/api/settings/playbooks', {}));
  const own = async (query = '') =>
    (await server.api.get(`/api/playbooks${query}`)).playbooks.flatMap(({ name, source }) =>
      source === 'workspace' ? name : [],
    );
  expect([await own(), await own(`?workspace_id=${id}`)]).toEqual([[], ['broken', 'memo', 'site-visit', 'stacking']]);
  await server.api.post(`/api/workspaces/${id}/commit`, {});

  model.script('/stacking', [
    call('bash', { command: 'cd playbooks; cat memo/assets/*; ls stacking/scripts' }),
    'Done.',
  ]);
  const chat = await openChat(server.api, { book_id: books.bakery });
  expect((await chat.say('/stacking')).tools[0].output.stdout).toBe('our templatefind_debts.py\n');
  expect(lastQuestion()).toMatch(
    /site-visit: Plan a visit\nstacking: Ours: stricter.*Count leases too\.\n<\/playbook>$/s,
  );
  expect((await chat.say('/broken')).ending.message).toContain('must begin with a name and a description');
});

test('a playbook runs by itself when a Book is ready, again for new documents, and never past the cap', async () => {
  await server.api.put('/api/settings/playbooks', { automatic: 'revenue' });
  onTestFinished(() =>
    Promise.all(['playbooks', 'spending'].map((name) => server.api.put(`/api/settings/${name}`, {}))),
  );
  model.script('/revenue', ['Revenue holds.']);
  const book = await server.api.bookOf([CSV]);
  const replies = (count) =>
    eventually(async () => {
      const [chat, ...others] = (await server.api.get(`/api/chats?book_id=${book}`)).chats;
      const { status, messages } = chat ? await server.api.get(`/api/chats/${chat.id}`) : {};
      expect(others).toEqual([]);
      return status === 'idle' && messages.length === 2 * count && describeReply(messages.at(-1));
    });
  expect((await replies(1)).text).toBe('Revenue holds.');

  await server.api.put('/api/settings/spending', { monthly_tokens: 0 });
  const before = model.requests.length;
  await server.api.upload(`/api/books/${book}/documents`, [
    { name: 'b.csv', bytes: CSV.bytes.replace('01-14', '02-14') },
  ]);
  expect((await replies(2)).ending.message).toContain('cap');
  expect(model.requests).toHaveLength(before);
});

import { readFile } from 'node:fs/promises';
import { PDFDocument, rgb } from '@cantoo/pdf-lib';
import { zipSync } from 'fflate';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { eventually } from '../support/client.ts';
import { application, taxReturn } from '../support/forms.ts';
import { call, contentOf, openChat, startModel } from '../support/model.ts';
import { sample } from '../support/samples.ts';
import { startTestServer } from '../support/server.ts';

let model;
let server;
let bookId;

const bookData = () => server.api.get(`/api/books/${bookId}/data`);
const bookChat = () => openChat(server.api, { book_id: bookId });
const firstRevenue = async () => (await bookData()).parsed.transactions.find(({ tag }) => tag === 'revenue');

beforeAll(async () => {
  model = await startModel();
  server = await startTestServer(model.env);
  model.script('hello', ['Hello there.']);
  bookId = (await server.api.post('/api/books', { name: 'Harbour' })).id;
});
afterAll(() => Promise.all([server.close(), model.close()]));

test('a turn waits for the documents to be read, and finds them with the same data as the API gives', async () => {
  const command = `ls documents > /tmp/seen.txt; cp context/book_data.json copy.json; echo spoilt > context/book_data.json`;
  model.script('files', [
    call('bash', { command: `${command}; cat seen.txt` }),
    call('save_artifact', { path: 'copy.json' }),
    'Done.',
  ]);
  const chat = await bookChat();
  await server.api.upload(`/api/books/${bookId}/documents`, sample().files);

  for (const _ of ['at first', 'and after the agent has overwritten it']) {
    const { tools } = await chat.say('files');
    expect(tools[0].output.stdout.trim().split('\n')).toEqual(sample().files.map((path) => path.split('/').at(-1)));
    expect(await server.api.get(tools[1].output.url)).toEqual(await bookData());
  }
});

test('the prompt is short, holds nothing of this Book or day, and leaves every field to the dictionary', async () => {
  model.script('dictionary', [call('bash', { command: 'cat context/data_dictionary.txt | cut -d: -f1' }), 'Read.']);
  const { tools } = await (await bookChat()).say('dictionary');
  const { messages, tools: offered } = model.requests.at(-1);
  const [system, question] = messages.map(contentOf);
  expect(system.length + JSON.stringify(offered).length).toBeLessThan(20_000);
  expect(question).toMatch(/Call a tool to compute any figure before you state it\.\n<\/context>$/);
  const data = await bookData();
  const keys = [data.parsed, data.analytics, data.parsed.transactions[0], data.parsed.positions[0]].flatMap(
    Object.keys,
  );
  expect(keys.filter((key) => !new RegExp(`\\b${key}\\b`).test(tools[0].output.stdout))).toEqual([]);
  for (const changing of ['Harbour', new Date().toISOString().slice(0, 10)]) {
    expect(system).not.toContain(changing);
    expect(question).toContain(changing);
  }
});

test('the look-ups that the prompt shows run as they stand', async () => {
  const code = ({ request }) =>
    call('python', { code: /```python\n(.*?)```/s.exec(contentOf(request.messages[0]))[1] });
  model.script('look-ups', [code, 'Done.']);
  const [{ output }] = (await (await bookChat()).say('look-ups')).tools;
  expect(output).toMatchObject({ exit_code: 0, stderr: '' });
  const revenue = sample().truth.analytics.true_revenue.toLocaleString('en-US', { minimumFractionDigits: 2 });
  expect(output.stdout).toContain(`true_revenue | $${revenue}`);
});

test('a citation with brackets in its words is checked, and stands only as long as its document', async () => {
  const book_id = await server.api.bookOf([
    { name: 'a.csv', bytes: 'Date,Description,Amount\n2025-01-14,ACME,90.00\n' },
  ]);
  const [row] = (await server.api.get(`/api/books/${book_id}/data`)).parsed.transactions;
  const text = `[ACME [ACH] paid](#cite:${row.id})`;
  model.script('brackets', [text]);
  const chat = await openChat(server.api, { book_id });
  await chat.say('brackets');
  await server.api.put(`${chat.path}/whiteboard`, { content: text });
  const sources = async () => [
    (await server.api.get(chat.path)).messages[1].parts.find(({ type }) => type === 'data-citations').data[0].source,
    (await server.api.get(`${chat.path}/whiteboard/citations`)).citations[0].source,
  ];
  expect(await sources()).toEqual([row.source, row.source]);
  await server.api.delete(`/api/books/${book_id}/documents/${row.source.document_id}`);
  expect(await sources()).toEqual([null, null]);
});

test('citations are checked against the Book', async () => {
  const row = await firstRevenue();
  const [item] = (await bookData()).parsed.returned_items;
  const refs = [row.id, item.id, `${row.source.document_id}:1`, `${row.source.document_id}:99`, 'txn_invented'];
  model.script('cite', [refs.map((ref) => `[this](#cite:${ref})`).join(' and ')]);
  const { parts } = await (await bookChat()).say('cite');
  expect(parts.find(({ type }) => type === 'data-citations').data).toMatchObject([
    { source: row.source, label: expect.stringContaining(row.description) },
    { source: item.source, label: expect.stringContaining(item.description) },
    { source: { document_id: row.source.document_id, page: 1 } },
    { source: null },
    { source: null },
  ]);
});

test('an offer is priced as the API prices it, and never with a debt that does not exist', async () => {
  const terms = { amount: 50_000, factor_rate: 1.35, term_months: 6 };
  const offers = [terms, { ...terms, pays_off: ['Forward Financing'] }];
  model.script('offer', [...offers.map((offer) => call('calculate_offer', offer)), 'Priced.']);
  const [priced, refused] = (await (await bookChat()).say('offer')).tools;
  expect(priced.output).toMatchObject({ payback: 67_500, payment_count: 126, payment: 535.71 });
  expect(await server.api.post(`/api/books/${bookId}/offer`, terms)).toMatchObject(priced.output);
  expect(refused.errorText).toBe('This Book has no position Forward Financing.');
});

test('the model is told which file is suspect, whatever it is asked, and can propose to leave it out', async () => {
  const pdf = await PDFDocument.load(await readFile(sample().files[0]));
  pdf.getPage(0).drawRectangle({ x: 0, y: 400, width: 612, height: 120, color: rgb(1, 1, 1) });
  pdf.getPage(0).drawText('99,000.00', { x: 380, y: 490, size: 9 });
  const book_id = await server.api.bookOf([{ name: 'forged.pdf', bytes: await pdf.save() }, sample().files[1]]);
  const chat = await openChat(server.api, { book_id });
  const told = async () => chat.say('hello').then(() => contentOf(model.requests.at(-1).messages.at(-1)));
  expect(await told()).toContain('These show signs of tampering: "forged.pdf".');

  const { documents } = await server.api.get(`/api/books/${book_id}`);
  const document_id = documents.find(({ name }) => name === 'forged.pdf').id;
  const { path } = await propose(chat, [{ type: 'exclude_document', document_id }]);
  expect((await server.api.get(path)).changes).toMatchObject([{ description: 'Leave forged.pdf out of every figure' }]);
  await server.api.post(`${path}/accept`);
  expect(await told()).toContain('out of every figure: "forged.pdf".');
});

async function propose(chat, corrections) {
  model.script('propose', [
    call('propose_corrections', { reason: 'It looks like the owner’s.', corrections }),
    'Proposed.',
  ]);
  const [{ output, errorText }] = (await chat.say('propose')).tools;
  return { errorText, path: `${chat.path}/proposals/${output?.proposal_id}` };
}

test('a proposal changes nothing until it is accepted, and then once', async () => {
  const [row, before] = [await firstRevenue(), (await bookData()).analytics.true_revenue];
  const after = (Math.round(before * 100) - Math.round(row.amount * 100)) / 100;
  const dollars = (amount) => amount.toLocaleString('en-US', { style: 'currency', currency: 'USD' });
  const chat = await bookChat();
  const { path } = await propose(chat, [{ type: 'retag', transaction_ids: [row.id], tag: 'owner_contribution' }]);
  const effect = { metric: 'True revenue', before: dollars(before), after: dollars(after) };
  expect((await server.api.get(path)).effects).toContainEqual(effect);
  expect((await bookData()).analytics.true_revenue).toBe(before);

  const accept = (...tags) => server.api.send('POST', `${path}/accept`, { seen: { tags } });
  expect((await accept('refund')).status).toBe(409);
  expect((await server.api.get(path)).status).toBe('pending');
  const clicks = await Promise.all([1, 2].map(() => accept('revenue')));
  expect(clicks.map(({ status }) => status).sort()).toEqual([204, 409]);
  expect((await bookData()).analytics.true_revenue).toBe(after);
  expect((await server.api.get(`/api/books/${bookId}/corrections`)).corrections).toHaveLength(1);
  expect(await server.api.get(path)).toMatchObject({ status: 'accepted', effects: expect.arrayContaining([effect]) });

  await chat.say('hello');
  expect(contentOf(model.requests.at(-1).messages.at(-1))).toMatch(/accepted proposal_.*The Book has changed/s);
});

test('a rejected proposal cannot be accepted, and one that does not fit goes back to the model', async () => {
  const before = await bookData();
  const chat = await bookChat();
  const { path } = await propose(chat, [{ type: 'exclude_position', position_id: before.parsed.positions[0].id }]);
  await server.api.post(`${path}/reject`);
  await expect(server.api.post(`${path}/accept`)).rejects.toMatchObject({ status: 409 });

  const transaction_ids = [(await firstRevenue()).id];
  expect((await propose(chat, [{ type: 'retag', transaction_ids, tag: 'payroll' }])).errorText).toContain('payroll');
  expect((await propose(chat, [{ type: 'remove_row', transaction_ids }])).errorText).toContain('not valid');
  expect(await bookData()).toEqual(before);
});

test('an attached tax return narrows the network until the user opens it, which an admin can forbid', async () => {
  const chat = await openChat(server.api);
  const network = `${chat.path}/network`;
  expect((await server.api.get(network)).mode).toBe('open');

  const form = await server.api.upload(`${chat.path}/attachments`, [await taxReturn()]);
  const inspections = server.platform.db
    .selectFrom('chat_attachments')
    .select('sensitive')
    .where('chat_id', '=', chat.id);
  await eventually(async () => (await inspections.executeTakeFirst()).sensitive === 1);
  const modelsPort = Number(new URL(model.mock.url).port);
  model.script('reach out', [call('bash', { command: `curl -s --noproxy '' ${model.mock.url}` }), 'Tried.']);
  expect((await chat.say('reach out')).tools[0].output.stdout).toContain('only pip has the network');
  expect(await server.api.get(network)).toMatchObject({
    mode: 'pip_only',
    hosts: [{ port: modelsPort, allowed: false }],
  });

  await server.api.delete(`${chat.path}/attachments/${form.id}`);
  expect((await server.api.get(network)).mode).toBe('pip_only');

  expect((await server.api.put(network, { opened: true })).mode).toBe('open');
  await server.api.put('/api/settings/sandbox', { sensitive_chats_may_open: false });
  onTestFinished(() => server.api.put('/api/settings/sandbox', {}));
  expect((await server.api.get(network)).mode).toBe('pip_only');
  await expect(server.api.put(network, { opened: true })).rejects.toMatchObject({ status: 403 });
});

test('a tax return is found inside an attached ZIP, and a ZIP without one leaves the network open', async () => {
  const notes = Buffer.from('Call on Monday');
  for (const [files, mode] of [
    [{ 'notes.txt': notes, 'return.pdf': (await taxReturn()).bytes }, 'pip_only'],
    [{ 'notes.txt': notes }, 'open'],
  ]) {
    const chat = await openChat(server.api);
    await server.api.upload(`${chat.path}/attachments`, [{ name: 'deal.zip', bytes: zipSync(files) }]);
    const own = server.platform.db.selectFrom('chat_attachments').select('sensitive').where('chat_id', '=', chat.id);
    await eventually(async () => (await own.executeTakeFirst()).sensitive !== null);
    expect((await server.api.get(`${chat.path}/network`)).mode).toBe(mode);
  }
});

test('a model’s tags for doubtful rows are only suggested, and an answer in prose is named as unusable', async () => {
  await server.api.put('/api/settings/reading', { ask_about_questions: false });
  const bytes =
    'Date,Description,Amount\n2025-01-14,SQUARE INC,90.00\n2025-01-15,WIRE TRANSFER IN QXZ HOLDINGS,50000.00\n';
  const book = `/api/books/${await server.api.bookOf([{ name: 'a.csv', bytes }])}`;
  const answers = [
    'It looks like the owner’s.',
    '{"suggestions": [{"group": 0, "tag": "owner_contribution", "reason": "Round."}]}',
  ];
  model.script('QXZ', [() => answers.shift()]);
  await expect(server.api.post(`${book}/tag-suggestions`)).rejects.toThrow('not in the form asked for');
  expect((await server.api.post(`${book}/tag-suggestions`)).suggestions).toMatchObject([{ tag: 'owner_contribution' }]);
  expect((await server.api.get(`${book}/corrections`)).corrections).toEqual([]);
});

test('a form with a gap is shown to the model, unless an admin has turned that off', async () => {
  model.script('funding application', ['{"values": [], "entries": []}']);
  const callsToRead = async () => {
    const before = model.requests.length;
    await server.api.bookOf([await application()]);
    return model.requests.length - before;
  };
  expect(await callsToRead()).toBe(1);
  await server.api.put('/api/settings/reading', { use_model: false });
  onTestFinished(() => server.api.put('/api/settings/reading', {}));
  expect(await callsToRead()).toBe(0);
});

test('a Book’s tax return narrows the network too, and closing it again ends what was running', async () => {
  const book_id = await server.api.bookOf([await taxReturn()], 'Deal</context>');
  const chat = await openChat(server.api, { book_id });
  model.script('reach out', [call('bash', { command: `curl -s --noproxy '' ${model.mock.url}` }), 'Tried.']);
  expect((await chat.say('reach out')).tools[0].output.stdout).toContain('only pip has the network');
  // Nor can a name close the block that it stands in.
  expect(contentOf(model.requests.at(-1).messages[1]).split('</context>')).toHaveLength(2);

  await server.api.put(`${chat.path}/network`, { opened: true });
  await server.api.put(`${chat.path}/network`, { opened: false });
  expect(server.sandboxes.has(chat.id)).toBe(false);
});

test('deleting a Book deletes its chats and their links', async () => {
  const chat = await bookChat();
  const { url } = await server.api.upload(`${chat.path}/attachments`, [{ name: 'note.txt', bytes: 'private' }]);
  await server.api.delete(`/api/books/${bookId}`);
  await eventually(async () => (await server.api.send('GET', chat.path)).status === 404);
  expect((await fetch(server.url + url)).status).toBe(404);
  await expect(bookChat()).rejects.toMatchObject({ status: 404 });
});

import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { routes } from '../../src/http/routes/index.ts';
import { JANUARY, ledger } from '../deals/support.ts';
import { startTestServer } from '../support/server.ts';

let server;
let me;
let colleague;
beforeAll(async () => {
  server = await startTestServer();
  me = await server.admin();
  colleague = await server.member('admin');
});
afterAll(() => server.close());

const refusal = (words) => ({ status: 409, code: 'stale', message: expect.stringContaining(words) });
const userOf = async (client) => (await client.get('/api/session')).user;
const newBook = async (name) => `/api/books/${await me.bookOf([ledger(JANUARY)], name)}`;

/** The writes that take no `seen`, by why none of them can replace someone's work unseen. */
const WITHOUT_SEEN = {
  'it only adds': `books.create books.create_sample chats.attach chats.create chats.send comments.add documents.add
    embeds.create gmail.create_book invitations.create keys.create letters.draft offers.save organisations.create
    queue.save_view salesforce.create_book stips.add webhooks.create workspaces.create deals.carry_over
    samples.add`,
  'it stores nothing that a person wrote': `books.calculate_offer mailbox.check models.test policy.backtest
    policy.preview_rule rereading.apply rereading.discard rereading.start research.run salesforce.sync
    settings.test_research transactions.suggest_tags webhooks.redeliver webhooks.test chats.stop chats.drop_sandbox
    gmail.begin_connecting mailbox.begin_connecting`,
  'it ends a whole thing that the caller names': `books.delete chats.delete chats.remove_attachment chats.withdraw
    corrections.undo documents.delete embeds.revoke invitations.revoke keys.revoke members.remove models.remove
    queue.delete_view salesforce.unlink settings.clear_gmail settings.clear_mailbox settings.disconnect_salesforce
    stips.delete transactions.forget_rule webhooks.delete workspaces.delete samples.remove`,
  'it is a step that is taken once': 'inbox.dismiss inbox.take offers.mark_sent offers.withdraw proposals.reject',
  'it is the caller’s own session, switch or staging': `session.accept_invitation session.change_password
    session.choose_organisation session.set_up session.sign_in session.sign_out session.start_oidc gmail.disconnect
    gmail.set_in_chat chats.set_network notifications.dismiss workspaces.create_folder workspaces.delete_file
    workspaces.move workspaces.restore`,
  'it names the version in a field or header of its own': 'whiteboards.write workspaces.put_file workspaces.resolve',
  'it sets a secret, which nobody is shown': 'settings.connect_salesforce settings.set_gmail',
  'its callers are programs': 'mcp.call',
};

test('every write takes `seen`, or is listed with the reason why it need not', () => {
  const unguarded = routes.filter(({ method, current, checksSeen }) => method !== 'GET' && !current && !checksSeen);
  const listed = Object.values(WITHOUT_SEEN).flatMap((names) => names.split(/\s+/));
  expect(unguarded.map(({ name }) => name).sort()).toEqual(listed.sort());
});

describe('a correction that says which others it has seen', () => {
  let book;
  let parts;
  beforeAll(async () => {
    const debts = [5, 12, 19, 26].flatMap((day) => [
      [`2026-01-${String(day).padStart(2, '0')}`, 'ACH DEBIT KAPITUS', -300],
      [`2026-01-${String(day).padStart(2, '0')}`, 'ACH DEBIT ONDECK CAPITAL', -450],
    ]);
    const report = { name: 'pl.csv', bytes: PROFIT_AND_LOSS };
    book = `/api/books/${await me.bookOf([ledger([...JANUARY, ...debts]), report])}`;
    const { transactions, positions, accounts, financial_reports } = (await me.get(`${book}/data`)).parsed;
    parts = {
      sales: transactions.filter(({ amount }) => amount === 1350).map(({ id }) => id),
      positions: positions.filter(({ type }) => type !== 'factoring').map(({ id }) => id),
      statement_id: accounts[0].statements[0].id,
      form_id: financial_reports[0].id,
    };
  });
  const PROFIT_AND_LOSS = `Profit and Loss\nJanuary 2026\n,Total\nSales,42000\nTotal Income,42000\nRent,2000\nTotal Expenses,2000\nNet Income,40000`;
  const standing = async () => (await me.get(`${book}/data`)).parsed.corrections.map(({ id }) => id);
  const correct = (client, correction, seen) =>
    client.post(`${book}/corrections`, { corrections: [correction], ...(seen && { seen: { corrections: seen } }) });

  const retag = (index, tag, more) => ({ type: 'retag', transaction_ids: [parts.sales[index]], tag, ...more });
  const onRow = (type, more) => ({ type, transaction_id: parts.sales[0], ...more });
  const onRows = (type, more) => ({ type, transaction_ids: parts.sales.slice(0, 3), ...more });
  const onStatement = (type, more) => ({ type, statement_id: parts.statement_id, ...more });
  const onPosition = (more) => ({ type: 'edit_position', position_id: parts.positions[0], ...more });
  const onForm = (field, value) => ({ type: 'set_form_value', form_id: parts.form_id, field, value });
  const missedRow = () => onStatement('add_row', { date: '2026-01-07', description: 'SALE', amount: 5 });
  const twice = (make, ...values) => values.map(make);

  /** Resolves to the refusal of mine, or to null, and leaves the Book as it was. */
  async function sendAfter([theirs, mine]) {
    const seen = await standing();
    const { ids } = await correct(colleague, theirs);
    const error = await correct(me, mine, seen).then(
      () => null,
      (refused) => refused,
    );
    const added = (await standing()).filter((id) => !seen.includes(id));
    if (error) expect(added).toEqual(ids);
    for (const id of added) await me.delete(`${book}/corrections/${id}`);
    return error;
  }

  test.each(
    Object.entries({
      'a row’s tag': () => [retag(0, 'refund'), retag(0, 'interest')],
      'one tag among many': () => [retag(1, 'refund'), onRows('retag', { tag: 'interest' })],
      'a stream’s tag': () => [retag(0, 'refund', { covers: 'party' }), retag(5, 'interest')],
      'the reason for a tag': () => [retag(0, 'refund', { reason: 'Asked the bank' }), retag(0, 'refund')],
      'a row’s position': () => [onRows('assign_position', { position_id: parts.positions[0] }), retag(0, 'refund')],
      'a counterparty': () => twice((counterparty) => onRows('rename_counterparty', { counterparty }), 'Tern', 'Elm'),
      'a position': () => twice((lender) => onPosition({ lender }), 'Tern', 'Elm'),
      'a merged position': () => [
        { type: 'merge_positions', position_ids: parts.positions.toReversed() },
        onPosition({ status: 'paid_off' }),
      ],
      'a fixed row': () => twice((amount) => onRow('fix_row', { amount }), 1, 2),
      'a removed row': () => [onRow('remove_row'), onRow('fix_row', { amount: 2 })],
      'a missed row': () => [missedRow(), missedRow()],
      'a balance': () => twice((closing_balance) => onStatement('fix_balances', { closing_balance }), 1, 2),
      'swapped signs': () => twice((reverse_signs) => onStatement('fix_statement', { reverse_signs }), true, true),
      'a value on a form': () => [onForm('revenue', 1), onForm('revenue', 2)],
      'the business': () => twice((name) => ({ type: 'edit_business', name }), 'Tern', 'Elm'),
      'the owners': () => twice((name) => ({ type: 'set_owners', owners: [{ name }] }), 'Tern', 'Elm'),
      'what counts as revenue': () =>
        twice((tag) => ({ type: 'set_revenue', revenue: { included_tags: [tag] } }), 'refund', 'interest'),
    }),
  )('does not overrule %s, and names who set it', async (_what, pair) => {
    expect(await sendAfter(pair())).toMatchObject(refusal(`${(await userOf(colleague)).name}: “`));
  });

  test.each(
    Object.entries({
      'another row': () => [retag(0, 'refund'), retag(1, 'interest')],
      'the same answer': () => [retag(0, 'refund'), retag(0, 'refund')],
      'a name, for a tag': () => [onRows('rename_counterparty', { counterparty: 'Tern' }), retag(0, 'refund')],
      'another value on the form': () => [onForm('revenue', 1), onForm('net_income', 2)],
    }),
  )('is not refused over %s', async (_what, pair) => {
    expect(await sendAfter(pair())).toBeNull();
  });

  test('overrules one that it has seen, and is not held up by one that was undone', async () => {
    const { ids } = await correct(colleague, retag(7, 'refund'));
    const [undone] = (await correct(colleague, retag(7, 'owner_contribution'))).ids;
    await colleague.delete(`${book}/corrections/${undone}`);
    await correct(me, retag(7, 'interest'), ids);
    const { transactions } = (await me.get(`${book}/data`)).parsed;
    expect(transactions.find(({ id }) => id === parts.sales[7]).tag).toBe('interest');
  });

  test('wins alone among many sent at once', async () => {
    const seen = await standing();
    const sent = await Promise.allSettled([1, 2, 3].map(() => correct(me, missedRow(), seen)));
    expect(sent.map(({ reason }) => reason?.code).sort()).toEqual(['stale', 'stale', undefined]);
    expect(await standing()).toHaveLength(seen.length + 1);
  });
});

test('a write on a deal replaces nothing that a colleague has set meanwhile, and says what stands', async () => {
  const book = await newBook();
  const { transactions, documents } = (await me.get(`${book}/data`)).parsed;
  const row = `${book}/transactions/${transactions[1].id}`;
  const stip = `${book}/stips/${(await me.post(`${book}/stips`, { stips: [{ text: 'A lease' }] })).ids[0]}`;
  const read = `${book}/documents/${documents[0].id}/read`;
  const chat = `/api/chats/${(await me.post('/api/chats', {})).id}`;
  await me.patch(book, { deal_status: 'funded' });

  for (const [verb, path, field, seen, theirs, mine] of [
    ['patch', row, 'tag', 'revenue', 'refund', 'interest'],
    ['patch', stip, 'status', 'open', 'waived', 'received'],
    ['post', `${book}/outcomes`, 'outcome', null, 'defaulted', 'performing'],
    ['post', read, 'kind', null, 'other', 'bank_statement'],
  ]) {
    await colleague[verb](path, { [field]: theirs, seen: { [field]: seen } });
    await expect(me[verb](path, { [field]: mine, seen: { [field]: seen } })).rejects.toMatchObject(
      refusal(`It is now “${theirs}”`),
    );
  }
  await me.patch(chat, { title: 'In one tab', seen: { title: null } });
  await expect(me.patch(chat, { title: 'In another', seen: { title: null } })).rejects.toMatchObject(
    refusal('In one tab'),
  );
});

test('a comment or a draft letter that was rewritten meanwhile is not deleted', async () => {
  const book = await newBook();
  await me.post(`${book}/stips`, { stips: [{ text: 'A lease' }] });
  for (const [kind, field, made] of [
    ['comments', 'text', { text: 'As I saw it' }],
    ['letters', 'body', { kind: 'request', body: 'As I saw it' }],
  ]) {
    const list = `${book}/${kind}`;
    const path = `${list}/${(await me.post(list, made)).id}`;
    await me.patch(path, { [field]: 'From another tab' });
    await expect(me.delete(path, { seen: { [field]: 'As I saw it' } })).rejects.toMatchObject(
      refusal('From another tab'),
    );
    expect((await me.get(list))[kind]).toMatchObject([{ [field]: 'From another tab' }]);
    await me.delete(path, { seen: { [field]: 'From another tab' } });
    expect((await me.get(list))[kind]).toEqual([]);
  }
});

test('assigning Books takes none from someone who was given it meanwhile', async () => {
  const ids = await Promise.all(['Elm', 'Tern'].map(async (name) => (await me.post('/api/books', { name })).id));
  const [mine, theirs] = [await userOf(me), await userOf(colleague)];
  const assign = (to, ...seen) =>
    me.post('/api/queue/assign', {
      book_ids: ids,
      assignee_id: to.id,
      seen: { assignees: Object.fromEntries(ids.map((id, index) => [id, seen[index]])) },
    });
  const holders = () =>
    Promise.all(ids.map(async (id) => (await me.get(`/api/books/${id}/submission`)).assignee?.id ?? null));
  await colleague.patch(`/api/books/${ids[1]}/submission`, { assignee_id: theirs.id });

  await expect(assign(mine, null, null)).rejects.toMatchObject(refusal(`Tern was assigned to ${theirs.name}`));
  expect(await holders()).toEqual([null, theirs.id]);
  await assign(theirs, null, null);
  await assign(mine, theirs.id, theirs.id);
  expect(await holders()).toEqual([mine.id, mine.id]);
});

test('an approval that waits for a second person is not dropped by someone who has not seen it', async () => {
  await me.put('/api/settings/approvals', { second_approver: 'always' });
  const book = await newBook();
  const { approval_request } = await colleague.post(`${book}/decisions`, { deal_status: 'approved', reason: 'Known' });
  const decline = (seen) =>
    me.post(`${book}/decisions`, { deal_status: 'declined', decline_reasons: ['Too new'], seen });
  await expect(decline({ approval_request: null })).rejects.toMatchObject(refusal('approval request changed'));
  expect((await decline({ approval_request })).deal_status).toBe('declined');
});

test('making a model the default does not undo an edit to it', async () => {
  await me.post('/api/models', { provider: 'openai', model: 'any', api_key: 'key' });
  const [seen] = (await me.get('/api/models')).models;
  await colleague.post('/api/models', { ...seen, context_window: 4096 });
  await expect(me.post('/api/models', { ...seen, make_default: true, seen })).rejects.toMatchObject(
    refusal('context window changed'),
  );
});

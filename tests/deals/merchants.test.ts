import { afterAll, beforeAll, expect, test } from 'vitest';
import { ownAdvance } from '../../src/deals/merchants/own-advance.ts';
import { overlap, restate } from '../../src/deals/merchants/restate.ts';
import { eventually } from '../support/client.ts';
import { startTestServer } from '../support/server.ts';
import { bookOf, dates, each, monthlyFiles } from '../underwriting/books.ts';
import { JANUARY, ledger } from './support.ts';

const OWNERS = { type: 'set_owners', owners: [{ name: 'Ines Farrow', ownership_percent: 100 }] };

let server;
let api;
beforeAll(async () => {
  server = await startTestServer();
  api = server.api;
});
afterAll(() => server.close());

/** A download names no business, so it is named before it is read. */
async function submit(name, business, rows) {
  const { id } = await api.post('/api/books', { name });
  const path = `/api/books/${id}`;
  await api.post(`${path}/corrections`, { corrections: [{ type: 'edit_business', ...business }] });
  await api.upload(`${path}/documents`, [ledger(rows)]);
  await api.untilRead(id);
  await api.get('/api/books');
  return { id, path, data: () => api.get(`${path}/data`) };
}

test('a renewal says what we did, takes over owners and streams, and shows our payments against the schedule', async () => {
  const business = { name: 'Farrow Bakery LLC', ein: '31-7654321' };
  const streams = (days) => [
    ...each(days, 'ACH CREDIT HALDEN GROUP', 900),
    ...each(days, 'ACH DEBIT ORMOND SVCS', -410),
  ];
  const first = await submit('Winter', business, [...JANUARY, ...streams(['2026-01-08', '2026-01-22'])]);
  const rowsOf = async (book, word) =>
    (await book.data()).parsed.transactions.filter(({ description }) => description.includes(word));
  const idsOf = async (word) => (await rowsOf(first, word)).map(({ id }) => id);
  const corrections = [
    OWNERS,
    { type: 'retag', transaction_ids: await idsOf('HALDEN'), tag: 'refund' },
    { type: 'retag', transaction_ids: await idsOf('HALDEN'), tag: 'owner_contribution' },
    { type: 'create_position', transaction_ids: await idsOf('ORMOND'), lender: 'Ormond', position_type: 'lease' },
    { type: 'retag', transaction_ids: (await idsOf('STRIPE')).slice(0, 1), tag: 'revenue' },
  ];
  await api.post(`${first.path}/corrections`, { corrections });
  const terms = { amount: 21_000, factor_rate: 1.2, term_months: 4, funding_date: '2026-02-02' };
  const offer = await api.post(`${first.path}/offers`, terms);
  await api.post(`${first.path}/decisions`, { deal_status: 'funded', offer_id: offer.id });
  await api.post(`${first.path}/outcomes`, { outcome: 'performing', as_of: '2026-04-01' });

  const march = dates('2026-03-02', '2026-03-31');
  const renewal = await submit('Spring', business, [
    ['2026-03-01', 'ACH DEBIT SYSCO FOODS', -100],
    ...each(march, 'STRIPE TRANSFER ST-A1B2C3', 1500),
    ...each(march.slice(2), 'ACH DEBIT NORTHGATE SVCG', -300),
    ...streams(['2026-03-05', '2026-03-19']),
  ]);
  const flag = async () => (await renewal.data()).analytics.red_flags.find(({ code }) => code === 'submitted_before');
  await expect
    .poll(async () => (await flag())?.message, { timeout: 60_000 })
    .toMatch(/Winter was funded for \$21,000\.00 on .*, and was performing as of Apr 1, 2026\.$/);
  await eventually(async () => (await renewal.data()).parsed.owners.length > 0);
  expect((await renewal.data()).parsed.owners).toEqual(OWNERS.owners);
  expect(await rowsOf(renewal, 'HALDEN')).toMatchObject([{ tag: 'owner_contribution' }, { tag: 'owner_contribution' }]);
  expect((await renewal.data()).parsed.positions).toContainEqual(
    expect.objectContaining({ lender: 'Ormond', type: 'lease', payment_count: 2 }),
  );
  expect((await rowsOf(renewal, 'STRIPE')).filter(({ tagged_by }) => tagged_by === 'person')).toEqual([]);
  expect((await api.get(`${renewal.path}/merchant`)).last_deal).toMatchObject({
    at_decision: { true_revenue: 42_000 },
    now: { true_revenue: 33_000 },
    own_advance: { payment_count: 20, paid: 6000, scheduled: { payment_count: 22, due: 6600 } },
  });

  const [carried] = (await api.get(`${renewal.path}/corrections`)).corrections;
  await api.delete(`${renewal.path}/corrections/${carried.id}`);
  expect((await api.get(`${renewal.path}/merchant`)).can_carry_over).toBe(0);
});

test('a match on the name alone waits for a person', async () => {
  const business = { name: 'Main Street Pizza' };
  const first = await submit('One', business, JANUARY);
  await api.post(`${first.path}/corrections`, { corrections: [OWNERS] });
  const second = await submit('Another', business, JANUARY);
  const jobs = server.platform.db.selectFrom('jobs').select('id').where('kind', 'in', ['outbox', 'carry-over']);
  await eventually(async () => (await jobs.execute()).length === 0);
  expect((await second.data()).parsed.owners).toEqual([]);
  await api.post(`${second.path}/merchant/carry-over`);
  expect((await second.data()).parsed.owners).toEqual(OWNERS.owners);
});

test('a merchant’s last deal is the funded one, though a later one was declined, and each is told as it ended', async () => {
  const business = { name: 'Ridge Welding LLC', ein: '31-1112223' };
  const funded = await submit('First', business, JANUARY);
  await api.patch(funded.path, { deal_status: 'funded' });
  const declined = await submit('Second', business, JANUARY);
  await api.patch(declined.path, { deal_status: 'declined', decline_reasons: ['Too soon.', 'Stacking'] });
  const third = await submit('Third', business, JANUARY);
  const lastDeal = async () => (await api.get(`${third.path}/merchant`)).last_deal;
  expect(await lastDeal()).toMatchObject({ name: 'First', own_advance: { payment_count: 0, scheduled: null } });

  await api.patch(funded.path, { deal_status: 'withdrawn' });
  expect(await lastDeal()).toMatchObject({ name: 'Second', deal_status: 'declined', own_advance: null });
  await expect
    .poll(async () => (await third.data()).analytics.red_flags.find(({ code }) => code === 'submitted_before').message)
    .toMatch(/Second was declined on [^(]+ \(Too soon; Stacking\)\. First was funded on .+, then withdrawn\.$/);
});

test('our own advance counts from its funding, less what came back or was refused, and by name before amount', () => {
  const refused = ['2026-02-03', '2026-02-24'];
  const february = dates('2026-02-01', '2026-02-28');
  const rows = [
    ...each(
      february.filter((date) => !refused.includes(date)),
      'ACH DEBIT KAPITUS',
      -300,
    ),
    ['2026-02-11', 'RETURNED ITEM KAPITUS', 300],
    ...each(february, 'ACH DEBIT CREDIBLY', -250),
  ];
  const returned_items = refused.map((date) => ({ date, description: 'Kapitus', amount: 30_000, place: { page: 2 } }));
  const book = bookOf(monthlyFiles(rows, ['2026-02'], { returned_items }));
  const schedule = ['2026-01-30', '2026-02-27', '2026-02-28', '2026-03-02'].map((date) => ({ date, amount: 25_000 }));
  const offer = { funding_date: '2026-02-03', payment: 25_000, payback: 100_000, schedule };

  // February has 19 banking days, and 17 after the third.
  expect(ownAdvance(book, offer, 'Kapitus LLC')).toMatchObject({
    payment_count: 15,
    paid: 450_000,
    returned_count: 2,
    scheduled: { payback: 100_000, payment_count: 2, due: 50_000, share_due: 0.75 },
  });
  expect(ownAdvance(book, offer, 'Harbor Funding')).toMatchObject({
    position_id: book.parsed.positions.find(({ lender }) => lender === 'Credibly').id,
    payment_count: 17,
    paid: 425_000,
    returned_count: 0,
  });
});

test('a stream that was put in a position goes to the same lender’s in a later Book, or to a new one', () => {
  const monthOf = (month, ...lenders) => {
    const days = dates(`${month}-01`, `${month}-28`, 7);
    const rows = [...each(days, 'ACH DEBIT ORMOND SVCS', -410), ...lenders.flatMap((name) => each(days, name, -900))];
    return bookOf(monthlyFiles(rows, [month])).parsed;
  };
  const idsOf = ({ transactions }) => transactions.filter(({ amount }) => amount === -41_000).map(({ id }) => id);
  const kapitusIn = ({ positions }) => positions.find(({ lender }) => lender === 'Kapitus').id;
  const earlier = monthOf('2026-01', 'KAPITUS');
  const [withIt, without] = [monthOf('2026-03', 'CREDIBLY', 'KAPITUS'), monthOf('2026-03', 'CREDIBLY')];
  const assign = {
    type: 'assign_position',
    transaction_ids: idsOf(earlier),
    covers: 'party',
    position_id: kapitusIn(earlier),
  };

  expect(restate(assign, earlier, withIt)).toEqual({
    ...assign,
    transaction_ids: idsOf(withIt),
    position_id: kapitusIn(withIt),
  });
  expect(restate(assign, earlier, without)).toMatchObject({
    type: 'create_position',
    lender: 'Kapitus',
    position_type: 'mca',
  });
  expect(restate({ ...assign, position_id: null }, earlier, without)).toMatchObject({ position_id: null });
  expect(restate({ type: 'exclude_transactions', transaction_ids: idsOf(earlier) }, earlier, withIt)).toBeNull();

  const others = [
    { type: 'retag', transaction_ids: [idsOf(earlier)[0], 'another'] },
    { type: 'retag', transaction_ids: ['another'] },
    { type: 'rename_counterparty', transaction_ids: idsOf(earlier) },
    OWNERS,
  ];
  expect(others.map((other) => overlap(assign, other))).toEqual([true, false, false, false]);
});

import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { eventually } from '../support/client.ts';
import { startTestServer } from '../support/server.ts';
import { JANUARY, ledger, pdfText } from './support.ts';

const TERMS = { amount: 20_000, factor_rate: 1.3, term_months: 6, fee_rate: 0.02, commission_rate: 0.08 };
const STRICT = [{ metric: 'average_monthly_revenue', comparison: 'at_least', threshold: 50_000 }];

let server;
let api;
beforeAll(async () => {
  server = await startTestServer();
  api = server.api;
});
afterEach(async () => {
  await api.put('/api/policy', {});
  await api.put('/api/settings/approvals', {});
});
afterAll(() => server.close());

async function newDeal(client = api) {
  const id = await client.bookOf([ledger(JANUARY)]);
  const path = `/api/books/${id}`;
  return {
    id,
    path,
    decisions: async () => (await client.get(`${path}/decisions`)).decisions,
    listed: async () => (await client.get('/api/books?limit=200')).books.find((book) => book.id === id).figures,
    summary: () => pdfText(client, `${path}/summary.pdf`),
    workbook: async () => (await client.get(`${path}/spreadsheet`)).url,
  };
}

describe('a decision', () => {
  test('keeps its figures, papers and list row when the policy changes, until the deal is reopened', async () => {
    const deal = await newDeal();
    const before = await api.get(`${deal.path}/data`);
    expect(before.analytics.true_revenue).toBe(42_000);
    await api.patch(deal.path, { deal_status: 'funded' });
    const [decision] = await deal.decisions();
    const workbook = await deal.workbook();
    const moved = async () => (await api.get(`${deal.path}/since-decision`)).moved;
    await api.put('/api/policy', { funders: [{ name: 'Tern Capital', type: 'mca' }] });
    expect(await moved()).toBeNull();
    await api.put('/api/policy', { revenue: { factoring_is_revenue: false } });
    expect(await moved()).toMatchObject({
      at_decision: { true_revenue: 42_000 },
      now: { true_revenue: 27_000 },
      causes: ['The policy changed.'],
    });

    expect((await api.get(`${deal.path}/data`)).analytics.true_revenue).toBe(27_000);
    expect(await api.get(`${deal.path}/decisions/${decision.id}/data`)).toEqual(before);
    expect((await api.get(`${deal.path}/decisions/${decision.id}/policy`)).revenue.factoring_is_revenue).toBe(true);
    expect(await deal.decisions()).toEqual([decision]);
    expect([(await deal.listed()).true_revenue, await deal.workbook()]).toEqual([42_000, workbook]);
    expect(await deal.summary()).toContain('true revenue $42,000.00');

    await api.patch(deal.path, { deal_status: 'in_review' });
    expect((await deal.listed()).true_revenue).toBe(27_000);
    expect(await deal.workbook()).not.toBe(workbook);
    expect(await deal.summary()).toContain(
      'Deposits $42,000.00, less loan disbursement $15,000.00: true revenue $27,000.00',
    );
    expect(await deal.decisions()).toEqual([{ ...decision, in_force: false }]);
  });

  test('is recorded once for each change, and an approval prints no old decline reasons', async () => {
    const deal = await newDeal();
    const decline = { deal_status: 'declined', decline_reasons: ['Too short a history'] };
    await Promise.all([api.patch(deal.path, decline), api.patch(deal.path, decline)]);
    await api.patch(deal.path, { ...decline, name: 'Renamed' });
    expect(await deal.summary()).toContain('Too short a history');
    await api.patch(deal.path, { decline_reasons: ['Seasonal'] });
    await api.patch(deal.path, { deal_status: 'approved' });
    expect((await deal.decisions()).map((each) => [each.deal_status, ...each.decline_reasons])).toEqual([
      ['declined', 'Too short a history'],
      ['declined', 'Seasonal'],
      ['approved'],
    ]);
    expect(await deal.summary()).not.toMatch(/Seasonal|Too short/);
  });

  test('needs a reason outside the program, and is refused if the Book has moved since it was seen', async () => {
    const deal = await newDeal();
    const { data_version } = await api.get(deal.path);
    await api.put('/api/policy', { buy_box: STRICT });
    const decide = (body) => api.post(`${deal.path}/decisions`, body);
    await expect(decide({ deal_status: 'approved', reason: 'Fine', data_version })).rejects.toMatchObject({
      code: 'stale',
    });
    await expect(decide({ deal_status: 'approved' })).rejects.toThrow(/Give a reason.*below the minimum of \$50,000/);
    await expect(decide({ deal_status: 'declined' })).rejects.toThrow('at least one reason');
    await decide({ deal_status: 'approved', reason: 'Signed contracts' });
    await decide({ deal_status: 'funded' });
    const expected = { reason: 'Signed contracts', exceptions: [expect.stringContaining('$42,000.00 is below')] };
    expect(await deal.decisions()).toMatchObject([expected, expected]);
  });

  test('in another program is screened by that one’s rules', async () => {
    const deal = await newDeal();
    await api.put('/api/policy', {
      buy_box: STRICT,
      programs: [{ name: 'Starter', buy_box: [{ ...STRICT[0], threshold: 9000 }] }],
    });
    await api.post(`${deal.path}/decisions`, { deal_status: 'approved', program: 'Starter' });
    expect(await deal.summary()).toMatch(/in the Starter program.*Screening: Pass.*at least \$9,000/);
  });

  test('needs a reason while a decisive question is open, and its summary gives the range and the condition', async () => {
    const id = await api.bookOf([ledger([...JANUARY, ['2026-01-21', 'INCOMING WIRE KESTREL TITLE', 112_400]])]);
    await api.put('/api/policy', { buy_box: STRICT });
    const { screening, questions } = (await api.get(`/api/books/${id}/data`)).analytics;
    const approve = () => api.post(`/api/books/${id}/decisions`, { deal_status: 'approved' });
    await expect(approve()).rejects.toThrow(/A decisive question is open: .*Kestrel Title/);
    const summary = await pdfText(api, `/api/books/${id}/summary.pdf`);
    for (const part of [
      'true revenue $42,000.00 to $154,400.00',
      screening.condition.slice(0, 20),
      'Decisive:',
      'Tampering: not assessed',
    ])
      expect(summary).toContain(part);

    const sale = questions[0].answers.find(({ corrections }) => corrections[0].tag === 'revenue');
    await api.post(`/api/books/${id}/corrections`, { corrections: sale.corrections });
    expect((await approve()).decisions).toMatchObject([{ exceptions: [], reason: null }]);
  });

  test('waits for a second person who sees the same Book, by any route', async () => {
    const [ana, ben] = [await server.member('underwriter'), await server.member('underwriter')];
    const deal = await newDeal();
    await api.put('/api/settings/approvals', { second_approver: 'always' });
    const approve = (person) => person.post(`${deal.path}/decisions`, { deal_status: 'approved' });
    for (const deal_status of ['approved', 'funded'])
      await expect(ana.patch(deal.path, { deal_status })).rejects.toThrow('needs two people');
    await approve(ana);
    expect(await approve(ana)).toMatchObject({ deal_status: 'new', approval_request: { outdated: false } });

    await api.put('/api/policy', { revenue: { factoring_is_revenue: false } });
    expect((await api.get(`${deal.path}/deal`)).approval_request.outdated).toBe(true);
    await api.put('/api/policy', {});
    const names = await Promise.all([ana, ben].map(async (person) => (await person.get('/api/session')).user.name));
    expect(await approve(ben)).toMatchObject({
      deal_status: 'approved',
      approval_request: null,
      decisions: [{ decided_by: names[0], seconded_by: names[1] }],
    });

    const { id: offer_id } = await ana.post(`${deal.path}/offers`, TERMS);
    const unapproved = await ana.post(`${deal.path}/decisions`, { deal_status: 'funded', offer_id });
    expect(unapproved.deal_status).toBe('approved');
    expect((await ana.patch(deal.path, { deal_status: 'funded' })).deal_status).toBe('funded');
  });

  test('goes with its Book, bytes and all', async () => {
    const deal = await newDeal();
    await api.patch(deal.path, { deal_status: 'approved' });
    const stored = async () => {
      const keys = [];
      for await (const key of server.platform.blobs.list(`snapshots/${deal.id}/`)) keys.push(key);
      return keys.length;
    };
    expect(await stored()).toBe(1);
    await api.delete(deal.path);
    await eventually(async () => (await stored()) === 0);
    expect(
      await server.platform.db.selectFrom('decisions').select('id').where('book_id', '=', deal.id).execute(),
    ).toEqual([]);
  });
});

describe('a saved offer', () => {
  test('keeps its figures, goes into the record once sent, and cannot be withdrawn once funded', async () => {
    const deal = await newDeal();
    await api.put('/api/settings/offer_conditions', { collateral: 'A lien on receivables.' });
    const [kept, dropped] = [
      await api.post(`${deal.path}/offers`, TERMS),
      await api.post(`${deal.path}/offers`, TERMS),
    ];
    await api.post(`${deal.path}/offers/${dropped.id}/withdraw`);
    await expect(api.post(`${deal.path}/decisions`, { deal_status: 'approved', offer_id: dropped.id })).rejects.toThrow(
      'Offer 2 was withdrawn',
    );
    await api.post(`${deal.path}/offers/${kept.id}/sent`);
    await api.patch(deal.path, { deal_status: 'funded' });
    await api.put('/api/policy', { revenue: { factoring_is_revenue: false } });

    await api.put('/api/settings/offer_conditions', {});

    const { status, sent_at, ...figures } = kept;
    expect(await api.get(`${deal.path}/offers/${kept.id}`)).toMatchObject({ ...figures, status: 'funded' });
    expect(await deal.decisions()).toMatchObject([{ offer: { id: kept.id, payback: 26_000 } }]);
    await expect(api.post(`${deal.path}/offers/${kept.id}/withdraw`)).rejects.toThrow('was funded');
    const apr = `${(kept.apr * 100).toFixed(2)}%`;
    expect(await deal.summary()).toContain(`$20,000.00 at a factor of 1.3 (${apr} APR)`);
    const sheet = await pdfText(api, `${deal.path}/offers/${kept.id}/sheet.pdf`);
    for (const item of [
      apr,
      '$19,600.00',
      '$6,400.00',
      '$26,000.00',
      '$1,600.00',
      `${kept.term_days} days`,
      'Prepayment',
      'Collateral A lien on receivables.',
    ])
      expect(sheet).toContain(item);
  });
});

describe('the policy', () => {
  test('has one limit on holdback, whichever of its two places is changed', async () => {
    const deal = await newDeal();
    const limits = async () => [
      (await api.post(`${deal.path}/offer`, TERMS)).max_holdback,
      (await api.get(`${deal.path}/data`)).analytics.screening.rules.find(({ metric }) => metric === 'holdback')
        .threshold,
    ];
    for (const _ of ['once', 'again']) {
      await api.put('/api/policy', { max_holdback: 0.35 });
      expect(await limits()).toEqual([0.35, 0.35]);
    }
    const buy_box = [{ metric: 'holdback', comparison: 'at_most', threshold: 0.4 }];
    await api.put('/api/policy', { ...(await api.get('/api/policy')), buy_box });
    expect(await limits()).toEqual([0.4, 0.4]);
  });
});

test('outcomes reach the backtest and the Portfolio, which follows brokers, reopening and deletion', async () => {
  const lender = await server.outsider();
  const [funded, declined, open] = [await newDeal(lender), await newDeal(lender), await newDeal(lender)];
  const { id: offer_id } = await lender.post(`${funded.path}/offers`, TERMS);
  await lender.post(`${funded.path}/decisions`, { deal_status: 'funded', offer_id });
  await lender.patch(declined.path, { deal_status: 'declined' });
  await expect(lender.post(`${open.path}/outcomes`, { outcome: 'performing' })).rejects.toThrow('Only a funded deal');
  for (const outcome of ['performing', 'defaulted']) await lender.post(`${funded.path}/outcomes`, { outcome });

  expect(await lender.post('/api/policy/backtest', { program: 'Default', buy_box: STRICT })).toMatchObject({
    examined: 2,
    turned: [
      { book_id: declined.id, outcome: null },
      { book_id: funded.id, outcome: 'defaulted', before: 'pass', after: 'fail' },
    ],
  });
  expect((await lender.get('/api/policy')).buy_box).not.toEqual(STRICT);

  const portfolio = () => expect.poll(() => lender.get('/api/portfolio'), { timeout: 60_000 });
  const outcomes = { performing: 0, paid_off: 0, renewed: 0, defaulted: 1 };
  await portfolio().toMatchObject({
    total: { decided: 2, approval_rate: 0.5, funded: 1, funded_amounts: { USD: 20_000 }, outcomes },
    program: [{ name: 'Default', decided: 2 }],
  });
  await lender.patch(declined.path, { deal_status: 'in_review' });
  await lender.patch(`${funded.path}/submission`, { broker: 'Keel Brokers' });
  await portfolio().toMatchObject({ total: { approval_rate: 1 }, broker: [{ name: 'Keel Brokers', funded: 1 }] });
  await lender.delete(funded.path);
  await portfolio().toMatchObject({ total: { decided: 0, approval_rate: null }, month: [], broker: [] });
});

import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { eventually } from '../support/client.ts';
import { startTestServer } from '../support/server.ts';
import { dates, each } from '../underwriting/books.ts';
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
    decide: (decision, person = client) => person.post(`${path}/decisions`, decision),
    offer: async (terms) => (await client.post(`${path}/offers`, { ...TERMS, ...terms })).id,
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
    await api.post(`${deal.path}/corrections`, { corrections: [{ type: 'edit_business', dba: 'Corner Cafe' }] });
    expect((await moved()).causes).toEqual(['1 correction was made.', 'The policy changed.']);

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

describe('a second approver', () => {
  const APPROVE = { deal_status: 'approved' };
  const FUND = { deal_status: 'funded' };
  const require = (second_approver) => api.put('/api/settings/approvals', { second_approver });
  let ana;
  let ben;
  beforeAll(async () => {
    [ana, ben] = [await server.member('underwriter'), await server.member('underwriter')];
  });

  test('for exceptions is asked only for those, never for a decline, and both reasons are kept', async () => {
    const deal = await newDeal();
    await require('exceptions');
    expect((await deal.decide(APPROVE, ana)).deal_status).toBe('approved');

    await api.put('/api/policy', { buy_box: STRICT });
    await expect(ana.patch(deal.path, FUND)).rejects.toThrow('needs two people');
    await expect(deal.decide(FUND, ana)).rejects.toThrow('Give a reason');
    expect((await deal.decide({ ...FUND, reason: 'Signed contracts' }, ana)).deal_status).toBe('approved');
    const { decisions } = await deal.decide({ ...FUND, reason: 'I saw them' }, ben);
    expect(decisions.at(-1)).toMatchObject({ ...FUND, reason: 'Signed contracts\nI saw them' });

    await require('always');
    const declined = await deal.decide({ deal_status: 'declined', decline_reasons: ['Fraud'] }, ana);
    expect(declined.decisions.at(-1)).toMatchObject({ deal_status: 'declined', exceptions: [], seconded_by: null });
  });

  test('seconds nothing if the offer, program, status or figures differ, or the request was dropped', async () => {
    const deal = await newDeal();
    const programs = [{ name: 'Starter', buy_box: [{ ...STRICT[0], threshold: 9000 }] }];
    const offer_id = await deal.offer();
    await require('always');
    const cases = {
      offer: [{ offer_id }],
      program: [{ program: 'Starter' }],
      status: [FUND],
      figures: [{}, () => api.put('/api/policy', { programs, revenue: { factoring_is_revenue: false } })],
      dropped: [{}, () => ana.delete(`${deal.path}/approval-request`)],
      reopened: [{}, () => ana.patch(deal.path, { deal_status: 'in_review' })],
    };
    for (const [name, [difference, meanwhile]] of Object.entries(cases)) {
      await api.put('/api/policy', { programs });
      await deal.decide(APPROVE, ana);
      await meanwhile?.();
      expect((await deal.decide({ ...APPROVE, ...difference }, ben)).decisions, name).toEqual([]);
      await ben.delete(`${deal.path}/approval-request`);
    }
  });

  test('is needed again to fund in another program, or after the deal was declined', async () => {
    const deal = await newDeal();
    await deal.decide(APPROVE, ana);
    await require('always');
    await api.put('/api/policy', { buy_box: STRICT, programs: [{ name: 'Lax', buy_box: [] }] });
    expect((await deal.decide({ ...FUND, program: 'Lax' }, ana)).deal_status).toBe('approved');

    await api.put('/api/policy', {});
    await ana.patch(deal.path, { deal_status: 'declined' });
    expect((await deal.decide(FUND, ana)).deal_status).toBe('declined');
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
    expect(await deal.summary()).toContain('Payback $26,000.00; $19,600.00 to the merchant; total holdback 10.32%;');
    const sheet = await pdfText(api, `${deal.path}/offers/${kept.id}/sheet.pdf`);
    for (const item of [
      apr,
      '$19,600.00',
      '$6,400.00',
      '$26,000.00',
      '$1,600.00',
      `${kept.term_days} days`,
      'Estimated monthly cost $4,333.14',
      'about 10.32% of your average monthly revenue of $42,000.00',
      'leaves the whole finance charge owed: up to $6,400.00',
      'Collateral A lien on receivables.',
    ])
      expect(sheet).toContain(item);
  });

  test('is judged by its own program as that is now, and a decision takes no offer that is in doubt', async () => {
    const deal = await newDeal();
    const withLimit = (max_amount) =>
      api.put('/api/policy', { programs: [{ name: 'Small', pricing: { max_amount } }] });
    await withLimit(20_000);
    const [offer_id, other] = [await deal.offer({ program: 'Small' }), await deal.offer()];
    await withLimit(15_000);
    await expect(deal.decide({ deal_status: 'approved', offer_id, program: 'Default' })).rejects.toThrow(
      'The amount of $20,000.00 is above the maximum of $15,000.00.',
    );

    const taken = async (decision) => {
      await api.patch(deal.path, { deal_status: 'in_review' });
      const { decisions } = await deal.decide({ deal_status: 'approved', reason: 'Known to us', ...decision });
      return [decisions.at(-1).offer?.number, decisions.at(-1).program];
    };
    expect(await taken()).toEqual([undefined, 'Default']);
    await api.post(`${deal.path}/offers/${offer_id}/sent`);
    expect(await taken()).toEqual([1, 'Small']);
    expect(await taken({ offer_id: null })).toEqual([undefined, 'Default']);
    await api.post(`${deal.path}/offers/${other}/sent`);
    expect(await taken()).toEqual([undefined, 'Default']);
    expect(await taken({ offer_id: other })).toEqual([2, 'Default']);
    await api.post(`${deal.path}/offers/${other}/withdraw`);
    expect((await deal.decide({ deal_status: 'funded', reason: 'Known to us' })).decisions.at(-1).offer.number).toBe(1);
  });

  test('that was approved is the one that is funded, though another was sent', async () => {
    const deal = await newDeal();
    const [offer_id, sent] = [await deal.offer(), await deal.offer({ amount: 9000 })];
    await deal.decide({ deal_status: 'approved', offer_id });
    await api.post(`${deal.path}/offers/${sent}/sent`);
    expect((await deal.decide({ deal_status: 'funded' })).decisions.at(-1).offer.id).toBe(offer_id);
  });

  test('that has expired cannot be approved, but can be funded if it was approved in time', async () => {
    const deal = await newDeal();
    await expect(deal.offer({ expires_on: '2001-01-01' })).rejects.toThrow('already have expired');
    await expect(deal.offer({ refinanced_charges: 0.01 })).rejects.toThrow('more than the payoffs');
    const [approved, late] = [await deal.offer({ expires_on: '2099-01-01' }), await deal.offer()];
    await deal.decide({ deal_status: 'approved', offer_id: approved });
    await server.platform.db
      .updateTable('offers')
      .set({ expires_on: '2001-01-01' })
      .where('book_id', '=', deal.id)
      .execute();

    await expect(deal.decide({ deal_status: 'funded', offer_id: late })).rejects.toThrow('Offer 2 has expired');
    await expect(api.post(`${deal.path}/offers/${late}/sent`)).rejects.toThrow('Offer 2 has expired');
    const { offers } = await deal.decide({ deal_status: 'funded', offer_id: approved });
    expect(offers.map(({ status }) => status)).toEqual(['funded', 'expired']);
  });

  test('of a term loan has a sheet and a letter with each figure in its place', async () => {
    const rows = [...JANUARY, ...each(dates('2026-01-02', '2026-01-30'), 'ACH DEBIT KAPITUS', -100)];
    const path = `/api/books/${await api.bookOf([ledger(rows)])}`;
    const [{ id }] = (await api.get(`${path}/data`)).parsed.positions;
    const loan = { amount: 100_000, interest_rate: 0.12, term_months: 36, frequency: 'monthly', other_fees: 500 };
    const terms = { ...loan, funding_date: '2026-04-15', pays_off: [id] };
    await expect(api.post(`${path}/offers`, terms)).rejects.toThrow('what it takes to pay off Kapitus');
    const offer = await api.post(`${path}/offers`, {
      ...terms,
      payoff_amounts: { [id]: 9000 },
      refinanced_charges: 1200,
    });

    // 36 payments of 3,321.43, and 4 cents of rounding.
    const sheet = await pdfText(api, `${path}/offers/${offer.id}/sheet.pdf`);
    for (const row of [
      'Offer of a term loan',
      'Funding provided $99,500.00 After fees. $90,500.00 of it is paid directly to you.',
      'Your interest rate is 12%.',
      'Finance charge $20,071.52 The whole cost: $19,571.52 of interest, and $500.00 of fees.',
      'Total of payments $119,571.52',
      'Payment $3,321.43 36 monthly payments of $3,321.43. The last is $3,321.47.',
      'each month, from May 15, 2026 to Apr 16, 2029.',
      'Term 3 years, 0 months',
      'you owe no interest for the time that is left',
      'Refinanced charges $1,200.00 Part of this funding pays off other financing. This much of that is',
      'Amount $100,000.00 Less fees $500.00 Less paid on your behalf $9,000.00 Kapitus $9,000.00 Paid directly to you $90,500.00',
    ])
      expect(sheet).toContain(row);
    expect(sheet).not.toMatch(/Estimated|monthly cost|Broker|may change|withdrawn/);
    expect((await api.post(`${path}/letters`, { kind: 'offer', offer_id: offer.id })).body).toContain(
      'Total of payments: $119,571.52\nFees kept back: $500.00\nPays off Kapitus: $9,000.00\nPaid to the business: $90,500.00',
    );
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
  await expect(lender.post(`${funded.path}/outcomes`, { outcome: 'paid_off', as_of: '2199-01-01' })).rejects.toThrow(
    'in the future',
  );
  for (const outcome of ['performing', 'defaulted']) await lender.post(`${funded.path}/outcomes`, { outcome });

  expect(await lender.post('/api/policy/backtest', { program: 'Default', buy_box: STRICT })).toMatchObject({
    examined: 2,
    turned: [
      { book_id: declined.id, outcome: null },
      { book_id: funded.id, outcome: 'defaulted', before: 'pass', after: 'fail' },
    ],
  });
  const turnedBy = async (program, threshold) =>
    (await lender.post('/api/policy/backtest', { program, buy_box: [{ ...STRICT[0], threshold }] })).turned;
  expect([await turnedBy('Default', 42_000), await turnedBy(null, 42_001)]).toEqual([[], []]);
  expect((await turnedBy(null, 42_000))[1]).toMatchObject({ before: null, after: 'pass', reasons: [] });
  expect((await turnedBy('Default', 42_001))[1].reasons).toEqual([expect.stringContaining('minimum of $42,001.00')]);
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

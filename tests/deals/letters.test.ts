import { simpleParser } from 'mailparser';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { hasArrived } from '../../src/deals/stips/needs.ts';
import { proposeStips } from '../../src/deals/stips/propose-stips.ts';
import { sample } from '../support/samples.ts';
import { startTestServer } from '../support/server.ts';
import { bookOf, dates, each, monthlyFiles, QUARTER, SALES } from '../underwriting/books.ts';

const [NOVEMBER, DECEMBER, JANUARY] = sample().files;
const TERMS = { amount: 20_000, factor_rate: 1.3, term_months: 6 };

let server;
let api;
beforeAll(async () => {
  server = await startTestServer();
  api = await server.admin();
});
afterAll(() => server.close());

const csv = (name, ...rows) => ({ name, bytes: ['Date,Description,Amount', ...rows].join('\n') });
const sales = csv('sales.csv', ...['01', '15', '31'].map((day) => `2026-01-${day},SQUARE INC DEPOSIT,9000.00`));
const setPolicy = async (change) => api.put('/api/policy', { ...(await api.get('/api/policy')), ...change });

async function openDeal(files) {
  const id = await api.bookOf(files, '{{sender}} Cafe');
  const path = `/api/books/${id}`;
  const stips = () => api.get(`${path}/stips`);
  return {
    path,
    stips,
    statusOf: async (stip) => (await stips()).stips.find((each) => each.id === stip).status,
    /** Adds the proposed stip of this type. */
    async ask(type) {
      const proposed = (await stips()).proposed.find(({ need }) => need.type === type);
      return { ...proposed, id: (await api.post(`${path}/stips`, { stips: [proposed, proposed] })).ids.join() };
    },
    async add(...more) {
      const { documents } = await api.upload(`${path}/documents`, more);
      await api.untilRead(id);
      return documents[0].id;
    },
    async draft(request) {
      const letter = await api.post(`${path}/letters`, request);
      return { ...letter, path: `${path}/letters/${letter.id}` };
    },
  };
}

describe('a stip', () => {
  test('for a missing month is ticked off when it arrives, and opens again if it is deleted', async () => {
    const deal = await openDeal([NOVEMBER, JANUARY]);
    const { id, text } = await deal.ask('period');
    expect(text).toMatch(/4906 for Dec 1, 2025 to Dec 31, 2025$/);
    expect((await deal.stips()).proposed.map(({ need }) => need.type)).not.toContain('period');
    await deal.add({ name: 'note.txt', bytes: 'December follows' });
    expect(await deal.statusOf(id)).toBe('open');

    const december = await deal.add(DECEMBER);
    expect(await deal.statusOf(id)).toBe('received');
    await api.delete(`${deal.path}/documents/${december}`);
    expect(await deal.statusOf(id)).toBe('open');
    await api.patch(`${deal.path}/stips/${id}`, { status: 'waived' });
    expect((await deal.stips()).stips).toMatchObject([{ status: 'waived', set_by: 'Admin' }]);
  });

  test('for later or more months waits until the statements reach far enough', async () => {
    await setPolicy({ buy_box: [{ metric: 'full_months', comparison: 'at_least', threshold: 3 }] });
    const deal = await openDeal([NOVEMBER]);
    const { id } = await deal.ask('full_months');
    const flaggedAs = async (...codes) => {
      const data = await api.get(`${deal.path}/data`);
      return { ...data, analytics: { ...data.analytics, red_flags: codes.map((code) => ({ code })) } };
    };
    const [later] = proposeStips(await flaggedAs('out_of_date'), []);
    expect(later.text).toBe('Every bank statement after Nov 30, 2025');
    expect(hasArrived(later.need, await flaggedAs(), [])).toBe(false);

    await deal.add(DECEMBER);
    expect(await deal.statusOf(id)).toBe('open');
    expect(hasArrived(later.need, await flaggedAs('out_of_date'), [])).toBe(false);
    await deal.add(JANUARY);
    expect(await deal.statusOf(id)).toBe('received');
    expect(hasArrived(later.need, await flaggedAs(), [])).toBe(true);
  });

  test('asks for a payoff letter that an offer needs, which only that lender’s letter meets', async () => {
    const deal = await openDeal([NOVEMBER, DECEMBER, JANUARY]);
    await setPolicy({ buy_box: [] });
    const { parsed } = await api.get(`${deal.path}/data`);
    const { id: position_id, lender } = parsed.positions.find(({ status }) => status === 'active');
    await api.post(`${deal.path}/offers`, {
      ...TERMS,
      pays_off: [position_id],
      payoff_amounts: { [position_id]: 5000 },
    });
    const { proposed } = await deal.stips();
    const stip = proposed.find(({ reason }) => reason === 'Offer 1 pays it off.');
    const [id] = (await api.post(`${deal.path}/stips`, { stips: [stip] })).ids;

    await deal.add({ name: 'Zebra payoff.txt', bytes: 'a' }, { name: `${lender} contract.txt`, bytes: 'b' });
    expect(await deal.statusOf(id)).toBe('open');
    await deal.add({ name: `${lender}_Payoff-Letter.txt`, bytes: 'c' });
    expect(await deal.statusOf(id)).toBe('received');
  });

  test('asks for the other account, a sound file, and whatever the verdict waits for', async () => {
    await setPolicy({
      buy_box: [
        { metric: 'average_monthly_revenue', comparison: 'at_least', threshold: 60_000 },
        { metric: 'credit_score', comparison: 'at_least', threshold: 550 },
      ],
    });
    const odd = ['2026-01-20,WIRE IN KESTREL HOLDINGS,112400.00', '2026-01-21,ONLINE TRANSFER TO CHK 7711,-500.00'];
    const deal = await openDeal([
      { ...sales, bytes: [sales.bytes, ...odd].join('\n') },
      { name: 'cut.pdf', bytes: '%PDF-1.7' },
    ]);
    const needs = (await deal.stips()).proposed.map(({ need }) => need);
    // Whether the statements are out of date depends on today.
    expect(needs.filter(({ type }) => type !== 'later_months')).toMatchObject([
      { type: 'account', last4: '7711' },
      { type: 'replacement' },
      { type: 'document', kind: 'credit_report' },
      { type: 'answer' },
    ]);

    const [answer, copy] = [await deal.ask('answer'), await deal.ask('replacement')];
    const [question] = (await api.get(`${deal.path}/data`)).analytics.questions;
    const listed = async () =>
      (await api.get('/api/books?questions=open')).books.find(({ id }) => deal.path.endsWith(id));
    expect((await listed()).figures).toMatchObject({
      open_questions: 1,
      monthly_revenue_range: { low: 27_000, high: 139_400 },
    });
    await api.post(`${deal.path}/corrections`, { corrections: question.answers[0].corrections });
    expect(await deal.statusOf(answer.id)).toBe('received');
    expect(await listed()).toBeUndefined();

    await api.delete(`${deal.path}/documents/${copy.need.document_id}`);
    expect(await deal.statusOf(copy.id)).toBe('open');
  });
});

describe('what is asked for', () => {
  const rule = (metric, comparison, threshold) => ({ metric, comparison, threshold });
  const needsOf = (files, buy_box, corrections = []) =>
    proposeStips(bookOf(files, corrections, { buy_box }), []).map(({ need }) => need);

  test('is a payoff letter for an advance that stopped, and for those that run if debt fails the deal', () => {
    const files = monthlyFiles([
      ...SALES,
      ...each(dates(...QUARTER), 'ACH DEBIT KAPITUS', -200),
      ...each(dates('2026-01-05', '2026-02-06'), 'ACH DEBIT CREDIBLY', -90),
      ...each(['2026-01-15', '2026-02-17', '2026-03-16'], 'SBA LOAN PAYMENT', -600),
    ]);
    const lenders = (...given) => needsOf(files, ...given).map(({ lender }) => lender);
    const stacked = [rule('active_advances', 'at_most', 0)];
    const position_id = bookOf(files).parsed.positions.find(({ lender }) => lender === 'Credibly').id;
    expect(lenders([rule('active_advances', 'at_most', 1), rule('nsf_count', 'at_least', 1)])).toEqual(['Credibly']);
    expect(lenders(stacked)).toEqual(['Kapitus', 'Credibly']);
    expect(lenders(stacked, [{ type: 'exclude_position', position_id }])).toEqual(['Kapitus']);
  });

  test('is more months only if the missing one would not be enough', () => {
    const [january, , march] = monthlyFiles(SALES);
    const types = (months) =>
      needsOf([january, march], [rule('full_months', 'at_least', months)]).map(({ type }) => type);
    expect([types(3), types(4)]).toEqual([['period'], ['period', 'full_months']]);
  });

  test('is the original of a file at risk, without a word of why, and it arrives only as a sound file', () => {
    const book = bookOf(monthlyFiles(SALES));
    const [file, other] = book.parsed.documents;
    const withRisk = (risk) => ({ ...book, parsed: { ...book.parsed, tampering: [{ document_id: file.id, risk }] } });
    const asked = ['high', 'medium', 'low'].map((risk) => proposeStips(withRisk(risk), []).map(({ text }) => text));
    const original = `The original PDF, as it was issued, of “${file.name}”`;
    expect(asked).toEqual([[original], [original], []]);

    const arrives = (document_id, added) => hasArrived({ type: 'replacement', document_id }, withRisk('high'), added);
    expect([arrives(file.id, [other]), arrives('deleted', [file]), arrives('deleted', [file, other])]).toEqual([
      false,
      false,
      true,
    ]);
  });

  test('has not arrived with another account or kind of paper, or with one that is excluded', () => {
    const files = monthlyFiles(SALES);
    const has = (need, ...corrections) => hasArrived(need, bookOf(files, corrections), []);
    const account = { type: 'account', last4: '1111' };
    expect([
      has(account),
      has({ ...account, last4: '2222' }),
      has(account, { type: 'exclude_account', account_id: 'acct_1111' }),
      has({ type: 'document', kind: 'application' }),
    ]).toEqual([true, false, false, false]);
  });
});

describe('a letter, with no mail set up,', () => {
  test('asks for the open stips, and stays as it was once it is sent', async () => {
    const deal = await openDeal([sales]);
    await expect(deal.draft({ kind: 'request' })).rejects.toThrow('No stip is open');
    await api.post(`${deal.path}/stips`, {
      stips: [{ text: 'A voided check' }, { text: 'A lease', status: 'waived' }],
    });
    const letter = await deal.draft({ kind: 'request' });
    expect(letter.subject).toBe('{{sender}} Cafe: what we still need');
    expect(letter.body).toContain('we need:\n\n1. A voided check\n\nPlease reply');
    expect((await deal.draft({ kind: 'request' })).id).toBe(letter.id);

    await api.patch(letter.path, { subject: 'One\r\nBcc: x@example.com', to: ['Dana@Keel.example'] });
    const mail = await simpleParser(await (await api.send('GET', `${letter.path}/letter.eml`)).text());
    expect(mail).toMatchObject({ subject: 'One Bcc: x@example.com', to: { text: 'dana@keel.example' } });
    await expect(api.post(`${letter.path}/send`)).rejects.toThrow('Copy or download');
    const unseen = api.post(`${letter.path}/mark-sent`, { seen: { subject: letter.subject } });
    await expect(unseen).rejects.toMatchObject({ code: 'stale' });

    expect(await api.post(`${letter.path}/mark-sent`)).toMatchObject({
      status: 'sent',
      by_hand: true,
      sent_by: 'Admin',
    });
    expect((await deal.stips()).stips.map(({ asked_at }) => asked_at !== null)).toEqual([true, false]);
    await expect(api.patch(letter.path, { body: 'Other words' })).rejects.toThrow('sent already');
    await expect(api.delete(letter.path)).rejects.toThrow('sent already');
  });

  test('makes an offer with its APR and its sheet, and never without the APR or after a withdrawal', async () => {
    const deal = await openDeal([sales]);
    const [offer, other] = [
      await api.post(`${deal.path}/offers`, TERMS),
      await api.post(`${deal.path}/offers`, { ...TERMS, amount: 9000 }),
    ];
    const letter = await deal.draft({ kind: 'offer', offer_id: offer.id });
    expect(letter.body).toContain(`$20,000.00 at a factor of 1.3 (${(offer.apr * 100).toFixed(2)}% APR)`);
    const { attachments } = await simpleParser(await (await api.send('GET', `${letter.path}/letter.eml`)).text());
    expect(attachments.map(({ content }) => content.toString('latin1', 0, 5))).toEqual(['%PDF-']);

    await api.patch(letter.path, { body: '$20,000 at 1.3' });
    await expect(api.post(`${letter.path}/mark-sent`)).rejects.toThrow('must have its APR');
    await api.patch(letter.path, { body: letter.body });
    await api.post(`${letter.path}/mark-sent`);
    expect(await api.get(`${deal.path}/offers/${offer.id}`)).toMatchObject({ status: 'sent' });

    const late = await deal.draft({ kind: 'offer', offer_id: other.id });
    await api.patch(deal.path, { deal_status: 'declined' });
    await expect(api.post(`${late.path}/mark-sent`)).rejects.toThrow('The deal is declined');
    await api.post(`${deal.path}/offers/${other.id}/withdraw`);
    await expect(api.post(`${late.path}/mark-sent`)).rejects.toThrow('withdrawn');
  });

  test('declines with the recorded reasons and what Regulation B asks for', async () => {
    const deal = await openDeal([sales]);
    await expect(deal.draft({ kind: 'decline' })).rejects.toThrow('Decline the deal');
    await api.patch(deal.path, { deal_status: 'declined', decline_reasons: ['Revenue is too low'] });
    expect((await deal.draft({ kind: 'decline' })).problem).toContain('your address');

    await api.put('/api/settings/letters', { creditor: 'Harbor Funding LLC', creditor_address: '1 Pier St, Erie, PA' });
    const letter = await deal.draft({ kind: 'decline' });
    expect(letter.problem).toBeNull();
    expect(letter.body).toMatch(
      /declined.*1\. Revenue is too low.*Harbor Funding LLC\n1 Pier St.*Equal Credit.*Federal Trade Commission/s,
    );
    expect((await api.patch(letter.path, { body: 'No.' })).problem).toContain('Equal Credit Opportunity Act');
    await api.patch(letter.path, { body: letter.body });
    await api.patch(deal.path, { deal_status: 'in_review' });
    await expect(api.post(`${letter.path}/mark-sent`)).rejects.toThrow('decision has changed');
  });

  test('comes from the organisation’s template, which must keep its substance', async () => {
    const save = (body) => api.put('/api/settings/letters', { request: { subject: 'For {{ broker }}', body } });
    await expect(save('Hello')).rejects.toThrow('must keep {{stips}}');
    await expect(save('{{stips}} {{borker}}')).rejects.toThrow('{{borker}} is not a placeholder');
    await save('Send {{stips}}');
    const deal = await openDeal([sales]);
    await api.patch(`${deal.path}/submission`, { broker: 'Keel', broker_email: 'dana@keel.example' });
    await api.post(`${deal.path}/stips`, { stips: [{ text: 'an ID' }] });
    expect(await deal.draft({ kind: 'request' })).toMatchObject({
      to: ['dana@keel.example'],
      subject: 'For Keel',
      body: 'Send 1. an ID',
    });
  });
});

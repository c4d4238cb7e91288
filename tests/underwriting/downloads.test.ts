import { describe, expect, test } from 'vitest';
import { correctionProblem } from '../../src/underwriting/correction-problem.ts';
import { bookOf, dates, download, each, file, type Row, statement } from './books.ts';

const SALES = each(dates('2026-01-01', '2026-03-31'), 'STRIPE TRANSFER', (index) => 500 + index * 7);
const inMonth = (month) => SALES.filter(([date]) => date.startsWith(month));
const codes = ({ parsed }) => parsed.warnings.map(({ code }) => code);
/** As an export is stored: with the period of its rows. */
const exported = (rows: Row[], options = {}) =>
  download(rows, { period_start: rows[0][0], period_end: rows.at(-1)[0], ...options });

describe('consecutive downloads', () => {
  const rows = [...SALES, ...each(dates('2026-01-01', '2026-03-31'), 'ACME SUPPLY', (index) => -90 - index)].sort(
    ([a], [b]) => a.localeCompare(b),
  );

  test.each([
    ['in the middle of a day', 41, 81],
    ['over a holiday weekend', 22, 62],
  ])('cut %s are one account with no missing period', (_, first, second) => {
    const parts = [rows.slice(0, first), rows.slice(first, second), rows.slice(second)];
    const book = bookOf(parts.map((part, index) => file(`${index}.csv`, exported(part))));
    expect(book.parsed.accounts).toHaveLength(1);
    expect(book.parsed.transactions).toHaveLength(rows.length);
    expect(codes(book)).not.toContain('missing_period');
    expect(codes(book)).not.toContain('conflicting_statements');
  });
});

describe('a month with no rows in a download', () => {
  const rows = [...inMonth('2026-01'), ...inMonth('2026-03')];
  const quarter = ['2026-01-01', '2026-03-31'] as const;

  test('is reported once, and left out of the average', () => {
    const book = bookOf([file('a.csv', download(rows, { period_start: quarter[0], period_end: quarter[1] }))]);
    expect(book.parsed.warnings).toMatchObject([{ code: 'missing_period', message: expect.stringContaining('Feb') }]);
    expect(book.analytics.monthly_average.true_revenue).toBe(book.analytics.true_revenue / 2);
  });

  test('is taken from a statement that has it', () => {
    const february = statement('2026-02-01', '2026-02-28', inMonth('2026-02'));
    const book = bookOf([file('a.csv', exported(rows, { account: { last4: '1111' } })), file('feb.pdf', february)]);
    expect([codes(book), book.parsed.transactions.length]).toEqual([[], SALES.length]);
  });

  test('counts when the balances prove that it was quiet', () => {
    const book = bookOf([file('a.ofx', statement(...quarter, rows, { pages: [] }))]);
    expect(codes(book)).toEqual([]);
    expect(book.analytics.months).toHaveLength(3);
  });
});

describe('a statement beside a bank feed', () => {
  const february = inMonth('2026-02');
  function signalsWith(printed: Row[], { fed = SALES, feed = {}, closing = undefined } = {}) {
    const plaid = file('plaid.json', exported(fed, { account: { last4: '1111' }, ...feed }));
    plaid.facts.format = 'plaid';
    const pdf = file('feb.pdf', statement('2026-02-01', '2026-02-28', printed, { closing }));
    for (const [index, row] of pdf.facts.statements[0].rows.entries()) row.place.box = [0, index, 9, index + 1];
    const book = bookOf([plaid, pdf]);
    const { risk, signals } = book.parsed.tampering.find(({ document_id }) => document_id === 'feb.pdf');
    return { risk, signals: signals.filter(({ code }) => code.includes('feed')), book };
  }

  test('raises nothing when they agree, and each row counts once', () => {
    const { signals, book } = signalsWith(february);
    expect(signals).toEqual([]);
    expect(book.parsed.transactions).toHaveLength(SALES.length);
  });

  test('raises nothing when the feed dates every row a banking day earlier', () => {
    const fed = SALES.slice(1).map(([, words, amount], index): Row => [SALES[index][0], words, amount]);
    expect(signalsWith(february, { fed }).signals).toEqual([]);
  });

  test('marks a deposit that was added, and the place of a debit that was taken out', () => {
    const fed = [...SALES, ['2026-02-18', 'FUNDER ACH', -450] as Row].sort(([a], [b]) => a.localeCompare(b));
    const { risk, signals } = signalsWith([['2026-02-01', 'WIRE IN', 9000], ...february], { fed });
    expect(risk).toBe('high');
    expect(signals).toMatchObject([
      { code: 'row_not_in_feed', page: 1, box: [0, 0, 9, 1], evidence: expect.stringContaining('$9,000.00') },
      { code: 'row_only_in_feed', page: 1, box: [0, 12, 9, 13], evidence: expect.stringContaining('FUNDER ACH') },
    ]);
  });

  test('raises no alarm over a statement that may be misread', () => {
    expect(signalsWith(february.slice(1), { closing: 1 }).signals).toMatchObject([{ severity: 'low' }]);
  });

  test.each([
    ['another account', { account: { last4: '2222' } }],
    ['pages missing', { doubts: ['Pages are missing.'] }],
    ['that row pending', { pending: [{ date: '2026-02-10', description: '', amount: 900_000, place: {} }] }],
  ])('raises nothing for a feed with %s', (_, feed) => {
    expect(signalsWith([['2026-02-11', 'WIRE IN', 9000], ...february], { feed }).signals).toEqual([]);
  });
});

describe('a person corrects a statement', () => {
  const january = file('jan.pdf', statement('2026-01-01', '2026-01-31', inMonth('2026-01')));
  const opening = january.facts.statements[0].closing_balance / 100;
  const fix = (book, changes) => {
    const { id } = book.parsed.accounts.flatMap((one) => one.statements).find((one) => one.document_id === 'feb.pdf');
    return { type: 'fix_statement', statement_id: id, ...changes };
  };

  test('its period, which keeps its id and closes a gap that was none', () => {
    const files = [january, file('feb.pdf', statement('2026-02-16', '2026-02-28', inMonth('2026-02'), { opening }))];
    const misread = bookOf(files);
    expect(codes(misread)).toEqual(['missing_period']);
    const correction = fix(misread, { period_start: '2026-02-01' });
    const book = bookOf(files, [correction, { ...correction, bank: 'Harbor Bank' }]);
    expect(codes(book)).toEqual([]);
    expect(book.parsed.accounts).toMatchObject([
      { bank: 'Harbor Bank', statements: [{}, { id: correction.statement_id, period_start: '2026-02-01' }] },
    ]);
    expect(correctionProblem(misread, fix(misread, { period_start: '2026-03-01' }))).toMatch(/before it starts/);
    expect(correctionProblem(misread, fix(misread, { period_start: '2025-02-01', period_end: '2025-02-28' }))).toMatch(
      /None of/,
    );
  });

  test('its type and signs, so that a card’s purchases stop counting as revenue', () => {
    const card = statement('2026-01-01', '2026-01-31', [['2026-01-09', 'ACME', 80]], { account: { last4: '2222' } });
    const files = [january, file('feb.pdf', card)];
    const book = bookOf(files, [fix(bookOf(files), { account_type: 'credit_card', reverse_signs: true })]);
    expect(book.analytics.true_revenue).toBe(bookOf([january]).analytics.true_revenue);
    expect(book.parsed.accounts[1].statements).toMatchObject([{ closing_balance: -1_008_000, reconciled: true }]);
    expect(book.parsed.transactions.find(({ description }) => description === 'ACME').amount).toBe(-8000);
  });
});

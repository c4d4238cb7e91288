import { beforeAll, describe, expect, test } from 'vitest';
import { readDocument } from '../../src/documents/read-document.ts';
import { pdfOfLines } from '../support/drawing.ts';
import { bookOf } from './books.ts';

const line = (date, words, amount) => [
  [40, date],
  [110, words],
  [460, amount],
];
const figure = (label, amount) => [
  [40, label],
  [460, amount],
];
const MISSED = line('12/08', 'DEPOSIT HARBOR PAY', '500.00');

/** Sections with totals and a table of daily balances, but no running balances. */
async function statementFile({ without = null, closing = '1,750.00' } = {}) {
  const lines = [
    'First Harbor Bank',
    'Business Checking   Account number: 000012345678',
    'Statement period: December 1, 2025 through December 31, 2025',
    figure('Beginning balance', '1,000.00'),
    figure('Deposits and additions', '950.00'),
    figure('Electronic withdrawals', '200.00'),
    figure('Ending balance', closing),
    '',
    'Deposits and additions',
    line('Date', 'Description', 'Amount'),
    line('12/03', 'DEPOSIT MILL STREET', '300.00'),
    MISSED,
    line('12/19', 'DEPOSIT ALDER CYCLES', '150.00'),
    figure('Total deposits and additions', '950.00'),
    '',
    'Electronic withdrawals',
    line('Date', 'Description', 'Amount'),
    line('12/05', 'CITY WATER BILL', '120.00'),
    line('12/22', 'MILL SUPPLY', '80.00'),
    figure('Total electronic withdrawals', '200.00'),
    '',
    'Daily ending balance',
    figure('Date', 'Amount'),
    figure('12/03', '1,300.00'),
    figure('12/05', '1,180.00'),
    figure('12/08', '1,680.00'),
    figure('12/19', '1,830.00'),
    figure('12/22', '1,750.00'),
  ];
  const bytes = await pdfOfLines(lines.filter((each) => each !== without));
  return { id: 'doc_december', name: 'december.pdf', facts: await readDocument({ name: 'december.pdf', bytes }) };
}

function corrected(file, correct) {
  const { parsed } = bookOf([file]);
  const [{ id: statement_id }] = parsed.accounts[0].statements;
  const rowId = (words) => parsed.transactions.find(({ description }) => description.includes(words)).id;
  const book = bookOf([file], correct({ statement_id, rowId })).parsed;
  const [{ reconciled, gaps }] = book.accounts[0].statements;
  const checks = [...new Set(gaps.map(({ check }) => check))].sort();
  const signals = book.tampering[0].signals.filter(({ group }) => group === 'arithmetic');
  return { reconciled, checks, gaps, signals, status: book.documents[0].status };
}

const addRow =
  (date) =>
  ({ statement_id }) => [{ type: 'add_row', statement_id, date, description: 'DEPOSIT', amount: 500 }];
const raiseBoth = ({ statement_id, rowId }) => [
  { type: 'fix_row', transaction_id: rowId('MILL STREET'), amount: 400 },
  { type: 'fix_balances', statement_id, closing_balance: 1850 },
];

/** As version 0.1.0 stored it. */
function withoutFigures(file) {
  const statements = file.facts.statements.map(({ passed, gaps, ...rest }) => ({
    ...rest,
    gaps: gaps.map(({ check, message, place }) => ({ check, message, place })),
  }));
  return { ...file, facts: { ...file.facts, statements } };
}

let sound;
let missing;
beforeAll(async () => {
  [sound, missing] = [await statementFile(), await statementFile({ without: MISSED })];
});

test('a gap says on which day to look', () => {
  const { gaps, checks, signals } = corrected(missing, () => []);
  expect(checks).toEqual(['closing_balance', 'daily_balance', 'total']);
  expect(gaps.find(({ date }) => date).date).toBe('2025-12-08');
  expect(signals).not.toEqual([]);
});

describe.each([
  ['with its printed figures', (file) => file],
  ['stored without them', withoutFigures],
])('a statement with a missed row, %s', (_, stored) => {
  test('adds up once the row is added on its day, and no signal quotes the gap', () => {
    expect(corrected(stored(missing), addRow('2025-12-08'))).toMatchObject({
      reconciled: true,
      gaps: [],
      signals: [],
      status: 'read',
    });
  });

  test('does not add up with the row on another day', () => {
    const { signals, gaps, ...outcome } = corrected(stored(missing), addRow('2025-12-31'));
    expect(outcome).toEqual({ reconciled: false, checks: ['daily_balance'], status: 'needs_review' });
    expect(signals.map(({ evidence }) => evidence)).toEqual(gaps.map(({ message }) => message));
  });

  test('does not add up with the closing balance lowered to fit', () => {
    const lower = ({ statement_id }) => [{ type: 'fix_balances', statement_id, closing_balance: 1250 }];
    expect(corrected(stored(missing), lower)).toMatchObject({ reconciled: false, checks: ['daily_balance', 'total'] });
  });
});

test('raising a deposit and the closing balance alike breaks the totals and daily balances that held', () => {
  expect(corrected(sound, () => [])).toMatchObject({ reconciled: true, gaps: [] });
  expect(corrected(sound, raiseBoth)).toMatchObject({
    reconciled: false,
    checks: ['daily_balance', 'total'],
    status: 'needs_review',
  });
});

test('moving a row to another day breaks the daily balances, and new words break nothing', () => {
  const fix =
    (change) =>
    ({ rowId }) => [{ type: 'fix_row', transaction_id: rowId('WATER'), ...change }];
  expect(corrected(sound, fix({ date: '2025-12-20' }))).toMatchObject({ reconciled: false, checks: ['daily_balance'] });
  expect(corrected(sound, fix({ description: 'CITY WATER' }))).toMatchObject({ reconciled: true, gaps: [] });
});

test('a misread closing balance is mended by fixing it', async () => {
  const fix = ({ statement_id }) => [{ type: 'fix_balances', statement_id, closing_balance: 1750 }];
  expect(corrected(await statementFile({ closing: '1,150.00' }), fix)).toMatchObject({ reconciled: true, signals: [] });
});

test('a statement whose signs were swapped is checked with its figures swapped too', () => {
  const swapAndAdd = ({ statement_id }) => [
    { type: 'fix_statement', statement_id, reverse_signs: true },
    { type: 'add_row', statement_id, date: '2025-12-08', description: 'PURCHASE', amount: -500 },
  ];
  expect(corrected(missing, swapAndAdd)).toMatchObject({ reconciled: true, gaps: [] });
});

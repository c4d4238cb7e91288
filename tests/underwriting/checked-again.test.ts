import { beforeAll, describe, expect, test } from 'vitest';
import { readDocument } from '../../src/documents/read-document.ts';
import { bookOf } from './books.ts';
import { decemberStatement, MISSED } from './december-statement.ts';

async function statementFile(changes) {
  const bytes = await decemberStatement(changes);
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

/** As version 0.1.0 stored it, with the day only in the message, as YYYY-MM-DD. */
function withoutFigures(file) {
  const facts = JSON.parse(
    JSON.stringify(file.facts).replace(/Dec (\d+), 2025/g, (_, day) => `2025-12-${day.padStart(2, '0')}`),
  );
  const statements = facts.statements.map(({ passed, gaps, ...rest }) => ({
    ...rest,
    gaps: gaps.map(({ check, message, place }) => ({ check, message, place })),
  }));
  return { ...file, facts: { ...facts, statements } };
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

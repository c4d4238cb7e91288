import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { isDepositAccount, lastFour } from '../../src/ledger/accounts.ts';
import { bankHoliday, isBankingDay, onOrNextBankingDay } from '../../src/ledger/banking-calendar.ts';
import { inCurrencyUnits } from '../../src/ledger/currency-units.ts';
import {
  addDays,
  addMonths,
  calendarDate,
  daysBetween,
  daysInMonth,
  firstOfMonth,
  lastOfMonth,
  weekdayOf,
} from '../../src/ledger/dates.ts';
import { jsonPieces } from '../../src/ledger/json-pieces.ts';
import {
  absolute,
  cents,
  centsSchema,
  formatMoney,
  moneyInputSchema,
  negate,
  toCents,
} from '../../src/ledger/money.ts';
import { reconcile } from '../../src/ledger/reconcile.ts';

describe('money', () => {
  test('converts units without floating-point error', () => {
    expect([1.005, -1.005, 0.1 + 0.2, 1234567.89].map(toCents)).toEqual([101, -101, 30, 123456789]);
  });

  test('refuses a fraction of a cent, and has no negative zero', () => {
    expect(() => cents(0.5)).toThrow('whole number');
    expect(formatMoney(negate(0))).toBe('$0.00');
  });

  test('is written with its sign and currency', () => {
    expect([formatMoney(negate(123_450)), formatMoney(absolute(-5), 'EUR'), formatMoney(150, 'JPY')]).toEqual([
      '-$1,234.50',
      '€0.05',
      '¥1.50',
    ]);
  });

  test('is taken from a caller up to a trillion either way', () => {
    const taken = [-1e12 - 1, -1e12, 19.99, 1e12, 1e12 + 1].map((units) => moneyInputSchema.safeParse(units).data);
    expect(taken).toEqual([undefined, -1e14, 1999, 1e14, undefined]);
  });

  test('turns only the amounts of a value into currency units', () => {
    const row = z.object({ amount: centsSchema.describe('Signed').nullable().describe('Again'), count: z.int() });
    const schema = z.object({ rows: z.array(row), totals: z.record(z.string(), centsSchema) });
    const value = {
      rows: [
        { amount: 150, count: 150 },
        { amount: null, count: 1 },
      ],
      totals: { fees: -5 },
    };
    expect(inCurrencyUnits(schema, value)).toEqual({
      rows: [
        { amount: 1.5, count: 150 },
        { amount: null, count: 1 },
      ],
      totals: { fees: -0.05 },
    });
    expect(value.rows[0].amount).toBe(150);
  });

  test('finds amounts that are optional, have a default, or stand in one kind of a union', () => {
    const kinds = z.union([z.object({ count: z.int() }), z.object({ fee: centsSchema })]);
    const schema = z.object({
      asked: centsSchema.optional(),
      unset: centsSchema.optional(),
      absent: centsSchema.optional(),
      floor: centsSchema.default(0),
      piped: z.number().pipe(centsSchema),
      kinds: z.array(kinds),
    });
    const value = { asked: 150, unset: undefined, floor: 250, piped: 350, kinds: [{ count: 450 }, { fee: 550 }] };
    expect(inCurrencyUnits(schema, value)).toStrictEqual({
      asked: 1.5,
      unset: undefined,
      floor: 2.5,
      piped: 3.5,
      kinds: [{ count: 450 }, { fee: 5.5 }],
    });
    expect(() => inCurrencyUnits(kinds, { fee: 'none' })).toThrow('matches none');
  });

  test('is in currency units too in JSON that is too long for one piece', () => {
    const rows = z.array(z.object({ amount: centsSchema }));
    const schema = z.object({
      accounts: z.array(z.object({ rows: rows.nullable().optional(), total: centsSchema })).default([]),
      byName: z.record(z.string(), rows),
      other: z.unknown(),
      unset: z.string().optional(),
    });
    const many = (amount) => Array.from({ length: 10_250 }, () => ({ amount }));
    const book = (amount) => ({
      accounts: [
        { rows: null, total: amount },
        { rows: many(amount), total: amount },
      ],
      byName: { a: many(amount) },
      other: { counts: many(125) },
      unset: undefined,
    });
    const pieces = [...jsonPieces(schema, book(125))];
    expect(pieces.join('') === JSON.stringify(book(1.25))).toBe(true);
    // Only the record, which cannot be cut.
    expect(pieces.filter(({ length }) => length > 10_000).map((piece) => piece.slice(0, 5))).toEqual(['{"a":']);
  });
});

test('an account is known by its last four digits, and holds either deposits or debt', () => {
  expect(['XXXX-12 345 6', '**77', 'Checking'].map(lastFour)).toEqual(['3456', '77', null]);
  expect(['checking', 'savings', 'credit_card', 'loan', 'other'].filter(isDepositAccount)).toEqual([
    'checking',
    'savings',
    'other',
  ]);
});

describe('calendar dates', () => {
  test.each([
    [2024, 2, 29, '2024-02-29'],
    [2025, 10, 10, '2025-10-10'],
    [1900, 1, 1, '1900-01-01'],
    [2199, 12, 31, '2199-12-31'],
    [2025, 2, 29, null],
    [2025, 13, 1, null],
    [2025, 0, 1, null],
    [2025, 1, 0, null],
    [1899, 12, 31, null],
    [2200, 1, 1, null],
  ])('of %i, %i, %i: %s', (year, month, day, date) => expect(calendarDate(year, month, day)).toBe(date));

  test('know how long each month is', () => {
    expect(Array.from({ length: 12 }, (_, index) => daysInMonth(2025, index + 1))).toEqual([
      31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31,
    ]);
    expect([1900, 2000, 2028, 2100].map((year) => daysInMonth(year, 2))).toEqual([28, 29, 29, 28]);
    expect([firstOfMonth('2026-04-17'), lastOfMonth('2026-04-17')]).toEqual(['2026-04-01', '2026-04-30']);
  });

  test('move by months to the same day, or to the last of a shorter month', () => {
    expect([-2, 1, 2, 13].map((months) => addMonths('2023-01-31', months))).toEqual([
      '2022-11-30',
      '2023-02-28',
      '2023-03-31',
      '2024-02-29',
    ]);
    expect(addMonths('2026-01-15', 1)).toBe('2026-02-15');
  });

  test('count across a change of clocks and of year', () => {
    expect(daysBetween('2025-09-27', '2025-09-29')).toBe(2);
    expect(addDays('2025-12-31', 1)).toBe('2026-01-01');
    expect(['2026-01-01', '1969-07-20', '1969-07-21'].map(weekdayOf)).toEqual([4, 0, 1]);
  });

  test('follow the Federal Reserve’s holidays', () => {
    expect(bankHoliday('2025-11-27')).toBe('Thanksgiving Day');
    expect(bankHoliday('2026-05-25')).toBe('Memorial Day');
    expect(bankHoliday('2027-07-05')).toBe('Independence Day');
    expect(isBankingDay('2026-07-03')).toBe(true);
    expect(['2026-01-16', '2026-01-17'].map(onOrNextBankingDay)).toEqual(['2026-01-16', '2026-01-20']);
  });

  test.each([
    [2021, '01-01 01-18 02-15 05-31 07-05 09-06 10-11 11-11 11-25 12-25'],
    [2022, '01-01 01-17 02-21 05-30 06-20 07-04 09-05 10-10 11-11 11-24 12-26'],
    [2023, '01-02 01-16 02-20 05-29 06-19 07-04 09-04 10-09 11-11 11-23 12-25'],
  ])('have every holiday of %i, and no other', (year, holidays) => {
    const days = Array.from({ length: 365 }, (_, index) => addDays(`${year}-01-01`, index));
    expect(days.filter(bankHoliday).map((date) => date.slice(5))).toEqual(holidays.split(' '));
  });
});

describe('reconcile', () => {
  const rows = [
    { amount: 500, balance: 1500 },
    { amount: -200, balance: 1300 },
  ];

  test('proves a statement by its balances', () => {
    expect(reconcile(1000, rows, 1300)).toEqual({ reconciled: true, discrepancy: 0, firstBreak: null });
  });

  test('names the gap and the first row that breaks', () => {
    expect(reconcile(1000, [rows[0], { amount: -20, balance: 1300 }], 1300)).toEqual({
      reconciled: false,
      discrepancy: -180,
      firstBreak: { index: 1, expected: 1480, printed: 1300 },
    });
  });

  const unprinted = { amount: 50, balance: null };
  const wrong = { amount: -200, balance: 1290 };
  const firstBreak = { index: 1, expected: 1300, printed: 1290 };

  test.each([
    ['a wrong closing balance', 1000, rows, 1299, false, -1, null],
    ['a wrong running balance, though the totals agree', 1000, [rows[0], wrong], 1300, false, 0, firstBreak],
    ['no running balances', 1000, [unprinted, unprinted], 1100, true, 0, null],
    ['no closing balance', 1000, [rows[0], unprinted], null, true, 0, null],
    ['neither end, and two breaks', null, [rows[0], wrong, wrong], null, false, -10, firstBreak],
    ['no opening balance', null, [...rows, unprinted], 1350, true, 0, null],
    ['no opening balance, and a wrong closing one', null, [...rows, unprinted], 1375, false, 25, null],
  ])('with %s', (_, opening, lines, closing, reconciled, discrepancy, firstBreak) => {
    expect(reconcile(opening, lines, closing)).toEqual({ reconciled, discrepancy, firstBreak });
  });

  test('claims nothing when nothing can be checked', () => {
    expect(reconcile(null, [{ amount: 5, balance: null }], 100).reconciled).toBeNull();
    expect(reconcile(null, [{ amount: 5, balance: 100 }], 100).reconciled).toBeNull();
    expect(reconcile(null, rows, null).reconciled).toBe(true);
  });
});

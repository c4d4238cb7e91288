import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { bankHoliday, isBankingDay } from '../../src/ledger/banking-calendar.ts';
import { inCurrencyUnits } from '../../src/ledger/currency-units.ts';
import { addDays, calendarDate, daysBetween, weekdayOf } from '../../src/ledger/dates.ts';
import { cents, centsSchema, formatMoney, negate, toCents } from '../../src/ledger/money.ts';
import { reconcile } from '../../src/ledger/reconcile.ts';

describe('money', () => {
  test('converts units without floating-point error', () => {
    expect([1.005, -1.005, 0.1 + 0.2, 1234567.89].map(toCents)).toEqual([101, -101, 30, 123456789]);
  });

  test('refuses a fraction of a cent, and has no negative zero', () => {
    expect(() => cents(0.5)).toThrow('whole number');
    expect(formatMoney(negate(0))).toBe('$0.00');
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
});

describe('calendar dates', () => {
  test('know which days exist', () => {
    expect([calendarDate(2024, 2, 29), calendarDate(2025, 2, 29), calendarDate(2025, 13, 1)]).toEqual([
      '2024-02-29',
      null,
      null,
    ]);
  });

  test('count across a change of clocks and of year', () => {
    expect(daysBetween('2025-09-27', '2025-09-29')).toBe(2);
    expect(addDays('2025-12-31', 1)).toBe('2026-01-01');
    expect(weekdayOf('2026-01-01')).toBe(4);
  });

  test('follow the Federal Reserve’s holidays', () => {
    expect(bankHoliday('2025-11-27')).toBe('Thanksgiving Day');
    expect(bankHoliday('2026-05-25')).toBe('Memorial Day');
    expect(bankHoliday('2027-07-05')).toBe('Independence Day');
    expect(isBankingDay('2026-07-03')).toBe(true);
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

  test('claims nothing when nothing can be checked', () => {
    expect(reconcile(null, [{ amount: 5, balance: null }], 100).reconciled).toBeNull();
    expect(reconcile(null, [{ amount: 5, balance: 100 }], 100).reconciled).toBeNull();
    expect(reconcile(null, rows, null).reconciled).toBe(true);
  });
});

import { emptyFacts } from '../../src/documents/facts/facts.ts';
import type { StatementFacts } from '../../src/documents/facts/statement-facts.ts';
import { isBankingDay } from '../../src/ledger/banking-calendar.ts';
import { addDays, type CalendarDate, lastOfMonth } from '../../src/ledger/dates.ts';
import { type Cents, toCents } from '../../src/ledger/money.ts';
import { reconcile } from '../../src/ledger/reconcile.ts';
import type { ReadDocument } from '../../src/underwriting/assembly/readings.ts';
import { type BuildOptions, buildBook, prepareBook } from '../../src/underwriting/build-book.ts';
import { correctionSchema } from '../../src/underwriting/corrections.ts';
import { policySchema } from '../../src/underwriting/policy.ts';

/** Date, description, and amount in currency units. */
export type Row = [date: string, description: string, amount: number];

export const HOLDER = { business: 'CAPITAL CITY TAX & PAYROLL LLC', people: ['ROSA M DELGADO'], address: '4 ELM ST' };

interface StatementOptions extends Partial<Omit<StatementFacts, 'account'>> {
  account?: Partial<StatementFacts['account']>;
  opening?: number;
  /** Printed in place of the one that the rows lead to. */
  closing?: number;
}

export function statement(start: string, end: string, rows: Row[], options: StatementOptions = {}): StatementFacts {
  const { account, opening = 10_000, closing, ...rest } = options;
  const facts = rows
    .toSorted(([a], [b]) => a.localeCompare(b))
    .map(([date, description, amount], index) => ({
      date: date as CalendarDate,
      description,
      amount: toCents(amount),
      balance: null,
      place: { page: 1, row: index + 1 },
      read_by: 'text' as const,
    }));
  const opening_balance = toCents(opening);
  const closing_balance =
    closing === undefined
      ? (facts.reduce<number>((sum, row) => sum + row.amount, opening_balance) as Cents)
      : toCents(closing);
  const { reconciled, discrepancy } = reconcile(opening_balance, facts, closing_balance);
  return {
    account: { last4: '1111', name: null, bank: 'First Bank', type: 'checking', currency: 'USD', ...account },
    holder: HOLDER,
    period_start: start as CalendarDate,
    period_end: end as CalendarDate,
    opening_balance,
    closing_balance,
    rows: facts,
    returned_items: [],
    pending: [],
    reconciled,
    discrepancy,
    gaps: reconciled ? [] : [{ check: 'closing_balance', message: 'The rows miss the closing balance.', place: null }],
    doubts: [],
    pages: [1],
    ...rest,
  };
}

/** Rows alone, as a CSV download gives them. */
export function download(rows: Row[], options: StatementOptions = {}): StatementFacts {
  const unknown = { period_start: null, period_end: null, opening_balance: null, closing_balance: null };
  const account = { last4: null, bank: null, currency: null, ...options.account };
  return statement('', '', rows, { ...unknown, reconciled: null, discrepancy: null, pages: [], ...options, account });
}

export function file(name: string, ...statements: StatementFacts[]): ReadDocument {
  const gap = statements.flatMap(({ gaps }) => gaps)[0];
  const facts = emptyFacts('pdf', gap ? 'needs_review' : 'read', gap?.message ?? null);
  return { id: name, name, facts: { ...facts, kind: 'bank_statement', statements } };
}

/** One file for each calendar month, each opening where the last closed. */
export function monthlyFiles(rows: Row[], months = ['2026-01', '2026-02', '2026-03'], options: StatementOptions = {}) {
  let opening = options.opening ?? 10_000;
  return months.map((month) => {
    const start = `${month}-01` as CalendarDate;
    const own = rows.filter(([date]) => date.startsWith(month));
    const facts = statement(start, lastOfMonth(start), own, { ...options, opening });
    opening = (facts.closing_balance as number) / 100;
    return file(`${month}-${facts.account.last4}.pdf`, facts);
  });
}

export function optionsOf(corrections: object[] = [], policy: object = {}): BuildOptions {
  return {
    corrections: corrections.map((each, index) => ({ id: `c${index}`, correction: correctionSchema.parse(each) })),
    policy: policySchema.parse(policy),
  };
}

export function bookOf(files: ReadDocument[], corrections: object[] = [], policy: object = {}) {
  return buildBook(prepareBook(files), optionsOf(corrections, policy));
}

/** Every `step` days, moved on to the next banking day; with a step of 1, each banking day. */
export function dates(from: string, to: string, step = 1): string[] {
  const found = new Set<string>();
  for (let due = from as CalendarDate; due <= to; due = addDays(due, step)) {
    let date = due;
    while (!isBankingDay(date)) date = addDays(date, 1);
    if (date <= to) found.add(date);
  }
  return [...found];
}

export function each(days: string[], description: string, amount: number | ((index: number) => number)): Row[] {
  return days.map((date, index) => [date, description, typeof amount === 'number' ? amount : amount(index)]);
}

export const QUARTER = ['2026-01-01', '2026-03-31'] as const;
export const SALES = each(dates(...QUARTER), 'STRIPE TRANSFER ST-A1B2C3', (index) => 1_500 + ((index * 37) % 400));

export const monthlyDeposits = (...amounts: number[]) =>
  each(['2026-01-09', '2026-02-09', '2026-03-09'], 'DEPOSIT', (index) => amounts[index] ?? 0);

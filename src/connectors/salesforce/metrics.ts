import { z } from 'zod';
import type { BookRow } from '../../books/book-row.ts';
import { keyFiguresOf } from '../../books/index-book.ts';
import { type Cents, toUnits } from '../../ledger/money.ts';
import type { BookData } from '../../underwriting/book-data.ts';

export const metricKindSchema = z.enum(['money', 'count', 'ratio', 'text', 'date', 'flag']);
export type MetricKind = z.infer<typeof metricKindSchema>;
export type MetricValue = string | number | boolean | null;

type Subject = BookData & { book: BookRow };
type Read<Value> = (subject: Subject) => Value | null;

interface Definition {
  label: string;
  kind: MetricKind;
  read: Read<MetricValue>;
}

function money(label: string, read: Read<Cents>): Definition {
  const inUnits = (amount: Cents | null): number | null => (amount === null ? null : toUnits(amount));
  return { label, kind: 'money', read: (subject) => inUnits(read(subject)) };
}
const count = (label: string, read: Read<number>): Definition => ({ label, kind: 'count', read });
const ratio = (label: string, read: Read<number>): Definition => ({ label, kind: 'ratio', read });
const text = (label: string, read: Read<string>): Definition => ({ label, kind: 'text', read });
const date = (label: string, read: Read<string>): Definition => ({ label, kind: 'date', read });
const flag = (label: string, read: Read<boolean>): Definition => ({ label, kind: 'flag', read });

/** With no statement read, the Book has no debts that we know of, which is not the same as none. */
function ifCovered<Value>(read: Read<Value>): Read<Value> {
  return (subject) => (subject.analytics.basis.account_ids.length > 0 ? read(subject) : null);
}

/** What a field can be given. The keys are stored in mappings. */
export const METRICS = {
  true_revenue: money('True revenue', ({ analytics }) => analytics.true_revenue),
  monthly_true_revenue: money('True revenue a month', ({ analytics }) => analytics.monthly_average.true_revenue),
  total_deposits: money('Total deposits', ({ analytics }) => analytics.total_deposits),
  monthly_deposits: money('Deposits a month', ({ analytics }) => analytics.monthly_average.total_deposits),
  total_withdrawals: money('Total withdrawals', ({ analytics }) => analytics.total_withdrawals),
  average_daily_balance: money('Average daily balance', ({ analytics }) => analytics.average_daily_balance),
  lowest_balance: money('Lowest balance', ({ analytics }) => analytics.lowest_balance),
  days_negative: count('Days negative', ({ analytics }) => analytics.days_negative),
  nsf_count: count('NSF count', ({ analytics }) => analytics.nsf_count),
  overdraft_count: count('Overdraft count', ({ analytics }) => analytics.overdraft_count),
  debt_payments: money('Debt payments', ({ analytics }) => analytics.debt_payments),
  monthly_debt_payment: money(
    'Cost of active positions a month',
    ifCovered(({ analytics }) => analytics.debt.monthly_payment),
  ),
  active_positions: count(
    'Active positions',
    ifCovered(({ analytics }) => analytics.debt.active_positions),
  ),
  debt_to_income: ratio('Debt to income', ({ analytics }) => analytics.debt_to_income),
  holdback: ratio('Holdback', ({ analytics }) => analytics.debt.holdback),
  last_funding_date: date('Last funded on', ({ analytics }) => analytics.debt.last_funding_date),
  period_start: date('First day covered', ({ analytics }) => analytics.basis.period_start),
  period_end: date('Last day covered', ({ analytics }) => analytics.basis.period_end),
  unreconciled: flag('A statement does not add up', ({ analytics }) => analytics.unreconciled),
  documents_to_review: count('Documents to review', (data) => keyFiguresOf(data).documents_to_review),
  documents_at_risk: count('Documents with signs of tampering', (data) => keyFiguresOf(data).documents_at_risk),
  screening: text('Screening result', ({ analytics }) => analytics.screening.result),
  red_flags: text('Red flags', ({ analytics }) => analytics.red_flags.map(({ title }) => title).join('; ') || null),
  business_name: text('Business name', ({ parsed }) => parsed.business.name),
  deal_status: text('Deal status', ({ book }) => book.deal_status),
  book_id: text('Book id', ({ book }) => book.id),
};
export type Metric = keyof typeof METRICS;

export const metricSchema = z.enum(Object.keys(METRICS) as [Metric, ...Metric[]]);

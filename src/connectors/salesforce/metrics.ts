import { z } from 'zod';
import type { BookRow } from '../../books/book-row.ts';
import { keyFiguresOf } from '../../books/listing/key-figures.ts';
import type { KeyFigures } from '../../books/schemas.ts';
import { standingBook } from '../../books/snapshots.ts';
import { dayOf } from '../../books/today.ts';
import { inWords } from '../../books/workbook/wording.ts';
import { standingDecision } from '../../deals/decisions/decisions.ts';
import type { Decision } from '../../deals/decisions/schemas.ts';
import { type Cents, toUnits } from '../../ledger/money.ts';
import type { Platform } from '../../platform/platform.ts';
import type { BookData } from '../../underwriting/book-data.ts';

export const metricKindSchema = z.enum(['money', 'count', 'ratio', 'text', 'date', 'flag']);
export type MetricKind = z.infer<typeof metricKindSchema>;
export type MetricValue = string | number | boolean | null;

/** A decided deal's is its record. */
export type Subject = BookData & { book: BookRow; figures: KeyFigures; decision: Decision | null };
type Read<Value> = (subject: Subject) => Value | null;

interface Definition {
  label: string;
  kind: MetricKind;
  read: Read<MetricValue>;
}

export async function subjectOf(platform: Platform, book: BookRow): Promise<Subject> {
  const { data } = await standingBook(platform, book);
  const decision = await standingDecision(platform, book);
  return { ...data, book, decision, figures: decision?.figures ?? keyFiguresOf(data) };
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
  true_revenue: money('True revenue', ({ figures }) => figures.true_revenue),
  true_revenue_low: money('True revenue, at the lowest', ({ analytics }) => analytics.ranges.true_revenue.low),
  true_revenue_high: money('True revenue, at the highest', ({ analytics }) => analytics.ranges.true_revenue.high),
  monthly_true_revenue: money('True revenue a month', ({ figures }) => figures.average_monthly_revenue),
  monthly_true_revenue_low: money(
    'True revenue a month, at the lowest',
    ({ analytics }) => analytics.ranges.monthly_revenue.low,
  ),
  monthly_true_revenue_high: money(
    'True revenue a month, at the highest',
    ({ analytics }) => analytics.ranges.monthly_revenue.high,
  ),
  total_deposits: money('Total deposits', ({ analytics }) => analytics.total_deposits),
  monthly_deposits: money('Deposits a month', ({ analytics }) => analytics.monthly_average.total_deposits),
  total_withdrawals: money('Total withdrawals', ({ analytics }) => analytics.total_withdrawals),
  average_daily_balance: money('Average daily balance', ({ figures }) => figures.average_daily_balance),
  lowest_balance: money('Lowest balance', ({ analytics }) => analytics.lowest_balance),
  days_negative: count('Days negative', ({ figures }) => figures.days_negative),
  nsf_count: count('NSF count', ({ figures }) => figures.nsf_count),
  overdraft_count: count('Overdraft count', ({ analytics }) => analytics.overdraft_count),
  debt_payments: money('Debt payments', ({ analytics }) => analytics.debt_payments),
  debt_payments_low: money('Debt payments, at the lowest', ({ analytics }) => analytics.ranges.debt_payments.low),
  debt_payments_high: money('Debt payments, at the highest', ({ analytics }) => analytics.ranges.debt_payments.high),
  monthly_debt_payment: money(
    'Cost of active positions a month',
    ifCovered(({ analytics }) => analytics.debt.monthly_payment),
  ),
  active_positions: count(
    'Active positions',
    ifCovered(({ figures }) => figures.active_positions),
  ),
  debt_to_income: ratio('Debt to income', ({ figures }) => figures.debt_to_income),
  holdback: ratio('Holdback', ({ analytics }) => analytics.debt.holdback),
  last_funding_date: date('Last funded on', ({ analytics }) => analytics.debt.last_funding_date),
  period_start: date('First day covered', ({ analytics }) => analytics.basis.period_start),
  period_end: date('Last day covered', ({ analytics }) => analytics.basis.period_end),
  unreconciled: flag('A statement does not add up', ({ figures }) => figures.unreconciled),
  documents_to_review: count('Documents to review', ({ figures }) => figures.documents_to_review),
  documents_at_risk: count('Documents with signs of tampering', ({ figures }) => figures.documents_at_risk),
  screening: text('Screening result', ({ figures }) => figures.screening),
  screening_in_words: text('Screening in words, such as “Pass, if …”', ({ figures }) =>
    [inWords(figures.screening), figures.condition].filter(Boolean).join(', '),
  ),
  screening_settled: flag(
    'No open question could change the screening',
    ({ analytics }) => analytics.screening.settled,
  ),
  open_questions: count(
    'Open questions',
    ifCovered(({ analytics }) => analytics.questions.length),
  ),
  red_flags: text('Red flags', ({ analytics }) => analytics.red_flags.map(({ title }) => title).join('; ') || null),
  business_name: text('Business name', ({ parsed }) => parsed.business.name),
  deal_status: text('Deal status', ({ book }) => book.deal_status),
  decided_on: date('Decided on', ({ decision }) => decision && dayOf(decision.decided_at)),
  offer_amount: money('Amount of the approved offer', ({ decision }) => decision?.offer?.amount ?? null),
  offer_apr: ratio('APR of the approved offer', ({ decision }) => decision?.offer?.apr ?? null),
  book_id: text('Book id', ({ book }) => book.id),
};
export type Metric = keyof typeof METRICS;

export const metricSchema = z.enum(Object.keys(METRICS) as [Metric, ...Metric[]]);

import { compareText } from '../../../common/collections.ts';
import type { ReportField, ReportKind, ReportPeriod } from '../../../documents/facts/financial-facts.ts';
import type { Source } from '../../../documents/facts/source.ts';
import { type Cents, formatMoney, roundToCents } from '../../../ledger/money.ts';
import { sayDate, sayPeriod } from '../../../ledger/phrasing.ts';
import type { DailyBalance } from '../../schema/figures.ts';
import type { Account, Transaction } from '../../schema/ledger.ts';
import type { BookForms, CrossCheck, FinancialReport } from '../../schema/papers.ts';
import type { Position } from '../../schema/positions.ts';
import { headlinePeriod } from '../financial-reports.ts';
import type { MonthOfRevenue } from '../inputs.ts';

/** The borrower's papers, and what the bank shows. */
export interface Evidence extends BookForms {
  accounts: readonly Account[];
  /** Those of them that the headline figures cover. */
  headlineAccounts: readonly Account[];
  /** The rows of those accounts, without excluded ones. */
  rows: readonly Transaction[];
  positions: readonly Position[];
  /** Only months that the statements cover in full. */
  months: readonly MonthOfRevenue[];
  dailyBalances: readonly DailyBalance[];
}

export type Value = CrossCheck['values'][number];
export type Finding = Omit<CrossCheck, 'check' | 'title'>;

export function amountValue(label: string, amount: Cents | null, source: Source | null = null): Value {
  return { label, amount, text: null, source };
}

export function bankValue(label: string, amount: Cents | null, rows: Value['rows']): Value {
  return { ...amountValue(label, amount), ...(amount !== null && { rows }) };
}

export function reportValue(name: string, report: FinancialReport, period: ReportPeriod, field: ReportField): Value {
  const source = { document_id: report.document_id, ...period.sources[field] };
  return amountValue(`${name}, ${sayReportPeriod(period)}`, period.fields[field] ?? null, source);
}

export function sayReportPeriod({ start, end }: Pick<ReportPeriod, 'start' | 'end'>): string {
  if (!end) return 'undated';
  return start ? sayPeriod(start, end) : sayDate(end);
}

export function reportsOf({ financial_reports }: BookForms, kind: ReportKind): FinancialReport[] {
  return financial_reports.filter((report) => report.kind === kind);
}

/** An older schedule or aging report is replaced by a newer one. */
export function latestOf(forms: BookForms, kind: ReportKind): FinancialReport[] {
  const dayOf = (report: FinancialReport): string => headlinePeriod(report).end ?? '';
  const latest = reportsOf(forms, kind).map(dayOf).sort(compareText).at(-1);
  return reportsOf(forms, kind).filter((report) => dayOf(report) === latest || dayOf(report) === '');
}

export function notAvailable(message: string, ...values: Value[]): Finding {
  return { result: 'not_available', message, values };
}

/** "Stated revenue is 31% above true revenue in the bank." */
export function compareAmounts(
  subject: string,
  claim: Value,
  standard: string,
  other: Value,
  tolerance: number,
): Finding {
  if (claim.amount === null) return notAvailable(`${subject} was not found.`, claim, other);
  if (other.amount === null) return notAvailable('The statements cover no full month to compare with.', claim, other);
  const gap = claim.amount - other.amount;
  const result = Math.abs(gap) <= tolerance * Math.abs(other.amount) ? 'agrees' : 'differs';
  const size =
    other.amount > 0
      ? `${Math.round((100 * Math.abs(gap)) / other.amount)}%`
      : formatMoney(roundToCents(Math.abs(gap)));
  const relation = size === '0%' || gap === 0 ? 'matches' : `is ${size} ${gap > 0 ? 'above' : 'below'}`;
  return { result, message: `${subject} ${relation} ${standard}.`, values: [claim, other] };
}

export function withNote(finding: Finding, note: string | false): Finding {
  return note ? { ...finding, message: `${finding.message} ${note}` } : finding;
}

/** A finding is no surer than the reading that it rests on. */
export function restingOn({ doubts }: FinancialReport, finding: Finding): Finding {
  return withNote(
    finding,
    doubts.length > 0 && finding.result !== 'not_available' && 'The report itself needs review.',
  );
}

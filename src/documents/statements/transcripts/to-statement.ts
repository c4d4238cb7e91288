import { lastFour } from '../../../ledger/accounts.ts';
import { type CalendarDate, calendarDate, daysBetween } from '../../../ledger/dates.ts';
import { type Cents, MAX_CENTS, sumOf, toCents } from '../../../ledger/money.ts';
import { reconcile } from '../../../ledger/reconcile.ts';
import type { RowFacts, StatementFacts } from '../../facts/statement-facts.ts';
import { RefusedTranscript, type TranscribedRow, type Transcript } from './transcript.ts';

/** A card's purchases may be dated well before the period in which they post. */
const DAYS_BEFORE_PERIOD = 45;
const DAYS_AFTER_PERIOD = 5;

/** A transcript as a statement, checked against its own figures. Throws `RefusedTranscript`. */
export function toStatement(transcript: Transcript, pages: number[]): StatementFacts {
  const rows = transcript.rows.map((row) => toRow(row, pages));
  const [opening_balance, closing_balance] = [transcript.opening_balance, transcript.closing_balance].map(
    optionalMoney,
  );
  if (opening_balance == null || closing_balance == null) {
    throw new RefusedTranscript('it found no opening and closing balance that could prove it');
  }
  const { reconciled, discrepancy } = reconcile(opening_balance, rows, closing_balance);
  return {
    account: {
      last4: lastFour(transcript.account_number ?? ''),
      name: null,
      bank: transcript.bank,
      type: transcript.account_type,
      currency: Intl.supportedValuesOf('currency').find((code) => code === transcript.currency) ?? null,
    },
    holder: { business: transcript.business_name, people: [], address: null },
    period_start: transcript.period_start ? toDate(transcript.period_start) : null,
    period_end: transcript.period_end ? toDate(transcript.period_end) : null,
    opening_balance,
    closing_balance,
    rows,
    returned_items: [],
    pending: [],
    reconciled,
    discrepancy,
    gaps: totalsHold(transcript, opening_balance, rows)
      ? []
      : [{ check: 'total', message: 'A total or a daily balance does not add up.', place: null }],
    doubts: [],
    pages,
  };
}

export function checkDatesAgainstPeriod({ rows, period_start, period_end }: StatementFacts): void {
  const isOutside = ({ date }: RowFacts): boolean =>
    (period_start !== null && daysBetween(date, period_start) > DAYS_BEFORE_PERIOD) ||
    (period_end !== null && daysBetween(period_end, date) > DAYS_AFTER_PERIOD);
  if (rows.some(isOutside)) throw new RefusedTranscript('it has dates outside the statement’s period');
}

function toRow({ page, date, description, amount, balance }: TranscribedRow, pages: number[]): RowFacts {
  if (!pages.includes(page)) throw new RefusedTranscript('it has a row on a page that it was not shown');
  const figures = { date: toDate(date), amount: toMoney(amount), balance: optionalMoney(balance) };
  return { ...figures, description, place: { page }, read_by: 'model' };
}

function totalsHold(
  { total_credits, total_debits, daily_balances }: Transcript,
  opening: Cents,
  rows: RowFacts[],
): boolean {
  const sumWhere = (counts: (row: RowFacts) => boolean): number => sumOf(rows.filter(counts), (row) => row.amount);
  const matches = (printed: number | null, sum: number): boolean =>
    printed === null || Math.abs(toMoney(printed)) === Math.abs(sum);
  return (
    matches(
      total_credits,
      sumWhere((row) => row.amount > 0),
    ) &&
    matches(
      total_debits,
      sumWhere((row) => row.amount < 0),
    ) &&
    daily_balances.every(({ date, balance }) => opening + sumWhere((row) => row.date <= date) === toMoney(balance))
  );
}

function toDate(text: string): CalendarDate {
  const [, year, month, day] = /^(\d{4})-(\d\d)-(\d\d)$/.exec(text) ?? [];
  const date = calendarDate(Number(year), Number(month), Number(day));
  if (!date) throw new RefusedTranscript('it has a date that does not exist');
  return date;
}

function toMoney(units: number): Cents {
  if (!(Math.abs(units) * 100 < MAX_CENTS)) throw new RefusedTranscript('it has an impossible amount');
  return toCents(units);
}

function optionalMoney(units: number | null): Cents | null {
  return units === null ? null : toMoney(units);
}

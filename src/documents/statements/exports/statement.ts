import type { CalendarDate } from '../../../ledger/dates.ts';
import { add, type Cents, formatMoney, negate, subtract, sumOf } from '../../../ledger/money.ts';
import { reconcile } from '../../../ledger/reconcile.ts';
import type { Gap, RowFacts, StatementFacts } from '../../facts/statement-facts.ts';
import { refuseTooManyRows } from '../../limits.ts';
import { tidy } from '../../sources/tidy-text.ts';

/** What one format's reader found, before the arithmetic is checked. */
export interface ExportedStatements {
  statements: StatementFacts[];
  needs: 'date_order' | 'kind' | null;
  /** About the file as a whole. */
  doubts?: string[];
}

const MAX_DOUBTS = 20;
const LONGEST_QUOTE = 60;

export function blankStatement(account: Partial<StatementFacts['account']> = {}): StatementFacts {
  return {
    account: { last4: null, name: null, bank: null, type: 'checking', currency: null, ...account },
    holder: { business: null, people: [], address: null },
    period_start: null,
    period_end: null,
    opening_balance: null,
    closing_balance: null,
    rows: [],
    returned_items: [],
    pending: [],
    reconciled: null,
    discrepancy: null,
    gaps: [],
    doubts: [],
    pages: [],
  };
}

export function exportRow(row: number, date: CalendarDate, description: string, amount: Cents): RowFacts {
  return { date, description, amount, balance: null, place: { row }, read_by: 'export' };
}

export function quote(value: string): string {
  const text = tidy(value);
  return `"${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}"`;
}

/** The doubt for a row that is left out because one of its values cannot be read. */
export function unreadable(row: number, what: string, value: string | undefined): string {
  const cause = value?.trim() ? `${quote(value)} is not a readable ${what}` : `it has no ${what}`;
  return `Line ${row} was left out: ${cause}.`;
}

export const CUT_SHORT = 'The file ends before the statement does, so rows may be missing. Export it again.';

export function byDate(a: { date: CalendarDate }, b: { date: CalendarDate }): number {
  return Number(a.date > b.date) - Number(a.date < b.date);
}

/** Sorts by date, keeping each day's posting order also when the file lists the newest first. */
export function oldestFirst<Row extends { date: CalendarDate }>(rows: readonly Row[]): Row[] {
  const [first, last] = [rows[0], rows.at(-1)];
  return (first && last && first.date > last.date ? rows.toReversed() : rows).toSorted(byDate);
}

/** Against the standards, some banks give a reversal the mark of the entry that it undoes. The balances show which. */
export function withReversalsProven(statement: StatementFacts, lines: ReadonlySet<number | undefined>): RowFacts[] {
  const { rows, opening_balance: opening, closing_balance: closing } = statement;
  const turned = rows.map((row) => (lines.has(row.place.row) ? { ...row, amount: negate(row.amount) } : row));
  return !reconcile(opening, rows, closing).reconciled && reconcile(opening, turned, closing).reconciled
    ? turned
    : rows;
}

/** Checks the arithmetic, and fills in the period and the balances that follow from the rows. */
export function finishStatement(draft: StatementFacts): StatementFacts {
  const { rows, opening_balance: opening, closing_balance: closing } = draft;
  refuseTooManyRows(rows.length);
  const { reconciled, discrepancy, firstBreak } = reconcile(opening, rows, closing);
  const money = (amount: Cents): string => formatMoney(amount, draft.account.currency ?? undefined);

  const gaps: Gap[] = [...draft.gaps];
  const broken = firstBreak && rows[firstBreak.index];
  if (firstBreak && broken) {
    const message = `The balance on line ${broken.place.row} is ${money(firstBreak.printed)}, but the rows lead to ${money(firstBreak.expected)}.`;
    gaps.push({ check: 'running_balance', message, place: broken.place });
  } else if (gaps.length === 0 && discrepancy && closing !== null) {
    const message = `The closing balance is ${money(closing)}, but the rows lead to ${money(subtract(closing, discrepancy))}.`;
    gaps.push({ check: 'closing_balance', message, place: null });
  }

  const dates = [draft.period_start, draft.period_end, ...rows.map((row) => row.date)].filter((date) => date !== null);
  dates.sort();
  return {
    ...draft,
    period_start: dates[0] ?? null,
    period_end: dates.at(-1) ?? null,
    opening_balance: opening ?? openingFromRows(rows),
    closing_balance: closing ?? closingFromRows(rows),
    reconciled: gaps.length > 0 ? false : reconciled,
    discrepancy,
    gaps,
    doubts: shorten([...new Set(draft.doubts)]),
  };
}

function openingFromRows(rows: RowFacts[]): Cents | null {
  const at = rows.findIndex((row) => row.balance !== null);
  const balance = rows[at]?.balance ?? null;
  return balance === null ? null : subtract(balance, totalOf(rows.slice(0, at + 1)));
}

function closingFromRows(rows: RowFacts[]): Cents | null {
  const at = rows.findLastIndex((row) => row.balance !== null);
  const balance = rows[at]?.balance ?? null;
  return balance === null ? null : add(balance, totalOf(rows.slice(at + 1)));
}

export function totalOf(rows: readonly { amount: Cents }[]): Cents {
  return sumOf(rows, (row) => row.amount);
}

function shorten(doubts: string[]): string[] {
  if (doubts.length <= MAX_DOUBTS) return doubts;
  return [...doubts.slice(0, MAX_DOUBTS), `${doubts.length - MAX_DOUBTS} more lines are in doubt.`];
}

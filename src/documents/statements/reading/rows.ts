import type { CalendarDate } from '../../../ledger/dates.ts';
import type { Entry } from '../layout/entries.ts';
import type { Figure } from '../layout/figures.ts';
import { groupBy } from '../layout/parts.ts';
import type { Table } from '../layout/tables.ts';
import { holdsMoney } from '../layout/titles.ts';
import type { TokenLine } from '../tokens/token-lines.ts';
import { isWords, type MoneyToken } from '../tokens/tokenize.ts';
import { anyOf } from '../vocabulary/fold.ts';
import { sectionOf } from '../vocabulary/sections.ts';
import type { Calendar } from './calendar.ts';
import { type Row, sideOf } from './postings.ts';

export interface DailyBalance {
  date: CalendarDate;
  token: MoneyToken;
  line: TokenLine;
}

/** A statement's printed rows, sorted by what they are. */
export interface SortedRows {
  /** In printed order. */
  rows: Row[];
  pending: Row[];
  dailyBalances: DailyBalance[];
  /** Rows whose date is missing or does not exist. They stand on the statement's last day. */
  undated: Set<Row>;
}

export function sortRows(tables: Table[], figures: Figure[], calendar: Calendar, isDebt: boolean): SortedRows | null {
  const days = tables.flatMap((table) => table.entries.flatMap(({ date }) => (date && calendar.resolve(date)) ?? []));
  const lastDay =
    calendar.end ?? days.sort().at(-1) ?? calendar.resolve({ month: 1, day: 1, year: null, ordered: true });
  if (!lastDay) return null;

  const sorted: SortedRows = { rows: [], pending: [], dailyBalances: [], undated: new Set() };
  const hasDescribed = tables.some((table) => table.sure && table.role === 'activity' && !sumsUpDays(table));
  for (const table of tables)
    addTable(
      sorted,
      hasDescribed && sumsUpDays(table) ? { ...table, role: 'daily_balances' } : table,
      calendar,
      lastDay,
    );
  setAside(sorted.rows, isDebt);
  sorted.rows.push(...rowsInSummary(figures, sorted.rows, lastDay));
  return sorted;
}

/** A table of each day's debits, credits and balance, with no column for what they were. */
function sumsUpDays({ titles, entries }: Table): boolean {
  const hasOnlyFigures = titles.every((title) => title.role === 'date' || holdsMoney(title));
  return (
    hasOnlyFigures &&
    titles.some(({ role }) => role === 'balance') &&
    entries.every(({ description }) => description === '')
  );
}

function addTable(sorted: SortedRows, table: Table, calendar: Calendar, lastDay: CalendarDate): void {
  let previous: Row | undefined;
  for (const entry of table.entries) {
    // A day's rows may run on into a page whose table was not recognised as the same.
    const inherited =
      entry.balance && !previous?.entry.date ? sorted.rows.findLast((row) => row.balance)?.date : undefined;
    const date = entry.date ? calendar.resolve(entry.date) : inherited;
    const token = entry.balance ?? (entry.column === 'amount' ? entry.amount : null);
    if (table.role === 'daily_balances') {
      if (date && token && entry.hasOwnDate) sorted.dailyBalances.push({ date, token, line: entry.line });
    } else if (!entry.amount || entry.amount.money.magnitude === 0) {
      if (previous && previous.date === date) previous.balance ??= entry.balance;
    } else {
      const { magnitude } = entry.amount.money;
      previous = { entry, table, date: date ?? lastDay, magnitude, balance: entry.balance, aside: null };
      if (!date) sorted.undated.add(previous);
      (isPending(entry, table) ? sorted.pending : sorted.rows).push(previous);
    }
  }
}

function isPending(entry: Entry, table: Table): boolean {
  const hasBalance = entry.balance !== null && entry.hasOwnDate;
  if (table.role === 'pending') return !hasBalance || !entry.fields.some((field) => /^posted$/i.test(field));
  return (
    entry.fields.some((field) => /^\(?(pending|processing)\)?$/i.test(field)) ||
    (!hasBalance && /^\(?pending\b/i.test(entry.description))
  );
}

/** Marks the rows that are most likely not transactions, or are transactions printed a second time. */
function setAside(rows: Row[], isDebt: boolean): void {
  const byTable = [...groupBy(rows, (row) => row.table)].sort((a, b) => authority(b[0], b[1]) - authority(a[0], a[1]));
  const hasSureTable = byTable.some(([table]) => table.sure);
  const hasLedger = byTable.some(([table, tableRows]) => table.sure && isLedger(tableRows));
  const counted = new Map<number, Row[]>();
  for (const [table, tableRows] of byTable) {
    const isMemo = table.role === 'memo' || table.role === 'returned';
    const repeats = isMemo ? new Set<Row>() : repeatsAmong(tableRows, counted, isDebt);
    const isRecap = repeats.size >= tableRows.length / 2;
    const isDescribed = tableRows.filter(({ entry }) => entry.description !== '').length > tableRows.length / 2;
    const datesEveryRow =
      tableRows.some(
        ({ entry, date }, index) =>
          entry.hasOwnDate && date === tableRows[index - 1]?.date && tableRows[index - 1]?.entry.hasOwnDate,
      ) && tableRows.filter(({ entry }) => entry.hasOwnDate).length > 0.7 * tableRows.length;
    for (const row of tableRows) {
      if (isMemo && byTable.length > 1) row.aside = 'memo';
      else if (repeats.has(row) && (isRecap || row.entry.checkNumber)) row.aside = 'repeat';
      else if ((hasSureTable && !table.sure) || (hasLedger && !isLedger(tableRows))) row.aside = 'stray';
      else if (
        !row.entry.hasOwnDate &&
        !row.balance &&
        table.role !== 'checks' &&
        (datesEveryRow || (isDescribed && row.entry.description === ''))
      )
        row.aside = 'stray';
      else counted.set(row.magnitude, [...(counted.get(row.magnitude) ?? []).slice(-200), row]);
    }
  }
}

function isLedger(rows: Row[]): boolean {
  return rows.some((row) => row.balance);
}

/** Where a row is printed twice, the fuller table keeps it. */
function authority(table: Table, rows: Row[]): number {
  if (!table.sure) return 0;
  if (isLedger(rows)) return 4;
  if (table.role === 'checks') return 1;
  return table.section?.direction ? 2 : 3;
}

function repeatsAmong(rows: Row[], counted: Map<number, Row[]>, isDebt: boolean): Set<Row> {
  const taken = new Set<Row>();
  const repeats = new Set<Row>();
  for (const row of rows) {
    const twin = counted.get(row.magnitude)?.find((other) => !taken.has(other) && isSameItem(row, other, isDebt));
    if (!twin) continue;
    taken.add(twin);
    repeats.add(row);
    if (row.entry.checkNumber) twin.entry.checkNumber ??= row.entry.checkNumber;
  }
  return repeats;
}

function isSameItem(row: Row, other: Row, isDebt: boolean): boolean {
  const number = row.entry.checkNumber;
  const otherNumber = other.entry.checkNumber;
  if (number && otherNumber) return number === otherNumber;
  if (number && number.length > 2 && other.entry.description.includes(number)) return true;
  if (row.date !== other.date) return false;
  const [side, otherSide] = [sideOf(row, isDebt), sideOf(other, isDebt)];
  if (side && otherSide && side !== otherSide) return false;
  // Sections by kind do not repeat each other; a list by date and a list by kind do.
  if (!row.table.sure || isLedger([other])) return true;
  const isByKind = other.table.section?.direction != null;
  const looksAlike =
    row.table.role === 'checks' ? /check|cheque|chk|draft/i.test(other.entry.description) : !isByKind && side !== null;
  return looksAlike;
}

const FEE_OR_INTEREST = anyOf('fees?, charges?, interest, dividends?');
const NOT_CHARGED = anyOf('year, ytd, rate, average, balance, subject, waived, avoid, minimum, yield, if, will, up to');

/** Some banks print a fee or the month's interest only in the summary, or in a list without dates. */
function rowsInSummary(figures: Figure[], rows: Row[], lastDay: CalendarDate): Row[] {
  const seen = new Set(
    rows.filter((row) => !row.aside && row.entry.description.match(/fee|charge|int|div/i)).map((row) => row.magnitude),
  );
  return figures.flatMap(({ line, token, label, listed }): Row[] => {
    const { magnitude } = token.money;
    const isCharge = FEE_OR_INTEREST.test(label) && !NOT_CHARGED.test(label) && label.split(' ').length <= 6;
    if (
      !isCharge ||
      listed ||
      magnitude === 0 ||
      seen.has(magnitude) ||
      /withdrawals|debits|deposits|credits|new charges|purchases and/.test(label)
    )
      return [];
    seen.add(magnitude);
    const description = line.tokens.findLast((other) => isWords(other) && other.left < token.left)?.text ?? label;
    const amount = { ...token, money: { ...token.money, mark: 'none' as const } };
    const column = /charge|fee/.test(label) ? 'out' : 'in';
    const entry: Entry = {
      line,
      lines: [line],
      box: line.box,
      date: null,
      hasOwnDate: false,
      description,
      fields: [],
      checkNumber: null,
      amount,
      column,
      balance: null,
    };
    const table: Table = { section: sectionOf(label), role: 'activity', titles: [], sure: false, entries: [entry] };
    return [{ entry, table, date: lastDay, magnitude, balance: null, aside: 'summary' }];
  });
}

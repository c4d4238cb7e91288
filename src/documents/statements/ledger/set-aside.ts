import { groupBy } from '../../../common/collections.ts';
import type { Figure } from '../../tables/figures.ts';
import type { Table } from '../../tables/transactions/find-tables.ts';
import { type Row, sideOf } from './rows.ts';
import { sumsAmong } from './sums-of-rows.ts';

/** Rows that count so far, by their amount. */
type Counted = Map<number, Row[]>;

const MAX_SUMMARY_LINES = 12;
const NOT_POSTED = /^(declined|failed|cancell?ed|voided)$/i;
const INFORMATION = /^((average|minimum) (\w+ )?balance$|(interest )?rate change)/i;

/** Marks the rows that are most likely not transactions, or are transactions printed a second time. */
export function setAside(rows: Row[], figures: Figure[], isDebt: boolean): void {
  const tables = [...groupBy(rows, (row) => row.table)].sort((a, b) => authority(...b) - authority(...a));
  const hasSureTable = tables.some(([table]) => table.sure);
  const ledgers = tables.filter(([table, own]) => table.sure && table.role !== 'memo' && isLedger(own));
  const ledgerRows = ledgers.reduce((count, [, own]) => count + own.length, 0);
  const counted: Counted = new Map();
  for (const [table, own] of tables) {
    if (
      tables.length > 1 &&
      (table.role === 'memo' || table.role === 'returned' || standsInSummary(table, own, figures))
    ) {
      for (const row of own) row.aside = 'memo';
      continue;
    }
    const isOutside = (hasSureTable && !table.sure) || (ledgerRows > own.length / 3 && !isLedger(own));
    const repeats = breaksDownFee(table, own, counted) ? new Set(own) : repeatsAmong(own, counted, isDebt);
    const remarks = remarksAmong(table, own);
    const totals = sumsAmong(own);
    for (const [index, row] of own.entries()) {
      if (repeats.has(row)) row.aside = 'repeat';
      else if (movesNothing(row, [own[index - 1], own[index + 1]])) row.aside = 'memo';
      else if (isOutside || remarks.has(row) || totals.has(row)) row.aside = 'stray';
      else if (!counted.get(row.magnitude)?.push(row)) counted.set(row.magnitude, [row]);
    }
  }
}

function isLedger(rows: Row[]): boolean {
  return rows.some((row) => row.balance);
}

/** A few lines without titles, between the opening and the closing balance, may have a date from what is beside them. */
function standsInSummary({ titles }: Table, rows: Row[], figures: Figure[]): boolean {
  if (titles.length > 0 || isLedger(rows) || rows.length > MAX_SUMMARY_LINES) return false;
  const [first, last] = [rows[0]?.entry.line.index ?? 0, rows.at(-1)?.entry.line.index ?? 0];
  const has = (kind: Figure['kind'], from: number, to: number): boolean =>
    figures.some((figure) => figure.kind === kind && figure.line.index > from && figure.line.index < to);
  return (
    has('opening', first - 3, first) &&
    has('closing', last, first + MAX_SUMMARY_LINES) &&
    !has('closing', first - 3, first)
  );
}

/** Where a row is printed twice, the fuller table keeps it. */
function authority(table: Table, rows: Row[]): number {
  if (!table.sure) return 0;
  if (isLedger(rows)) return 4;
  if (table.role === 'checks') return 1;
  return table.section?.direction ? 2 : 3;
}

/** Amounts without a date, in a table that dates every row or describes every row: subtotals and notes. */
function remarksAmong(table: Table, rows: Row[]): Set<Row> {
  const undated = rows.filter(({ entry, balance }) => !entry.hasOwnDate && !balance);
  if (undated.length === 0 || table.role === 'checks')
    return new Set(undated.filter(({ entry }) => !entry.checkNumber));
  const repeatsDate = (row: Row, before: Row | undefined): boolean =>
    row.entry.hasOwnDate && before?.entry.hasOwnDate === true && row.date === before.date;
  if (undated.length < 0.3 * rows.length && rows.some((row, index) => repeatsDate(row, rows[index - 1])))
    return new Set(undated);
  const describesRows = rows.filter(({ entry }) => entry.description !== '').length > rows.length / 2;
  return new Set(undated.filter(({ entry }) => describesRows && entry.description === ''));
}

/** A payment that was declined, or a figure for information, and no balance beside it that says otherwise. */
function movesNothing({ entry, balance }: Row, neighbours: (Row | undefined)[]): boolean {
  if (!entry.fields.some((field) => NOT_POSTED.test(field)) && !INFORMATION.test(entry.description)) return false;
  return !balance || neighbours.some((other) => other?.balance?.text === balance.text);
}

/** A list of the charges that one row has already taken together. */
function breaksDownFee({ section }: Table, rows: Row[], counted: Counted): boolean {
  const key = section?.key ?? '';
  if (!/\b(fee|charge)/.test(key) || (rows.length < 2 && !/detail|breakdown/.test(key))) return false;
  const sum = rows.reduce((total, row) => total + row.magnitude, 0);
  return counted.get(sum)?.some(({ entry }) => /fee|charge/i.test(entry.description)) ?? false;
}

/** A lone match is a coincidence, unless it is a numbered check or most of the table matches too. */
function repeatsAmong(rows: Row[], counted: Counted, isDebt: boolean): Set<Row> {
  const twins = new Map<Row, Row>();
  for (const row of rows) {
    const twin = counted.get(row.magnitude)?.find((other) => !twins.has(other) && isSameItem(row, other, isDebt));
    if (!twin) continue;
    twins.set(twin, row);
    twin.checkNumber ??= row.checkNumber;
  }
  const isRecap = twins.size >= rows.length / 2;
  return new Set([...twins.values()].filter((row) => isRecap || row.entry.checkNumber));
}

function isSameItem(row: Row, other: Row, isDebt: boolean): boolean {
  const [side, otherSide] = [sideOf(row, isDebt), sideOf(other, isDebt)];
  if (side && otherSide && side !== otherSide) return false;
  const number = row.entry.checkNumber;
  if (number && other.checkNumber) return number === other.checkNumber;
  if (number && number.length > 2 && other.entry.description.includes(number)) return true;
  if (row.date !== other.date) return false;
  if (!row.table.sure || other.balance || other.table.titles.some(({ role }) => role === 'balance')) return true;
  if (row.table.role === 'checks') return /check|cheque|chk|draft/i.test(other.entry.description);
  // Sections by kind do not repeat each other; a list by date and a list by kind do.
  return side !== null && !other.table.section?.direction;
}

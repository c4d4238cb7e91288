import { groupBy } from '../../../ledger/collections.ts';
import type { Table } from '../layout/tables.ts';
import { type Row, sideOf } from './rows.ts';

/** Rows that count so far, by their amount. */
type Counted = Map<number, Row[]>;

/** Marks the rows that are most likely not transactions, or are transactions printed a second time. */
export function setAside(rows: Row[], isDebt: boolean): void {
  const tables = [...groupBy(rows, (row) => row.table)].sort((a, b) => authority(...b) - authority(...a));
  const hasSureTable = tables.some(([table]) => table.sure);
  const hasLedger = tables.some(([table, own]) => table.sure && isLedger(own));
  const counted: Counted = new Map();
  for (const [table, own] of tables) {
    if ((table.role === 'memo' || table.role === 'returned') && tables.length > 1) {
      for (const row of own) row.aside = 'memo';
      continue;
    }
    const isOutside = (hasSureTable && !table.sure) || (hasLedger && !isLedger(own));
    const repeats = repeatsAmong(own, counted, isDebt);
    const remarks = remarksAmong(table, own);
    const total = unnamedTotalOf(table, own);
    for (const row of own) {
      if (repeats.has(row)) row.aside = 'repeat';
      else if (isOutside || remarks.has(row) || row === total) row.aside = 'stray';
      else if (!counted.get(row.magnitude)?.push(row)) counted.set(row.magnitude, [row]);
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

/** Amounts without a date, in a table that dates every row or describes every row: subtotals and notes. */
function remarksAmong(table: Table, rows: Row[]): Set<Row> {
  const undated = rows.filter(({ entry, balance }) => !entry.hasOwnDate && !balance);
  if (undated.length === 0 || table.role === 'checks') return new Set();
  const repeatsDate = (row: Row, before: Row | undefined): boolean =>
    row.entry.hasOwnDate && before?.entry.hasOwnDate === true && row.date === before.date;
  if (undated.length < 0.3 * rows.length && rows.some((row, index) => repeatsDate(row, rows[index - 1])))
    return new Set(undated);
  const describesRows = rows.filter(({ entry }) => entry.description !== '').length > rows.length / 2;
  return new Set(undated.filter(({ entry }) => describesRows && entry.description === ''));
}

/** A last line without a date that adds up the rows above it, whatever it is called. */
function unnamedTotalOf(table: Table, rows: Row[]): Row | undefined {
  const last = rows.at(-1);
  if (!last || last.entry.hasOwnDate || last.balance || last.entry.checkNumber) return undefined;
  const above = rows.slice(0, -1);
  const isSum = above.reduce((sum, row) => sum + row.magnitude, 0) === last.magnitude;
  return isSum && (above.length > 1 || table.role === 'checks') ? last : undefined;
}

/** A lone match is a coincidence, unless it is a numbered check or most of the table matches too. */
function repeatsAmong(rows: Row[], counted: Counted, isDebt: boolean): Set<Row> {
  const twins = new Map<Row, Row>();
  for (const row of rows) {
    const twin = counted.get(row.magnitude)?.find((other) => !twins.has(other) && isSameItem(row, other, isDebt));
    if (!twin) continue;
    twins.set(twin, row);
    twin.entry.checkNumber ??= row.entry.checkNumber;
  }
  const isRecap = twins.size >= rows.length / 2;
  return new Set([...twins.values()].filter((row) => isRecap || row.entry.checkNumber));
}

function isSameItem(row: Row, other: Row, isDebt: boolean): boolean {
  const [side, otherSide] = [sideOf(row, isDebt), sideOf(other, isDebt)];
  if (side && otherSide && side !== otherSide) return false;
  const number = row.entry.checkNumber;
  if (number && other.entry.checkNumber) return number === other.entry.checkNumber;
  if (number && number.length > 2 && other.entry.description.includes(number)) return true;
  if (row.date !== other.date) return false;
  if (!row.table.sure || other.balance || other.table.titles.some(({ role }) => role === 'balance')) return true;
  if (row.table.role === 'checks') return /check|cheque|chk|draft/i.test(other.entry.description);
  // Sections by kind do not repeat each other; a list by date and a list by kind do.
  return side !== null && !other.table.section?.direction;
}

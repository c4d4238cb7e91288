import { best } from '../../../ledger/collections.ts';
import { addDays, type CalendarDate, fromDayNumber } from '../../../ledger/dates.ts';
import { type Cents, MAX_CENTS, toCents } from '../../../ledger/money.ts';
import type { DecimalMark } from '../../values/money.ts';
import { parseAmount } from '../../values/money.ts';

/** Text, or a number that a spreadsheet stored as one. Spreadsheet dates arrive as ISO text. */
export type Cell = string | number;

export interface GridRow {
  /** The line of the file or the row of the sheet, counted from 1. */
  number: number;
  cells: Cell[];
}

export interface Sheet {
  name: string | null;
  rows: GridRow[];
}

export const MOST_COLUMNS = 100;

const SERIAL_EPOCH = fromDayNumber(-25_569);
/** 1982 to 2091. */
const SERIAL_RANGE = { from: 30_000, to: 70_000 };

export function textAt(row: GridRow, column: number | undefined): string {
  return column === undefined ? '' : String(row.cells[column] ?? '');
}

export function textsOf(row: GridRow): string[] {
  return row.cells.map(String).filter((text) => text !== '');
}

/** Empty, or a placeholder that stands for nothing. */
export function isBlank(cell: Cell | undefined): boolean {
  return cell === undefined || (typeof cell === 'string' && /^([-–—*$€£\s]*|n\/?a|null|none)$/i.test(cell));
}

export function amountOf(cell: Cell | undefined, mark: DecimalMark = '.'): Cents | null {
  if (typeof cell !== 'number') return cell ? parseAmount(cell, mark) : null;
  return Math.abs(cell) * 100 <= MAX_CENTS ? toCents(cell) : null;
}

/** In a column headed as dates, a bare number is a spreadsheet's day count or a Unix time. */
export function dateFromNumber(text: string): CalendarDate | null {
  if (/^1\d{9}(\d{3})?$/.test(text)) return fromDayNumber(Math.floor(Number(text.slice(0, 10)) / 86_400));
  const serial = Number(/^(\d{5})([.,]\d+)?$/.exec(text)?.[1]);
  return serial >= SERIAL_RANGE.from && serial <= SERIAL_RANGE.to ? addDays(SERIAL_EPOCH, serial) : null;
}

export function countOf<Item>(items: readonly Item[], test: (item: Item) => boolean): number {
  return items.reduce((count, item) => count + Number(test(item)), 0);
}

export function commonest<Value>(values: readonly Value[]): Value | undefined {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return best([...counts], ([, count]) => count)?.[0];
}

import { addDays, type CalendarDate, fromDayNumber } from '../../../ledger/dates.ts';

/** Text, or a number that a spreadsheet stored as one. Spreadsheet dates arrive as ISO text. */
export type SheetValue = string | number;

export interface SheetRow {
  /** The line of the file or the row of the sheet, counted from 1. */
  number: number;
  cells: SheetValue[];
}

export interface Sheet {
  name: string | null;
  rows: SheetRow[];
}

export const MOST_COLUMNS = 100;

const SERIAL_EPOCH = fromDayNumber(-25_569);
/** 1982 to 2091. */
const SERIAL_RANGE = { from: 30_000, to: 70_000 };

export function textAt(row: SheetRow, column: number | undefined): string {
  return column === undefined ? '' : String(row.cells[column] ?? '');
}

export function textsOf(row: SheetRow): string[] {
  return row.cells.map(String).filter((text) => text !== '');
}

/** In a column headed as dates, a bare number is a spreadsheet's day count or a Unix time. */
export function dateFromNumber(text: string): CalendarDate | null {
  if (/^1\d{9}(\d{3})?$/.test(text)) return fromDayNumber(Math.floor(Number(text.slice(0, 10)) / 86_400));
  const serial = Number(/^(\d{5})([.,]\d+)?$/.exec(text)?.[1]);
  return serial >= SERIAL_RANGE.from && serial <= SERIAL_RANGE.to ? addDays(SERIAL_EPOCH, serial) : null;
}

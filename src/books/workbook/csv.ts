import Papa from 'papaparse';
import { type Cents, toUnits } from '../../ledger/money.ts';
import { printable } from '../../platform/text.ts';

export type CsvColumns<Row> = Record<string, (row: Row) => string | number | boolean>;

/** Without it, Excel reads UTF-8 as Windows-1252. */
const BYTE_ORDER_MARK = '\uFEFF';

/** A leading apostrophe keeps a spreadsheet from running someone’s words as a formula. */
export function text(value: string | null | undefined): string {
  return printable(value ?? '').replace(/^(?=\s*[=+\-@＝＋－＠]|[\t\r])/, "'");
}

export function amount(value: Cents | null | undefined): string {
  return value === null || value === undefined ? '' : toUnits(value).toFixed(2);
}

export function toCsv<Row>(columns: CsvColumns<Row>, rows: Row[]): string {
  return [...csvLines(columns, { count: rows.length, itemAt: (index) => rows[index] as Row })].join('');
}

export function* csvLines<Row>(
  columns: CsvColumns<Row>,
  rows: { count: number; itemAt(index: number): Row },
): Generator<string> {
  const contents = Object.values(columns);
  const line = (cells: unknown[]): string => `${Papa.unparse([cells])}\r\n`;
  yield BYTE_ORDER_MARK + line(Object.keys(columns));
  for (let index = 0; index < rows.count; index++) {
    const row = rows.itemAt(index);
    yield line(contents.map((content) => content(row)));
  }
}

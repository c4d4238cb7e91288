import Papa from 'papaparse';
import { type Cents, toUnits } from '../../ledger/money.ts';

export type CsvColumns<Row> = Record<string, (row: Row) => string | number | boolean>;

/** Without it, Excel reads UTF-8 as Windows-1252. */
const BYTE_ORDER_MARK = '\uFEFF';

/** A leading apostrophe keeps a spreadsheet from running someone’s words as a formula. */
export function text(value: string | null | undefined): string {
  return (value ?? '').replace(/^(?=\s*[=+\-@＝＋－＠]|[\t\r])/, "'");
}

export function amount(value: Cents | null | undefined): string {
  return value === null || value === undefined ? '' : toUnits(value).toFixed(2);
}

export function toCsv<Row>(columns: CsvColumns<Row>, rows: Row[]): string {
  const cells = rows.map((row) => Object.values(columns).map((column) => column(row)));
  return `${BYTE_ORDER_MARK}${Papa.unparse([Object.keys(columns), ...cells])}\r\n`;
}

import type { Sheet } from '../../sources/sheets/sheet.ts';
import { isHtmlTable, isXmlWorkbook, readHtmlTables, readWorkbook } from '../../sources/sheets/workbooks.ts';
import { readDelimited, splitSingleColumn } from './delimited.ts';

export interface Sheets {
  format: string;
  sheets: Sheet[];
}

/** A workbook's sheets. One that was made by opening delimited text with the wrong delimiter is split again. */
export async function sheetsOfWorkbook(source: Uint8Array | string, format: string): Promise<Sheets> {
  const sheets = (await readWorkbook(source)).map(({ name, rows }) => ({
    name,
    rows: rows.every((row) => row.cells.length === 1) ? splitSingleColumn(rows) : rows,
  }));
  return { format, sheets };
}

/** The content alone decides the format, since banks name web pages `.xls` and anything `.txt`. */
export async function sheetsOfText(text: string): Promise<Sheets> {
  if (isXmlWorkbook(text)) return sheetsOfWorkbook(text.trimStart(), 'xls');
  if (isHtmlTable(text)) return { format: 'html', sheets: readHtmlTables(text) };
  const { format, rows } = readDelimited(text);
  return { format, sheets: [{ name: null, rows }] };
}

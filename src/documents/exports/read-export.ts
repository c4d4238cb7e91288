import { decodeText } from '../decode-text.ts';
import type { ReadOptions } from '../facts.ts';
import { isBai2, readBai2 } from './bai2.ts';
import { camtFormat, readCamt } from './camt.ts';
import { mt940Format, readMt940 } from './mt940.ts';
import { isOfx, readOfx } from './ofx.ts';
import { isQif, readQif } from './qif.ts';
import type { Reading } from './statement.ts';
import { readDelimited } from './tables/delimited.ts';
import type { Sheet } from './tables/grid.ts';
import { readTables } from './tables/read-tables.ts';
import { isHtmlTable, isXmlWorkbook, readHtmlTables, readWorkbook, workbookFormat } from './tables/workbooks.ts';

export interface ExportFacts extends Reading {
  format: string;
}

/**
 * Reads a bank export. Its content alone decides the format, since banks name web pages `.xls` and anything `.txt`.
 * Null when the file is no export; throws `UnreadableFile` for a damaged one.
 */
export async function readExport(bytes: Uint8Array, options: ReadOptions): Promise<ExportFacts | null> {
  const fromSheets = (format: string, sheets: Sheet[]): ExportFacts | null => {
    const reading = readTables(sheets, options);
    return reading && { format, ...reading };
  };

  const workbook = workbookFormat(bytes);
  if (workbook) return fromSheets(workbook, await readWorkbook(bytes));
  const text = decodeText(bytes);
  if (text === null) return null;

  if (isOfx(text)) return { format: 'ofx', ...readOfx(text) };
  const camt = camtFormat(text);
  if (camt) return { format: camt, ...(await readCamt(text)) };
  if (isXmlWorkbook(text)) return fromSheets('xls', await readWorkbook(text.trimStart()));
  if (isHtmlTable(text)) return fromSheets('html', readHtmlTables(text));
  if (isQif(text)) return { format: 'qif', ...readQif(text, options) };
  const swift = mt940Format(text);
  if (swift) return { format: swift, ...readMt940(text) };
  if (isBai2(text)) return { format: 'bai2', ...readBai2(text) };

  const { format, rows } = readDelimited(text);
  return fromSheets(format, [{ name: null, rows }]);
}

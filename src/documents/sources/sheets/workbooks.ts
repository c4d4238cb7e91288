import type { CellObject, ParsingOptions, WorkBook } from '@e965/xlsx';
import { UnreadableFile } from '../../facts/facts.ts';
import { LIMITS, refuseTooManyRows } from '../../limits.ts';
import { unescapeMarkup } from '../markup.ts';
import { tidy } from '../tidy-text.ts';
import { dateFromNumber, MOST_COLUMNS, type Sheet, type SheetRow, type SheetValue } from './sheet.ts';

/** Days between the two dates from which spreadsheets count. */
const DAYS_1900_TO_1904 = 1462;

/** The kind of spreadsheet in a binary file. Word documents come in the same containers. */
export function workbookFormat(bytes: Uint8Array): 'xlsx' | 'xls' | 'ods' | null {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const magic = buffer.subarray(0, 4).toString('hex');
  if (magic === '504b0304') {
    if (['xl/workbook', 'xl/worksheets', 'xl/_rels'].some((part) => buffer.includes(part))) return 'xlsx';
    return buffer.includes('mimetypeapplication/vnd.oasis.opendocument.spreadsheet') ? 'ods' : null;
  }
  if (/^09(00|02|04|08)(04|06|08|10)00$/.test(magic)) return 'xls';
  const hasStream = (name: string): boolean => buffer.includes(`${name}\0`, 0, 'utf16le');
  if (magic !== 'd0cf11e0' || hasStream('WordDocument')) return null;
  return ['Workbook', 'Book', 'EncryptedPackage'].some(hasStream) ? 'xls' : null;
}

export function isXmlWorkbook(text: string): boolean {
  return text.trimStart().startsWith('<') && /<(\w+:)?Workbook\s[^>]*office:spreadsheet/.test(text.slice(0, 4000));
}

/** The one place where the server opens a spreadsheet, of any age. The text of an XML workbook will do too. */
export async function openWorkbook(source: Uint8Array | string, options: ParsingOptions): Promise<WorkBook> {
  const { read } = await import('@e965/xlsx');
  const type = typeof source === 'string' ? 'string' : 'array';
  try {
    return read(source, { dense: true, cellNF: true, cellText: false, cellHTML: false, type, ...options });
  } catch (error) {
    throw new UnreadableFile(
      /password|encrypt/i.test(String(error))
        ? 'This file is protected by a password. Save it without one and add it again.'
        : 'This workbook is damaged. Save it again, or ask for a new copy.',
    );
  }
}

/** The visible sheets. */
export async function readWorkbook(source: Uint8Array | string): Promise<Sheet[]> {
  const { SSF } = await import('@e965/xlsx');
  const book = await openWorkbook(source, { cellFormula: false, sheetRows: LIMITS.rows + 1 });
  const dayOffset = book.Workbook?.WBProps?.date1904 ? DAYS_1900_TO_1904 : 0;
  const cellOf = (cell: CellObject | undefined): SheetValue => {
    if (cell?.t === 'e') return '#ERROR';
    if (typeof cell?.v !== 'number') return tidy(String(cell?.v ?? ''));
    return (cell.z && SSF.is_date(cell.z) && dateFromNumber(String(Math.floor(cell.v) + dayOffset))) || cell.v;
  };
  return book.SheetNames.filter((_, at) => !book.Workbook?.Sheets?.[at]?.Hidden).map((name) => {
    const data: (CellObject | undefined)[][] = book.Sheets[name]?.['!data'] ?? [];
    refuseTooManyRows(data.length);
    const rows = withoutEmptyRows(
      data.flatMap((cells, at) => ({ number: at + 1, cells: Array.from(cells?.slice(0, MOST_COLUMNS) ?? [], cellOf) })),
    );
    return { name, rows };
  });
}

export function isHtmlTable(text: string): boolean {
  return text.trimStart().startsWith('<') && /<table[\s>]/i.test(text);
}

/** A web page that a bank offers as an Excel file. Its tables, nested or not, are read as one sheet. */
export function readHtmlTables(html: string): Sheet[] {
  const markup = html.replace(/<(script|style)\b.*?(?:<\/\1>|$)|<!--.*?(?:-->|$)/gis, '');
  const rows = markup.split(/<tr\b/i).slice(1);
  refuseTooManyRows(rows.length);
  const cellsOf = (row: string): string[] =>
    row
      .split(/<t[dh]\b/i)
      .slice(1)
      .flatMap((cell) => {
        const span = Number(/^[^>]*colspan=["']?(\d{1,2})/i.exec(cell)?.[1]) || 1;
        const content = cell.slice(cell.indexOf('>') + 1).split(/<\/t[dhr]>/i, 1)[0] ?? '';
        const text = unescapeMarkup(content.replace(/<(br|p|div)\b[^<>]*>/gi, ' ').replace(/<[^<>]*>/g, ''));
        return [text, ...Array<string>(span - 1).fill('')];
      });
  return [{ name: null, rows: withoutEmptyRows(rows.map((row, at) => ({ number: at + 1, cells: cellsOf(row) }))) }];
}

/** Rows are also made equally wide: unlike in delimited text, a longer one has not shifted. */
function withoutEmptyRows(rows: SheetRow[]): SheetRow[] {
  const width = Math.min(
    MOST_COLUMNS,
    rows.reduce((widest, row) => Math.max(widest, row.cells.length), 0),
  );
  return rows
    .filter((row) => row.cells.some((cell) => cell !== ''))
    .map(({ number, cells }) => ({ number, cells: Array.from({ length: width }, (_, at) => cells[at] ?? '') }));
}

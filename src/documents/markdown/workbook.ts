import { type CellObject, SSF } from '@e965/xlsx';
import { openWorkbook } from '../sources/sheets/workbooks.ts';
import { heading, plain, table } from './syntax.ts';

type Row = (CellObject | undefined)[] | undefined;

const MAX_ROWS = 200_000;
const ROWS_NOTE = '_Only the first 200,000 rows are shown. Open the file itself with Python._';

/** A heading and a table for each sheet. Rows are left out once `room` characters are spent. */
export async function sheetPages(bytes: Uint8Array, room: number): Promise<string[][]> {
  const book = await openWorkbook(bytes, { sheetStubs: true, sheetRows: MAX_ROWS + 1 });
  const date1904 = Boolean(book.Workbook?.WBProps?.date1904);
  let spent = 0;
  return book.SheetNames.map((name, at) => {
    const data: Row[] = book.Sheets[name]?.['!data'] ?? [];
    const rows: string[][] = [];
    let width = 0;
    for (const cells of data.slice(0, MAX_ROWS)) {
      if (spent > room) break;
      const texts = Array.from(cells ?? [], (cell) => textOf(cell, date1904));
      const row = texts.slice(0, texts.findLastIndex(Boolean) + 1);
      if (row.length === 0) continue;
      rows.push(row);
      width = Math.max(width, row.length);
      spent += row.join('').length + ' | '.length * width;
    }
    const title = plain(name) + (book.Workbook?.Sheets?.[at]?.Hidden ? ' (hidden)' : '');
    return [heading(2, title), ...blocksOf(rows), data.length > MAX_ROWS ? ROWS_NOTE : ''];
  });
}

/** Titles above a table would otherwise become its header. */
function blocksOf(rows: string[][]): string[] {
  const start = rows.findIndex((row) => row.filter(Boolean).length > 1);
  const titles = rows.slice(0, Math.max(0, start));
  return [...titles.map((row) => plain(row.join(''))), table(rows.slice(titles.length))];
}

/** Numbers keep every digit that is stored, whatever their format rounds away. */
function textOf(cell: CellObject | undefined, date1904: boolean): string {
  if (!cell) return '';
  if (cell.t === 'z' || cell.v === undefined || cell.v === '') return cell.f ? `=${cell.f}` : '';
  if (cell.t === 'e') return '#ERROR';
  if (typeof cell.v !== 'number') return String(cell.v).trim();
  const format = String(cell.z ?? '');
  if (SSF.is_date(format)) return SSF.format(dateFormat(cell.v, format), cell.v, { date1904 });
  if (/^0{2,}$/.test(format) && Number.isInteger(cell.v)) return SSF.format(format, cell.v);
  const isPercentage = format.replace(/"[^"]*"|\\./g, '').includes('%');
  return isPercentage ? `${withoutNoise(cell.v * 100)}%` : withoutNoise(cell.v);
}

function dateFormat(value: number, format: string): string {
  if (/\[h+\]/i.test(format) || value < 1) return '[h]:mm:ss';
  return Number.isInteger(value) ? 'yyyy-mm-dd' : 'yyyy-mm-dd hh:mm:ss';
}

/** Excel works to fifteen digits; the rest is left over from binary fractions. */
function withoutNoise(value: number): string {
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));
}

import { dateFromNumber, type SheetRow, textAt, textsOf } from '../../sources/sheets/sheet.ts';
import { readsAsDate } from '../../values/resolve-date.ts';
import { isHeading, readHeading } from './headings.ts';
import { amountOf, commonest, countOf } from './sheet-values.ts';
import { isSummaryLine, summaryKind } from './summary.ts';

/** One table of a sheet, with the lines above it. A file of several accounts has several. */
export interface Block {
  above: SheetRow[];
  heading: SheetRow | null;
  body: SheetRow[];
}

const SAMPLE_ROWS = 200;

export function findBlocks(rows: SheetRow[]): Block[] {
  const blocks: Block[] = [];
  let current: Block = { above: [], heading: null, body: [] };
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at] as SheetRow;
    const stacked = stackedHeading(row, rows[at + 1]);
    const heading = stacked ?? (isHeading(row) ? row : null);
    if (!heading) {
      current.body.push(row);
      continue;
    }
    if (stacked) at++;
    const above = current.body.splice(current.heading ? nextPreambleAt(current.body) : 0);
    if (current.heading) blocks.push(current);
    current = { above, heading, body: [] };
  }
  if (current.heading) return joinRepeats([...blocks, current]);

  const start = rows.slice(0, SAMPLE_ROWS).some(isTransaction) ? firstRowAt(rows) : -1;
  return start < 0 ? [] : [{ above: rows.slice(0, start), heading: null, body: rows.slice(start) }];
}

function isTransaction(row: SheetRow): boolean {
  return isDatedAmount(row) && !isSummaryLine(row);
}

/** Without a heading, rows just above the first good one belong to the table if they have its shape. */
function firstRowAt(rows: SheetRow[]): number {
  const dateColumn = (row: SheetRow): number => row.cells.findIndex((cell) => readsAsDate(String(cell)));
  const usual = commonest(rows.slice(0, SAMPLE_ROWS).filter(isTransaction).map(dateColumn));
  let start = rows.findIndex((row) => isTransaction(row) && dateColumn(row) === usual);
  const good = rows[start]?.cells.map(String) ?? [];
  const isAlike = (text: string, at: number): boolean =>
    [readsAsDate, amountLike].some((test) => test(text) && test(good[at] ?? ''));
  const isDamaged = (row: SheetRow | undefined): boolean =>
    row !== undefined && textsOf(row).length > 1 && !isSummaryLine(row) && row.cells.map(String).some(isAlike);
  while (start > 0 && isDamaged(rows[start - 1])) start--;
  return start;
}

/** The lines after a table's last transaction. */
export function footerOf(body: SheetRow[]): SheetRow[] {
  return body.slice(body.findLastIndex(isTransaction) + 1);
}

export function isDatedAmount(row: SheetRow): boolean {
  const texts = textsOf(row);
  const dateAt = texts.findIndex((text) => readsAsDate(text) || (texts.length > 2 && dateFromNumber(text) !== null));
  return dateAt >= 0 && texts.some((text, at) => at !== dateAt && amountOf(text) !== null);
}

/** A heading wrapped over two rows: "Posting" above "Date", or "Amount" above "Debit" and "Credit". */
function stackedHeading(upper: SheetRow, lower: SheetRow | undefined): SheetRow | null {
  if (!lower || [upper, lower].some((row) => row.cells.some((cell) => /\d/.test(String(cell))))) return null;
  if (isHeading(lower) || textsOf(lower).length < 2 || textsOf(upper).length < 2) return null;
  const width = Math.max(upper.cells.length, lower.cells.length);
  const cells = Array.from({ length: width }, (_, at) => `${textAt(upper, at)} ${textAt(lower, at)}`.trim());
  const joined = { number: upper.number, cells };
  const named = (row: SheetRow): number => countOf(row.cells, (cell) => readHeading(cell).role !== 'other');
  return isHeading(joined) && (!isHeading(upper) || named(joined) > named(upper)) ? joined : null;
}

/** Between two tables, the first one's footer ends where a line names an account or a section. */
function nextPreambleAt(body: SheetRow[]): number {
  const end = body.length - footerOf(body).length;
  const start = body.findIndex((row, at) => at >= end && !isFooterLine(row));
  return start < 0 ? body.length : start;
}

function isFooterLine(row: SheetRow): boolean {
  const kinds = textsOf(row).map(summaryKind);
  return !kinds.includes('opening') && (kinds.some(Boolean) || textsOf(row).some(amountLike));
}

function amountLike(text: string): boolean {
  return /[.,]\d\d\D*$/.test(text) && amountOf(text) !== null;
}

/** A heading repeated on each page, with nothing in between that names an account, continues the same table. */
function joinRepeats(blocks: Block[]): Block[] {
  const joined: Block[] = [];
  for (const block of blocks) {
    const previous = joined.at(-1);
    const seen = new Set(previous?.above.map((row) => textsOf(row).join()));
    const isNew = (row: SheetRow): boolean => !seen.has(textsOf(row).join()) && !/^page \d/i.test(textsOf(row).join());
    if (!previous || previous.heading?.cells.join() !== block.heading?.cells.join() || block.above.some(isNew)) {
      joined.push(block);
    } else for (const row of block.body) previous.body.push(row);
  }
  return joined;
}

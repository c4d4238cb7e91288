import { phrasesOf } from '../../sources/lines.ts';
import type { MoneyRole } from '../../values/lexicon/column-titles.ts';
import { centerOf, isWords, type MoneyToken, overlap, type Span } from '../../values/tokenize.ts';
import { nameByBalances } from './balance-chain.ts';
import { nameByContent, nameByTitles } from './column-roles.ts';
import type { Segment } from './segments.ts';
import { holdsMoney, type Title } from './titles.ts';

/** `left` and `right` are a pair of untitled columns: one holds money in, and the other money out. */
export type ColumnRole = MoneyRole | 'left' | 'right' | 'aside';

export interface Column extends Span {
  role: ColumnRole;
  cells: MoneyToken[];
  /** A running balance bears out its role. */
  proven?: boolean;
}

/** In points: how far the right edges of one column may differ from page to page. */
const IN_LINE = 3;

/** The columns of amounts among some segments of one page. `before` are those of the same table's last page. */
export function findColumns(segments: Segment[], titles: Title[], before: Column[]): Column[] {
  const withCells = segments.filter((segment) => segment.cells.length > 0);
  const dated = withCells.filter((segment) => segment.dates.length > 0);
  const size = withCells[0]?.line.size ?? 0;
  if (dated.length > 0 && dated.every(isFlowing)) return columnsByOrder(dated, titles);

  const columns = clustered(dated.length > 0 && titles.length === 0 ? dated : withCells);
  const namesAmounts = titles.some((title) => holdsMoney(title) && title.role !== 'balance');
  const onlyBalances =
    titles.some(holdsMoney) &&
    (columns.length < 2 || !titles.some(({ role }) => role === 'description' || role === null));
  if (namesAmounts || onlyBalances) nameByTitles(columns, titles, dated, size);
  else nameByContent(columns, withCells, before);
  adoptStrays(columns, withCells, size);
  if (nameByBalances(columns, withCells)) for (const column of columns) column.proven = true;
  return columns;
}

/** A page with too few rows to prove anything takes the roles that another page of its table has proven. */
export function shareProvenRoles(pages: Column[][]): void {
  let model = pages.find(([column]) => column?.proven);
  for (const columns of pages) {
    if (columns[0]?.proven) model = columns;
    else if (model) copyRoles(model, columns);
  }
}

function copyRoles(model: Column[], columns: Column[]): void {
  const twins = columns.map((column) => model.find((other) => Math.abs(other.right - column.right) < IN_LINE));
  if (twins.includes(undefined)) return;
  for (const [index, column] of columns.entries()) column.role = twins[index]?.role ?? column.role;
}

/** Set with single spaces, so that nothing lines up. */
function isFlowing(segment: Segment): boolean {
  const isUnspaced = segment.cells.every((cell) => !cell.apart) || phrasesOf(segment.line).length === 1;
  return isUnspaced && segment.tokens.at(-1) === segment.cells.at(-1);
}

function columnsByOrder(segments: Segment[], titles: Title[]): Column[] {
  const pairs = segments.filter((segment) => segment.cells.length > 1).length;
  const hasBalance = titles.some((title) => title.role === 'balance') || pairs > segments.length / 2;
  const onlyBalance = titles.filter(holdsMoney).length === 1 && hasBalance;
  const amounts: Column = { role: 'amount', left: 0, right: 0, cells: [] };
  const balances: Column = { role: 'balance', left: 0, right: 0, cells: [] };
  for (const { cells } of segments) {
    const count = hasBalance && (cells.length > 1 || onlyBalance) ? 1 : 0;
    balances.cells.push(...cells.slice(cells.length - count));
    amounts.cells.push(...cells.slice(0, cells.length - count).slice(-1));
  }
  return [amounts, balances];
}

/** Whether words run up to an amount, so that it may be the end of a description. */
function trailsWords(segment: Segment, cell: MoneyToken): boolean {
  const before = segment.tokens[segment.tokens.indexOf(cell) - 1];
  return !cell.apart && before !== undefined && isWords(before);
}

/** Amounts that overlap from line to line form a column, whichever edge they are aligned on. */
function clustered(segments: Segment[]): Column[] {
  const cells = segments.flatMap((segment) =>
    segment.cells.filter(
      (cell) => !trailsWords(segment, cell) || (segment.dates.length > 0 && cell === segment.cells.at(-1)),
    ),
  );
  const columns: Column[] = [];
  for (const cell of cells.sort((a, b) => centerOf(a) - centerOf(b))) {
    const column = columns.at(-1);
    const last = column?.cells.at(-1);
    if (column && last && overlap(last, cell) > 0.3 * Math.min(last.right - last.left, cell.right - cell.left)) {
      column.cells.push(cell);
      column.left = Math.min(column.left, cell.left);
      column.right = Math.max(column.right, cell.right);
    } else {
      columns.push({ role: 'aside', left: cell.left, right: cell.right, cells: [cell] });
    }
  }
  return columns;
}

/** An amount that a long description runs into still counts when it stands in line with a column. */
function adoptStrays(columns: Column[], segments: Segment[], size: number): void {
  const placed = new Set(columns.flatMap((column) => column.cells));
  for (const segment of segments) {
    for (const cell of segment.cells) {
      if (placed.has(cell)) continue;
      const isInLine = (column: Column): boolean =>
        Math.abs(column.right - cell.right) < size || Math.abs(column.left - cell.left) < 0.3 * size;
      columns.find((column) => column.role !== 'aside' && isInLine(column))?.cells.push(cell);
    }
  }
}

import { type SheetRow, textAt, textsOf } from '../../sources/sheets/sheet.ts';
import type { Block } from '../../tables/sheets/blocks.ts';
import { type Layout, moneyColumnsOf } from '../../tables/sheets/layout.ts';
import { commonest } from '../../tables/sheets/sheet-values.ts';
import { quote } from '../exports/statement.ts';

/**
 * A comma that was not quoted splits a cell and shifts the rest. A split description is joined again.
 * A split amount (`1`, `234.50`) would read as another amount, so that row is left out with a doubt.
 */
export function mendRows({ heading, body }: Block, layout: Layout): { rows: SheetRow[]; doubts: string[] } {
  const usual = commonest(body.map((row) => row.cells.length)) ?? 0;
  const width = heading ? heading.cells.length : usual;
  const figures = [...moneyColumnsOf(layout.money), layout.balance ?? -1];
  const rows: SheetRow[] = [];
  const doubts: string[] = [];

  for (const row of body) {
    const overflows = row.cells.slice(width).some((cell) => cell !== '');
    const surplus = row.cells.length - Math.max(width, overflows && usual === row.cells.length ? 0 : usual);
    if (surplus <= 0) rows.push(row);
    else if (figures.some((column) => isSplitAmount(row, column))) {
      doubts.push(`Line ${row.number} was left out: ${quote(textsOf(row).join(','))} has more cells than columns.`);
    } else rows.push(joinSplitDescription(row, layout, surplus));
  }
  return { rows, doubts };
}

function isSplitAmount(row: SheetRow, column: number): boolean {
  const [first, second] = [row.cells[column], row.cells[column + 1]];
  if (typeof first !== 'string' || typeof second !== 'string') return false;
  return /^[-+($]*[\d.]*\d$/.test(first) && !/\.\d\d?$/.test(first) && /^(\d{3}(\.\d+)?|\d\d)\)?$/.test(second);
}

function joinSplitDescription(row: SheetRow, layout: Layout, surplus: number): SheetRow {
  const firstFigure = Math.min(...moneyColumnsOf(layout.money));
  const start = layout.descriptions.find((column) => column < firstFigure);
  if (start === undefined || !/\p{L}/u.test(textAt(row, start + surplus))) return row;
  const joined = row.cells.slice(start, start + surplus + 1).join(', ');
  return { ...row, cells: row.cells.toSpliced(start, surplus + 1, joined) };
}

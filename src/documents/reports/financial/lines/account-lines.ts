import { best } from '../../../../common/collections.ts';
import { type LineValue, type ReportLine, valueIn } from '../../../facts/financial-facts.ts';
import { paperTitled } from '../../../kinds/evidence.ts';
import type { Cell } from '../../../tables/cells.ts';
import { type Grid, gridsOf, isLabel } from '../../../tables/grids.ts';
import { isBalanceLine } from '../meaning/balance-sheet.ts';
import { wordingOf } from '../meaning/column.ts';
import { isProfitLine } from '../meaning/profit-and-loss.ts';
import { amountsOn, type FigureColumn, figureColumnsOf, isPeriodTitle, periodsOf, sidesOf } from './account-columns.ts';
import { periodIn } from './periods.ts';
import { type Layout, lineValue, type PrintedReport, sourceOf } from './printed-report.ts';
import { workOutTotals } from './uncalculated-totals.ts';

// A P&L or a balance sheet: accounts down the side, and a column for each period.

type Kind = 'profit_and_loss' | 'balance_sheet';

const TOTAL = /^(?:grand |sub ?)?totals?\b| total$/;
/** These may add up the lines above them, as "Goods available for sale" does. */
const MAY_BE_TOTAL = /available|\bnet\b|^gross |^cost of (?:goods|sales)|expenses$/;
const NO_LABEL = 'Subtotal';
const SHARE = /%|\b(?:percent\w*|ratio|per share|margin)\b/i;

export function accountLines(kind: Kind, { lines, period, scale }: PrintedReport): Layout {
  const grids = gridsOf(lines, isPeriodTitle).flatMap(sidesOf);
  const parts = grids.map((grid) => ({ grid, columns: figureColumnsOf(grid) }));
  // Figures above the first titles are a letterhead's, unless they are most of the report.
  const main = best(parts, ({ grid }) => grid.rows.length);
  if (!main) return { periods: [], lines: [] };
  const used = parts.slice(parts.findIndex(({ columns }) => columns.length === main.columns.length));
  const read: ReportLine[] = [];
  const titles: string[] = [];
  for (const [at, { grid, columns }] of used.entries()) {
    const labels = columns.map(
      ({ title }, index) => title || titles[index] || (columns.length > 1 ? `Column ${index + 1}` : 'Total'),
    );
    const distinct = labels.map((label, index) => (labels.indexOf(label) < index ? `${label} (${index + 1})` : label));
    const gridLines = linesOfGrid(kind, grid, columns, distinct, scale);
    if (at > 0 && !distinct.some((label) => titles.includes(label))) joinBeside(read, gridLines);
    else read.push(...gridLines);
    titles.push(...distinct.filter((label) => !titles.includes(label)));
  }
  workOutTotals(read, titles);
  read.length = read.findLastIndex(({ values }) => values.length > 0) + 1;
  if (kind === 'balance_sheet') nameSides(read);
  const periods = periodsOf(kind, titles, period);
  for (const line of read)
    line.values = line.values.filter(({ column }) => periods.some(({ label }) => label === column));
  return { periods, lines: read };
}

/** A year of months may go on over further pages, which list the same accounts again. */
function joinBeside(lines: ReportLine[], more: ReportLine[]): void {
  let from = 0;
  for (const line of more) {
    const at = lines.findIndex(({ label }, index) => index >= from && label === line.label);
    lines[at]?.values.push(...line.values);
    if (at < 0) lines.splice(from, 0, line);
    from = Math.max(at, from) + 1;
  }
}

function linesOfGrid(
  kind: Kind,
  { rows }: Grid,
  columns: FigureColumn[],
  labels: string[],
  scale: number,
): ReportLine[] {
  const lines: ReportLine[] = [];
  for (const row of rows) {
    const filled = amountsOn(row);
    /** Each period's first figure on the row, or its second. */
    const valuesAt = (place: number): LineValue[] =>
      columns.flatMap(({ indexes }, index) => {
        const cell = row.cells[filled.filter((at) => indexes.includes(at))[place] ?? -1];
        return cell && cell.amount !== null ? lineValue(labels[index] ?? '', cell, cell.amount, scale) : [];
      });
    const named = row.line.find(isLabel);
    if (named && filled.length === 0 && (paperTitled(named.text) || periodIn(named.text).end)) {
      // The letterhead, on the first page or a later one.
      if (lines.every(({ role }) => role === 'heading')) lines.length = 0;
      continue;
    }
    if (named && isShare(named, valuesAt(0))) continue;
    addLine(kind, lines, named, valuesAt(0));
    addLine(kind, lines, undefined, valuesAt(1));
  }
  return lines;
}

function addLine(kind: Kind, lines: ReportLine[], named: Cell | undefined, values: LineValue[]): void {
  const source = named ? sourceOf(named) : values[0]?.source;
  if (!source) return;
  const text = named?.text ?? unlabelledTotal(lines);
  const above = lines.at(-1);
  const isWrapped = above?.role === 'heading' && /^[A-Z]\S* /.test(above.label) && /^[a-z]/.test(text);
  const label = isWrapped && values.length > 0 ? `${lines.pop()?.label} ${text}` : text;
  const wording = wordingOf(label);
  const isResult = kind === 'profit_and_loss' ? isProfitLine : isBalanceLine;
  const isTotal = TOTAL.test(wording) || isResult(wording) || (MAY_BE_TOTAL.test(wording) && addsUpLast(values, lines));
  lines.push({
    label,
    role: values.length === 0 ? 'heading' : isTotal ? 'total' : 'item',
    values,
    source: { ...source },
  });
}

/** A sheet stores 45% as 0.45. */
function isShare({ text }: Cell, values: LineValue[]): boolean {
  return SHARE.test(text) && values.every(({ amount }) => Math.abs(amount) <= 100_00);
}

/** Accountants leave a section's total without a label. */
function unlabelledTotal(above: ReportLine[]): string {
  const opening = above.findLast(({ role }) => role !== 'item');
  return opening?.role === 'heading' ? `Total ${opening.label.replace(/:$/, '')}` : NO_LABEL;
}

/** And those of a balance sheet's two sides, which end the assets and the sheet. */
function nameSides(lines: ReportLine[]): void {
  const valued = lines.filter(({ values }) => values.length > 0);
  const debts = lines.findIndex(
    ({ label }, index) => /liabilities/i.test(label) && index > lines.indexOf(valued[0] as ReportLine),
  );
  const ends = {
    'Total assets': valued.findLast((line) => lines.indexOf(line) < debts),
    'Total liabilities and equity': valued.at(-1),
  };
  for (const [label, line] of Object.entries(ends)) if (line?.label === NO_LABEL) line.label = label;
}

/** Whether these are the sums of the last few items, in every column. */
function addsUpLast(values: LineValue[], above: ReportLine[]): boolean {
  const run = above.slice(above.findLastIndex(({ role }) => role === 'heading') + 1);
  const amountIn = (line: ReportLine, column: string): number => {
    const amount = valueIn(line, column)?.amount ?? 0;
    return /^less\b|accum|allowance|ending/i.test(line.label) ? -Math.abs(amount) : amount;
  };
  const isSumOf = (terms: ReportLine[]): boolean =>
    values.every(
      ({ column, amount }) => amount !== 0 && amount === terms.reduce((sum, line) => sum + amountIn(line, column), 0),
    );
  return values.length > 0 && run.slice(1).some((_, from) => isSumOf(run.slice(from)));
}

import { lastOfMonth } from '../../../../ledger/dates.ts';
import type { ReportLine } from '../../../facts/financial-facts.ts';
import type { Cell } from '../../../tables/cells.ts';
import { type Grid, type GridRow, gridsOf, isFigure, isLabel, labelledFiguresOn } from '../../../tables/grids.ts';
import { readsAsDate } from '../../../values/resolve-date.ts';
import { SUMMARY_COLUMN } from '../meaning/processor-statement.ts';
import { ending } from './periods.ts';
import { type Layout, lineValue, onlyPeriod, type PrintedReport, sourceOf } from './printed-report.ts';

const MONEY_TITLE = /amount|sales|gross|volume|submitted|funded|deposit|payout|fees?\b|refund|\bnet\b|^total/i;
const NOT_MONEY =
  /count|items|number|^no\b|#|qty|trans(?:actions|\b)|^batch|ref(?:erence)?\b|\bid\b|rate|%|average|avg|ytd|year/i;
const PLAIN_AMOUNT = /^(?:total|(?:total |dollar |\$ )?amounts?|this (?:month|period)|current.*|\$)$/i;
const TOTAL = /^(?:\w+ )?totals?:?$|^\*+$|^all(?: cards| brands)?$/i;

export function processorLines({ lines, period, scale }: PrintedReport): Layout {
  const grids = gridsOf(lines, (text) => MONEY_TITLE.test(text));
  // A statement dated on a month's last day is that month's.
  const isMonth = !period.start && period.end && period.end === lastOfMonth(period.end);
  return {
    periods: onlyPeriod(isMonth ? ending(period.end, 1) : period),
    lines: grids.flatMap((grid) => linesOfGrid(grid, scale)),
  };
}

/** Rows of a table of days or card brands keep their columns. Any other figure stands under its own label. */
function linesOfGrid({ titles, rows }: Grid, scale: number): ReportLine[] {
  const money = titles.flatMap((title, at) => (title && !NOT_MONEY.test(title) ? at : []));
  const isTable = money.some((at) => MONEY_TITLE.test(titles[at] ?? '') && !PLAIN_AMOUNT.test(titles[at] ?? ''));
  const summaryLine = (label: string, cell: Cell): ReportLine[] =>
    cell.amount === null
      ? []
      : [
          {
            label,
            role: 'item',
            values: [lineValue(SUMMARY_COLUMN, cell, cell.amount, scale)],
            source: sourceOf(cell),
          },
        ];

  let isClosed = !isTable;
  return rows.flatMap((row, index): ReportLine[] => {
    const [first] = row.line as [Cell];
    const filled = money.filter((at) => row.cells[at] && isFigure(row.cells[at]));
    if (!row.line.some(isFigure))
      return index > 0 && isLabel(first)
        ? [{ label: first.text, role: 'heading', values: [], source: sourceOf(first) }]
        : [];
    const label =
      row.line.find(isLabel)?.text ?? (readsAsDate(first.text) || !isFigure(first) ? first.text : undefined);
    if (!isClosed && filled.length > 0) {
      // One row of figures under their labels is a summary.
      if (index === 0 && isFigure(first) && filled.length === row.line.length) {
        isClosed = true;
        return filled.flatMap((at) => summaryLine(titles[at] ?? '', row.cells[at] as Cell));
      }
      isClosed = row.line.some(({ text }) => TOTAL.test(text));
      const values = row.cells.flatMap((cell, at) =>
        cell && isFigure(cell) && money.includes(at) ? lineValue(titles[at] ?? '', cell, cell.amount, scale) : [],
      );
      return [{ label: label ?? first.text, role: isClosed ? 'total' : 'item', values, source: sourceOf(first) }];
    }
    const titled = isTable ? undefined : row.cells[filled[0] ?? -1];
    if (label && titled && row.line.filter(isLabel).length === 1) return summaryLine(label, titled);
    return moneyOn(row, rows[index - 1]).flatMap((each) => summaryLine(each.label, each.cell));
  });
}

/** Of a count and an amount after one label, the amount has the cents. */
function moneyOn({ line }: GridRow, above: GridRow | undefined): ReturnType<typeof labelledFiguresOn> {
  const figures = labelledFiguresOn(line, above?.line);
  return figures.filter((figure) => {
    const alike = figures.filter(({ label }) => label === figure.label);
    return figure === (alike.find(({ cell }) => /[$.]/.test(cell.text)) ?? alike.at(-1));
  });
}

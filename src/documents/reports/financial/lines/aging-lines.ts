import type { ReportLine } from '../../../facts/financial-facts.ts';
import { type Grid, gridsOf } from '../../../tables/grids.ts';
import { columnTitled, partyLines } from './party-lines.ts';
import { type Layout, lineValue, onlyPeriod, type PrintedReport } from './printed-report.ts';

const BUCKET =
  /^(?!.*\b(?:total|date|%))(?:.*(?:\bcurrent\b|not (?:yet )?due|\d ?(?:-|–|to) ?\d|\d ?\+|(?:over|under|[<>]) ?\d|\d (?:and|&|or) |\d (?:days|months?)|older|future)|\d{2,3}$)/i;
const OWED = [
  /^(?:grand )?total(?! (?:past|over))/i,
  /open|outstanding|(?:amount|balance) (?:due|owed)|owed/i,
  /balance/i,
  /^amount$/i,
];
const CUSTOMER = /customer(?! ?(?:id|#|no|code))|client|contact|debtor|payer|patient|company|name/i;

export function agingLines({ lines, period, scale }: PrintedReport): Layout {
  const grids = gridsOf(lines, (text) => BUCKET.test(text) || OWED.some((words) => words.test(text)));
  const listed = grids.map((grid) => acrossIfBuckets(linesOfGrid(grid, scale)));
  // A table of the buckets' totals may stand before or after the customers.
  const longest = Math.max(...listed.map(({ length }) => length));
  return {
    periods: onlyPeriod({ ...period, start: null }),
    lines: listed.find(({ length }) => length === longest) ?? [],
  };
}

/** A report without customers lists its buckets down the page. They are one line's columns. */
function acrossIfBuckets(lines: ReportLine[]): ReportLine[] {
  const last = lines.at(-1);
  if (!last || !lines.every(({ role, label }) => role === 'total' || BUCKET.test(label))) return lines;
  const values = lines.flatMap(({ role, label, values: own }) =>
    own.flatMap((value) => (value.column === 'total' ? { ...value, column: role === 'total' ? 'total' : label } : [])),
  );
  return [{ label: 'Total', role: 'total', values, source: last.source }];
}

function linesOfGrid(grid: Grid, scale: number): ReportLine[] {
  const { titles } = grid;
  const buckets = titles.flatMap((title, at) => (BUCKET.test(title) ? at : []));
  const total = columnTitled(
    titles.map((title) => (BUCKET.test(title) ? '' : title)),
    ...OWED,
  );
  const nameColumn = columnTitled(titles, /name/i, CUSTOMER);
  return partyLines(grid, {
    nameColumn,
    namedByHeading: nameColumn < 0 && titles.some((title) => /invoice|date/i.test(title)),
    valuesOn({ cells }, heading) {
      const columns: [string, number][] = buckets.map((at) => [titles[at] ?? '', at]);
      // A list of invoices has its buckets as headings.
      if (buckets.length === 0 && heading && BUCKET.test(heading) && cells[nameColumn]) columns.push([heading, total]);
      return [...columns, ['total', total] as const].flatMap(([column, at]) => {
        const cell = cells[at];
        return cell && cell.amount !== null ? lineValue(column, cell, cell.amount, scale) : [];
      });
    },
  });
}

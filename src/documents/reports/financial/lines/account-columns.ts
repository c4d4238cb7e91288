import { best } from '../../../../common/collections.ts';
import { daysBetween, firstOfMonth, lastOfMonth } from '../../../../ledger/dates.ts';
import type { ReportKind } from '../../../facts/financial-facts.ts';
import type { Cell } from '../../../tables/cells.ts';
import { type Grid, type GridRow, isFigure, isLabel } from '../../../tables/grids.ts';
import { ending, NO_PERIOD, namesPeriod, type Period, periodOfColumn, YEAR_TO_DATE } from './periods.ts';
import type { Column } from './printed-report.ts';

/** The grid's columns that hold one period's figures. An accountant sets details in one and totals in the next. */
export interface FigureColumn {
  title: string;
  indexes: number[];
}

const WHOLE =
  /^(?:grand )?totals?\b|^(?:amount|actuals?|balance|consolidated|combined|usd|\$)|^(?:current|this) (?:year|period)/i;
const NOT_ACTUALS =
  /%|\b(?:percent\w*|pct|change|var(?:iance)?|diff\w*|budget|forecast|plan|project\w*|pro ?forma|notes?|ref|average|avg|code|acct|account|no)\b|#/i;
const CURRENT = /^(?:current|this|actual)/i;
/** An accountant's inner and outer columns both hold a figure only where a section ends. */
const SHARED_ROWS = 0.3;

export function isPeriodTitle(text: string): boolean {
  return WHOLE.test(text) || namesPeriod(text);
}

/** Assets may stand on the left and liabilities on the right. */
export function sidesOf({ titles, rows }: Grid): Grid[] {
  const holds = (at: number, test: (cell: Cell) => boolean): boolean =>
    rows.filter(({ cells, line }) => line.some(isFigure) && cells[at] && test(cells[at])).length > 2;
  const hasFiguresIn = (from: number, to: number): boolean =>
    titles.some((_, at) => at >= from && at < to && holds(at, isFigure));
  const firstLabels = titles.findIndex((_, at) => holds(at, isLabel));
  const cut = titles.findIndex(
    (_, at) => holds(at, isLabel) && hasFiguresIn(firstLabels, at) && hasFiguresIn(at, titles.length),
  );
  if (cut < 0) return [{ titles, rows }];
  return [[0, cut], [cut]].map((range) => ({
    titles: titles.slice(...range),
    rows: rows.map(({ cells }) => ({
      cells: cells.slice(...range),
      line: cells.slice(...range).filter((cell) => cell !== null),
    })),
  }));
}

/** Account numbers stand before the label, and amounts after it. */
export function amountsOn({ cells, line }: GridRow): number[] {
  const label = line.find(isLabel);
  return cells.flatMap((cell, at) => (cell && cell.amount !== null && cell.left >= (label?.right ?? 0) ? at : []));
}

export function figureColumnsOf({ titles, rows }: Grid): FigureColumn[] {
  const filled = rows.map(amountsOn);
  const used = [...new Set(filled.flat())].sort((a, b) => a - b);
  const share = (a: number, b: number): boolean =>
    filled.filter((row) => row.includes(a) && row.includes(b)).length >
    SHARED_ROWS * filled.filter((row) => row.length > 0).length;
  const columns = used.flatMap((at) => (titles[at] ? { title: titles[at], indexes: [at] } : []));
  for (const at of used.filter((each) => !titles[each])) {
    const free = columns.filter(
      ({ title, indexes }) => !NOT_ACTUALS.test(title) && !indexes.some((other) => share(at, other)),
    );
    const nearest = best(free, ({ indexes: [first = 0] }) => -Math.abs(first - at - 0.1));
    if (nearest) nearest.indexes.push(at);
    else columns.push({ title: '', indexes: [at] });
  }
  const hasTitles = columns.some(({ title }) => title && !NOT_ACTUALS.test(title));
  return columns
    .filter(({ title }) => (title ? !NOT_ACTUALS.test(title) : !hasTitles))
    .sort((a, b) => (a.indexes[0] ?? 0) - (b.indexes[0] ?? 0));
}

export function periodsOf(kind: ReportKind, titles: string[], whole: Period): Column[] {
  const dated = titles.map((label) => ({ label, ...(namesPeriod(label) ? periodOfColumn(label, whole) : NO_PERIOD) }));
  const spans = kind === 'balance_sheet' ? dated : withStarts(dated, whole);
  // The last column sums up two or more periods before it, whatever it is called.
  const [last, earlier] = [spans.at(-1), spans.slice(0, -1)];
  const sumsUp =
    earlier.length > 1 && earlier.every(({ end }) => end) && (!last?.end || /^(?:ytd|year.to.date)$/i.test(last.label));
  const total =
    sumsUp && kind !== 'balance_sheet'
      ? last
      : spans.findLast(({ label, end }) => !end && (WHOLE.test(label) || spans.length === 1));
  const days = spans.flatMap((each) => (each === total ? [] : [each.start ?? [], each.end ?? []].flat())).sort();
  const yearToDate = spans.find(({ label }) => YEAR_TO_DATE.test(label));
  if (total)
    Object.assign(
      total,
      sumsUp && !CURRENT.test(total.label) ? { start: days[0] ?? null, end: days.at(-1) ?? null } : whole,
    );

  // Beside a total, a column without a period is one shop or class.
  const periods = total ? spans.filter((each) => each.end || each === total || each === yearToDate) : spans;
  const length = ({ start, end }: Period): number => (start && end ? daysBetween(start, end) : 0);
  const [latest] = periods.toSorted(
    (a, b) =>
      (b.end ?? '').localeCompare(a.end ?? '') ||
      length(b) - length(a) ||
      Number(b === yearToDate) - Number(a === yearToDate),
  );
  const headline = total && !CURRENT.test(total.label) ? total : latest;
  return periods.map((each) => ({
    ...each,
    ...(kind === 'balance_sheet' && { start: null }),
    headline: each === headline,
  }));
}

/** A P&L's column may be headed by one day: the first of its month, or the last of its period. */
function withStarts<Dated extends Period>(columns: Dated[], whole: Period): Dated[] {
  const ends = columns.flatMap(({ end }) => end ?? []).sort();
  const [first, second] = ends;
  const step =
    first && second ? daysBetween(first, second) : whole.start && whole.end && daysBetween(whole.start, whole.end);
  const printed = whole.start && whole.end ? daysBetween(whole.start, whole.end) : Infinity;
  return columns.map((column) => {
    if (column.start || !column.end || !step) return column;
    if (column.end === firstOfMonth(column.end) && step < 32)
      return { ...column, ...ending(lastOfMonth(column.end), 1) };
    return { ...column, ...ending(column.end, Math.round(Math.min(step, printed) / 30.4)) };
  });
}

import { groupBy } from '../../../common/collections.ts';
import type { Row } from './rows.ts';

/** The lines of a table that only add up or break down its rows, whatever they are called. */
export function sumsAmong(rows: Row[]): Set<Row> {
  if (rows.every(({ entry }) => entry.hasOwnDate)) return new Set();
  return new Set([...unnamedTotalsOf(rows), ...leadingTotalsOf(rows), ...breakdownsOf(rows)]);
}

/** Lines without a date that add up the rows above them in their column. */
function unnamedTotalsOf(printed: Row[]): Set<Row> {
  const rows = printed.toSorted((a, b) => a.entry.line.index - b.entry.line.index);
  const totals = new Set<Row>();
  for (const column of groupBy(rows, ({ entry }) => entry.column).values()) {
    let [whole, run, length] = [0, 0, 0];
    for (const row of column) {
      const { hasOwnDate, checkNumber, description, line } = row.entry;
      const isSum = row.magnitude === Math.abs(run) || row.magnitude === Math.abs(whole);
      // The same payment twice is no total of one row.
      const standsOut =
        length !== 1 || (line === rows.at(-1)?.entry.line && description !== column.at(-2)?.entry.description);
      if (isSum && standsOut && !hasOwnDate && !checkNumber && !row.balance) {
        totals.add(row);
        [run, length] = [0, 0];
      } else {
        const amount = markedAmount(row);
        [whole, run, length] = [whole + amount, run + amount, length + 1];
      }
    }
  }
  return totals;
}

/** Lines without a date that head the rows below them, if each is their sum: a section's, or a cardholder's. */
function leadingTotalsOf(rows: Row[]): Row[] {
  const runs: { head: Row; below: Row[] }[] = [];
  for (const row of rows) {
    if (row.entry.hasOwnDate) runs.at(-1)?.below.push(row);
    else runs.push({ head: row, below: [] });
  }
  const isTotal = ({ head, below }: (typeof runs)[number]): boolean =>
    !head.balance &&
    head.entry.description !== below[0]?.entry.description &&
    Math.abs(below.reduce((sum, row) => sum + markedAmount(row), 0)) === head.magnitude;
  return runs.every(isTotal) ? runs.map(({ head }) => head) : [];
}

/** Lines without a date under a row, if they always add up to it: the cash and the checks of a deposit. */
function breakdownsOf(rows: Row[]): Row[] {
  const runs: { head: Row; below: Row[] }[] = [];
  for (const row of rows) {
    if (row.entry.hasOwnDate) runs.push({ head: row, below: [] });
    else runs.at(-1)?.below.push(row);
  }
  const isWhole = ({ head, below }: (typeof runs)[number]): boolean =>
    below.length !== 1 &&
    below.every(({ entry, balance }) => !balance && entry.column === head.entry.column) &&
    below.reduce((sum, row) => sum + markedAmount(row), 0) === markedAmount(head);
  const split = runs.filter(({ below }) => below.length > 0);
  return split.every(isWhole) ? split.flatMap(({ below }) => below) : [];
}

function markedAmount({ entry, magnitude }: Row): number {
  const mark = entry.amount?.money.mark;
  return mark === 'minus' || mark === 'credit' ? -magnitude : magnitude;
}

import type { Span } from '../values/tokenize.ts';
import { overlap } from '../values/tokenize.ts';

/** The columns that the cells of some lines stand in, from left to right, whichever edge they are aligned on. */
export function columnsOf(lines: readonly Span[][]): Span[] {
  const columns: Span[] = [];
  // The fullest lines speak first, so that a cell across two columns does not make them one.
  for (const { left, right } of lines.toSorted((a, b) => b.length - a.length).flat()) {
    const [column, another] = columns.filter((each) => overlap(each, { left, right }) > 0);
    if (!column) columns.push({ left, right });
    else if (!another) [column.left, column.right] = [Math.min(column.left, left), Math.max(column.right, right)];
  }
  return columns.sort((a, b) => a.left - b.left);
}

/** The index of the column that a cell overlaps most, or else of the nearest. */
export function columnOf(columns: readonly Span[], cell: Span): number {
  const overlaps = columns.map((column) => overlap(column, cell));
  return overlaps.indexOf(Math.max(...overlaps));
}

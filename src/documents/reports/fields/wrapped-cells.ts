import type { FormLine, FormWord } from './form-page.ts';

/** A line's cells, from left to right. */
export interface CellLine {
  line: FormLine;
  cells: FormWord[][];
}

/** The lines of one cell stand closer than this share of the distance between two rows. */
const TIGHTER = 0.85;

/**
 * Joins the later lines of a table's cells to their first. Only a table with room between its rows shows which lines
 * those are. `continues` has the last word, since a value also stands close under its label.
 */
export function joinWrappedCells(
  lines: CellLine[],
  continues: (cell: FormWord[], rest: FormWord[]) => boolean,
): CellLine[] {
  const stepTo = (index: number): number =>
    (lines[index]?.line.box[3] ?? Infinity) - (lines[index - 1]?.line.box[3] ?? -Infinity);
  const joined: CellLine[] = [];
  for (let index = 0; index < lines.length; ) {
    const first = lines[index] as CellLine;
    const step = stepTo(index + 1);
    let end = index + 1;
    while (end < lines.length && Math.abs(stepTo(end) - step) < 0.5) end++;
    const standsApart = step < TIGHTER * Math.min(stepTo(index), stepTo(end)) && step < 1.4 * first.line.size;
    const whole = standsApart ? joinLines(first, lines.slice(index + 1, end), continues) : null;
    joined.push(whole ?? first);
    index = whole ? end : index + 1;
  }
  return joined;
}

function joinLines(
  first: CellLine,
  later: CellLine[],
  continues: (cell: FormWord[], rest: FormWord[]) => boolean,
): CellLine | null {
  if (later.some(({ cells }) => cells.length >= first.cells.length)) return null;
  const isUnder = ([start]: FormWord[], [other]: FormWord[]): boolean =>
    Boolean(start && other && Math.abs(start.box[0] - other.box[0]) < 1 && Math.abs(start.size - other.size) < 0.3);
  const loose = later.flatMap(({ cells }) => cells);
  const rests = first.cells.map((cell) => loose.filter((other) => isUnder(cell, other)));
  if (rests.flat().length < loose.length) return null;
  if (!first.cells.every((cell, at) => !rests[at]?.length || continues(cell, rests[at].flat()))) return null;
  const cells = first.cells.map((cell, at) => [...cell, ...(rests[at] ?? []).flat()]);
  const words = cells.flat();
  return { line: { ...first.line, words, text: words.map(({ text }) => text).join(' ') }, cells };
}

import { refuseTooManyRows } from '../../limits.ts';
import type { SheetRow } from '../../sources/sheets/sheet.ts';
import { tidy } from '../../sources/tidy-text.ts';
import { readsAsDate } from '../../values/resolve-date.ts';
import { isHeading } from './headings.ts';

const LONGEST_LINE = 400;
const LINES_ABOVE_HEADING = 60;

/** Reads a table under a heading, whose columns are lined up with spaces. Empty when the text holds none. */
export function readAlignedText(text: string): SheetRow[] {
  const lines = text.split('\n').map((line) => line.slice(0, LONGEST_LINE));
  const byGaps = (line: string): string[] => line.trim().split(/ {2,}/);
  const headingAt = lines
    .slice(0, LINES_ABOVE_HEADING)
    .findIndex((line) => isHeading({ number: 0, cells: byGaps(line) }));
  const heading = lines[headingAt];
  if (heading === undefined) return [];
  refuseTooManyRows(lines.length);

  const dated = lines.slice(headingAt).filter((line) => readsAsDate(byGaps(line)[0] ?? ''));
  const starts = columnStarts(heading, dated);
  const byColumns = (line: string): string[] => starts.map((start, at) => tidy(line.slice(start, starts[at + 1])));
  return lines.flatMap((line, at) =>
    line.trim() ? { number: at + 1, cells: at < headingAt ? byGaps(line) : byColumns(line) } : [],
  );
}

/** A column starts after a gap that runs down the whole table, where a heading stands over what follows. */
function columnStarts(heading: string, lines: string[]): number[] {
  const ink = Array<string>(LONGEST_LINE).fill(' ');
  for (const line of [heading, ...lines]) {
    for (const word of line.matchAll(/\S+(?: \S+)*/g)) ink.fill('#', word.index, word.index + word[0].length);
  }
  const headed = [...ink.join('').matchAll(/#+/g)].filter((run) =>
    heading.slice(run.index, run.index + run[0].length).trim(),
  );
  return headed.map((run, at) => (at === 0 ? 0 : run.index));
}

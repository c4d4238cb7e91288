import { type Line, type Phrase, phrasesOf } from '../sources/lines.ts';
import { columnOf, columnsOf } from '../tables/columns.ts';
import { overlap, spanOf } from '../values/tokenize.ts';

/** Gaps are shares of the font size. */
const ROW_GAP = 1.9;
const WRAP_GAP = 0.7;
const MAX_WRAPPED_LINES = 4;

export function gapBetween(above: Line, below: Line): number {
  return (below.box[1] - above.box[3]) / Math.min(above.size, below.size);
}

/** How many lines from `start` make a table: two or more rows of several cells, and the lines that cells wrap onto. */
export function tableLength(lines: Line[], start: number): number {
  let lastRow: Phrase[] = [];
  let rows = 0;
  let wrapped = 0;
  let at = start;
  for (; at < lines.length; at++) {
    const [above, line] = [lines[at - 1], lines[at] as Line];
    const gap = above && at > start ? gapBetween(above, line) : 0;
    const phrases = phrasesOf(line);
    if (phrases.length > 1 && gap < ROW_GAP) {
      [lastRow, wrapped] = [phrases, 0];
      rows++;
    } else if (gap > WRAP_GAP || ++wrapped > MAX_WRAPPED_LINES || !continuesCell(lastRow, line)) {
      break;
    }
  }
  return rows >= 2 ? at - start : 0;
}

function continuesCell(row: Phrase[], { box, size }: Line): boolean {
  const above = row.filter((phrase) => overlap(spanOf(box), spanOf(phrase.box)) > 0);
  return above.length === 1 && box[0] > (above[0] as Phrase).box[0] - size;
}

/** One row for each line, so that no figure moves to another's row. A wrapped cell joins the one above it. */
export function gridOf(lines: Line[]): string[][] {
  const rows = lines.map((line) => phrasesOf(line).map(({ text, box }) => ({ text, ...spanOf(box) })));
  const columns = columnsOf(rows);
  const grid: string[][] = [];
  for (const phrases of rows) {
    const above = grid.at(-1);
    const [only] = phrases;
    const wraps = above && only && phrases.length === 1 && columnOf(columns, only) > 0 && /\p{L}{2}/u.test(only.text);
    const cells = wraps ? above : columns.map(() => '');
    for (const phrase of phrases) {
      const at = columnOf(columns, phrase);
      cells[at] = `${cells[at]} ${phrase.text}`.trim();
    }
    if (!wraps) grid.push(cells);
  }
  return withTitlesOverFigures(grid);
}

/** A title set to the left can miss the figures below it that are set to the right. */
function withTitlesOverFigures(grid: string[][]): string[][] {
  const [titles = [], ...body] = grid;
  for (let at = titles.length - 2; at >= 0; at--) {
    if (titles[at + 1] !== '' || body.some((row) => row[at] !== '')) continue;
    titles.splice(at + 1, 1);
    for (const row of body) row.splice(at, 1);
  }
  return grid;
}

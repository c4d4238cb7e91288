import { best } from '../../ledger/collections.ts';
import type { Cents } from '../../ledger/money.ts';
import { overlap, spanOf } from '../values/tokenize.ts';
import type { Cell, CellLine } from './cells.ts';
import { textOfCells } from './cells.ts';
import { columnOf, columnsOf } from './columns.ts';

/** A table of figures, from a page or a sheet. */
export interface Grid {
  /** The lines since the last table: the report's name, the company, the period, a caption. */
  headings: CellLine[];
  /** For each column, its title with wrapped lines joined; empty where it has none. */
  titles: string[];
  /** A row without figures, such as a section's heading, is a row too. */
  rows: GridRow[];
}

export interface GridRow {
  /** One for each column. */
  cells: (Cell | null)[];
  /** Its first cell, if that is no figure. `left` gives its indent. */
  label: Cell | null;
}

/** An amount with the words to its left, or else those above it. */
export interface LabelledFigure {
  label: string;
  cell: Cell & { amount: Cents };
}

const MAX_TITLE_LINES = 3;
/** Section headings may stand between the titles and the first figures. */
const MAX_LINES_TO_FIGURES = 6;
const MAX_TITLE_WORDS = 7;
/** Years and the ends of aging buckets are titles, though they are numbers. */
const NUMBER_AS_TITLE = /^((19|20)\d\d|(30|60|90|91|120|121)\+)$/;

/** A label, a page number, an account's number or a ZIP code. */
const NO_TITLE = /:$|^page \d|\d{5}|\d{4} \d{4}/i;

/** Cuts lines into grids, each starting at a run of column titles. Give it several pages to join their tables. */
export function gridsOf(lines: CellLine[]): Grid[] {
  const drafts: { headings: CellLine[]; titles: CellLine[]; body: CellLine[] }[] = [];
  let loose: CellLine[] = [];
  for (let at = 0; at < lines.length; at++) {
    const [line, open] = [lines[at] as CellLine, drafts.at(-1)];
    const titles = titleLinesAt(lines, at);
    if (titles.length > 0) {
      const isRepeated = open && open.titles.map(textOfCells).join() === titles.map(textOfCells).join();
      if (!isRepeated) drafts.push({ headings: loose, titles, body: [] });
      at += titles.length - 1;
      loose = [];
    } else if (!line.some(isFigure)) {
      loose.push(line);
    } else {
      if (open) open.body.push(...loose, line);
      else drafts.push({ headings: loose, titles: [], body: [line] });
      loose = [];
    }
  }
  return drafts
    .filter(({ body }) => body.length > 0)
    .map(({ headings, titles, body }) => ({ headings, ...inColumns(titles, body) }));
}

export function labelledFiguresOf(lines: CellLine[]): LabelledFigure[] {
  return lines.flatMap((line, at) =>
    line.flatMap((cell, index) => {
      if (!isFigure(cell)) return [];
      const label =
        line.slice(0, index).findLast(isLabel) ??
        lines[at - 1]?.find((above) => isLabel(above) && overlap(above, cell) > 0);
      return label ? { label: label.text, cell } : [];
    }),
  );
}

export function isFigure(cell: Cell): cell is Cell & { amount: Cents } {
  return cell.amount !== null && !NUMBER_AS_TITLE.test(cell.text);
}

function isLabel({ amount, text }: Cell): boolean {
  return amount === null && /\p{L}{2}/u.test(text);
}

/** Short cells without figures, of which one stands over a figure a few lines down. */
function titleLinesAt(lines: CellLine[], start: number): CellLine[] {
  const mayBeTitle = (cell: Cell): boolean =>
    !isFigure(cell) && !NO_TITLE.test(cell.text) && cell.text.split(' ').length <= MAX_TITLE_WORDS;
  if (!lines[start]?.every(mayBeTitle)) return [];
  const first = lines.slice(start, start + MAX_LINES_TO_FIGURES + 1).find((line) => line.some(isFigure)) ?? [];
  const figures = first.filter((cell, index) => index > 0 && isFigure(cell));
  const standsOverFigures = (line: CellLine): boolean =>
    line.every(mayBeTitle) && line.some((cell) => figures.some((figure) => overlap(cell, figure) > 0));
  const run = lines.slice(start, start + MAX_LINES_TO_FIGURES);
  const length = run.findIndex((line) => !standsOverFigures(line));
  const titles = run.slice(0, Math.max(0, length));
  const widest = Math.max(...titles.map((line) => line.length));
  // A report's name, centred above the titles, stands over some column too.
  const startsWithHeading = widest > 3 && titles[0]?.length === 1;
  const isLonePhrase = widest === 1 && !/^total$|\d\d/i.test(textOfCells(titles.at(-1) ?? []));
  return startsWithHeading || isLonePhrase || titles.length > MAX_TITLE_LINES ? [] : titles;
}

function inColumns(titleLines: CellLine[], body: CellLine[]): Pick<Grid, 'titles' | 'rows'> {
  const filled = columnsOf(body.filter((line) => line.some(isFigure)));
  // A column that is empty in every row is known only by its title.
  const isUnused = (title: Cell): boolean => filled.every((column) => overlap(column, title) <= 0);
  const widest = best(titleLines, (line) => line.length) ?? [];
  const columns = widest.length > filled.length ? columnsOf([filled, widest.filter(isUnused)]) : filled;
  const place = (cells: Cell[]): (Cell | null)[] => {
    const placed: (Cell | null)[] = columns.map(() => null);
    for (const cell of cells) {
      const at = columnOf(columns, cell);
      const first = placed[at];
      placed[at] = first ? { ...first, text: `${first.text} ${cell.text}`, amount: null } : cell;
    }
    return placed;
  };
  // Titles a space apart are one cell, which then stands over several columns.
  const parted = (title: Cell): Cell[] =>
    columns.filter((column) => overlap(column, title) > 0).length > 1 && title.words.length > 1
      ? title.words.map(({ text, box }) => ({ ...title, text, ...spanOf(box) }))
      : [title];
  return {
    titles: place(titleLines.flat().flatMap(parted)).map((title) => title?.text ?? ''),
    rows: body.map((line) => ({ cells: place(line), label: line[0] && !isFigure(line[0]) ? line[0] : null })),
  };
}

import { best } from '../../common/collections.ts';
import type { Cents } from '../../ledger/money.ts';
import { overlap, type Span, spanOf } from '../values/tokenize.ts';
import { type Cell, type CellLine, textOfCells } from './cells.ts';
import { columnOf, columnsOf } from './columns.ts';

/** A table of figures, from a page or a sheet. */
export interface Grid {
  /** For each column, its title with wrapped lines joined; empty where it has none. */
  titles: string[];
  /** A row without figures, such as a section's heading, is a row too. */
  rows: GridRow[];
}

export interface GridRow {
  /** One for each column. */
  cells: (Cell | null)[];
  /** The same cells, as they stood on their line. */
  line: CellLine;
}

/** An amount with the words to its left, or else those above it. */
export interface LabelledFigure {
  label: string;
  cell: Cell & { amount: Cents };
}

/** Section headings and rows of dashes may stand between the titles and the first figures. */
const MAX_LINES_TO_FIGURES = 8;
const MAX_TITLE_WORDS = 8;
/** Years and the ends of aging buckets are titles, though they are numbers. */
const NUMBER_AS_TITLE = /^(20[1-3]\d|(30|60|90|91|120|121)\+)$/;
const BUCKET_ENDS = /current.* 30 60\b/i;
/** A label, a page number, an account's number, a ZIP code or a share. */
const NO_TITLE = /:$|^page \d|\d{5}|\d{4} \d{4}|\d%\)?$/i;

/**
 * Cuts lines into grids, each starting at its column titles, of which `isTitle` must know one. Give it several pages
 * to join their tables.
 */
export function gridsOf(lines: CellLine[], isTitle: (text: string) => boolean): Grid[] {
  const drafts: { titles: CellLine[]; body: CellLine[] }[] = [];
  let loose: CellLine[] = [];
  for (let at = 0; at < lines.length; at++) {
    const [line, open] = [lines[at] as CellLine, drafts.at(-1)];
    const titles = titleLinesAt(lines, at, isTitle);
    if (titles.length > 0) {
      const isRepeated = open && open.titles.map(textOfCells).join() === titles.map(textOfCells).join();
      if (!isRepeated) drafts.push({ titles, body: [] });
      at += titles.length - 1;
      loose = [];
    } else if (line.some(isFigure)) {
      if (open) open.body.push(...loose, line);
      else drafts.push({ titles: [], body: [...loose, line] });
      loose = [];
    } else {
      loose.push(line);
    }
  }
  drafts.at(-1)?.body.push(...loose);
  return drafts.filter(({ body }) => body.flat().some(isFigure)).map(({ titles, body }) => inColumns(titles, body));
}

export function labelledFiguresOn(line: CellLine, above: CellLine = []): LabelledFigure[] {
  return line.flatMap((cell, index) => {
    if (!isFigure(cell)) return [];
    const label =
      line.slice(0, index).findLast(isLabel) ?? above.find((each) => isLabel(each) && overlap(each, cell) > 0);
    return label ? { label: label.text, cell } : [];
  });
}

export function isFigure(cell: Cell): cell is Cell & { amount: Cents } {
  return cell.amount !== null && !NUMBER_AS_TITLE.test(cell.text);
}

export function isLabel({ amount, text }: Cell): boolean {
  return amount === null && /\p{L}{2}/u.test(text);
}

/** Lines of short cells that stand over the figures a few lines down. */
function titleLinesAt(lines: CellLine[], start: number, isTitle: (text: string) => boolean): CellLine[] {
  const mayBeTitles = (line: CellLine): boolean =>
    BUCKET_ENDS.test(textOfCells(line)) ||
    line.every(
      (cell) => !isFigure(cell) && !NO_TITLE.test(cell.text) && cell.text.split(' ').length <= MAX_TITLE_WORDS,
    );
  if (!mayBeTitles(lines[start] ?? [])) return [];
  const ahead = lines.slice(start, start + MAX_LINES_TO_FIGURES + 1);
  const rows = ahead.filter((line) => !mayBeTitles(line) && line.some(isFigure));
  const labelsEnd = Math.min(...rows.map(([first]) => first?.right ?? 0));
  const figuresStart = Math.min(...rows.flatMap((line) => line.slice(1).filter(isFigure)).map(({ left }) => left));
  const standsOverFigures = (line: CellLine): boolean =>
    mayBeTitles(line) && line.some(({ left, right }) => left > labelsEnd && (line.length > 1 || right > figuresStart));
  const length = ahead.findIndex((line) => !standsOverFigures(line));
  const titles = rows.length > 0 ? ahead.slice(0, Math.max(0, length)) : [];
  // A report's name or period, centred above many titles, stands over some column too.
  const startsWithHeading = titles[0]?.length === 1 && titles.length > 1 && !isWrappedTitle(titles);
  const isKnown = titles.flat().some(({ text }) => isTitle(text));
  return isKnown && !startsWithHeading ? titles : [];
}

function isWrappedTitle([upper = [], next = []]: CellLine[]): boolean {
  const [first] = upper;
  return (
    first !== undefined &&
    next.length > 1 &&
    !/\d| .* /.test(first.text) &&
    next.filter((cell) => overlap(cell, first) > 0).length === 1
  );
}

function inColumns(titleLines: CellLine[], body: CellLine[]): Grid {
  const filled = columnsOf(body.filter((line) => line.some(isFigure)));
  const widest = best(titleLines.toReversed(), (line) => line.length) ?? [];
  // A column that is empty in every row is known only by its title.
  const columns = columnsOf([filled, widest.filter((title) => filled.every((column) => overlap(column, title) <= 0))]);
  const rows = body.map((line) => ({ cells: placeIn(columns, line), line }));
  const titles = titlesOf(columns, titleLines, widest);
  const isEmpty = (at: number): boolean => rows.every(({ cells, line }) => !cells[at] || !line.some(isFigure));
  // A title set to the left of its column, or in its middle, may miss figures that are set to the right.
  for (const at of columns.keys()) {
    const stray = [at - 1, at + 1].find((beside) => titles[beside] && isEmpty(beside));
    if (at > 0 && !titles[at] && !isEmpty(at) && stray !== undefined)
      [titles[at], titles[stray]] = [titles[stray] ?? '', ''];
  }
  return { titles, rows };
}

function placeIn(columns: Span[], line: CellLine): (Cell | null)[] {
  const placed: (Cell | null)[] = columns.map(() => null);
  for (const cell of line) {
    const at = columnOf(columns, cell);
    const first = placed[at];
    placed[at] = first ? { ...first, text: `${first.text} ${cell.text}`, amount: first.amount } : cell;
  }
  return placed;
}

function titlesOf(columns: Span[], lines: CellLine[], widest: CellLine): string[] {
  const titles = columns.map((): string[] => []);
  for (const line of lines) {
    for (const title of line) {
      const under = columns.flatMap((column, at) => (overlap(column, title) > 0 ? at : []));
      if (under.length < 2) titles[columnOf(columns, title)]?.push(title.text);
      // Titles a space apart are one cell. On a line above them, one that wide belongs to each column.
      else if (line !== widest || line.length === 1) for (const at of under) titles[at]?.push(title.text);
      else for (const { text, box } of title.words) titles[columnOf(columns, spanOf(box))]?.push(text);
    }
  }
  return titles.map((words) => words.join(' '));
}

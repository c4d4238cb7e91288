import { heightOf } from './blobs.ts';
import { type Cell, inksOf } from './cells.ts';
import { isAmount, isDate } from './figures.ts';
import { quantile } from './gray.ts';

const MIN_CELLS = 3;

/** Dates that line up on the left, with the garbled cells among them. Each column runs from the top down. */
export function dateColumns(cells: Cell[]): Cell[][] {
  const starting = cells.filter((cell) => cell.ink[0] - cell.segment.box[0] < cell.segment.capHeight);
  return columnsOf(starting, 0, isDate);
}

/** Amounts that line up on the right, with the garbled cells among them. */
export function amountColumns(cells: Cell[]): Cell[][] {
  const ending = cells.filter((cell) => cell.segment.box[2] - cell.ink[2] < cell.segment.capHeight);
  return columnsOf(ending, 2, isAmount);
}

function columnsOf(cells: Cell[], edge: 0 | 2, isFigure: (text: string) => boolean): Cell[][] {
  const groups: Cell[][] = [];
  for (const cell of cells.filter(({ text }) => isFigure(text)).sort((a, b) => a.ink[edge] - b.ink[edge])) {
    const last = groups.at(-1)?.at(-1);
    if (last && cell.ink[edge] - last.ink[edge] < cell.segment.capHeight) groups.at(-1)?.push(cell);
    else groups.push([cell]);
  }
  return groups
    .filter((figures) => figures.length >= MIN_CELLS)
    .map((figures) =>
      [...figures, ...garbledAmong(figures, cells, edge, isFigure)].sort((a, b) => a.ink[1] - b.ink[1]),
    );
}

function garbledAmong(figures: Cell[], cells: Cell[], edge: 0 | 2, isFigure: (text: string) => boolean): Cell[] {
  const measure = (of: (cell: Cell) => number, share: number): number => quantile(figures.map(of), share);
  const height = measure((cell) => cell.segment.capHeight, 0.5);
  const widthOfCell = (cell: Cell): number => cell.ink[2] - cell.ink[0];
  const [narrowest, widest] = [measure(widthOfCell, 0), measure(widthOfCell, 1)];
  const standsWith = (cell: Cell, figure: Cell): boolean =>
    Math.abs(cell.ink[edge] - figure.ink[edge]) < height && Math.abs(cell.ink[1] - figure.ink[1]) < 14 * height;
  const [top, bottom] = [
    measure((cell) => cell.ink[1], 0) - 8 * height,
    measure((cell) => cell.ink[1], 1) + 8 * height,
  ];
  return cells.filter(
    (cell) =>
      !isFigure(cell.text) &&
      !isPlainlyOther(cell) &&
      cell.ink[1] > top &&
      cell.ink[1] < bottom &&
      heightOf(cell.ink) > 0.7 * height &&
      widthOfCell(cell) > 0.55 * narrowest &&
      widthOfCell(cell) < 1.4 * widest &&
      figures.some((figure) => standsWith(cell, figure)),
  );
}

/** A heading such as Date or Amount, or a reference number that was read with ease. */
function isPlainlyOther(cell: Cell): boolean {
  const { text, readings } = cell;
  const inks = inksOf(cell).length;
  const confidence = readings[0]?.confidence ?? 0;
  if (/^\d+$/.test(text))
    return confidence >= (text.length > 5 ? 70 : 90) && inks <= text.length + (text.length > 7 ? 2 : 0);
  return /^\D*\p{L}{6}\D*$/u.test(text) || (/^\D*\p{L}{3}\D*$/u.test(text) && confidence >= 60);
}

import { heightOf, widthOf } from './blobs.ts';
import { type Cell, inksOf } from './cells.ts';
import { asMonthName, isAmount, isDate } from './figures.ts';

type Edge = typeof LEFT | typeof RIGHT;

const LEFT = 0;
const RIGHT = 2;
const MIN_AMOUNTS = 3;
/** In letter heights: how far above or below the others a garbled amount may stand. */
const REACH = 8;

/**
 * The dates of rows, which line up on the left, with the garbled ones among them. Each column runs from the top down.
 * One date makes a column, since some banks print it only once a day.
 */
export function dateColumns(cells: Cell[]): Cell[][] {
  const starting = cells.filter((cell) => cell.ink[LEFT] - cell.segment.box[LEFT] < cell.segment.capHeight);
  const dates = starting.filter((cell) => isDate(cell.text));
  const amounts = cells.filter((cell) => isAmount(cell.text));
  const sharesLine = (cell: Cell, others: Cell[]): boolean =>
    others.some(({ segment }) => Math.abs(segment.baseline - cell.segment.baseline) < 0.7 * segment.capHeight);
  const undated = starting.filter(
    (cell) => sharesLine(cell, amounts) && !sharesLine(cell, dates) && !isAmount(cell.text),
  );
  return alignedGroups(dates, LEFT)
    .filter((column) => column.some((cell) => sharesLine(cell, amounts)))
    .map((column) => withGarbled(column, undated, LEFT));
}

/** Amounts that line up on the right, with the garbled ones among them. */
export function amountColumns(cells: Cell[]): Cell[][] {
  const ending = cells.filter((cell) => cell.segment.box[RIGHT] - cell.ink[RIGHT] < cell.segment.capHeight);
  const others = ending.filter(({ text }) => !isAmount(text) && !isDate(text));
  const isNear = (cell: Cell, column: Cell[]): boolean =>
    column.some(({ ink, segment }) => Math.abs(ink[1] - cell.ink[1]) < REACH * segment.capHeight);
  return alignedGroups(
    ending.filter(({ text }) => isAmount(text)),
    RIGHT,
  )
    .filter((column) => column.length >= MIN_AMOUNTS)
    .map((column) =>
      withGarbled(
        column,
        others.filter((cell) => isNear(cell, column)),
        RIGHT,
      ),
    );
}

function alignedGroups(cells: Cell[], edge: Edge): Cell[][] {
  const groups: Cell[][] = [];
  for (const cell of cells.toSorted((a, b) => a.ink[edge] - b.ink[edge])) {
    const last = groups.at(-1)?.at(-1);
    if (last && cell.ink[edge] - last.ink[edge] < cell.segment.capHeight) groups.at(-1)?.push(cell);
    else groups.push([cell]);
  }
  return groups;
}

function withGarbled(figures: Cell[], candidates: Cell[], edge: Edge): Cell[] {
  const widths = figures.map((cell) => widthOf(cell.ink));
  const standsWith = ({ ink }: Cell, { ink: figure, segment }: Cell): boolean =>
    Math.abs(ink[edge] - figure[edge]) < segment.capHeight && heightOf(ink) > 0.7 * segment.capHeight;
  const garbled = candidates.filter(
    (cell) =>
      !isPlainlyOther(cell) &&
      widthOf(cell.ink) > 0.4 * Math.min(...widths) &&
      widthOf(cell.ink) < 1.4 * Math.max(...widths) &&
      figures.some((figure) => standsWith(cell, figure)),
  );
  return [...figures, ...garbled].sort((a, b) => a.ink[1] - b.ink[1]);
}

/** A heading such as Date or Amount, or a reference number that was read with ease. */
function isPlainlyOther(cell: Cell): boolean {
  const { text, readings } = cell;
  const inks = inksOf(cell).length;
  if (asMonthName(text) || /^\S{3} \d\d?$|^\d\d? \S{3}$/.test(text)) return false;
  const confidence = readings[0]?.confidence ?? 0;
  if (/^\d+$/.test(text))
    return confidence >= (text.length > 5 ? 70 : 90) && inks <= text.length + (text.length > 7 ? 2 : 0);
  return /^\D*\p{L}{6}\D*$/u.test(text) || (/^\D*\p{L}{3}\D*$/u.test(text) && confidence >= 60);
}

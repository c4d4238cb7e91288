import { groupBy } from '../../common/collections.ts';
import type { Signal } from '../facts/signals.ts';
import { type Cell, type Column, MIN_COLUMN, nounFor, signalAt } from './table-cells.ts';

const MIN_STEPS = 20;

/** A producer draws a table in some order of its own. An editor appends what it changed to the end of the page. */
export function drawingOrderSignals(columns: Column[]): Signal[] {
  if (!isDrawnDownwards(columns)) return [];
  const cells = columns.flat();
  const apart = new Set([...groupBy(cells, ({ page }) => page).values()].flatMap(apartFromTheirLines));
  const isDrawnByLine = apart.size < 0.25 * cells.length;
  return columns.flatMap((column) => {
    const strays = column.filter((cell) => apart.has(cell));
    // Most of a column drawn apart is the producer's doing.
    const areExceptions = isDrawnByLine && strays.length <= column.length / 2;
    const late = new Set([...afterItsColumn(column), ...(areExceptions ? strays : [])]);
    const inTurn = column.filter((cell) => !late.has(cell));
    return column.filter((cell) => late.has(cell) && isDrawnLike(cell, inTurn)).map(lateSignal);
  });
}

/** An edit breaks a column's order in one or two places. A producer that keeps no order breaks it everywhere. */
function isDrawnDownwards(columns: Column[]): boolean {
  const steps = columns.flatMap((column) =>
    column.slice(1).map((cell, index) => cell.drawn.order - (column[index] as Cell).drawn.order),
  );
  return steps.length >= MIN_STEPS && steps.filter((step) => step < 0).length <= 0.1 * steps.length;
}

function lateSignal(cell: Cell): Signal {
  const message = `${nounFor(cell)} was added to the page after the rest of its table.`;
  return signalAt(cell, 'added_out_of_order', message, 'is drawn after the rows below it');
}

/** Cells drawn after the page's last line was begun, though they belong to a higher one. */
function apartFromTheirLines(cells: Cell[]): Cell[] {
  const startOf = ({ line }: Cell): number => Math.min(...line.map(({ drawn }) => drawn.order));
  const lastStart = Math.max(...cells.map(startOf));
  const lastBegun = cells.find((cell) => startOf(cell) === lastStart)?.word.box[1] ?? 0;
  return cells.filter((cell) => cell.word.box[3] <= lastBegun + 1 && cell.drawn.order > lastStart);
}

/** Cells drawn after the last of a column that otherwise runs from the top down, as a whole added row is. */
function afterItsColumn(column: Column): Cell[] {
  const inTurn: Cell[] = [];
  for (const cell of column.toReversed()) {
    if (cell.drawn.order < (inTurn.at(-1)?.drawn.order ?? Infinity)) inTurn.push(cell);
  }
  const [last] = inTurn;
  if (!last || inTurn.length < Math.max(MIN_COLUMN, 0.8 * column.length)) return [];
  return column.filter(({ drawn }) => drawn.order > last.drawn.order);
}

/** Some producers draw all text of one weight or colour together. */
function isDrawnLike({ drawn }: Cell, peers: Cell[]): boolean {
  return peers.some(
    (peer) =>
      peer.drawn.color === drawn.color && (peer.drawn.face === drawn.face || peer.drawn.family !== drawn.family),
  );
}

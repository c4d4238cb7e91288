import { groupBy } from './evidence.ts';
import type { Signal } from './signals.ts';
import { type Cell, type Column, MIN_COLUMN, nounFor, signalAt } from './table-cells.ts';

/** A producer draws a table in some order of its own. An editor appends what it changed to the end of the page. */
export function drawingOrderSignals(columns: Column[]): Signal[] {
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

function lateSignal(cell: Cell): Signal {
  const message = `${nounFor(cell)} was added to the page after the rest of its table.`;
  return signalAt(cell, 'added_out_of_order', message, 'is drawn after the rows below it');
}

/** Cells drawn after the page had moved on to other lines. */
function apartFromTheirLines(cells: Cell[]): Cell[] {
  const begun = new Set<Cell[]>();
  let current: Cell[] | undefined;
  return cells
    .toSorted((a, b) => a.drawn.order - b.drawn.order)
    .filter(({ line }) => {
      if (!begun.has(line)) current = line;
      begun.add(line);
      return line !== current;
    });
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
      peer.drawn.color === drawn.color && (peer.drawn.font === drawn.font || peer.drawn.family !== drawn.family),
  );
}

import { groupBy } from '../../common/collections.ts';
import type { Signal } from '../facts/signals.ts';
import { overlapWidth } from './evidence.ts';
import { type Cell, type Column, MIN_COLUMN, nounFor, signalAt } from './table-cells.ts';

/** In points. A producer that places text exactly is within the first; a larger step than the last is an indent. */
const EXACT = 0.06;
const MIN_SHIFT = 0.3;
const MAX_SHIFT = { amount: 14, text: 1.8, baseline: 2.5 };

interface Stray {
  cell: Cell;
  shift: number;
}

/** Cells that miss a position which the producer otherwise hits exactly. */
export function alignmentSignals(columns: Column[]): Signal[] {
  const cells = columns.flat();
  const amounts = cells.filter(({ isAmount }) => isAmount);
  const sideways = columns.flatMap((column) =>
    column[0]?.isAmount ? strayAmounts(column, amounts) : strayText(column),
  );
  const report =
    (finding: string) =>
    (stray: Stray): Signal =>
      signalAt(
        stray.cell,
        'misaligned_text',
        `${nounFor(stray.cell)} ${finding}.`,
        `is ${stray.shift.toFixed(1)} pt out`,
      );
  return [
    ...sideways.map(report('is out of line with its column')),
    ...offTheLine(cells).map(report('sits above or below the rest of its line')),
  ];
}

/** Nothing, unless most cells hit one position and none is merely near it, as rounding would leave them. */
function strays(cells: Cell[], positionOf: (cell: Cell) => number, maxShift: number): Stray[] {
  if (cells.length < MIN_COLUMN) return [];
  const median = cells.map(positionOf).sort((a, b) => a - b)[cells.length >> 1] ?? 0;
  const shifts = cells.map((cell) => ({ cell, shift: Math.abs(positionOf(cell) - median) }));
  const exact = shifts.filter(({ shift }) => shift <= EXACT);
  const stray = shifts.filter(({ shift }) => shift >= MIN_SHIFT);
  const isStrict = exact.length >= 0.75 * cells.length && exact.length + stray.length === cells.length;
  return isStrict ? stray.filter(({ shift }) => shift <= maxShift) : [];
}

function rightEdge({ word }: Cell): number {
  return word.box[2];
}

function shapeOf({ word }: Cell): string {
  return word.text.replace(/\d/g, '9');
}

function strayAmounts(column: Column, allAmounts: Cell[]): Stray[] {
  // A sign or bracket may hang outside the column, so only amounts that end alike are compared.
  const endOf = ({ word: { text }, next }: Cell): string => (/\d$/.test(text) ? next : `${text.at(-1)} ${next}`);
  const [edge = 0] = column.map(rightEdge);
  if (column.every((cell) => Math.abs(rightEdge(cell) - edge) < MIN_SHIFT)) return [];
  const first = (column[0] as Cell).word.box;
  const inLine = allAmounts.filter(({ word }) => overlapWidth(word.box, first) > 2);
  const isFlushLeft = inLine.every(({ word }) => Math.abs(word.box[0] - first[0]) < MIN_SHIFT);
  if (isFlushLeft) return [];
  const groups = [...groupBy(column, endOf).values()];
  return groups.flatMap((alike) =>
    strayAmongAlike(
      alike,
      allAmounts.filter((cell) => endOf(cell) === endOf(alike[0] as Cell)),
    ),
  );
}

function strayAmongAlike(alike: Cell[], allAmounts: Cell[]): Stray[] {
  const edges = alike.map(rightEdge);
  if (edges.every((edge) => Math.abs(edge - (edges[0] ?? 0)) < MIN_SHIFT)) return [];

  // A short column borrows the amounts that other pages set on one of its edges.
  const sharesAnEdge = (cell: Cell): boolean => edges.some((edge) => Math.abs(edge - rightEdge(cell)) <= EXACT);
  const peers = [...new Set([...alike, ...allAmounts.filter(sharesAnEdge)])];
  const found =
    [alike, peers].map((cells) => strays(cells, rightEdge, MAX_SHIFT.amount)).find((list) => list.length > 0) ?? [];
  // Padding with spaces, or centring, moves an amount by its shape. Such a column never lines up across a comma.
  const shapes = new Set(peers.filter((cell) => !found.some((stray) => stray.cell === cell)).map(shapeOf));
  const linesUpAnyShape = new Set([...shapes].map((shape) => /9\D9{3}/.test(shape))).size > 1;
  return found.filter(({ cell }) => alike.includes(cell) && (linesUpAnyShape || shapes.has(shapeOf(cell))));
}

/** Dates and check numbers may be set flush right, so only words are compared. */
function strayText(column: Column): Stray[] {
  const described = column.filter(({ word }) => /^\p{L}{2}/u.test(word.text));
  return strays(described, ({ word }) => word.box[0], MAX_SHIFT.text);
}

function offTheLine(cells: Cell[]): Stray[] {
  const rise = (cell: Cell): number =>
    Math.min(
      ...cell.line
        .filter((other) => other !== cell)
        .map((other) => Math.abs(other.drawn.baseline - cell.drawn.baseline)),
    );
  const found = strays(
    cells.filter(({ line }) => line.length > 2),
    rise,
    MAX_SHIFT.baseline,
  );
  // A bank may set one kind of amount, or a whole column, a little apart.
  if (found.length > Math.max(2, 0.05 * cells.length)) return [];
  // A date may be centred beside several rows.
  return found.filter(({ cell }) => (cell.isAmount || cell !== cell.line[0]) && hasItsLinesStyle(cell));
}

function hasItsLinesStyle(cell: Cell): boolean {
  return cell.line.some(
    (other) => other !== cell && other.drawn.font === cell.drawn.font && other.drawn.size === cell.drawn.size,
  );
}

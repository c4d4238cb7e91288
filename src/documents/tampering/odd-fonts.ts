import type { Signal } from '../facts/signals.ts';
import { largestGroup } from './evidence.ts';
import { type Cell, type Column, MIN_COLUMN, nounFor, signalAt } from './table-cells.ts';

/** Points by which an honest producer's rounding may resize text. */
const ROUNDING = 0.12;

/** Banks set totals in bold and credits in colour, so neither counts. Two shades of black do. */
function styleOf({ drawn }: Cell): string {
  return `${drawn.family} ${Math.round(drawn.size * 20) / 20} pt`;
}

/** Cells whose font, size or ink differs from their column's. */
export function fontSignals(columns: Column[]): Signal[] {
  const usual = largestGroup(columns.flat(), styleOf)[0];
  if (!usual) return [];
  return columns.flatMap((column) => {
    // A forger may have retyped most of a column of balances, so the statement's usual style outvotes the column's.
    const model = column.find((cell) => styleOf(cell) === styleOf(usual)) ?? modelOf(column, usual);
    const odd = column.filter((cell) => differsInFont(cell, model) && !hasInnocentFont(cell, model, column));
    const message = (cell: Cell): string => `${nounFor(cell)} is set in a different font or size from those around it.`;
    return [
      ...odd.map((cell) => signalAt(cell, 'odd_font', message(cell), `is in ${styleOf(cell)}, not ${styleOf(model)}`)),
      ...(odd.length > 0 ? [] : [...oddInk(column), ...oddWidth(column)]),
    ];
  });
}

/** A lone amount has no column to be compared with, only its line. */
function modelOf(column: Column, usual: Cell): Cell {
  const model = largestGroup(column, styleOf)[0] ?? usual;
  const alone = column.length === 1 && model.isAmount && model.drawn.family !== usual.drawn.family;
  return alone && usual.isAmount && model.line.some((cell) => styleOf(cell) === styleOf(usual)) ? usual : model;
}

function differsInFont({ drawn }: Cell, { drawn: model }: Cell): boolean {
  return drawn.family !== model.family || Math.abs(drawn.size - model.size) > ROUNDING;
}

function hasInnocentFont(cell: Cell, model: Cell, column: Column): boolean {
  // Letters that the main font lacks come from another.
  if (/[^\x20-\x7e]/.test(cell.word.text)) return true;
  if (cell.isAmount) return false;
  if (column.length < 3) return true;
  const width = ({ phrase }: Cell): number => phrase.box[2] - phrase.box[0];
  const shrunkToFit = cell.drawn.size < model.drawn.size && column.every((other) => width(other) < 1.1 * width(cell));
  const alike = column.filter((other) => styleOf(other) === styleOf(cell));
  return (shrunkToFit && cell.drawn.family === model.drawn.family) || alike.length > column.length / 2;
}

/** An editor seldom matches the bank's exact black. */
function oddInk(column: Column): Signal[] {
  const black = column.filter(({ drawn, isAmount }) => isAmount && (drawn.color & 0xc0c0c0) === 0);
  const usual = largestGroup(black, ({ drawn }) => drawn.color);
  const [model] = usual;
  if (!model || usual.length < Math.max(MIN_COLUMN, 0.85 * black.length)) return [];
  const hex = ({ drawn }: Cell): string => `#${drawn.color.toString(16).padStart(6, '0')}`;
  const message = 'An amount is printed in a different shade from its column.';
  return black
    .filter((cell) => !usual.includes(cell))
    .map((cell) => signalAt(cell, 'odd_font', message, `is in ${hex(cell)}, not ${hex(model)}`));
}

/** A longer figure is made to fit by narrowing it. */
function oddWidth(column: Column): Signal[] {
  const amounts = column.filter(({ isAmount }) => isAmount);
  const usual = largestGroup(amounts, ({ drawn }) => drawn.stretch.toFixed(2));
  const [model] = usual;
  if (!model || usual.length < Math.max(MIN_COLUMN, 0.75 * amounts.length)) return [];
  const share = ({ drawn }: Cell): number => Math.round((100 * drawn.stretch) / model.drawn.stretch);
  const message = 'An amount is narrower or wider than the others in its column.';
  return amounts
    .filter((cell) => Math.abs(share(cell) - 100) > 3)
    .map((cell) => signalAt(cell, 'odd_font', message, `is set at ${share(cell)}% of the usual width`));
}

import { groupBy, largestGroup, quoted } from './evidence.ts';
import type { Signal, SignalCode } from './signals.ts';
import type { Cell, Column } from './table-cells.ts';

/** Points by which an honest producer's rounding may move or resize text. */
const ROUNDING = 0.12;
/** The least shift that counts as out of line. */
const SHIFT = 0.3;
const MIN_COLUMN = 5;

/** Cells whose font, position or place in the drawing order differs from their column's. */
export function typographySignals(columns: Column[]): Signal[] {
  const fonts = oddFonts(columns);
  const shifted = columns.flatMap((column) => [...outOfColumn(column), ...offTheLine(column)]);
  return [...fonts, ...shifted, ...columns.flatMap(drawnLate)];
}

function signalAt({ page, phrase }: Cell, code: SignalCode, message: string, evidence: string): Signal {
  return { code, severity: 'medium', message, page, box: phrase.box, evidence: `${quoted(phrase.text)} ${evidence}.` };
}

function nounFor(cell: Cell): string {
  return cell.isAmount ? 'An amount' : 'Text in a transaction';
}

/** Banks set totals in bold and credits in colour, so neither counts. Two shades of black do. */
function styleOf({ drawn }: Cell): string {
  return `${drawn.family} ${Math.round(drawn.size * 20) / 20} pt`;
}

function oddFonts(columns: Column[]): Signal[] {
  const usual = largestGroup(columns.flat(), styleOf)[0];
  if (!usual) return [];
  return columns.flatMap((column) => {
    // A forger may have retyped most of a column of balances, so the statement's usual style outvotes the column's.
    const model = column.find((cell) => styleOf(cell) === styleOf(usual)) ?? modelOf(column, usual);
    const odd = column.filter((cell) => differsInFont(cell, model) && !hasInnocentFont(cell, model, column));
    const message = (cell: Cell): string => `${nounFor(cell)} is set in a different font or size from those around it.`;
    return [
      ...odd.map((cell) => signalAt(cell, 'odd_font', message(cell), `is in ${styleOf(cell)}, not ${styleOf(model)}`)),
      ...(odd.length > 0 ? [] : oddInk(column)),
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
  if (column.length < MIN_COLUMN) return true;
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
  const message = 'An amount is printed in a different black from its column.';
  return black
    .filter((cell) => !usual.includes(cell))
    .map((cell) => signalAt(cell, 'odd_font', message, `is in ${hex(cell)}, not ${hex(model)}`));
}

/** The cells that miss a position which nearly all the others hit exactly, and by how much. */
function strays(cells: Cell[], positionOf: (cell: Cell) => number): { cell: Cell; shift: number }[] {
  if (cells.length < MIN_COLUMN) return [];
  const median = cells.map(positionOf).sort((a, b) => a - b)[cells.length >> 1] ?? 0;
  const shifts = cells.map((cell) => ({ cell, shift: Math.abs(positionOf(cell) - median) }));
  const exact = shifts.filter(({ shift }) => shift <= ROUNDING / 2);
  const stray = shifts.filter(({ shift }) => shift >= SHIFT);
  const isStrict = exact.length >= 0.75 * cells.length && exact.length + stray.length === cells.length;
  return isStrict ? stray : [];
}

function outOfColumn(column: Column): Signal[] {
  const found = column[0]?.isAmount ? strayAmounts(column) : strayText(column);
  return found.map(({ cell, shift }) =>
    signalAt(
      cell,
      'misaligned_text',
      `${nounFor(cell)} is out of line with its column.`,
      `is ${shift.toFixed(1)} pt out`,
    ),
  );
}

function strayAmounts(column: Column): ReturnType<typeof strays> {
  // A sign or bracket may hang outside the column, so only amounts that end alike are compared.
  const alike = largestGroup(column, ({ word }) => /\D*$/.exec(word.text)?.[0]);
  const shapeOf = ({ word }: Cell): string => word.text.replace(/\d/g, '9');
  const found = strays(alike, ({ word }) => word.box[2]);
  const inLine = alike.filter((cell) => !found.some((stray) => stray.cell === cell));
  const shapes = groupBy(inLine, shapeOf);
  // Padding with spaces, or centring, moves an amount by its shape. Such a column never lines up across a comma.
  const linesUpAnyShape = new Set([...shapes.keys()].map((shape) => /9\D9{3}/.test(shape))).size > 1;
  return found.filter(({ cell }) => linesUpAnyShape || shapes.has(shapeOf(cell)));
}

function strayText(column: Column): ReturnType<typeof strays> {
  // Dates and check numbers may be set flush right; a larger step is an indent.
  const described = column.filter(({ word }) => /^\p{L}{3}/u.test(word.text));
  return strays(described, ({ word }) => word.box[0]).filter(({ shift }) => shift < 1.8);
}

function offTheLine(column: Column): Signal[] {
  const rise = (cell: Cell): number => cell.drawn.baseline - (cell.line[0] ?? cell).drawn.baseline;
  const message = (cell: Cell): string => `${nounFor(cell)} sits above or below the rest of its line.`;
  const isOnItsOwn = (cell: Cell): boolean =>
    cell.line.every((other) => other === cell || Math.abs(other.drawn.baseline - cell.drawn.baseline) >= SHIFT);
  return strays(column, rise)
    .filter(({ cell, shift }) => shift < 2.5 && isOnItsOwn(cell))
    .map(({ cell, shift }) => signalAt(cell, 'misaligned_text', message(cell), `is ${shift.toFixed(1)} pt out`));
}

/** A producer draws a column from the top down. An editor appends what it changed to the end of the page. */
function drawnLate(column: Column): Signal[] {
  const inTurn: Cell[] = [];
  const late: Cell[] = [];
  for (const cell of column.toReversed()) {
    const next = inTurn.at(-1);
    (next && cell.drawn.order > next.drawn.order ? late : inTurn).push(cell);
  }
  const [last] = inTurn;
  if (!last || inTurn.length < Math.max(MIN_COLUMN, 0.8 * column.length)) return [];
  // Some producers draw all text of one font or colour together.
  const drawnAlike = ({ drawn }: Cell): boolean =>
    inTurn.some(
      (cell) =>
        cell.drawn.color === drawn.color && (cell.drawn.font === drawn.font || cell.drawn.family !== drawn.family),
    );
  const message = (cell: Cell): string => `${nounFor(cell)} was added to the page after the rest of its table.`;
  return late
    .filter((cell) => cell.drawn.order > last.drawn.order && drawnAlike(cell))
    .reverse()
    .map((cell) => signalAt(cell, 'added_out_of_order', message(cell), 'is drawn after the rows below it'));
}

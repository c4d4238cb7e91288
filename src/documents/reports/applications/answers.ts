import type { Printed } from '../fields/form-page.ts';
import { type Entry, entriesOf, type Piece, type Row } from '../fields/labelled-values.ts';
import { parseEin, parseWrittenMoney } from '../fields/values.ts';
import type { Key } from './labels.ts';

/** In points: the most that lies between a box's label and what is written in the box. */
const BOX_HEIGHT = 24;
const TICK = /\[ ?[x✓✔] ?\]|\( ?[x✓✔] ?\)|[☒☑✓✔✗✘⊠●◉■]|\bx\b/i;

const isMoney = (text: string): boolean => parseWrittenMoney(text) !== null;
/** What the answers to some labels look like, whoever writes them. */
const LOOKS: Partial<Record<Key, (text: string) => boolean>> = {
  ein: (text) => parseEin(text) !== null,
  amount_requested: isMoney,
  stated_monthly_revenue: isMoney,
  stated_annual_revenue: isMoney,
  open_advance_balance: isMoney,
  email: (text) => text.includes('@'),
  phone: (text) => /\d{3}\W+\d{4}$/.test(text),
};

/** Each label with its answer: beside it, elsewhere in its box, or on the line that it is printed under. */
export function answersOf(rows: Row<Key>[]): Entry<Key>[] {
  const entries = entriesOf(rows);
  const [below, above] = ([1, -1] as const).map((side) => entries.map((entry) => answered(entry, rows, side))) as [
    Entry<Key>[],
    Entry<Key>[],
  ];
  return fitOf(above) > fitOf(below) ? above : below;
}

/** A form keeps to one side throughout, and on that side more answers look as they should. */
function fitOf(entries: Entry<Key>[]): number {
  return entries.reduce((fit, { key, value }) => {
    const looksRight = value && LOOKS[key]?.(value.text);
    return fit + (looksRight ? 3 : looksRight === false ? -1 : value ? 0.1 : 0);
  }, 0);
}

function answered(entry: Entry<Key>, rows: Row<Key>[], side: 1 | -1): Entry<Key> {
  const { key, label, value } = entry;
  const { pieces, text } = rows[entry.row] as Row<Key>;
  const isBeside = pieces.some((piece) => piece === value);
  // In a row of labels, one that is not known passes for its neighbour's answer.
  const next = pieces[pieces.indexOf(label) + 1];
  const inBox = pieceInBox(label, next, rows[entry.row] as Row<Key>, rows[entry.row + side]);
  const isSmaller = (a: Piece<Key> | undefined, b: Piece<Key> | undefined): boolean => sizeOf(a) < sizeOf(b) - 0.5;
  const mayBeLabel = LOOKS[key] ? !/\d{3}|@/.test(text) : !label.text.endsWith(':') && isSmaller(next, inBox);
  if (isBeside && !(mayBeLabel && inBox)) return entry;
  if (side === 1 && value && !isBeside) return entry;
  // Past the end of its label, only a figure or larger type is plainly an answer.
  return {
    ...entry,
    value: inBox && (LOOKS[key] || side === -1 || isSmaller(label, inBox) || label.text.endsWith('?')) ? inBox : null,
  };
}

function sizeOf(piece: Piece<Key> | undefined): number {
  return piece?.words[0]?.size ?? 0;
}

/** A label's box reaches to the next label. */
function pieceInBox(
  label: Piece<Key>,
  next: Piece<Key> | undefined,
  row: Row<Key>,
  other: Row<Key> | undefined,
): Piece<Key> | undefined {
  if (other?.page !== row.page) return undefined;
  const index = other.pieces.findIndex(({ box }) => box[2] > label.box[0] && box[0] < (next?.box[0] ?? Infinity) - 2);
  const piece = other.pieces[index];
  if (!piece || piece.label !== null || other.pieces[index - 1]?.label) return undefined;
  return Math.max(piece.box[1] - label.box[3], label.box[1] - piece.box[3]) < BOX_HEIGHT ? piece : undefined;
}

/** The whole answer to a question, where "Yes" and "No" stand apart with their boxes. */
export function choicesAfter({ label, value, row }: Entry<Key>, rows: Row<Key>[]): Printed | null {
  const pieces = rows.slice(row, row + 2).find((each) => each.pieces.some((piece) => piece === value))?.pieces ?? [];
  const rest = pieces.slice(pieces.indexOf(value as Piece<Key>));
  const end = rest.findIndex(
    (piece, index) => index > 0 && (piece.label !== null || !/^\W*(?:x\W*)?(?:yes|no|$)/i.test(piece.text)),
  );
  const text = rest
    .slice(0, end < 0 ? undefined : end)
    .map((piece) => piece.text)
    .join(' ');
  return value && { ...value, text: text || label.text };
}

/** Where both words are printed, only a tick says which is meant. */
export function parseYesOrNo(text: string): 'yes' | 'no' | null {
  const words = [...text.matchAll(/\b(?:(y(?:es)?)|no?(?!\/a)|none)\b/gi)];
  const answerOf = (word: RegExpExecArray | undefined): 'yes' | 'no' | null => (word ? (word[1] ? 'yes' : 'no') : null);
  const [first, second] = words;
  if (!first) return null;
  if (!second || answerOf(first) === answerOf(second)) return first.index < 5 ? answerOf(first) : null;
  const [before, between, after] = [
    text.slice(0, first.index),
    text.slice(first.index, second.index),
    text.slice(second.index),
  ];
  if (TICK.test(before) !== TICK.test(after))
    return TICK.test(between) ? null : answerOf(TICK.test(before) ? first : second);
  // A tick between the words belongs to the side that the empty box is not on.
  const [boxBefore, boxAfter] = [before, after].map((part) => /\[ ?\]|\( ?\)|[☐□○]/.test(part));
  return TICK.test(between) && boxBefore !== boxAfter ? answerOf(boxBefore ? second : first) : null;
}

import { unionOfBoxes } from '../../facts/source.ts';
import { phrasesOf, textOf } from '../../sources/lines.ts';
import { type FormPage, type FormWord, formLinesOf, type Printed, printedAs } from './form-page.ts';
import { type CellLine, joinWrappedCells } from './wrapped-cells.ts';

/** The wordings of each label. They are matched against the whole label, in lower case and without its marks. */
export type Labels<Key extends string> = Record<Key, RegExp>;

/** A label, or a stretch of other text. */
export interface Piece<Key extends string> extends Printed {
  /** `unknown` is a label that nobody asked about: it ends the value before it. */
  label: Key | 'unknown' | null;
  words: FormWord[];
}

/** One line of a form, from left to right. */
export interface Row<Key extends string> {
  pieces: Piece<Key>[];
  text: string;
  page: number;
  size: number;
}

export interface Entry<Key extends string> {
  key: Key;
  label: Piece<Key>;
  value: Printed | null;
  /** The index of the label's row. */
  row: number;
}

const MAX_LABEL_WORDS = 7;
const QUESTION_MARKER = /^(?:Q\d*|A|Answer|Question):$/;
const FEWEST_COMB_DIGITS = 4;

export function wordings(...alternatives: string[]): RegExp {
  return new RegExp(`^(?:${alternatives.join('|')})$`);
}

export function labelOf<Key extends string>(text: string, labels: Labels<Key>): Key | null {
  const bare = text
    .toLowerCase()
    .replace(/\(.*?\)|['’]s\b|[.®™]/g, '')
    .replace(/[^a-z0-9%#]+/g, ' ')
    .replace(/^\s*(?:q?\d\d? |q )?(?:what (?:is|are) (?:your|the) )?(?=[a-z])/, '')
    .trim();
  for (const key in labels) if (labels[key].test(bare)) return key;
  return null;
}

export function rowsOf<Key extends string>(pages: FormPage[], labels: Labels<Key>): Row<Key>[] {
  const isLabel = (words: FormWord[]): boolean => words.some(endsLabel) || labelOf(textOf(words), labels) !== null;
  const continues = (cell: FormWord[], rest: FormWord[]): boolean =>
    labelOf(textOf([...cell, ...rest]), labels) !== null ||
    (!isLabel(cell) && !rest.some(({ typed }) => typed) && !/^\W*[\d,.]+$/.test(textOf(cell)));
  const cellLinesOf = (page: FormPage): CellLine[] =>
    formLinesOf(page).map((line) => ({ line, cells: cellsOf(line.words) }));
  return pages.flatMap((page) =>
    joinWrappedCells(cellLinesOf(page), continues).map(({ line, cells }) => ({
      pieces: cells.flatMap((cell) => piecesOf(page, cell, labels)).map(asAnswer),
      text: line.text,
      page: page.number,
      size: line.size,
    })),
  );
}

/** Each known label with its value, which stands after it or under it. */
export function entriesOf<Key extends string>(rows: Row<Key>[]): Entry<Key>[] {
  return rows.flatMap(({ pieces }, row) =>
    pieces.flatMap((label, index) => {
      if (label.label === null || label.label === 'unknown') return [];
      const after = pieces[index + 1]?.label === null ? pieces[index + 1] : undefined;
      const under = pieceUnder(label, pieces[index + 1], rows[row] as Row<Key>, rows[row + 1]);
      // In a row of boxes, what follows a label is the next box's label, and both have their values underneath.
      const isBoxed =
        under &&
        after &&
        !label.text.endsWith(':') &&
        pieceUnder(after, pieces[index + 2], rows[row] as Row<Key>, rows[row + 1]) &&
        !/\d/.test(after.text) &&
        !continuesList(label, after, rows[row - 1]);
      return [{ key: label.label, label, value: (isBoxed ? under : (after ?? under)) ?? null, row }];
    }),
  );
}

/** A row of a table: each cell goes to the heading that it overlaps most, or else the nearest. */
export function entriesUnder<Key extends string>(
  headings: Piece<Key>[],
  { pieces }: Row<Key>,
  row: number,
): Entry<Key>[] {
  return pieces.flatMap((value) => {
    const overlap = ({ box }: Piece<Key>): number => Math.min(box[2], value.box[2]) - Math.max(box[0], value.box[0]);
    const label = headings.reduce((best, heading) => (overlap(heading) > overlap(best) ? heading : best));
    return label.label === null || label.label === 'unknown' ? [] : [{ key: label.label, label, value, row }];
  });
}

export function valuesOf<Key extends string>(entries: Entry<Key>[], ...keys: Key[]): (Printed | null)[] {
  return keys.flatMap((key) => entries.filter((entry) => entry.key === key).map(({ value }) => value));
}

/** In "Terms: Monthly", the second word is an answer, though it could be a label elsewhere. */
function asAnswer<Key extends string>(piece: Piece<Key>, index: number, pieces: Piece<Key>[]): Piece<Key> {
  const isAnswer =
    pieces[index - 1]?.text.endsWith(':') && !piece.text.endsWith(':') && pieces[index + 1]?.label !== null;
  return isAnswer ? { ...piece, label: null } : piece;
}

/** Whether the row above has a label and its value in the same two places. */
function continuesList<Key extends string>(label: Piece<Key>, after: Piece<Key>, above: Row<Key> | undefined): boolean {
  const over = ({ box }: Piece<Key>): Piece<Key> | undefined =>
    above?.pieces.find((piece) => Math.abs(piece.box[0] - box[0]) < 1);
  return Boolean(over(label)?.label) && over(after)?.label === null;
}

function pieceUnder<Key extends string>(
  label: Piece<Key>,
  next: Piece<Key> | undefined,
  row: Row<Key>,
  below: Row<Key> | undefined,
): Piece<Key> | undefined {
  if (below?.page !== row.page) return undefined;
  const index = below.pieces.findIndex(
    ({ box }) => box[2] > label.box[0] && box[0] < Math.min(label.box[2] + row.size, (next?.box[0] ?? Infinity) - 2),
  );
  const piece = below.pieces[index];
  const answersAnother = below.pieces[index - 1]?.label && below.pieces[index - 1]?.text.endsWith(':');
  // Another label of the row may have wrapped.
  const bottom = Math.max(...row.pieces.map(({ box }) => box[3]));
  return piece?.label === null && !answersAnother && piece.box[1] - bottom < 1.8 * row.size ? piece : undefined;
}

/** A typed value is a cell of its own, however near its label. Bullets and bars part cells too. */
function cellsOf(words: FormWord[]): FormWord[][] {
  const cells: FormWord[][] = [];
  for (const phrase of phrasesOf({
    words: withCombsJoined(words.filter(({ text }, at) => at > 0 || !QUESTION_MARKER.test(text))),
  })) {
    cells.push([]);
    for (const word of phrase.words as FormWord[]) {
      if (word.typed) cells.push([word], []);
      else if (/^[|•▪■*]$/.test(word.text) || (cells.at(-1)?.length === 0 && /^[-–]$/.test(word.text))) cells.push([]);
      else cells.at(-1)?.push(word);
    }
  }
  const filled = cells.filter((cell) => cell.length > 0);
  // A currency sign printed before a blank says nothing.
  return filled.filter((cell) => textOf(cell) !== '$');
}

/** A number written with one digit in each box. */
function withCombsJoined(words: FormWord[]): FormWord[] {
  const runs: FormWord[][] = [];
  for (const [index, word] of words.entries()) {
    const before = words[index - 1];
    const isNextDigit =
      before && /^\d$/.test(before.text) && /^\d$/.test(word.text) && word.box[0] - before.box[2] < 1.5 * word.size;
    if (isNextDigit) runs.at(-1)?.push(word);
    else runs.push([word]);
  }
  return runs.flatMap((run) => {
    if (run.length < FEWEST_COMB_DIGITS) return run;
    return {
      ...(run[0] as FormWord),
      text: run.map(({ text }) => text).join(''),
      box: unionOfBoxes(run.map(({ box }) => box)),
    };
  });
}

function piecesOf<Key extends string>(page: FormPage, cell: FormWord[], labels: Labels<Key>): Piece<Key>[] {
  const piece = (words: FormWord[], label: Piece<Key>['label']): Piece<Key>[] => {
    const kept = /^[-–$]$/.test(words.at(-1)?.text ?? '') && words.length > 1 ? words.slice(0, -1) : words;
    return kept.length > 0 && textOf(kept) !== '$' ? [{ ...printedAs(page, kept), label, words: kept }] : [];
  };
  if (cell[0]?.typed) return piece(cell, null);
  if (!cell.some(endsLabel)) {
    const length = leadingLabelLength(cell, labels);
    return [
      ...piece(cell.slice(0, length), labelOf(textOf(cell.slice(0, length)), labels)),
      ...piece(cell.slice(length), null),
    ];
  }

  const pieces: Piece<Key>[] = [];
  let pending: FormWord[] = [];
  for (const word of cell) {
    pending.push(word);
    if (!endsLabel(word)) continue;
    const start = labelStart(pending, pieces.length === 0, labels);
    const label = pending.slice(start);
    pieces.push(...piece(pending.slice(0, start), null), ...piece(label, labelOf(textOf(label), labels) ?? 'unknown'));
    pending = [];
  }
  return [...pieces, ...piece(pending, null)];
}

function endsLabel({ text }: FormWord): boolean {
  return /[:?]$/.test(text);
}

/** Without a colon, a label is a whole cell, or is followed by a figure. */
function leadingLabelLength<Key extends string>(cell: FormWord[], labels: Labels<Key>): number {
  for (let length = Math.min(cell.length, 2 * MAX_LABEL_WORDS); length > 0; length--) {
    const endsThere = length === cell.length || /^[$\d]/.test(cell[length]?.text ?? '');
    const holdsAmount = cell.slice(0, length).some(({ text }) => /\$ ?\d|\d,\d{3}|\d{5}/.test(text));
    if (endsThere && !holdsAmount && labelOf(textOf(cell.slice(0, length)), labels)) return length;
  }
  return 0;
}

/** Where the label begins among the words before a colon; those before it are the last label's value. */
function labelStart<Key extends string>(words: FormWord[], opensCell: boolean, labels: Labels<Key>): number {
  if (opensCell && labelOf(textOf(words), labels)) return 0;
  const afterSeparator = words.findLastIndex(({ text }) => /[,;]$|^[-–]$/.test(text)) + 1;
  // "Landlord Name:" is not the label "Name:".
  if (opensCell || afterSeparator > 0) return afterSeparator;
  for (let start = Math.max(1, words.length - MAX_LABEL_WORDS); start < words.length; start++) {
    if (/^\p{L}/u.test(words[start]?.text ?? '') && labelOf(textOf(words.slice(start)), labels)) return start;
  }
  const afterFigure = words.findLastIndex(({ text }, index) => index < words.length - 1 && /\d/.test(text)) + 1;
  return afterFigure || words.length - 1;
}

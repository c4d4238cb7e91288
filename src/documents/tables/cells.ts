import { type Cents, ZERO } from '../../ledger/money.ts';
import type { Place } from '../facts/source.ts';
import { unionOfBoxes } from '../facts/source.ts';
import { linesOf, standApart, textOf } from '../sources/lines.ts';
import type { PageText, Word } from '../sources/page-text.ts';
import type { Sheet } from '../sources/sheets/sheet.ts';
import { CURRENCY_CODES } from '../values/currencies.ts';
import { type DecimalMark, parseAmount, usesDecimalComma } from '../values/money.ts';
import { splitWords } from '../values/split-words.ts';
import type { Span } from '../values/tokenize.ts';

/** Text that stands apart on a page, or the content of a sheet's cell. */
export interface Cell extends Span {
  text: string;
  /** Null unless the cell is nothing but a number. A year and a count are numbers too, and a dash is zero. */
  amount: Cents | null;
  place: Place;
  /** Empty on a sheet. */
  words: Word[];
}

/** The cells of one line of a page, or of one row of a sheet, from left to right. None is empty. */
export type CellLine = Cell[];

/** A sheet's columns lie this far apart, so that its cells line up as those of a page do. */
const COLUMN_WIDTH = 100;
const NIL = /^[$€£]? ?[-–—]{1,2}$/;
const LABELLED_AMOUNT = /^(.*\p{L}:) ([-(]?\$ ?[\d,.]*\)?|[\d,]+\.\d\d)$/u;
const BARE_SIGN = /^[$€£(]+$/;

export function cellsOfPage(page: PageText): CellLine[] {
  const mark = usesDecimalComma(page.words.map(({ text }) => text)) ? ',' : '.';
  const cellOf = (words: Word[]): Cell => {
    const [text, box] = [textOf(words), unionOfBoxes(words.map((word) => word.box))];
    return {
      text,
      amount: amountIn(text, mark),
      left: box[0],
      right: box[2],
      place: { page: page.number, box },
      words,
    };
  };
  return linesOf(page)
    .map(({ words }) => groupIntoCells(splitWords(words)).map(cellOf))
    .filter((cells) => cells.length > 0);
}

export function cellsOfSheet({ name, rows }: Sheet): CellLine[] {
  const mark = usesDecimalComma(rows.flatMap(({ cells }) => cells.filter((cell) => typeof cell === 'string')))
    ? ','
    : '.';
  const lines = rows.map(({ number, cells }) =>
    cells.flatMap((value, column) => {
      const texts = LABELLED_AMOUNT.exec(String(value))?.slice(1) ?? (value === '' ? [] : [String(value)]);
      return texts.map((text, part): Cell => {
        const amount = amountIn(typeof value === 'number' ? value.toFixed(2) : text, mark);
        const left = (column + part / 2) * COLUMN_WIDTH;
        const place = { ...(name && { sheet: name }), row: number };
        return { text, amount, left, right: left + COLUMN_WIDTH / 2, place, words: [] };
      });
    }),
  );
  return lines.filter((cells) => cells.length > 0);
}

function amountIn(text: string, mark: DecimalMark): Cents | null {
  return NIL.test(text) ? ZERO : parseAmount(text, mark);
}

/** A dollar sign at the far left of its column goes with its amount, and what follows an amount is another cell. */
function groupIntoCells(words: Word[]): Word[][] {
  const cells: Word[][] = [];
  for (const [index, word] of words.entries()) {
    const [before, cell] = [words[index - 1], cells.at(-1)];
    if (!before || !cell) cells.push([word]);
    else if (cell.every(({ text }) => BARE_SIGN.test(text)) && /^[(\d–—-]/.test(word.text))
      cells[cells.length - 1] = [...cell.map((sign) => ({ ...sign, box: word.box })), word];
    else if (
      standApart(before, word) ||
      followsAmount(cell, word) ||
      LABELLED_AMOUNT.test(`${before.text} ${word.text}`) ||
      'typed' in word ||
      'typed' in before
    )
      cells.push([word]);
    else cell.push(word);
  }
  return cells;
}

function followsAmount(cell: Word[], { text }: Word): boolean {
  return (
    /^[-($]*\d|^\$$|^(?!(?:[CDSH]|[Cc][Rr]|[Dd][RrBb]|OD|[KkMm]{1,2})\b)\p{L}/u.test(text) &&
    !(text.length === 3 && CURRENCY_CODES.includes(text)) &&
    /[.,]\d{2,3}\)?$/.test(textOf(cell)) &&
    parseAmount(textOf(cell)) !== null
  );
}

export function textOfCells(cells: CellLine): string {
  return cells.map(({ text }) => text).join(' ');
}

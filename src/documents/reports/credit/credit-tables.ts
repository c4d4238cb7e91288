import { unionOfBoxes } from '../../facts/source.ts';
import { textOf } from '../../sources/lines.ts';
import type { FormWord } from '../fields/form-page.ts';
import { entriesUnder, labelOf, type Piece } from '../fields/labelled-values.ts';
import { CREDIT_LABELS, type CreditKey, type CreditRow, headingOf, isTableHeading } from './credit-labels.ts';

type Cell = Piece<CreditKey>;

const MAX_HEADING_WORDS = 4;
const MONTH = /^(?:\p{L}{3,9}\.? \d{4}|\d\d?\/\d{4})\s+\$/u;
const COUNT = /^count$/i;
const TOTAL_OF: Partial<Record<CreditKey, CreditKey>> = {
  tradeline_count: 'tradeline_count',
  balance: 'total_balance',
  total_balance: 'total_balance',
  monthly_payment: 'total_monthly_payment',
  total_monthly_payment: 'total_monthly_payment',
};
const FIGURE = /^\$?\d[\d,]*(?:\.\d\d)?$/;

/** Mends tables of accounts whose narrow columns made their headings wrap, or ran their cells together. */
export function mendTables(rows: CreditRow[]): CreditRow[] {
  const mended: CreditRow[] = [];
  let inTable = false;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index] as CreditRow;
    const heading = bestHeading(rows.slice(index, index + 3));
    inTable = heading !== null || (inTable && !headingOf(row));
    mended.push(heading?.row ?? (inTable ? { ...row, pieces: row.pieces.flatMap(splitAtFigures) } : row));
    index += (heading?.lines ?? 1) - 1;
  }
  return mended;
}

/** An account's past balances and the subtotals by kind of account are no accounts. Only a line of totals is kept. */
export function withoutSideTables(rows: CreditRow[]): CreditRow[] {
  const kept: CreditRow[] = [];
  for (let index = 0; index < rows.length; index++) {
    const heading = rows[index] as CreditRow;
    const labels = heading.pieces.map(({ label }) => label);
    const mayHead =
      labels.length > 2 &&
      !/[\d:]/.test(heading.text) &&
      !labels.some((label) => label === 'creditor' || label === 'account');
    const body = mayHead ? figureRows(rows.slice(index + 1)) : [];
    const isHistory = labels.includes('balance') && body.length > 0 && body.every(({ text }) => MONTH.test(text));
    const counts = labels.includes('balance') && heading.pieces.some(({ text }) => COUNT.test(text));
    const isSubtotals = (counts || labels.includes('total_balance')) && body.length > 1;
    if (isSubtotals)
      kept.push(...body.filter(({ text }) => /^totals?\b/i.test(text)).flatMap((row) => totalsOn(row, heading)));
    if (isHistory || isSubtotals) index += body.length;
    else kept.push(heading);
  }
  return kept;
}

function figureRows(rows: CreditRow[]): CreditRow[] {
  const end = rows.findIndex(({ pieces, text }) => pieces.length < 3 || pieces[0]?.label || !/\d/.test(text));
  return end < 0 ? rows : rows.slice(0, end);
}

function totalsOn(row: CreditRow, heading: CreditRow): CreditRow[] {
  const headings = heading.pieces.map(
    (cell): Cell => (COUNT.test(cell.text) ? { ...cell, label: 'tradeline_count' } : cell),
  );
  return entriesUnder(headings, row, 0).flatMap(({ key, label, value }) => {
    const total = TOTAL_OF[key];
    return total ? [{ ...row, pieces: [{ ...label, label: total }, value as Cell] }] : [];
  });
}

/** The first one, two or three lines as a heading: whichever names the most columns. */
function bestHeading(rows: CreditRow[]): { row: CreditRow; lines: number } | null {
  if (!rows.some(({ text }) => /\bbal|owed|outstanding/i.test(text))) return null;
  const end = rows.findIndex(({ text }) => /\d{3}|\$ ?\d|:/.test(text));
  const known = ({ pieces }: CreditRow): number => pieces.filter(({ label }) => label).length;
  const candidates = rows
    .slice(0, end < 0 ? undefined : end)
    .map((_, last) => ({ row: stacked(rows.slice(0, last + 1)), lines: last + 1 }))
    .filter(({ row }) => isTableHeading(row));
  const [best] = candidates.sort((a, b) => known(b.row) - known(a.row));
  // A title above the table is no part of its heading.
  const isBetterWithout = best && best.lines > 1 && known(stacked(rows.slice(1, best.lines))) >= known(best.row);
  return best && !isBetterWithout ? best : null;
}

function stacked(rows: CreditRow[]): CreditRow {
  const columns: Cell[] = [];
  for (const cell of rows.flatMap(({ pieces }) => pieces.flatMap(splitIntoLabels))) {
    const above = columns.findIndex(({ box }) => box[0] < cell.box[2] && box[2] > cell.box[0]);
    if (above < 0) columns.push(cell);
    else columns[above] = cellOf(cell, [...(columns[above]?.words ?? []), ...cell.words]);
  }
  const pieces = columns.sort((a, b) => a.box[0] - b.box[0]);
  return { ...(rows[0] as CreditRow), pieces, text: pieces.map(({ text }) => text).join(' ') };
}

function cellOf({ source }: Cell, words: FormWord[]): Cell {
  const [text, box] = [textOf(words), unionOfBoxes(words.map((word) => word.box))];
  return { text, box, words, source: { ...source, box }, label: labelOf(text, CREDIT_LABELS) };
}

/** "Balance Monthly Payment Status" is three headings, if all of it is made of headings. */
function splitIntoLabels(cell: Cell): Cell[] {
  const parts: Cell[] = [];
  for (let rest = cell.words; rest.length > 0; rest = rest.slice(parts.at(-1)?.words.length)) {
    const openings = rest.slice(0, MAX_HEADING_WORDS).map((_, last) => cellOf(cell, rest.slice(0, last + 1)));
    const part = openings.findLast(({ label }) => label);
    if (!part) return [cell];
    parts.push(part);
  }
  return parts;
}

function splitAtFigures(cell: Cell): Cell[] {
  const isAmount = (word?: FormWord): boolean =>
    word !== undefined && FIGURE.test(word.text) && /[$,.]/.test(word.text);
  if (cell.words.length < 2 || !cell.words.some(isAmount)) return [cell];
  const groups: FormWord[][] = [];
  for (const [index, word] of cell.words.entries()) {
    if (index === 0 || isAmount(word) || isAmount(cell.words[index - 1])) groups.push([]);
    groups.at(-1)?.push(word);
  }
  return groups.map((words) => ({ ...cellOf(cell, words), label: null }));
}

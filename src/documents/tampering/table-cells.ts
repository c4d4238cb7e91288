import { type Line, linesOf, type Phrase, phrasesOf } from '../lines.ts';
import type { Word } from '../page-text.ts';
import type { Box } from '../source.ts';
import { groupBy, holdsAmount, overlapWidth, quoted } from './evidence.ts';
import type { SurveyedPage } from './overlays.ts';
import type { TextObject } from './page-objects.ts';
import type { Signal, SignalCode } from './signals.ts';

/** A word of a transaction's line, with the object that draws it. */
export interface Cell {
  page: number;
  word: Word;
  drawn: TextObject;
  isAmount: boolean;
  /** The phrase that it opens, or the amount alone. */
  phrase: Pick<Phrase, 'text' | 'box'>;
  /** Every cell of its line, itself included. */
  line: Cell[];
}

/** Cells that stand under each other in one table, from top to bottom. */
export type Column = Cell[];

/** Fewer cells than this prove no habit of the producer's. */
export const MIN_COLUMN = 5;

export function signalAt({ page, phrase }: Cell, code: SignalCode, message: string, evidence: string): Signal {
  return { code, severity: 'medium', message, page, box: phrase.box, evidence: `${quoted(phrase.text)} ${evidence}.` };
}

export function nounFor(cell: Cell): string {
  return cell.isAmount ? 'An amount' : 'Text in a transaction';
}

/** The columns of the page's tables of transactions. A heading or a total between two rows parts two tables. */
export function tableColumns(page: SurveyedPage): Column[] {
  const tables: Cell[][] = [[]];
  for (const line of linesOf(page.text)) {
    const middle = (line.box[1] + line.box[3]) / 2;
    const inRow = page.rows?.some((row) => middle > row[1] && middle < row[3]);
    if (!inRow && isTableBreak(line)) tables.push([]);
    else if (inRow && line.words.some(isAmount)) tables.at(-1)?.push(...cellsOf(line, page));
  }
  return tables.flatMap(columnsOf);
}

function isTableBreak(line: Line): boolean {
  return phrasesOf(line).length > 1;
}

function isAmount({ text }: Word): boolean {
  return /^[^\p{L}]*(?:CR|DR)?$/u.test(text) && holdsAmount(text);
}

function cellsOf(line: Line, { text, survey }: SurveyedPage): Cell[] {
  const cells: Cell[] = [];
  const objects = objectsAlong(line.box, survey.texts);
  for (const phrase of phrasesOf(line)) {
    let previous: Cell | undefined;
    for (const word of phrase.words) {
      const drawn = objects.findLast((object) => draws(object, word));
      const amount = isAmount(word) && word === phrase.words.findLast((other) => /\d/.test(other.text));
      // A description that follows its date after one space is a cell of its own.
      const opens = !previous || (previous.word === phrase.words[0] && previous.drawn !== drawn);
      if (!drawn || !(amount || opens) || !/[\p{L}\p{N}]/u.test(word.text)) continue;
      previous = { page: text.number, word, drawn, isAmount: amount, phrase: amount ? word : phrase, line: cells };
      cells.push(previous);
    }
  }
  return cells;
}

/** In drawing order. */
function objectsAlong(line: Box, texts: TextObject[]): TextObject[] {
  return texts.filter(({ baseline }) => baseline > line[1] && baseline <= line[3]).sort((a, b) => a.order - b.order);
}

function draws(object: TextObject, word: Word): boolean {
  return overlapWidth(object.box, word.box) > 0.25 * word.size;
}

function columnsOf(table: Cell[]): Column[] {
  const amounts: Column[] = [];
  for (const cell of table.filter(({ isAmount }) => isAmount)) {
    const column = amounts.find(([first]) => first && overlapWidth(first.word.box, cell.word.box) > 2);
    if (column) column.push(cell);
    else amounts.push([cell]);
  }
  const words = table.filter(({ isAmount }) => !isAmount).sort((a, b) => a.word.box[0] - b.word.box[0]);
  let start = -Infinity;
  const byStart = groupBy(words, ({ word }) => {
    if (word.box[0] - start > 4) start = word.box[0];
    return start;
  });
  return [...amounts, ...[...byStart.values()].map((column) => column.sort((a, b) => a.word.box[1] - b.word.box[1]))];
}

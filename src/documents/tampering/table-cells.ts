import { groupBy, groupsOf } from '../../common/collections.ts';
import type { Signal, SignalCode } from '../facts/signals.ts';
import type { Box } from '../facts/source.ts';
import type { RowFacts } from '../facts/statement-facts.ts';
import { type Line, linesOf, type Phrase, phrasesOf } from '../sources/lines.ts';
import type { Word } from '../sources/page-text.ts';
import { columnOf, columnsOf } from '../tables/columns.ts';
import { spanOf } from '../values/tokenize.ts';
import { centsIn, overlapWidth, quoted } from './evidence.ts';
import type { SurveyedPage } from './overlays.ts';
import type { TextObject } from './page-objects.ts';

/** A word of a transaction's line, with the object that draws it. */
export interface Cell {
  page: number;
  word: Word;
  drawn: TextObject;
  isAmount: boolean;
  /** The phrase that it opens, or the amount alone. */
  phrase: Pick<Phrase, 'text' | 'box'>;
  /** The word after it in its phrase: a sign, a bracket or CR, for an amount. */
  next: string;
  /** Every cell of its line, itself included. */
  line: Cell[];
}

/** Cells that stand under each other in one table, from top to bottom. */
export type Column = Cell[];

const DATE = /^\d+[-/.]\d/;

/** Fewer cells than this prove no habit of the producer's. */
export const MIN_COLUMN = 5;

export function signalAt({ page, phrase }: Cell, code: SignalCode, message: string, evidence: string): Signal {
  return { code, severity: 'medium', message, page, box: phrase.box, evidence: `${quoted(phrase.text)} ${evidence}.` };
}

export function nounFor(cell: Cell): string {
  return cell.isAmount ? 'An amount' : 'Text in a transaction';
}

/** The columns of the page's tables of transactions. A heading or a total between two rows parts two tables. */
export function tableColumns(page: SurveyedPage, rows: RowFacts[]): Column[] {
  const tables: Cell[][] = [[]];
  for (const line of linesOf(page.text)) {
    const middle = (line.box[1] + line.box[3]) / 2;
    const onLine = rows.filter(({ place: { box } }) => box && middle > box[1] && middle < box[3]);
    if (onLine.length === 0 && isTableBreak(line)) tables.push([]);
    // The other lines of a long description may be set quite differently.
    const figures = new Set(onLine.flatMap(({ amount, balance }) => [Math.abs(amount), Math.abs(balance ?? amount)]));
    const amounts = figures.size > 0 ? line.words.filter(({ text }) => figures.has(centsIn(text) || -1)) : [];
    const isAmount = (word: Word): boolean => amounts.includes(word);
    if (amounts.length === 0) continue;
    // Beside a row may stand another table's heading.
    const isOfRow = ({ box, words }: Phrase): boolean =>
      words.some(isAmount) || onLine.some(({ place }) => place.box && overlapWidth(box, place.box) > 0);
    const phrases = withoutSideBar(phrasesOf(line).filter(isOfRow), isAmount);
    tables.at(-1)?.push(...cellsOf(phrases, line.box, page, isAmount));
  }
  return tables.flatMap(inColumns);
}

/** Words beyond the figures of a row that is already described share its line, but not its habits. */
function withoutSideBar(phrases: Phrase[], isAmount: (word: Word) => boolean): Phrase[] {
  const own = phrases.slice(0, phrases.findLastIndex(({ words }) => words.some(isAmount)) + 1);
  return own.some(({ text }) => /\p{L}{4}/u.test(text)) ? own : phrases;
}

function isTableBreak(line: Line): boolean {
  return phrasesOf(line).length > 1;
}

function cellsOf(
  phrases: Phrase[],
  line: Box,
  { text, survey }: SurveyedPage,
  isAmount: (word: Word) => boolean,
): Cell[] {
  const cells: Cell[] = [];
  const objects = objectsAlong(line, survey.texts);
  for (const phrase of phrases) {
    let previous: Cell | undefined;
    for (const [index, word] of phrase.words.entries()) {
      const drawn = objectDrawing(word, objects);
      const amount = isAmount(word) && word === phrase.words.findLast((other) => /\d/.test(other.text));
      // A description that follows its date after one space is a cell of its own.
      const opens = !previous || (index === 1 && DATE.test(previous.word.text) && previous.drawn !== drawn);
      if (!drawn || !(amount || opens) || !/[\p{L}\p{N}]/u.test(word.text)) continue;
      previous = {
        page: text.number,
        word,
        drawn,
        isAmount: amount,
        next: phrase.words[index + 1]?.text ?? '',
        phrase: amount ? word : phrase,
        line: cells,
      };
      cells.push(previous);
    }
  }
  return cells;
}

/** In drawing order. */
function objectsAlong(line: Box, texts: TextObject[]): TextObject[] {
  return texts.filter(({ baseline }) => baseline > line[1] && baseline <= line[3]).sort((a, b) => a.order - b.order);
}

/** The last one, since a digit added to an amount comes later. A footer printed across the row has its own baseline. */
function objectDrawing(word: Word, objects: TextObject[]): TextObject | undefined {
  const across = objects.filter(({ box }) => overlapWidth(box, word.box) > 0.25 * word.size);
  const offBaseline = ({ baseline }: TextObject): number => Math.abs(baseline - (word.box[3] - 0.2 * word.size));
  const isWithin = ({ box }: TextObject): boolean => box[0] > word.box[0] - 1 && box[2] < word.box[2] + 1;
  const fitting = across.filter((object) => offBaseline(object) < 0.05 || isWithin(object));
  // A watermark may happen to share the baseline.
  const overhangs = (object: TextObject): boolean => !isWithin(object) && Math.abs(object.size - word.size) > 0.05;
  return fitting.findLast((object) => !overhangs(object)) ?? fitting.at(-1);
}

function inColumns(table: Cell[]): Column[] {
  const figures = table.filter(({ isAmount }) => isAmount);
  const spans = columnsOf([figures.map(({ word }) => spanOf(word.box))]);
  const amounts = groupsOf(figures, ({ word }) => columnOf(spans, spanOf(word.box)));
  const words = table.filter(({ isAmount }) => !isAmount).sort((a, b) => a.word.box[0] - b.word.box[0]);
  let start = -Infinity;
  const byStart = groupBy(words, ({ word }) => {
    if (word.box[0] - start > 4) start = word.box[0];
    return start;
  });
  return [...amounts, ...[...byStart.values()].map((column) => column.sort((a, b) => a.word.box[1] - b.word.box[1]))];
}

import { type Box, unionOfBoxes } from '../facts/source.ts';
import type { PageText, Word } from './page-text.ts';

/** Words that stand side by side, from left to right. */
export interface Line {
  words: Word[];
  /** The words, with one space between them. */
  text: string;
  box: Box;
  /** The size of most of its words. */
  size: number;
}

/** Words of a line that are set close together: a table's cell, or a label. */
export interface Phrase {
  words: Word[];
  text: string;
  box: Box;
}

/** How far the middles of two words on one line may differ, as a share of the font size. */
const LINE_TOLERANCE = 0.45;
/** A wider gap, as a share of the font size, parts two phrases. A monospaced space is 0.6. */
const PHRASE_GAP = 0.95;

const linesOfWords = new WeakMap<Word[], Line[]>();

/** The lines of a page from top to bottom, whatever the order of its words. Callers share the result. */
export function linesOf(page: Pick<PageText, 'words'>): Line[] {
  let lines = linesOfWords.get(page.words);
  if (!lines) {
    lines = groupByHeight(page.words).flatMap(separateLayers).map(lineOf);
    linesOfWords.set(page.words, lines);
  }
  return lines;
}

export function phrasesOf(line: Pick<Line, 'words'>): Phrase[] {
  const groups: Word[][] = [];
  let previous: Word | undefined;
  for (const word of line.words) {
    if (previous && !standApart(previous, word)) groups.at(-1)?.push(word);
    else groups.push([word]);
    previous = word;
  }
  return groups.map((words) => ({ words, text: textOf(words), box: unionOfBoxes(words.map((word) => word.box)) }));
}

/** Whether more than a space lies between a word and the next. */
export function standApart(word: Word, next: Word): boolean {
  return next.box[0] - word.box[2] > PHRASE_GAP * Math.min(word.size, next.size);
}

export function textOf(words: readonly Word[]): string {
  return words.length === 1 ? (words[0]?.text ?? '') : words.map((word) => word.text).join(' ');
}

function middleOf(word: Word): number {
  return (word.box[1] + word.box[3]) / 2;
}

function groupByHeight(words: Word[]): Word[][] {
  const groups: Word[][] = [];
  let group: Word[] = [];
  let middle = -Infinity;
  let size = 0;
  for (const word of words.toSorted((a, b) => middleOf(a) - middleOf(b))) {
    if (middleOf(word) - middle > LINE_TOLERANCE * Math.min(size, word.size)) {
      group = [];
      groups.push(group);
      middle = 0;
      size = 0;
    }
    group.push(word);
    // Running means, so that one stray word neither starts nor stretches a line.
    middle += (middleOf(word) - middle) / group.length;
    size += (word.size - size) / group.length;
  }
  return groups;
}

/** Sorts a line's words. Where a footer or a stamp is printed over a row, each becomes a line of its own. */
function separateLayers(group: Word[]): Word[][] {
  group.sort((a, b) => a.box[0] - b.box[0]);
  const isAlike = (a: Word, b: Word): boolean =>
    Math.abs(a.size - b.size) < 0.05 && Math.abs(a.box[3] - b.box[3]) < 0.05;
  for (let index = 1; index < group.length; index++) {
    const [word, next] = [group[index - 1], group[index]];
    if (!word || !next || word.box[2] - next.box[0] < 0.5 * Math.min(word.size, next.size)) continue;
    if (word.text === next.text || word.confidence !== undefined || isAlike(word, next)) continue;
    // The layer with fewer figures is the intruder. A long description may only run into its own amount.
    const [first, second] = [word, next].map((sample) => group.filter((other) => isAlike(other, sample))) as [
      Word[],
      Word[],
    ];
    const figures = (layer: Word[]): number => layer.filter(({ text }) => /\d[.,]\d\d/.test(text)).length;
    if (next === second[0] && figures([next]) > 0 && word.size < 1.5 * next.size) continue;
    const intruder = figures(first) <= figures(second) ? first : second;
    return [...separateLayers(group.filter((other) => !intruder.includes(other))), intruder];
  }
  return [group];
}

/** Takes words from left to right. */
export function lineOf(group: Word[]): Line {
  const words = mend(group);
  return {
    words,
    text: textOf(words),
    box: unionOfBoxes(words.map((word) => word.box)),
    size: words[words.length >> 1]?.size ?? 0,
  };
}

/** Drops words printed twice to look bold, and joins the pieces of a word that was stored out of order. */
function mend(sorted: Word[]): Word[] {
  const words: Word[] = [];
  for (const word of sorted) {
    const previous = words.at(-1);
    if (previous?.text === word.text && word.box[0] - previous.box[0] < 0.12 * word.size) continue;
    if (previous && arePiecesOfOneWord(previous, word)) {
      const box = unionOfBoxes([previous.box, word.box]);
      words[words.length - 1] = { ...previous, text: previous.text + word.text, box };
    } else {
      words.push(word);
    }
  }
  return words;
}

function arePiecesOfOneWord(word: Word, next: Word): boolean {
  const touching = Math.abs(next.box[0] - word.box[2]) < 0.04 * word.size;
  return touching && word.confidence === undefined && Math.abs(word.size - next.size) < 0.1;
}

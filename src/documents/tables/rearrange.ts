import { best, groupBy } from '../../common/collections.ts';
import { unionOfBoxes } from '../facts/source.ts';
import { type Line, lineOf, type Phrase, phrasesOf } from '../sources/lines.ts';
import type { Word } from '../sources/page-text.ts';
import type { NumberStyle } from '../values/money.ts';
import { isDate, isMoney, isWords, type Token, tokenize } from '../values/tokenize.ts';

/** In font sizes: how far apart in height the cells of one row may be set. */
const MAX_OFFSET = 1;
/** In font sizes: how far a table reaches above and below its rows, with its heading, titles and total. */
const TABLE_REACH = 7;
/** The share of the rows that end within the table's right edge. The others run into the side bar. */
const USUAL_END = 0.75;

/** Joins neighbouring lines that stand at nearly one height and leave room for each other. */
export function withCellsLevelled(lines: Line[]): Line[] {
  const levelled: Line[] = [];
  const offset = (a: Line, b: Line | undefined): number =>
    b && !collide(a, b) ? Math.abs(b.box[3] - a.box[3]) / Math.max(a.size, b.size) : Infinity;
  let before: Line | undefined;
  for (const [index, line] of lines.entries()) {
    const above = levelled.at(-1);
    const up = before && above && !collide(above, line) ? offset(line, before) : Infinity;
    if (above && up < MAX_OFFSET && up < offset(line, lines[index + 1]) + 0.2) {
      levelled[levelled.length - 1] = lineOf([...above.words, ...line.words].sort((a, b) => a.box[0] - b.box[0]));
    } else {
      levelled.push(line);
    }
    before = line;
  }
  return levelled;
}

function collide(a: Line, b: Line): boolean {
  return a.words.some(({ box }) => b.words.some((word) => word.box[0] < box[2] && word.box[2] > box[0]));
}

/** Takes what is printed beside the rows of a page out of their lines, and puts it first. */
export function withSideBarsApart(lines: Line[], style: NumberStyle): Line[] {
  const rows = lines
    .map((line) => ({ line, tokens: tokenize(line.words, style) }))
    .filter(({ tokens }) => tokens.some(isMoney));
  const date = commonest(rows.flatMap(({ tokens }) => tokens.filter((token) => isDate(token) && token.apart)));
  if (!date) return lines;
  const dated = rows.filter(({ tokens }) => tokens.some((token) => isDate(token) && isLevel(token.left, date.left)));
  const size = dated[0]?.line.size ?? 0;
  const ends = dated.map(({ tokens }) => endOfRow(tokens.filter(({ left }) => left > date.left - size)));
  const right = ends.sort((a, b) => a - b)[Math.floor(USUAL_END * (ends.length - 1))] ?? Infinity;
  const top = (dated[0]?.line.box[1] ?? 0) - TABLE_REACH * size;
  const bottom = (dated.at(-1)?.line.box[3] ?? 0) + TABLE_REACH * size;
  // Where no words follow the dates, those before them are the descriptions.
  const isDescribed = dated.some(({ tokens }) =>
    tokens.some((token) => isWords(token) && token.left > date.left && token.left < right),
  );
  const sideOf = ({ box }: Phrase): number => {
    if (box[3] < top || box[1] > bottom) return 2;
    if (box[2] < date.left && isDescribed) return 0;
    return box[0] > right + size ? 1 : 2;
  };
  const sides: Line[][] = [[], [], []];
  for (const line of lines) {
    for (const [side, phrases] of groupBy(phrasesOf(line), sideOf))
      sides[side]?.push(lineOf(phrases.flatMap(({ words }) => words)));
  }
  return sides.flat();
}

function isLevel(a: number, b: number): boolean {
  return Math.abs(a - b) < 6;
}

/** The token whose left edge most others share. */
function commonest(tokens: Token[]): Token | undefined {
  const sorted = tokens.toSorted((a, b) => a.left - b.left);
  return best(sorted, ({ left }) => sorted.filter((other) => isLevel(other.left, left)).length);
}

/** Where a row has had both its description and its amounts. */
function endOfRow(tokens: Token[]): number {
  const [words, amount] = [tokens.findIndex(isWords), tokens.findIndex((token) => isMoney(token) && token.apart)];
  const next = tokens.findIndex((token, index) => index > Math.max(words, amount) && token.apart && !isMoney(token));
  return tokens.at(next < 0 ? -1 : next - 1)?.right ?? Infinity;
}

const MIN_SPACED_LETTERS = 5;
/** In font sizes: the widest gap between the letters of a spaced word. */
const MAX_LETTER_GAP = 1.1;

/** "A S H G R O V E   L L C" is two words. Their gap is the one that is clearly wider than the rest. */
export function withLettersClosedUp(line: Line): Line {
  const { words, size } = line;
  const isLetter = (word: Word | undefined): word is Word => word?.text.length === 1 && /[\p{L}&.,'-]/u.test(word.text);
  const gapBefore = (index: number): number => (words[index]?.box[0] ?? 0) - (words[index - 1]?.box[2] ?? 0);
  if (words.length < MIN_SPACED_LETTERS || !/(^| )(\p{L} ){3}/u.test(line.text)) return line;
  const stepTo = (index: number): number => (words[index]?.box[0] ?? 0) - (words[index - 1]?.box[0] ?? 0);
  const pairs = words.flatMap((word, index) => (isLetter(word) && isLetter(words[index - 1]) ? index : []));
  const [usual = Infinity, usualStep = 0] = [gapBefore, stepTo].map(
    (of) => pairs.map(of).sort((a, b) => a - b)[pairs.length >> 1],
  );
  // Letters set at even steps leave a wide gap after an I.
  const isSpace = (index: number): boolean => gapBefore(index) > usual + 0.2 * size && stepTo(index) > 1.15 * usualStep;
  if (pairs.length < MIN_SPACED_LETTERS - 1 || usual > MAX_LETTER_GAP * size) return line;
  const closed: Word[] = [];
  for (const [index, word] of words.entries()) {
    const [last, gap] = [closed.at(-1), gapBefore(index)];
    if (!last || !isLetter(word) || !isLetter(words[index - 1]) || gap > 2.5 * usual + size) closed.push(word);
    else {
      const text = last.text + (isSpace(index) ? ' ' : '') + word.text;
      closed[closed.length - 1] = { ...last, text, box: unionOfBoxes([last.box, word.box]) };
    }
  }
  return lineOf(closed);
}

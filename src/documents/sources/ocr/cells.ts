import { type Box, unionOfBoxes } from '../../facts/source.ts';
import { heightOf, widthOf } from './blobs.ts';
import type { RecognisedWord } from './engine.ts';
import { asMonthName, isAmount, isDate, isMostlyDigits, tidy } from './figures.ts';
import type { SeenWord } from './place-words.ts';
import type { Segment } from './segments.ts';
import { asTerm } from './spelling.ts';

/** A word, or a figure of several words such as `Oct 4`, with every reading of it so far. In pixels. */
export interface Cell {
  ink: Box;
  segment: Segment;
  readings: RecognisedWord[];
  /** The reading that stands. */
  text: string;
  /** The other readings that could be right, likeliest first. */
  rivals: string[];
  /** Whether the readings, or its neighbours, leave no real doubt. */
  sure: boolean;
  /** What the column that it stands in holds. */
  column?: 'amount' | 'date';
}

/** Two confident readings, or four poor ones, with at most one weak dissenter. */
const SURE_SUPPORT = 210;
const SURE_LEAD = 4;
/** What a reading adds to its confidence, when it is well formed as it stands and when it had to be mended. */
const AS_READ = 30;
const AS_MENDED = 10;
const CLEARLY_A_WORD = 90;
const GARBLED_DATE = /^(?=.*\p{L}{2})(\S{3} [0-3]?\d|[0-3]?\d \S{3})$/u;

export function cellsOf(segment: Segment, seen: SeenWord[]): Cell[] {
  const words: SeenWord[] = [];
  for (const word of seen) {
    const previous = words.at(-1);
    const text = asTerm(tidy(word.text), word.confidence);
    const joined = previous && joinFigure(previous, { ...word, text }, segment);
    if (previous && joined) {
      const confidence = Math.min(previous.confidence, word.confidence);
      words[words.length - 1] = { text: joined, confidence, ink: unionOfBoxes([previous.ink, word.ink]) };
    } else {
      words.push({ ...word, text });
    }
  }
  return words.map(({ confidence, ink, ...word }) => {
    const text = withLeadingPoint(word.text, inksOf({ segment, ink }), segment);
    return { ink, segment, readings: [{ text, confidence }], text, rivals: [], sure: true };
  });
}

/** A month and its day, a page number, or the two halves of a figure in which OCR saw a space. */
function joinFigure(first: SeenWord, second: SeenWord, { box: [start], capHeight }: Segment): string | null {
  const spaced = tidy(`${first.text} ${second.text}`);
  if ((asMonthName(first.text) || asMonthName(second.text)) && isDate(spaced)) return spaced;
  // The date column will say which month a garbled word before a day is.
  if (first.ink[0] - start < capHeight && first.confidence < CLEARLY_A_WORD && GARBLED_DATE.test(spaced)) return spaced;
  if (/^page:? \d+ of \d+$/i.test(spaced)) return spaced;
  const close = second.ink[0] - first.ink[2] < 0.8 * capHeight;
  const broken = /[\d][.,/]$/.test(first.text) || /^[.,/]\d/.test(second.text);
  const whole = tidy(first.text + second.text);
  const stillOpen = /^[-$(]*\d{1,3},\d{3}\.?$/.test(whole) && !/^\d{4}/.test(second.text);
  return close && broken && isMostlyDigits(whole) && (isAmount(whole) || isDate(whole) || stillOpen) ? whole : null;
}

/** OCR passes over the point of `.50`, which the ink still shows: one dot on the baseline, before two digits. */
function withLeadingPoint(text: string, inks: Box[], { baseline, capHeight }: Segment): string {
  const [, before = '', cents = '', after = ''] = /^([-+(]?\$?)[,:]?(\d\d)([-)]?)$/.exec(text) ?? [];
  const dot = inks.length === before.length + 3 + after.length ? inks[before.length] : undefined;
  const isDot = dot && Math.max(widthOf(dot), heightOf(dot)) < 0.4 * capHeight && dot[1] > baseline - 0.4 * capHeight;
  return cents && isDot ? `${before}.${cents}${after}` : text;
}

export function inksOf({ segment, ink }: Pick<Cell, 'segment' | 'ink'>): Box[] {
  return segment.inks.filter((box) => box[0] >= ink[0] && box[2] <= ink[2]);
}

export function confidenceOf({ readings, text }: Cell): number {
  const agreeing = readings.filter((reading) => reading.text === text);
  return Math.max(...(agreeing.length > 0 ? agreeing : readings).map((reading) => reading.confidence));
}

/** Where no two letters touch, a reading cannot have more of them than there are blobs: `2/8` is not `2/18`. */
function outrunsInk(cell: Cell, text: string): boolean {
  const inks = inksOf(cell);
  const apart = inks.every((ink) => widthOf(ink) < 0.85 * cell.segment.capHeight);
  return apart && inks.length > 0 && text.replace(/[ .,-]/g, '').length > inks.length;
}

/** Whether its readings would leave no doubt, if they agree. */
export function isBorneOut({ readings }: Cell): boolean {
  return readings.reduce((support, { confidence }) => support + AS_READ + confidence, 0) >= SURE_SUPPORT;
}

/** Settles a cell on the reading with most support. `forms` gives the well-formed figures that a reading may be. */
export function vote(cell: Cell, forms: (text: string) => string[]): void {
  const support = new Map<string, number>();
  for (const { text, confidence } of cell.readings) {
    const figures = forms(text);
    for (const figure of figures) {
      const weight =
        (((figure === text ? AS_READ : AS_MENDED) + confidence) / figures.length) *
        (outrunsInk(cell, figure) ? 0.2 : 1);
      support.set(figure, (support.get(figure) ?? 0) + weight);
    }
  }
  const [winner, ...others] = [...support].sort((a, b) => b[1] - a[1]);
  if (!winner) {
    cell.sure = false;
    return;
  }
  cell.text = winner[0];
  cell.rivals = others.map(([text]) => text);
  cell.sure = winner[1] >= SURE_SUPPORT && winner[1] >= SURE_LEAD * (others[0]?.[1] ?? 0);
}

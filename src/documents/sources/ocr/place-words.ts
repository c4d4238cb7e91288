import { type Box, unionOfBoxes } from '../../facts/source.ts';
import type { RecognisedWord } from './engine.ts';
import type { Segment } from './segments.ts';

/** A word and its ink, in pixels. Ink that could not be read has no text. */
export interface SeenWord extends RecognisedWord {
  ink: Box;
}

/** White between two inks. */
type Gap = [left: number, right: number];

/** Against the width of a gap: how much it counts that the word before it then has its expected width. */
const FIT_WEIGHT = 0.25;

/** Finds the ink of each word that the engine read in a segment. */
export function placeWords(segment: Segment, words: RecognisedWord[]): SeenWord[] {
  if (words.length === 0) return [{ text: '', confidence: 0, ink: segment.box }];
  const edges = wordEdges(segment, words);
  return words.map((word, index) => ({ ...word, ink: inkBetween(segment, edges[index] ?? 0, edges[index + 1] ?? 0) }));
}

/**
 * Where each word starts, and the last one ends. The engine's own boxes can be whole words off, so the spaces are
 * matched to the widest gaps in the ink that leave each word about as wide as its letters.
 */
function wordEdges({ box, inks }: Segment, words: RecognisedWord[]): number[] {
  const shares = words.map(({ text }) => widthInLetters(`${text} `));
  const perLetter = (box[2] - box[0]) / shares.reduce((sum, share) => sum + share, -widthInLetters(' '));
  const widths = shares.map((share) => share * perLetter);
  const gaps = gapsOf(inks).sort((a, b) => b[1] - b[0] - (a[1] - a[0]));
  // Words that blur into each other have no gap, and then the estimate must do.
  const estimates = widths.slice(1).map((_, index): Gap => {
    const x = widths.slice(0, index + 1).reduce((sum, width) => sum + width, box[0]);
    return [x, x];
  });
  const cuts = [...gaps.slice(0, 2 * words.length), ...estimates];

  let paths = [{ edges: [box[0]], merit: 0 }];
  for (const [index, width] of widths.entries()) {
    const ends: Gap[] = index === widths.length - 1 ? [[box[2], box[2]]] : cuts;
    paths = ends.map(([left, right]) => {
      const x = (left + right) / 2;
      const meritAfter = ({ edges, merit }: (typeof paths)[number]): number => {
        const actual = x - (edges.at(-1) as number);
        return actual > 0 ? merit + right - left - FIT_WEIGHT * Math.abs(actual - width) : -Infinity;
      };
      const best = paths.reduce((a, b) => (meritAfter(b) > meritAfter(a) ? b : a));
      return { edges: [...best.edges, x], merit: meritAfter(best) };
    });
  }
  return paths[0]?.edges ?? [];
}

function widthInLetters(text: string): number {
  const count = (letters: RegExp): number => text.match(letters)?.length ?? 0;
  return text.length - 0.4 * count(/[ .,:;'|!()/\-fijlrtI]/g) + 0.2 * count(/[A-HJ-Z]/g) + 0.4 * count(/[mwMW]/g);
}

function gapsOf(inks: Box[]): Gap[] {
  const gaps: Gap[] = [];
  let right = inks[0]?.[2] ?? 0;
  for (const ink of inks) {
    if (ink[0] > right) gaps.push([right, ink[0]]);
    right = Math.max(right, ink[2]);
  }
  return gaps;
}

function inkBetween({ box, inks }: Segment, from: number, to: number): Box {
  const own = inks.filter((ink) => ink[2] > from && ink[0] < to);
  const [left, top, right, bottom] = own.length > 0 ? unionOfBoxes(own) : box;
  const start = Math.round(Math.max(left, from));
  return [start, Math.max(top, box[1]), Math.max(start + 1, Math.round(Math.min(right, to))), Math.min(bottom, box[3])];
}

import { type Box, unionOfBoxes } from '../source.ts';
import type { OcrEngine } from './engine.ts';
import type { Gray } from './gray.ts';
import { LOOKS, linePicture } from './line-picture.ts';
import type { Segment } from './segments.ts';

/** A word and its ink, in pixels. Ink that could not be read has no text. */
export interface SeenWord {
  text: string;
  confidence: number;
  ink: Box;
}

export async function readSegment(engine: OcrEngine, page: Gray, segment: Segment): Promise<SeenWord[]> {
  const picture = linePicture(page, segment.box, LOOKS[0]);
  const words = await engine.readLine(picture);
  if (words.length === 0) return [{ text: '', confidence: 0, ink: segment.box }];
  // The engine places words only roughly, so each boundary moves to the gap in the ink that it must mean.
  const gaps = gapsOf(segment.inks);
  const cuts = words.slice(1).map((word, index) => {
    const from = picture.toPageX(words[index]?.right ?? word.left);
    return nearestGap(gaps, from, picture.toPageX(word.left), segment.capHeight);
  });
  return words.map(({ text, confidence }, index) => {
    const [from, to] = [cuts[index - 1] ?? segment.box[0], cuts[index] ?? segment.box[2]];
    return { text, confidence, ink: inkBetween(segment, from, to) };
  });
}

function gapsOf(inks: Box[]): [number, number][] {
  const gaps: [number, number][] = [];
  let right = inks[0]?.[2] ?? 0;
  for (const ink of inks) {
    if (ink[0] > right) gaps.push([right, ink[0]]);
    right = Math.max(right, ink[2]);
  }
  return gaps;
}

/** The middle of the gap that is wide and near the stretch between two words. */
function nearestGap(gaps: [number, number][], from: number, to: number, reach: number): number {
  let best = { middle: (from + to) / 2, merit: -Infinity };
  for (const [left, right] of gaps) {
    const distance = Math.max(0, left - Math.max(from, to), Math.min(from, to) - right);
    const merit = right - left - distance / 3;
    if (distance <= reach && merit > best.merit) best = { middle: (left + right) / 2, merit };
  }
  return best.middle;
}

function inkBetween({ box, inks }: Segment, from: number, to: number): Box {
  const own = inks.filter((ink) => ink[2] > from && ink[0] < to);
  const [left, top, right, bottom] = own.length > 0 ? unionOfBoxes(own) : box;
  const start = Math.round(Math.max(left, from));
  return [start, Math.max(top, box[1]), Math.max(start + 1, Math.round(Math.min(right, to))), Math.min(bottom, box[3])];
}

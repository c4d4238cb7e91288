import type { Box } from '../../facts/source.ts';
import { type Blob, heightOf, letterHeight, middleOf, widthOf } from './blobs.ts';
import { findSegments, type Segment } from './segments.ts';

export type Point = [x: number, y: number];

/** How a page lies in its picture. Coordinates are pixels from the picture's centre. */
export interface Slant {
  /** Of the lines of text, in radians, clockwise. */
  angle: number;
  /** How far the columns lean once the lines are level. */
  lean: number;
  /** Perspective: how fast the page recedes along its lines, and down its columns. */
  recedeX: number;
  recedeY: number;
}

const DEGREE = Math.PI / 180;
const MAX_POINTS = 2_500;
/** Perspective is believed only when it lines the print up this much better. Flatbed scans have none. */
const ROW_GAIN = 1.03;
const COLUMN_GAIN = 1.15;

/** From the level page to the picture, as a projective matrix in rows. */
export function toPictureMatrix({ angle, lean, recedeX, recedeY }: Slant): number[] {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [cos, lean * cos - sin, 0, sin, lean * sin + cos, 0, -recedeX, -recedeX * lean - recedeY, 1];
}

/** Finds the slant under which letters fall into the sharpest rows, and cells into the sharpest columns. */
export function findSlant(blobs: Blob[], width: number, height: number): Slant {
  const { sideways, segments, usual } = findDirection(blobs);
  const level: Slant = { angle: sideways ? 90 * DEGREE : 0, lean: 0, recedeX: 0, recedeY: 0 };
  const lines = segments.filter((segment) => segment.inks.length > 1);
  if (lines.length < 3) return level;

  const centred = (x: number, y: number): Point =>
    sideways ? [y - width / 2, x - height / 2] : [x - width / 2, y - height / 2];
  const letters = lines.flatMap(({ inks }) => inks.filter((ink) => heightOf(ink) > 0.5 * usual));
  const every = Math.ceil(letters.length / MAX_POINTS);
  const middles = letters
    .filter((_, index) => index % every === 0)
    .map((box) => centred((box[0] + box[2]) / 2, middleOf(box)));
  const edges = lines.flatMap(({ inks }) => {
    const [first, last] = [inks[0] as Box, inks.at(-1) as Box];
    return [centred(first[0], middleOf(first)), centred(last[2], middleOf(last))];
  });

  const size = Math.max(width, height);
  const rows = sharpness(middles, 1, usual / 3, size);
  const columns = sharpness(edges, 0, usual / 3, size);
  const coarse = search(rows, level, ['angle', 0.25 * DEGREE, 80], ['recedeX', 0, 0]);
  const turned = search(rows, coarse, ['angle', 0.02 * DEGREE, 12], ['recedeX', 0, 0]);
  const tilted = refine(rows, turned, ['angle', 0.25 * DEGREE, 12], ['recedeX', 0.02 / size, 15]);
  const inRows = rows(tilted) > ROW_GAIN * rows(turned) ? tilted : turned;
  const upright = refine(columns, inRows, ['lean', 0.005, 24], ['recedeY', 0.015 / size, 28]);
  return edges.length > 40 && columns(upright) > COLUMN_GAIN * columns(inRows) ? upright : inRows;
}

/** Text runs the way in which its letters form the longer segments. Sideways, their axes are swapped. */
function findDirection(blobs: Blob[]): { sideways: boolean; segments: Segment[]; usual: number } {
  const swapped = blobs.map(({ box, area }): Blob => ({ box: [box[1], box[0], box[3], box[2]], area }));
  const along = (sideways: boolean): { sideways: boolean; segments: Segment[]; usual: number } => {
    const usual = letterHeight(sideways ? swapped : blobs);
    return { sideways, usual, segments: usual ? findSegments(sideways ? swapped : blobs, usual) : [] };
  };
  const [across, down] = [along(false), along(true)];
  return closeSetLength(down.segments) > closeSetLength(across.segments) ? down : across;
}

/** The width of all letters that follow closely on another. Lines lie further apart than letters do. */
function closeSetLength(segments: Segment[]): number {
  let length = 0;
  for (const { inks } of segments) {
    for (const [index, ink] of inks.entries()) {
      const gap = ink[0] - (inks[index - 1]?.[2] ?? -Infinity);
      const wholeWord = widthOf(ink) > 2 * heightOf(ink) && heightOf(ink) >= 8;
      if (wholeWord || (gap >= 0 && gap < 0.35 * Math.max(widthOf(ink), heightOf(ink)))) length += widthOf(ink);
    }
  }
  return length;
}

type Score = (slant: Slant) => number;
/** A parameter, its step, and how many steps to try on each side. */
type Axis = [key: keyof Slant, step: number, steps: number];

/** Scores a slant by how tightly the points then crowd along one axis. */
function sharpness(points: Point[], axis: 0 | 1, binSize: number, size: number): Score {
  const bins = new Float32Array(Math.ceil((2 * size) / binSize) + 2);
  const xs = Float64Array.from(points, ([x]) => x);
  const ys = Float64Array.from(points, ([, y]) => y);
  return ({ angle, lean, recedeX, recedeY }) => {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    bins.fill(0);
    for (let at = 0; at < xs.length; at++) {
      const x = (xs[at] as number) * cos + (ys[at] as number) * sin;
      const y = (ys[at] as number) * cos - (xs[at] as number) * sin;
      const position = ((axis === 0 ? x - lean * y : y) / (1 + recedeX * x + recedeY * y) + size) / binSize;
      const bin = Math.floor(position);
      if (bin < 0 || bin + 1 >= bins.length) continue;
      bins[bin] = (bins[bin] as number) + 1 - (position - bin);
      bins[bin + 1] = (bins[bin + 1] as number) + (position - bin);
    }
    let score = 0;
    for (let bin = 1; bin < bins.length; bin++) {
      const crowd = (bins[bin - 1] as number) + (bins[bin] as number);
      score += crowd * crowd;
    }
    return score;
  };
}

function refine(score: Score, start: Slant, first: Axis, second: Axis): Slant {
  const finer = ([key, step]: Axis): Axis => [key, step / 5, 5];
  return search(score, search(score, start, first, second), finer(first), finer(second));
}

function search(score: Score, start: Slant, [keyA, stepA, stepsA]: Axis, [keyB, stepB, stepsB]: Axis): Slant {
  let best = { slant: start, score: score(start) };
  for (let a = -stepsA; a <= stepsA; a++) {
    for (let b = -stepsB; b <= stepsB; b++) {
      const slant = { ...start, [keyA]: start[keyA] + a * stepA, [keyB]: start[keyB] + b * stepB };
      const candidate = { slant, score: score(slant) };
      if (candidate.score > best.score) best = candidate;
    }
  }
  return best.slant;
}

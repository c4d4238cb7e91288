import type { Box } from '../../facts/source.ts';
import { type Gray, quantile } from './gray.ts';

/** Pixels that touch: a letter, a few that ran together, a rule or a speck. */
export interface Blob {
  box: Box;
  area: number;
}

interface Run {
  start: number;
  end: number;
  region: Region;
}

interface Region extends Blob {
  mergedInto: Region | null;
}

export const widthOf = ([left, , right]: Box): number => right - left;
export const heightOf = ([, top, , bottom]: Box): number => bottom - top;
export const middleOf = ([, top, , bottom]: Box): number => (top + bottom) / 2;

/** The blobs darker than `threshold`. */
export function findBlobs({ width, height, data }: Gray, threshold: number): Blob[] {
  const regions: Region[] = [];
  let above: Run[] = [];
  for (let y = 0; y < height; y++) {
    const runs: Run[] = [];
    let first = 0;
    for (let x = 0, row = y * width; x < width; x++) {
      if ((data[row + x] as number) >= threshold) continue;
      const start = x;
      while (x < width && (data[row + x] as number) < threshold) x++;
      while (first < above.length && (above[first] as Run).end < start) first++;
      let region = joinRuns(above, first, x);
      if (!region) {
        region = { box: [start, y, x, y + 1], area: 0, mergedInto: null };
        regions.push(region);
      }
      grow(region, [start, y, x, y + 1], x - start);
      runs.push({ start, end: x, region });
    }
    above = runs;
  }
  return regions.filter((region) => !region.mergedInto);
}

/** Merges the regions of the runs from `first` that start by `end`. */
function joinRuns(runs: Run[], first: number, end: number): Region | null {
  let joined: Region | null = null;
  for (let index = first; index < runs.length && (runs[index] as Run).start <= end; index++) {
    let { region } = runs[index] as Run;
    while (region.mergedInto) region = region.mergedInto;
    if (joined && region !== joined) {
      grow(joined, region.box, region.area);
      region.mergedInto = joined;
    }
    joined ??= region;
  }
  return joined;
}

function grow(region: Region, [left, top, right, bottom]: Box, area: number): void {
  const { box } = region;
  box[0] = Math.min(box[0], left);
  box[1] = Math.min(box[1], top);
  box[2] = Math.max(box[2], right);
  box[3] = Math.max(box[3], bottom);
  region.area += area;
}

/** The height of the page's usual letter, in pixels; 0 where there is no print. Specks hardly count. */
export function letterHeight(blobs: Blob[]): number {
  const heights = blobs
    .filter(({ box }) => heightOf(box) >= 8 && heightOf(box) <= 120 && widthOf(box) <= 12 * heightOf(box))
    .flatMap(({ box }) => Array<number>(Math.min(4, Math.ceil(widthOf(box) / 8))).fill(heightOf(box)));
  return quantile(heights, 0.6);
}

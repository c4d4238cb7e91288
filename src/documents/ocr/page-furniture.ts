// Rules and heading bands help a person to read a table, and hinder OCR.
import type { Box } from '../source.ts';
import { findBlobs, heightOf, widthOf } from './blobs.ts';
import { type Gray, quantile, repaint, WHITE } from './gray.ts';
import { findSegments } from './segments.ts';

/** In letter heights. */
const MIN_RULE_LENGTH = 4;
const MAX_RULE_THICKNESS = 0.4;
const BAND_MARGIN = 3;

/** Makes white letters on a dark band dark letters on white. `usual` is the height of the page's usual letter. */
export function invertHeadings(image: Gray, threshold: number, usual: number): void {
  const bands = findBlobs(image, threshold).filter(
    ({ box, area }) => widthOf(box) > 4 * usual && heightOf(box) > 1.2 * usual && area > 6 * usual * usual,
  );
  if (bands.length === 0) return;
  const holes = findBlobs(image, threshold, 'light').filter(({ box }) => bands.some((band) => contains(band.box, box)));
  for (const { box, inks } of findSegments(holes, usual)) {
    if (inks.length < 3) continue;
    const [left, top, right, bottom] = box;
    const frame: Box = [left - BAND_MARGIN, top - BAND_MARGIN, right + BAND_MARGIN, bottom + BAND_MARGIN];
    const edges = [frame[1], frame[3] - 1].flatMap((y) => [
      ...image.data.subarray(y * image.width + left, y * image.width + right),
    ]);
    // The loops of ordinary letters are light holes too, but paper lies above and below them.
    if (quantile(edges, 0.9) >= threshold) continue;
    const band = quantile(edges, 0.7);
    repaint(image, frame, (shade) => WHITE - (Math.max(0, shade - band) * WHITE) / (WHITE - band));
  }
}

function contains(outer: Box, inner: Box): boolean {
  return inner[0] > outer[0] && inner[1] > outer[1] && inner[2] < outer[2] && inner[3] < outer[3];
}

/** Whitens long thin lines, but not where a letter crosses them. */
export function eraseRules({ width, height, data }: Gray, threshold: number, usual: number): void {
  const before = data.slice();
  // A pale rule is darker than this all along, where at the threshold of ink it would fall into dashes.
  const pale = (threshold + WHITE) / 2 - 10;
  const maxThickness = MAX_RULE_THICKNESS * usual + 2;

  function eraseIfThin(at: number, across: number): void {
    let [first, last] = [at, at];
    while ((before[first - across] ?? WHITE) < threshold && at - first <= maxThickness * across) first -= across;
    while ((before[last + across] ?? WHITE) < threshold && last - at <= maxThickness * across) last += across;
    if (last - first >= maxThickness * across) return;
    for (let pixel = first - across; pixel <= last + across; pixel += across) data[pixel] = WHITE;
  }

  function eraseRun(start: number, length: number, along: number, across: number): void {
    if (!isEven(before, start, length, along)) return;
    for (let step = 0; step < length; step++) eraseIfThin(start + step * along, across);
  }

  const heights = new Uint16Array(width);
  for (let y = 0; y < height; y++) {
    let length = 0;
    for (let x = 0, at = y * width; x < width; x++, at++) {
      if ((before[at] as number) < pale && x < width - 1 && y < height - 1) {
        length++;
        heights[x] = (heights[x] as number) + 1;
        continue;
      }
      const tall = heights[x] as number;
      if (length > MIN_RULE_LENGTH * usual) eraseRun(at - length, length, 1, width);
      if (tall > MIN_RULE_LENGTH * usual) eraseRun(at - tall * width, tall, width, 1);
      length = 0;
      heights[x] = 0;
    }
  }
}

/** The feet of blurred letters also run together, but their shade rises and falls. */
function isEven(data: Uint8Array, start: number, length: number, along: number): boolean {
  let change = 0;
  for (let step = 3; step < length; step++) {
    change += Math.abs((data[start + step * along] as number) - (data[start + (step - 3) * along] as number));
  }
  return change / length < 14;
}

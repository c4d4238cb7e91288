// Rules and heading bands help a person to read a table, and hinder OCR.
import type { Box } from '../source.ts';
import { type Blob, findBlobs, heightOf, widthOf } from './blobs.ts';
import { crop, type Gray, quantile, repaint, WHITE } from './gray.ts';
import { findSegments } from './segments.ts';

/** In letter heights. */
const MIN_RULE_LENGTH = 4;
const MAX_RULE_THICKNESS = 0.4;
/** In pixels, around white letters. */
const MARGIN = 3;
const MAX_BANDS = 30;

/** Makes white letters on a dark band dark letters on white. `usual` is the height of the page's usual letter. */
export function invertHeadings(image: Gray, threshold: number, blobs: Blob[], usual: number): void {
  const bands = blobs
    .filter(({ box, area }) => heightOf(box) > 1.2 * usual && area > Math.max(6 * usual, 0.5 * widthOf(box)) * usual)
    .sort((a, b) => b.area - a.area)
    .slice(0, MAX_BANDS);
  for (const { box } of bands) {
    const region = crop(image, box);
    const band = quantile(
      region.data.filter((shade, at) => at % 7 === 0 && shade < threshold),
      0.4,
    );
    // Blur dims thin white strokes far below the paper's white.
    const light = band + 0.3 * (WHITE - band);
    const holes = findBlobs(region, light, 'light');
    for (const segment of findSegments(holes, usual).filter(({ inks }) => inks.length >= 3)) {
      const [left, top, right, bottom] = segment.box;
      const frame: Box = [
        box[0] + left - MARGIN,
        box[1] + top - MARGIN,
        box[0] + right + MARGIN,
        box[1] + bottom + MARGIN,
      ];
      // The loops of ordinary letters are light holes too, but paper lies above and below them.
      if (quantile(outerRows(crop(image, frame)), 0.85) >= light) continue;
      const brightest = Math.max(light + 1, quantile(crop(image, frame).data, 0.95));
      const floor = (band + light) / 2;
      repaint(image, frame, (shade) => WHITE * (1 - Math.min(1, Math.max(0, shade - floor) / (brightest - floor))));
    }
  }
}

function outerRows({ data, width }: Gray): number[] {
  return [...data.subarray(0, width), ...data.subarray(-width)];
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

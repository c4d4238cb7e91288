// Rules and heading bands help a person to read a table, and hinder OCR.
import type { Box } from '../../facts/source.ts';
import { type Blob, widthOf } from './blobs.ts';
import { crop, type Gray, quantile, repaint, WHITE } from './gray.ts';

/** In letter heights. */
const MIN_RULE_LENGTH = 4;
const MAX_RULE_THICKNESS = 0.4;
const MIN_BAND_HEIGHT = 1.3;
const MAX_WORD_LENGTH = 4;
/** In pixels: a band's blurred edge. */
const EDGE = 3;

/** Makes white letters on a dark band dark letters on white. `usual` is the height of the page's usual letter. */
export function invertHeadings(image: Gray, threshold: number, blobs: Blob[], usual: number): void {
  const large = blobs.filter(({ box, area }) => widthOf(box) > 4 * usual && area > 4 * usual * usual);
  const bands = large.flatMap(({ box }) => bandsWithin(image, threshold, box, usual));
  for (const band of bands.flatMap((box) => darkStretches(image, threshold, box, usual))) {
    const inside: Box = [band[0] + EDGE, band[1] + EDGE, band[2] - EDGE, band[3] - EDGE];
    const { data } = crop(image, inside);
    const floor =
      quantile(
        data.filter((_, at) => at % 7 === 0),
        0.4,
      ) + 25;
    // Blur dims thin white strokes far below the paper's white.
    const brightest = floor + 0.8 * (WHITE - floor);
    if (floor >= threshold) continue;
    repaint(image, [band[0] - EDGE, band[1] - EDGE, band[2] + EDGE, band[3] + EDGE], () => WHITE);
    let at = 0;
    repaint(
      image,
      inside,
      () => WHITE * (1 - Math.min(1, Math.max(0, (data[at++] as number) - floor) / (brightest - floor))),
    );
  }
}

/** The stretches of a blob, which may be a whole ruled table, that are dark from side to side. */
function bandsWithin({ data, width }: Gray, threshold: number, box: Box, usual: number): Box[] {
  const [left, top, right, bottom] = box;
  const darkShare = (y: number): number => {
    const row = data.subarray(y * width + left, y * width + right);
    return row.reduce((count, shade) => count + (shade < threshold ? 1 : 0), 0) / row.length;
  };
  const bands: Box[] = [];
  let shares: number[] = [];
  for (let y = top; y <= bottom; y++) {
    const share = y < bottom ? darkShare(y) : 0;
    if (share > 0.35) {
      shares.push(share);
      continue;
    }
    // Bold words that ran together are dark too, but have no solid margins above and below.
    const [first, last] = [shares.findIndex((each) => each > 0.9), shares.findLastIndex((each) => each > 0.9)];
    const isBand = last - first > Math.max(MIN_BAND_HEIGHT * usual, 2 * EDGE) && quantile(shares, 0.5) > 0.6;
    if (isBand) bands.push([left, y - shares.length + first, right, y - shares.length + last + 1]);
    shares = [];
  }
  return bands;
}

/** A row between two rules passes for a band when its description is blacked out. Its figures must be left alone. */
function darkStretches(image: Gray, threshold: number, band: Box, usual: number): Box[] {
  const { data, width, height } = crop(image, band);
  const darkBefore = new Uint32Array(width + 1);
  for (let x = 0; x < width; x++) {
    let dark = darkBefore[x] as number;
    for (let y = 0; y < height; y++) dark += Number((data[y * width + x] as number) < threshold);
    darkBefore[x + 1] = dark;
  }
  const isDark = (x: number): boolean => {
    const [from, to] = [Math.max(0, x - 2 * usual), Math.min(width, x + 2 * usual)];
    return (darkBefore[to] as number) - (darkBefore[from] as number) > 0.5 * (to - from) * height;
  };
  const shades = Array.from({ length: width }, (_, x) => (isDark(x) ? '#' : ' ')).join('');
  // Bold white words may lighten a true band for a word's length.
  const stretches = shades.matchAll(new RegExp(`#+(?: {1,${MAX_WORD_LENGTH * usual}}#+)*`, 'g'));
  return [...stretches]
    .filter(([stretch]) => stretch.length > MIN_RULE_LENGTH * usual)
    .map(({ 0: stretch, index }) => [band[0] + index, band[1], band[0] + index + stretch.length, band[3]]);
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

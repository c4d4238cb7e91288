import { neighbours } from '../../../common/collections.ts';
import { type Box, unionOfBoxes } from '../../facts/source.ts';
import { type Blob, heightOf, middleOf, widthOf } from './blobs.ts';
import { quantile } from './gray.ts';

/** Ink that reads as one stretch of text: a table's cell, a label or a line of prose. In pixels. */
export interface Segment {
  box: Box;
  baseline: number;
  /** The height of its capitals and digits. */
  capHeight: number;
  /** Its letters and marks, from left to right. */
  inks: Box[];
}

interface Chain {
  letters: Box[];
  right: number;
  /** Of its latest letters, so that the chain can follow a slanted line. */
  middle: number;
  height: number;
}

/** In letter heights. Wide enough to span a monospaced " - ". */
const MAX_GAP = 2;
const MARK_REACH = 1.1;
/** Past this, a page is a photograph or noise, and reading it all would take minutes. */
const MAX_SEGMENTS = 3_000;

/** Groups blobs into segments. `usual` is the height of the page's usual letter. */
export function findSegments(blobs: Blob[], usual: number): Segment[] {
  const letters = blobs.filter(({ box }) => isLetter(box, usual)).map(({ box }) => box);
  const marks = blobs.filter((blob) => isMark(blob, usual)).map(({ box }) => box);
  marks.sort((a, b) => middleOf(a) - middleOf(b));
  return chainLetters(letters, usual)
    .sort((a, b) => b.letters.length - a.letters.length)
    .slice(0, MAX_SEGMENTS)
    .map((chain) => segmentOf(chain.letters, marks))
    .filter((segment) => !isStray(segment, usual))
    .filter((segment, _, all) => !all.some((other) => isPartOf(segment, other)));
}

/** How far apart letters start, in heights of a capital. Those that ran together are passed over. */
export function pitchOf(segments: Segment[]): number {
  const steps = segments.flatMap(({ inks, capHeight }) =>
    neighbours(inks).flatMap(([ink, next]) => (heightOf(ink) > capHeight / 2 ? (next[0] - ink[0]) / capHeight : [])),
  );
  return quantile(steps, 0.3);
}

function isLetter(box: Box, usual: number): boolean {
  const height = heightOf(box);
  return height >= 0.5 * usual && height <= 6 * usual && widthOf(box) <= 30 * height;
}

/** A point, comma or dash. */
function isMark({ box, area }: Blob, usual: number): boolean {
  return heightOf(box) < 0.5 * usual && widthOf(box) < 1.6 * usual && area >= (usual * usual) / 90;
}

function chainLetters(letters: Box[], usual: number): Chain[] {
  const chains: Chain[] = [];
  let open: Chain[] = [];
  for (const letter of letters.sort((a, b) => a[0] - b[0])) {
    open = open.filter((chain) => letter[0] - chain.right <= MAX_GAP * Math.max(usual, chain.height));
    const taking = open.filter((chain) => continues(chain, letter));
    // Letters of two lines that touch are one tall blob, which belongs to both.
    const tall = taking.filter((chain) => heightOf(letter) > 1.9 * chain.height);
    const distance = (chain: Chain): number => Math.abs(chain.middle - middleOf(letter));
    const [nearest] = taking.sort((a, b) => distance(a) - distance(b));
    if (!nearest) {
      const chain = { letters: [letter], right: letter[2], middle: middleOf(letter), height: heightOf(letter) };
      chains.push(chain);
      open.push(chain);
    } else if (tall.includes(nearest)) {
      for (const chain of tall) extend(chain, letter, 0);
    } else {
      extend(nearest, letter, 0.4);
    }
  }
  return chains;
}

function continues({ middle, height, letters }: Chain, letter: Box): boolean {
  if (heightOf(letter) > 3.2 * height) return false;
  // A tall blob that starts a chain must not draw in the small print beside it.
  if (letters.length < 3 && height > 2 * heightOf(letter)) return false;
  const overlap = Math.min(middle + height / 2, letter[3]) - Math.max(middle - height / 2, letter[1]);
  return overlap >= 0.45 * Math.min(height, heightOf(letter));
}

function extend(chain: Chain, letter: Box, weight: number): void {
  chain.letters.push(letter);
  chain.right = Math.max(chain.right, letter[2]);
  chain.middle += weight * (middleOf(letter) - chain.middle);
  chain.height += weight * (heightOf(letter) - chain.height);
}

function segmentOf(letters: Box[], marks: Box[]): Segment {
  const [left, top, right, bottom] = unionOfBoxes(letters);
  const bottoms = letters.map((letter) => letter[3]);
  const tops = letters.map((letter) => letter[1]);
  const baseline = quantile(bottoms, 0.4);
  const capHeight = Math.max(4, baseline - quantile(tops, 0.2));
  const reach = MARK_REACH * capHeight;
  const own = marksBetween(marks, baseline - 1.1 * capHeight, baseline + 0.15 * capHeight).filter(
    (mark) => mark[2] >= left - reach && mark[0] <= right + reach,
  );
  const inks = [...letters, ...own].sort((a, b) => a[0] - b[0]);
  const all = unionOfBoxes([...own, [left, top, right, bottom]]);
  const box: Box = [
    all[0],
    Math.max(all[1], Math.round(baseline - 1.5 * capHeight)),
    all[2],
    Math.min(all[3], Math.round(baseline + 0.5 * capHeight)),
  ];
  return { box, baseline, capHeight, inks };
}

/** `marks` are sorted by their middles. */
function marksBetween(marks: Box[], top: number, bottom: number): Box[] {
  const firstBelow = (y: number): number => {
    let [low, high] = [0, marks.length];
    while (low < high) {
      const mid = (low + high) >> 1;
      if (middleOf(marks[mid] as Box) < y) low = mid + 1;
      else high = mid;
    }
    return low;
  };
  return marks.slice(firstBelow(top), firstBelow(bottom));
}

/** A lone speck, or what is left of a vertical rule. */
function isStray({ box, inks }: Segment, usual: number): boolean {
  return inks.length === 1 && (heightOf(box) < 0.7 * usual || heightOf(box) > 6 * widthOf(box));
}

/** A comma or a broken letter that started a chain of its own. */
function isPartOf({ box, inks }: Segment, other: Segment): boolean {
  if (other.inks.length <= inks.length || box[0] < other.box[0] || box[2] > other.box[2]) return false;
  return middleOf(box) > other.box[1] && middleOf(box) < other.box[3] + 1;
}

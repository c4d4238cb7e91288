import { blankGray, type Gray, shrink, WHITE } from './gray.ts';

const CELL = 4;
/** In cells. Windows wider than any stroke of a letter, and than a table's heading band. */
const STROKE_RADIUS = 4;
const BAND_RADIUS = 20;
/** A ground darker than this share of the paper is ink, and may carry white letters. */
const DARKEST_TINT = 0.58;
/** White letters brighten the ground beside them, but their line as a whole stays darker than this. */
const DARKEST_LINE = 0.66;

/** Turns shadows, yellowed paper and shaded rows white, and keeps the ink. */
export function evenLight(image: Gray): Gray {
  const ground = groundOf(shrink(image, CELL));
  const { width, height, data } = image;
  const even = blankGray(width, height);
  const gains = Float32Array.from({ length: WHITE + 1 }, (_, paper) => WHITE / (paper + 1));
  for (let y = 0; y < height; y++) {
    const groundRow = Math.floor(y / CELL) * ground.width;
    for (let x = 0, at = y * width; x < width; x++, at++) {
      const gain = gains[ground.data[groundRow + ((x / CELL) | 0)] as number] as number;
      even.data[at] = Math.min(WHITE, ((data[at] as number) + 1) * gain + 0.01);
    }
  }
  return even;
}

/** The shade below which a pixel of an evenly lit page is ink. It follows the print, which may be faint. */
export function inkThreshold({ data }: Gray): number {
  const counts = new Uint32Array(256);
  for (let at = 0; at < data.length; at += 3) counts[data[at] as number] = (counts[data[at] as number] as number) + 1;
  // Solid black says nothing of the letters: it is a band, a logo or the scanner's lid.
  let remaining = counts.subarray(24, 200).reduce((sum, count) => sum + count, 0) * 0.15;
  let ink = 24;
  for (; remaining > 0; ink++) remaining -= counts[ink] as number;
  return Math.min(205, WHITE - 0.36 * (WHITE - ink));
}

function groundOf(small: Gray): Gray {
  const near = withoutDarkDetail(small, STROKE_RADIUS);
  const paper = withoutDarkDetail(small, BAND_RADIUS);
  const data = near.data.map((shade, at) => {
    const paperShade = paper.data[at] as number;
    const isTint = shade >= DARKEST_TINT * paperShade && meanAround(small, at) >= DARKEST_LINE * paperShade;
    return isTint ? shade : paperShade;
  });
  return { ...small, data };
}

function meanAround({ data }: Gray, at: number): number {
  let sum = 0;
  for (let offset = -12; offset <= 12; offset += 2) sum += data[at + offset] ?? WHITE;
  return sum / 13;
}

/** A morphological closing: whatever is dark and narrower than the window takes the shade around it. */
function withoutDarkDetail(image: Gray, radius: number): Gray {
  const brightest = (source: Gray): Gray => brightestTransposed(brightestTransposed(source, radius), radius);
  return negative(brightest(negative(brightest(image))));
}

function negative({ data, ...size }: Gray): Gray {
  const result = blankGray(size.width, size.height);
  for (let at = 0; at < data.length; at++) result.data[at] = WHITE - (data[at] as number);
  return result;
}

/** The brightest shade within `radius` along each row, written as a column. Done twice, it covers a square. */
function brightestTransposed({ width, height, data }: Gray, radius: number): Gray {
  const result = blankGray(height, width);
  for (let y = 0; y < height; y++) {
    const row = y * width;
    let best = -Infinity;
    for (let x = 0; x < width; x++) {
      const last = row + Math.min(width - 1, x + radius);
      const expired = best < row + x - radius;
      if (expired) best = row + Math.max(0, x - radius);
      for (let at = expired ? best : last; at <= last; at++) {
        if ((data[at] as number) >= (data[best] as number)) best = at;
      }
      result.data[x * height + y] = data[best] as number;
    }
  }
  return result;
}

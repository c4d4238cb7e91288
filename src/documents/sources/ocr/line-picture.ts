import type { Box } from '../../facts/source.ts';
import { heightOf, widthOf } from './blobs.ts';
import { blankGray, type Gray, quantile, shadeAt, WHITE } from './gray.ts';

/** One way to show a line to the engine. Its mistakes differ from one to another, and its right readings do not. */
export interface Rendering {
  /** White above and below the ink, as a share of its height. */
  margin: number;
  /** Above 1, the letters are drawn wider. */
  stretch: number;
  /** Above 1 thickens the strokes, and below 1 thins them. */
  gamma: number;
  /** How much to undo blur. */
  sharpen: number;
  /** From this share of the paper's brightness up, all is white. */
  white: number;
}

export const RENDERINGS: [Rendering, ...Rendering[]] = [
  { margin: 0.22, stretch: 1.1, gamma: 1, sharpen: 2.5, white: 0.87 },
  { margin: 0.3, stretch: 1.25, gamma: 1, sharpen: 5, white: 0.85 },
  { margin: 0.18, stretch: 1.15, gamma: 1, sharpen: 1.2, white: 0.78 },
  { margin: 0.24, stretch: 1.3, gamma: 0.8, sharpen: 3.5, white: 1 },
  { margin: 0.34, stretch: 1.15, gamma: 1.2, sharpen: 3, white: 0.9 },
];

/** In heights of a capital: how far apart the letters of ordinary print start. */
const USUAL_PITCH = 0.8;
const NARROWEST = 0.7;
const QUICK_MARGIN = 0.34;

/** The engine's time goes with a line's width, so its letters are drawn small, and a typewriter's wide ones narrowed. */
export function quickRendering(pitch: number): Rendering {
  const [first] = RENDERINGS;
  return {
    ...first,
    margin: QUICK_MARGIN,
    stretch: first.stretch * Math.max(NARROWEST, Math.min(1, USUAL_PITCH / pitch)),
  };
}

/** What Tesseract's English network takes; it would scale anything else. */
const LINE_HEIGHT = 36;
/** Given more white than this before a line, the network imagines a quotation mark or a 1 there. */
const LEFT_MARGIN = 1;
const RIGHT_MARGIN = 3;
const MAX_WIDTH = 6_000;
/** Blur spreads a letter a little beyond its ink. */
const FRINGE = 2;
const SAMPLE_EVERY = 7;

export function linePicture(page: Gray, ink: Box, rendering: Rendering): Gray {
  const box: Box = [ink[0] - FRINGE, ink[1] - FRINGE, ink[2] + FRINGE, ink[3] + FRINGE];
  const height = Math.round(LINE_HEIGHT / (1 + 2 * rendering.margin));
  const width = Math.min(MAX_WIDTH, Math.ceil((widthOf(box) * height * rendering.stretch) / heightOf(box)));
  const shades = resample(page, box, width, height, rendering.sharpen);
  const sample = shades.filter((_, at) => at % SAMPLE_EVERY === 0);
  const darkest = Math.min(WHITE - 60, quantile(sample, 0.02));
  // Tesseract takes its black from the darker specks along the line, so grain in the paper must become pure white.
  const paper = darkest + rendering.white * Math.max(40, Math.min(WHITE, quantile(sample, 0.7)) - darkest);

  const line = blankGray(LEFT_MARGIN + width + RIGHT_MARGIN, LINE_HEIGHT);
  const start = ((LINE_HEIGHT - height) >> 1) * line.width + LEFT_MARGIN;
  for (let row = 0, at = 0; row < height; row++) {
    for (let column = 0; column < width; column++, at++) {
      const brightness = Math.min(1, Math.max(0, ((shades[at] as number) - darkest) / (paper - darkest)));
      line.data[start + row * line.width + column] =
        WHITE * (rendering.gamma === 1 ? brightness : brightness ** rendering.gamma);
    }
  }
  return line;
}

function resample(page: Gray, box: Box, width: number, height: number, sharpen: number): Float32Array {
  const [stepX, stepY] = [widthOf(box) / width, heightOf(box) / height];
  const around = (x: number, y: number, reach: number): number =>
    (shadeAt(page, x - reach, y - reach) +
      shadeAt(page, x + reach, y - reach) +
      shadeAt(page, x - reach, y + reach) +
      shadeAt(page, x + reach, y + reach)) /
    4;
  const shades = new Float32Array(width * height);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const x = box[0] + (column + 0.5) * stepX - 0.5;
      const y = box[1] + (row + 0.5) * stepY - 0.5;
      const shade = around(x, y, stepY / 4);
      shades[row * width + column] = sharpen ? shade + sharpen * (shade - around(x, y, 1.5 * stepY)) : shade;
    }
  }
  return shades;
}

import type { Box } from '../../facts/source.ts';
import type { Pixels } from '../pdf/render-page.ts';

/** One byte a pixel, row by row from the top. 0 is black. */
export interface Gray {
  width: number;
  height: number;
  data: Uint8Array;
}

export const WHITE = 255;

export function blankGray(width: number, height: number): Gray {
  return { width, height, data: new Uint8Array(width * height).fill(WHITE) };
}

export function toGray({ width, height, data: rgba }: Pixels): Gray {
  const data = new Uint8Array(width * height);
  for (let index = 0, at = 0; index < data.length; index++, at += 4) {
    data[index] = (77 * (rgba[at] as number) + 150 * (rgba[at + 1] as number) + 29 * (rgba[at + 2] as number)) >> 8;
  }
  return { width, height, data };
}

/** The shade between pixel centres. It is white outside the picture. */
export function shadeAt({ width, height, data }: Gray, x: number, y: number): number {
  if (!(x >= 0 && y >= 0 && x < width - 1 && y < height - 1)) return WHITE;
  const column = x | 0;
  const row = y | 0;
  const at = row * width + column;
  const right = x - column;
  const upper = (data[at] as number) * (1 - right) + (data[at + 1] as number) * right;
  const lower = (data[at + width] as number) * (1 - right) + (data[at + width + 1] as number) * right;
  return upper + (lower - upper) * (y - row) + 0.5;
}

/** Each pixel of the result is the mean of a square of `factor` by `factor`. */
export function shrink(image: Gray, factor: number): Gray {
  const small = blankGray(Math.ceil(image.width / factor), Math.ceil(image.height / factor));
  for (let y = 0; y < small.height; y++) {
    const bottom = Math.min(image.height, (y + 1) * factor);
    for (let x = 0; x < small.width; x++) {
      const right = Math.min(image.width, (x + 1) * factor);
      let sum = 0;
      for (let row = y * factor; row < bottom; row++) {
        for (let column = x * factor; column < right; column++) sum += image.data[row * image.width + column] as number;
      }
      small.data[y * small.width + x] = sum / ((bottom - y * factor) * (right - x * factor));
    }
  }
  return small;
}

/** The part of a box of whole pixels that lies on the image. */
export function crop(image: Gray, box: Box): Gray {
  const [left, top] = [Math.max(0, box[0]), Math.max(0, box[1])];
  const part = blankGray(Math.min(image.width, box[2]) - left, Math.min(image.height, box[3]) - top);
  for (let y = 0; y < part.height; y++) {
    const start = (top + y) * image.width + left;
    part.data.set(image.data.subarray(start, start + part.width), y * part.width);
  }
  return part;
}

/** Replaces each shade inside a box of whole pixels. */
export function repaint({ width, height, data }: Gray, box: Box, paint: (shade: number) => number): void {
  for (let y = Math.max(0, box[1]); y < Math.min(height, box[3]); y++) {
    for (let x = Math.max(0, box[0]); x < Math.min(width, box[2]); x++) {
      data[y * width + x] = paint(data[y * width + x] as number);
    }
  }
}

export function upsideDown(image: Gray): Gray {
  return { ...image, data: image.data.slice().reverse() };
}

/** The value that `share` of the values do not exceed; 0 when there are none. */
export function quantile(values: ArrayLike<number>, share: number): number {
  return Float64Array.from(values).sort()[Math.min(values.length - 1, Math.floor(values.length * share))] ?? 0;
}

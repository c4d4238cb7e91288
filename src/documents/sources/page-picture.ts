import { type NamedBytes, UnreadableFile } from '../facts/facts.ts';
import type { Box } from '../facts/source.ts';
import { withPagedFile } from './paged-file.ts';
import { encodePng, type Pixels } from './pdf/render-page.ts';

export interface PictureOptions {
  /** Pixels to the point: 1 is 72 dpi. The default is 2. */
  scale?: number;
  /** The length of the longer side in pixels. With `scale`, the smaller picture wins. */
  maxSide?: number;
  password?: string;
  /** Painted over. */
  masks?: Box[];
}

export interface PagePicture {
  png: Uint8Array;
  width: number;
  height: number;
  pageCount: number;
}

/** One page of a PDF, picture or fax, as it is displayed. */
export function drawPage({ bytes }: NamedBytes, page: number, options: PictureOptions): Promise<PagePicture> {
  return withPagedFile(bytes, options.password, async (file) => {
    const { pageCount } = file;
    if (!Number.isInteger(page) || page < 1 || page > pageCount) {
      throw new UnreadableFile(`There is no page ${page}: the last page is ${pageCount}.`);
    }
    const { width, height } = file.size(page);
    const { maxSide, scale = maxSide ? Infinity : 2 } = options;
    const pixels = await file.draw(page, Math.min(scale, (maxSide ?? Infinity) / Math.max(width, height)));
    for (const box of options.masks ?? []) paintOver(pixels, box, pixels.width / width);
    return { png: await encodePng(pixels), width: pixels.width, height: pixels.height, pageCount };
  });
}

/** In points, since a glyph can reach a little past its word's box. */
const MASK_MARGIN = 1.5;
const MASK_GREY = 0xff707070;

function paintOver({ width, height, data }: Pixels, [left, top, right, bottom]: Box, scale: number): void {
  const pixelAt = (points: number, most: number): number => Math.min(most, Math.max(0, Math.round(points * scale)));
  const [from, to] = [pixelAt(left - MASK_MARGIN, width), pixelAt(right + MASK_MARGIN, width)];
  const pixels = new Uint32Array(data.buffer, data.byteOffset, width * height);
  for (let row = pixelAt(top - MASK_MARGIN, height); row < pixelAt(bottom + MASK_MARGIN, height); row++) {
    pixels.fill(MASK_GREY, row * width + from, row * width + to);
  }
}

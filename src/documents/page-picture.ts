import { type NamedBytes, UnreadableFile } from './facts.ts';
import { withPagedFile } from './paged-file.ts';
import { encodePng } from './pdf/render-page.ts';

export interface PictureOptions {
  /** Pixels to the point: 1 is 72 dpi. The default is 2. */
  scale?: number;
  /** The length of the longer side in pixels. With `scale`, the smaller picture wins. */
  maxSide?: number;
  password?: string;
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
    return { png: await encodePng(pixels), width: pixels.width, height: pixels.height, pageCount };
  });
}

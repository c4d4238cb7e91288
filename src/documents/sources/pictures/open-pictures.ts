import type { Canvas, Image } from '@napi-rs/canvas';
import { UnreadableFile } from '../../facts/facts.ts';
import { enforceLimit } from '../../limits.ts';
import { imageTypeOf } from '../detect-format.ts';
import type { PagedFile } from '../paged-file.ts';
import type { Pixels } from '../pdf/render-page.ts';

/** One page of a picture file. Its size is in square pixels, the right way up. */
export interface Picture {
  width: number;
  height: number;
  load(): Promise<Image | Canvas>;
}

/** Pictures rarely state a true resolution, so each is taken to be as wide as a Letter page. */
const SHORT_SIDE_POINTS = 612;
const MAX_LONG_SIDE_POINTS = 14_400;
const MAX_DRAWN_PIXELS = 40_000_000;
const DAMAGED = 'This picture is damaged or cut short. Ask for a new copy.';

export async function openPictures(bytes: Uint8Array): Promise<PagedFile> {
  const pictures = await decode(bytes);
  const pictureOn = (page: number): Picture => pictures[page - 1] as Picture;
  return {
    pageCount: pictures.length,
    pdf: null,
    size: (page) => sizeInPoints(pictureOn(page)),
    draw: (page, scale) => draw(pictureOn(page), scale),
  };
}

async function decode(bytes: Uint8Array): Promise<Picture[]> {
  const type = imageTypeOf(bytes);
  if (type === 'heic') throw new UnreadableFile('HEIC photos cannot be read. Save this one as JPEG and add it again.');
  if (type === 'tiff') return (await import('./tiff.ts')).tiffPages(bytes);

  const declared = type === 'bmp' ? bmpSize(bytes) : (await import('image-dimensions')).imageDimensionsFromData(bytes);
  if (!declared) throw new UnreadableFile(DAMAGED);
  enforceLimit('pixels', declared.width * declared.height);
  const { loadImage } = await import('@napi-rs/canvas');
  // The decoder applies the EXIF orientation.
  const image = await loadImage(bytes).catch(() => null);
  if (!image?.width || !image.height) throw new UnreadableFile(DAMAGED);
  return [{ width: image.width, height: image.height, load: async () => image }];
}

function bmpSize(bytes: Uint8Array): { width: number; height: number } | undefined {
  if (bytes.length < 26) return undefined;
  const header = new DataView(bytes.buffer, bytes.byteOffset, 26);
  return { width: Math.abs(header.getInt32(18, true)), height: Math.abs(header.getInt32(22, true)) };
}

function sizeInPoints({ width, height }: Picture): { width: number; height: number } {
  const scale = Math.min(SHORT_SIDE_POINTS / Math.min(width, height), MAX_LONG_SIDE_POINTS / Math.max(width, height));
  return { width: Math.round(width * scale) || 1, height: Math.round(height * scale) || 1 };
}

async function draw(picture: Picture, scale: number): Promise<Pixels> {
  const { createCanvas } = await import('@napi-rs/canvas');
  const size = sizeInPoints(picture);
  const fitted = Math.min(scale, Math.sqrt(MAX_DRAWN_PIXELS / (size.width * size.height)));
  const width = Math.max(1, Math.round(size.width * fitted));
  const height = Math.max(1, Math.round(size.height * fitted));
  const context = createCanvas(width, height).getContext('2d');
  context.fillStyle = 'white';
  context.fillRect(0, 0, width, height);
  // Shrinking needs the averaging of `medium`; enlarging is sharpest with `high`.
  context.imageSmoothingQuality = width < 0.7 * picture.width ? 'medium' : 'high';
  context.drawImage(await picture.load(), 0, 0, width, height);
  return { width, height, data: context.getImageData(0, 0, width, height).data as Pixels['data'] };
}

import { runInNewContext } from 'node:vm';
import { type Canvas, createCanvas, ImageData } from '@napi-rs/canvas';
import UTIF, { type IFD } from 'utif2';
import { UnreadableFile } from '../../facts/facts.ts';
import { enforceLimit } from '../../limits.ts';
import type { Picture } from './open-pictures.ts';

const TAG = { subfile: 254, width: 256, height: 257, compression: 259, xResolution: 282, yResolution: 283 };
const THUMBNAIL = 1;
/** None, the three fax codings, LZW, both JPEGs, both deflates and PackBits. The rest are cameras' raw formats. */
const COMPRESSIONS = new Set([1, 2, 3, 4, 5, 6, 7, 8, 32946, 32773]);
const DIRECTORY_MS = 3_000;
const PAGE_MS = 20_000;

export function tiffPages(bytes: Uint8Array): Picture[] {
  const { buffer } = new Uint8Array(bytes);
  return decodeWithin(DIRECTORY_MS, () => UTIF.decode(buffer))
    .filter((directory) => tagOf(directory, TAG.width) && !((tagOf(directory, TAG.subfile) ?? 0) & THUMBNAIL))
    .map((directory) => pageOf(buffer, directory));
}

function pageOf(buffer: ArrayBuffer, directory: IFD): Picture {
  const width = tagOf(directory, TAG.width) ?? 0;
  const height = tagOf(directory, TAG.height) ?? 0;
  enforceLimit('pixels', width * height);
  if (!height || !COMPRESSIONS.has(tagOf(directory, TAG.compression) ?? 1)) throw damaged();
  // A standard fax has half as many dots down the page as across it.
  const stretch = (tagOf(directory, TAG.xResolution) ?? 1) / (tagOf(directory, TAG.yResolution) ?? 1);

  async function load(): Promise<Canvas> {
    const rgba = decodeWithin(PAGE_MS, () => {
      // The decoder keeps the pixels on the directory, and a copy lets go of them after each page.
      const page = { ...directory };
      UTIF.decodeImage(buffer, page);
      return UTIF.toRGBA8(page);
    });
    const canvas = createCanvas(width, height);
    canvas.getContext('2d').putImageData(new ImageData(new Uint8ClampedArray(rgba.buffer), width, height), 0, 0);
    return canvas;
  }

  return { width, height: stretch > 0.25 && stretch < 4.5 ? height * stretch : height, load };
}

function tagOf(directory: IFD, tag: number): number | undefined {
  const [value] = (directory[`t${tag}`] ?? []) as (number | [number, number])[];
  const number = Array.isArray(value) ? value[0] / value[1] : value;
  return typeof number === 'number' && number > 0 ? number : undefined;
}

/** On damaged data the decoder can loop for ever, and only a script's time limit stops code that never yields. */
function decodeWithin<Result>(timeout: number, decode: () => Result): Result {
  try {
    return runInNewContext('decode()', { decode }, { timeout });
  } catch {
    throw damaged();
  }
}

function damaged(): UnreadableFile {
  return new UnreadableFile('This TIFF is damaged, or of a kind that cannot be read. Save it as a PDF and add that.');
}

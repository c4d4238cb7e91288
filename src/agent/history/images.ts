import type { NamedBytes } from '../../documents/facts/facts.ts';
import type { ReaderPool } from '../../documents/pool/reader-pool.ts';
import { imageTypeOf } from '../../documents/sources/detect-format.ts';
import type { PagePicture } from '../../documents/sources/page-picture.ts';
import { sha256 } from '../../platform/ids.ts';
import { asJpeg } from '../../platform/models/pictures.ts';
import type { Platform } from '../../platform/platform.ts';
import type { ChatRow } from '../tables.ts';
import type { StoredImage } from './entries.ts';

/** Providers shrink anything larger themselves. */
const MAX_SIDE = 1568;
export const MAX_IMAGE_TOKENS = 2600;
const MAX_BYTES = 650_000;
const PIXELS_PER_TOKEN = 750;
const PNG_END = '49454e44ae426082';

interface Place {
  platform: Platform;
  readers: ReaderPool;
  chat: ChatRow;
}

export function chatBlobFolder(chatId: string): string {
  return `chats/${chatId}/`;
}

/** One page of a PDF or picture, in a form that every provider takes. Rejects with `UnreadableFile`. */
export async function storePage(
  place: Place,
  file: NamedBytes,
  page: number,
  password?: string,
): Promise<{ image: StoredImage; pageCount: number }> {
  const { imageDimensionsFromData } = await import('image-dimensions');
  const size = imageTypeOf(file.bytes) ? imageDimensionsFromData(file.bytes) : undefined;
  const side = size ? Math.max(size.width, size.height) : Infinity;
  const picture =
    size && page === 1 && side <= MAX_SIDE && isWholePng(file.bytes)
      ? { ...size, png: file.bytes, pageCount: 1 }
      : await place.readers.renderPage(file, page, { maxSide: Math.min(side, MAX_SIDE), password });
  return { image: await storePicture(place, picture), pageCount: picture.pageCount };
}

async function storePicture(
  { platform, chat }: Place,
  picture: Pick<PagePicture, 'png' | 'width' | 'height'>,
): Promise<StoredImage> {
  const small = picture.png.length <= MAX_BYTES;
  const bytes = small ? picture.png : await asJpeg(picture.png, MAX_BYTES);
  const key = chatBlobFolder(chat.id) + sha256(bytes);
  await platform.blobs.put(key, bytes);
  const tokens = Math.ceil((picture.width * picture.height) / PIXELS_PER_TOKEN);
  return { key, media_type: small ? 'image/png' : 'image/jpeg', bytes: bytes.length, tokens };
}

/** A chart as matplotlib wrote it needs no drawing again. */
function isWholePng(bytes: Uint8Array): boolean {
  const ending = Buffer.from(bytes.subarray(-PNG_END.length / 2)).toString('hex');
  return imageTypeOf(bytes) === 'png' && bytes.length <= MAX_BYTES && ending === PNG_END;
}

export type ImageType = 'png' | 'jpeg' | 'tiff' | 'webp' | 'gif' | 'bmp' | 'avif' | 'heic';

const IMAGE_SIGNATURES: [ImageType, RegExp][] = [
  ['png', /^89504e47/],
  ['jpeg', /^ffd8ff/],
  ['tiff', /^(49492a00|4d4d002a)/],
  ['webp', /^52494646.{8}57454250/],
  ['gif', /^474946383[79]61/],
  ['bmp', /^424d.{8}00000000/],
  ['avif', /^.{8}6674797061766966/],
  ['heic', /^.{8}66747970(68656963|68656978|6d696631)/],
];

function head(bytes: Uint8Array, length: number): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, Math.min(length, bytes.length));
}

export function imageTypeOf(bytes: Uint8Array): ImageType | null {
  const start = head(bytes, 12).toString('hex');
  return IMAGE_SIGNATURES.find(([, signature]) => signature.test(start))?.[0] ?? null;
}

/** The format of a file that has pages, by its content. Null for anything else. */
export function pagedFormatOf(bytes: Uint8Array): 'pdf' | 'image' | null {
  if (imageTypeOf(bytes)) return 'image';
  // Viewers accept stray bytes before the header, and some banks' downloads have them. A ZIP may store a PDF as it is.
  const start = head(bytes, 1024).toString('latin1');
  return /%PDF-\d/.test(start) && !start.startsWith('PK') ? 'pdf' : null;
}

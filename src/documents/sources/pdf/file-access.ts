import type { Pdfium } from './pdfium.ts';

/** An FPDF_FILEACCESS, through which PDFium reads what it needs. Copying a file in would hold it twice, for good. */
export interface FileAccess {
  pointer: number;
  release(): void;
}

export function lendFile({ api, raw, view, bytes: memory }: Pdfium, file: Uint8Array): FileAccess {
  const readBlock = (_context: number, position: number, target: number, length: number): number => {
    if (position < 0 || length < 0 || position + length > file.length) return 0;
    memory(target >>> 0, length).set(file.subarray(position, position + length));
    return 1;
  };
  const callback = api.pdfium.addFunction(readBlock, 'iiiii');
  const fields = [file.length, callback, 0];
  const pointer = raw.malloc(4 * fields.length) >>> 0;
  for (const [index, field] of fields.entries()) view().setUint32(pointer + 4 * index, field, true);
  return {
    pointer,
    release() {
      raw.free(pointer);
      api.pdfium.removeFunction(callback);
    },
  };
}

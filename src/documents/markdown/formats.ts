import { isZip, listZip } from '../envelopes/zip.ts';
import { pagedFormatOf } from '../sources/detect-format.ts';
import { workbookFormat } from '../sources/sheets/workbooks.ts';

export type ConvertibleFormat = 'paged' | 'docx' | 'workbook';

const EXTENSIONS = /\.(pdf|docx|docm|dotx|xlsx|xlsm|xltx|xls|ods|png|jpe?g|tiff?|webp)$/i;
const WORD_PART = /^word\/document\d*\.xml$/;
const WORKBOOK_PART = /^(xl\/workbook\.|mimetype$)/;

/** What a file is by its content, if it can be made into Markdown. */
export async function convertibleFormatOf(bytes: Uint8Array): Promise<ConvertibleFormat | null> {
  if (pagedFormatOf(bytes)) return 'paged';
  if (await isDocx(bytes)) return 'docx';
  return workbookFormat(bytes) && (!isZip(bytes) || (await holdsPart(bytes, WORKBOOK_PART, 'xl/'))) ? 'workbook' : null;
}

/** For choosing among many files without reading them. */
export function hasConvertibleName(name: string): boolean {
  return EXTENSIONS.test(name);
}

export async function isDocx(bytes: Uint8Array): Promise<boolean> {
  return isZip(bytes) && holdsPart(bytes, WORD_PART, 'word/');
}

/** By the ZIP's own directory, since it may store other documents whole. One that was cut short has only traces. */
async function holdsPart(bytes: Uint8Array, part: RegExp, trace: string): Promise<boolean> {
  try {
    return (await listZip(bytes)).some(({ path }) => part.test(path));
  } catch {
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes(trace);
  }
}

import { pagedFormatOf } from '../detect-format.ts';
import { workbookFormat } from '../exports/tables/workbooks.ts';
import { isZip } from '../zip.ts';

export type ConvertibleFormat = 'paged' | 'docx' | 'workbook';

const EXTENSIONS = /\.(pdf|docx|docm|dotx|xlsx|xlsm|xltx|xls|ods|png|jpe?g|tiff?|webp)$/i;
const WORD_PART = /^word\/document\d*\.xml/;

/** What a file is by its content, if it can be made into Markdown. */
export function convertibleFormatOf(bytes: Uint8Array): ConvertibleFormat | null {
  if (pagedFormatOf(bytes)) return 'paged';
  if (isDocx(bytes)) return 'docx';
  return workbookFormat(bytes) ? 'workbook' : null;
}

/** For choosing among many files without reading them. */
export function hasConvertibleName(name: string): boolean {
  return EXTENSIONS.test(name);
}

/** Looks for the part's name and not in the ZIP's directory, which a file that was cut short has lost. */
export function isDocx(bytes: Uint8Array): boolean {
  if (!isZip(bytes)) return false;
  const zip = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const at = zip.lastIndexOf('word/document');
  return at >= 0 && WORD_PART.test(zip.toString('latin1', at, at + 24));
}

import { isZip, listZip } from '../envelopes/zip.ts';
import { type ReadHooks, UnreadableFile } from '../facts/facts.ts';
import { enforceLimit } from '../limits.ts';
import { convertibleFormatOf } from './formats.ts';
import { joinPages } from './syntax.ts';

export interface MarkdownOptions {
  password?: string;
}

const MAX_LENGTH = 8_000_000;
const CUT_NOTE = '_The rest is left out: the limit is 8 million characters. Open the file itself with Python._';

/** A PDF, Word file, workbook or scan as Markdown, with tables and page marks. Throws `UnreadableFile`. */
export async function toMarkdown(bytes: Uint8Array, options: MarkdownOptions, hooks: ReadHooks = {}): Promise<string> {
  enforceLimit('fileBytes', bytes.length);
  if (isZip(bytes)) await assertSoundPackage(bytes);
  const markdown = joinPages(await pagesOf(bytes, options, hooks));
  if (markdown.length <= MAX_LENGTH) return markdown;
  return `${markdown.slice(0, markdown.lastIndexOf('\n', MAX_LENGTH))}\n\n${CUT_NOTE}\n`;
}

async function pagesOf(bytes: Uint8Array, { password }: MarkdownOptions, hooks: ReadHooks): Promise<string[][]> {
  switch (await convertibleFormatOf(bytes)) {
    case 'paged':
      return (await import('./printed-pages.ts')).printedPages(bytes, password, hooks);
    case 'docx':
      return (await import('./docx.ts')).docxPages(bytes, hooks);
    case 'workbook':
      return (await import('./workbook.ts')).sheetPages(bytes, MAX_LENGTH);
    case null:
      throw new UnreadableFile(
        'This is not a PDF, Word file, workbook or picture inside. It may be damaged: ask for a new copy.',
      );
  }
}

async function assertSoundPackage(bytes: Uint8Array): Promise<void> {
  let expanded = 0;
  try {
    for (const { size } of await listZip(bytes)) expanded += size;
  } catch {
    throw new UnreadableFile('This file is damaged or incomplete. Save it again, or ask for a new copy.');
  }
  enforceLimit('archiveBytes', expanded);
}

import { posix } from 'node:path';
import { z } from 'zod';
import type { NamedBytes } from '../../documents/facts/facts.ts';
import { convertibleFormatOf, isDocx } from '../../documents/markdown/formats.ts';
import { splitPages } from '../../documents/markdown/syntax.ts';
import { decodeText } from '../../documents/sources/decode-text.ts';
import { pagedFormatOf } from '../../documents/sources/detect-format.ts';
import { AppError } from '../../platform/errors.ts';
import { parse, type Source } from '../../workspaces/parsed/parsed-cache.ts';
import { sourceOfBytes } from '../context/file-sources.ts';
import type { StoredImage } from '../history/entries.ts';
import { storePage } from '../history/images.ts';
import { pathSchema } from './inputs.ts';
import { firstPageOf, noteOnPages, pagesSchema, selectPages } from './page-range.ts';
import { defineTool, type ToolContext, type ToolResult } from './tool.ts';

const MAX_BYTES = 100 * 1024 * 1024;
const ROOM_FOR_NOTES = 400;

interface Viewed extends NamedBytes {
  path: string;
  pages: string | undefined;
  source: Source;
}

export const viewFile = defineTool({
  name: 'view_file',
  aliases: ['view'],
  label: 'View file',
  look: { icon: 'eye' },
  description:
    'Shows you, not the user, a file from the sandbox. visual, the default for images and PDFs, gives pictures of up to 20 pages of an image, PDF or DOCX. text, the default for the rest, gives the text; PDF, DOCX, XLSX and scans come as Markdown. Prefer text unless the look matters.',
  input: z.object({ path: pathSchema, mode: z.enum(['text', 'visual']).optional(), pages: pagesSchema.optional() }),
  usesSandbox: true,
  async run({ mode, pages, ...input }, context) {
    const path = context.resolve(input.path);
    const bytes = await (await context.sandbox()).readFile(path, { maxBytes: MAX_BYTES });
    const file = { path, name: posix.basename(path), bytes, pages, source: await sourceOfBytes(context, bytes) };
    const visual = (mode ?? (pagedFormatOf(bytes) ? 'visual' : 'text')) === 'visual';
    if (visual && context.model.vision) return asPictures(file, context);
    return asText(file, context, visual ? 'You cannot see images, so this is the text in it. ' : '');
  },
});

async function asPictures(file: Viewed, context: ToolContext): Promise<ToolResult> {
  if (!pagedFormatOf(file.bytes) && !(await isDocx(file.bytes))) {
    throw new AppError('invalid_input', 'Only images, PDFs and DOCX files can be seen. Use text mode for this one.');
  }
  const firstPage = Math.max(1, firstPageOf(file.pages));
  const first = await storePage(context, file, firstPage, file.source.password);
  const shown = selectPages(file.pages, first.pageCount).slice(0, context.maxImages);
  const images: StoredImage[] = [];
  for (const page of shown) {
    context.signal.throwIfAborted();
    images.push((page === firstPage ? first : await storePage(context, file, page, file.source.password)).image);
  }
  const note = noteOnPages(shown, first.pageCount);
  return { output: { path: file.path, mode: 'visual', note }, text: `${file.path}: ${note}`, images };
}

async function asText(file: Viewed, context: ToolContext, preface: string): Promise<ToolResult> {
  const room = context.maxLength - ROOM_FOR_NOTES;
  const pages = await textPages(file, context, room);
  const shown: number[] = [];
  let content = '';
  for (const page of selectPages(file.pages, pages.length)) {
    const text = pages[page - 1] ?? '';
    if (shown.length > 0 && content.length + text.length > room) break;
    shown.push(page);
    content += text;
  }
  const note = preface + noteOnPages(shown, pages.length);
  const text = `${content.trim() ? content : '(It holds no text.)'}\n[${note}]`;
  return { output: { path: file.path, mode: 'text', content, note }, text };
}

/** A document's own pages. One too long to show whole is split, and the marks then give the document's numbers. */
async function textPages(file: Viewed, context: ToolContext, room: number): Promise<string[]> {
  if ((await convertibleFormatOf(file.bytes)) || /\.(pdf|docx|xlsx)$/i.test(file.name)) {
    const { markdown, problem } = await parse(context, file.source, context.signal);
    if (problem) throw new AppError('invalid_input', problem);
    return splitPages(markdown).flatMap((page) => splitText(page, room));
  }
  const text = decodeText(file.bytes);
  if (text === null) throw new AppError('invalid_input', 'This is not a text file or a document. Open it with Python.');
  return splitText(text, room);
}

/** Pages of a text that has none, each ending with a whole line where one fits. */
function splitText(text: string, length: number): string[] {
  const pages: string[] = [];
  let start = 0;
  while (text.length - start > length) {
    const window = text.slice(start, start + length).replace(/\p{Surrogate}$/u, '');
    const page = window.slice(0, window.lastIndexOf('\n') + 1) || window;
    pages.push(page);
    start += page.length;
  }
  return [...pages, text.slice(start)];
}

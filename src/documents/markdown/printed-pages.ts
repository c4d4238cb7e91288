import type { ReadHooks } from '../facts/facts.ts';
import { formPageOf } from '../reports/fields/form-page.ts';
import { type Line, linesOf } from '../sources/lines.ts';
import type { PageText } from '../sources/page-text.ts';
import { withPagedFile } from '../sources/paged-file.ts';
import { readPages } from '../sources/read-pages.ts';
import { gapBetween, gridOf, tableLength } from './printed-tables.ts';
import { heading, plain, table } from './syntax.ts';

const OCR_NOTE = '_Read by OCR: check any figure against the page itself._';
/** Sizes and gaps are shares of the font size. */
const HEADING_SIZE = 1.15;
const TITLE_SIZE = 1.5;
const PARAGRAPH_GAP = 0.6;
const MAX_HEADING_WORDS = 16;
const BULLET = /^[•◦▪●■‣\x7f\uf0b7\uf0a7]\s*/;

/** The blocks of Markdown on each page of a PDF or scan, with what was typed into its form fields. */
export function printedPages(bytes: Uint8Array, password: string | undefined, hooks: ReadHooks): Promise<string[][]> {
  return withPagedFile(bytes, password, async (file) => {
    const pages = (await readPages(file, hooks)).map((page) => formPageOf(page, file.pdf));
    const bodySize = usualSize(pages);
    return pages.map((page) => {
      // OCR's sizes are too rough to tell a heading by.
      if (page.origin === 'ocr') return [OCR_NOTE, ...blocksOf(linesOf(page), Infinity)];
      return blocksOf(linesOf(page), bodySize);
    });
  });
}

function usualSize(pages: PageText[]): number {
  const sizes = Float32Array.from(pages.flatMap(({ words }) => words.map(({ size }) => size))).sort();
  return sizes[sizes.length >> 1] ?? 0;
}

function blocksOf(lines: Line[], bodySize: number): string[] {
  const blocks: string[] = [];
  let paragraphEnd: Line | null = null;
  for (let at = 0; at < lines.length; ) {
    const line = lines[at] as Line;
    const rows = tableLength(lines, at);
    const isHeading = line.size >= HEADING_SIZE * bodySize && line.words.length <= MAX_HEADING_WORDS;
    if (rows > 0) blocks.push(...gridBlocks(gridOf(lines.slice(at, at + rows))));
    else if (isHeading) blocks.push(heading(line.size >= TITLE_SIZE * bodySize ? 1 : 2, plain(line.text)));
    else if (paragraphEnd && gapBetween(paragraphEnd, line) < PARAGRAPH_GAP)
      blocks.push(`${blocks.pop()}\n${prose(line.text)}`);
    else blocks.push(prose(line.text));
    paragraphEnd = rows > 0 || isHeading ? null : line;
    at += Math.max(1, rows);
  }
  return blocks;
}

function prose(text: string): string {
  return plain(text).replace(BULLET, '- ');
}

/** A list and a page set in columns both look like tables. */
function gridBlocks(grid: string[][]): string[] {
  const columns = (grid[0] ?? []).map((_, at) => grid.map((row) => row[at] ?? '').filter(Boolean));
  const isList = columns.length === 2 && columns[0]?.every((mark) => /^(\d{1,2}[.)])?$/.test(mark.replace(BULLET, '')));
  if (isList) return [grid.map((row) => prose(row.join(' ').trim())).join('\n')];
  if (columns.every(isRunningText)) return columns.map((column) => column.map(prose).join('\n'));
  return [table(grid)];
}

function isRunningText(lines: string[]): boolean {
  const continued = lines.filter((line) => /^\p{Ll}\S*( \S+){3}/u.test(line));
  return lines.length >= 5 && continued.length > lines.length / 2;
}

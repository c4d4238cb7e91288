import type { Section } from '../../values/lexicon/sections.ts';
import { isWords } from '../../values/tokenize.ts';
import type { Relaxed } from '../assumptions.ts';
import { pitch, type TokenLine } from '../token-lines.ts';
import type { Header } from './headers.ts';
import type { Segment } from './segments.ts';

/** The lines of one page that stand under the same column titles and the same heading. */
export interface Block {
  header: Header | null;
  section: Section | null;
  /** The line that gave the section. Tables side by side each have their heading on it. */
  heading: TokenLine | null;
  /** It carries on the block before it: over a page break, or after a subtotal. */
  continues: boolean;
  segments: Segment[];
}

/** What is known on the way down the lines of a file. */
export interface Cursor {
  lines: TokenLine[];
  relaxed: Relaxed;
  /** By the index of their first line. */
  headers: Map<number, Header>;
  blocks: Block[];
  /** The titles in force. */
  header: Header | null;
  /** The last heading that no block has taken yet. */
  heading: { section: Section; line: TokenLine } | null;
  open: Block | null;
  /** While no block is open: the lines since the last break, which may be the first lines of a row. */
  waiting: Segment[];
  lastRow: Segment | null;
  /** A total, a balance or a summary has closed the last table, so only a dated row can take it up again. */
  ended: boolean;
}

/** Whether the titles in force already have rows under them. */
export function titlesAreUsed({ header, lastRow }: Cursor): boolean {
  return header !== null && lastRow !== null && lastRow.line.index > header.lastLine;
}

/** Whether column titles start within `reach` lines below, on the same page. */
export function titlesFollow({ headers, lines }: Cursor, line: TokenLine, reach: number): boolean {
  for (let index = line.index + 1; index <= line.index + reach; index++) {
    if (headers.has(index) && lines[index]?.page === line.page) return true;
  }
  return false;
}

/** Whether the line looks like more of the row above: close below it, and indented. */
export function followsClosely({ open, waiting, lastRow }: Cursor, line: TokenLine): boolean {
  const above = (open?.segments ?? waiting).at(-1)?.line;
  const rowStart = (open ? lastRow : waiting.findLast(({ dates }) => dates.length > 0))?.tokens[0];
  if (!above || !rowStart || pitch(above, line) > 2) return false;
  if (line.box[0] > rowStart.left + 1.5 * line.size) return true;
  return isWords(rowStart) && pitch(above, line) < 1.35;
}

import type { LabelKind } from '../../values/lexicon/labels.ts';
import type { Section } from '../../values/lexicon/sections.ts';
import { isDate, isMoney, isWords, overlap, type Token } from '../../values/tokenize.ts';
import type { Relaxed } from '../assumptions.ts';
import { pitch, type TokenLine } from '../token-lines.ts';
import { type Block, type Cursor, followsClosely, titlesAreUsed } from './cursor.ts';
import { findHeaders, type Header, hasTitle } from './headers.ts';
import { headingBeforeTotal, headingOn } from './headings.ts';
import { labelOfLine, mayBeRow, startsSummary } from './label-lines.ts';
import { datedRowOn, startsNewTable, titlesForPage, undatedRowMayStart } from './row-lines.ts';
import { type Segment, segmentsOf } from './segments.ts';

/** A heading governs rows that start within so many lines on its own page, and on the next. */
const HEADING_REACH = { samePage: 10, nextPage: 3 };
/** Rows without titles that lie further apart than this, in font sizes, are not of one block. */
const MAX_UNTITLED_PITCH = 5;
const ROWS_SAMPLED = 20;

/** Finds the tables of a file by walking its lines once. */
export function findBlocks(lines: TokenLine[], relaxed: Relaxed): Block[] {
  const headers = findHeaders(lines);
  const cursor: Cursor = {
    lines,
    relaxed,
    headers,
    blocks: [],
    header: null,
    heading: null,
    open: null,
    waiting: [],
    lastRow: null,
    ended: true,
  };
  for (let line = lines[0]; line; line = lines[line.index + 1]) {
    if (lines[line.index - 1]?.page !== line.page) startPage(cursor, line);
    const header = headers.get(line.index);
    // A wrapped description may say "Effective Date" and "Amount" too.
    if (
      header &&
      !(line.tokens.length === 1 && header.lastLine === line.index && cursor.open && followsClosely(cursor, line))
    ) {
      endBlock(cursor);
      cursor.header = relaxed.has('titles') && !listsBalances(header) ? null : header;
      if (header.section) cursor.heading = { section: header.section, line };
      line = lines[header.lastLine] ?? line;
    } else {
      takeLine(cursor, line);
    }
  }
  return cursor.blocks;
}

function startPage(cursor: Cursor, line: TokenLine): void {
  endBlock(cursor);
  const startsStatement = line.printedPage?.number === 1;
  cursor.header = startsStatement ? null : titlesForPage(cursor, line);
  cursor.ended ||= startsStatement;
}

function endBlock(cursor: Cursor): void {
  cursor.open = null;
  cursor.waiting = [];
}

function endTable(cursor: Cursor): void {
  endBlock(cursor);
  cursor.ended = true;
}

function takeLine(cursor: Cursor, line: TokenLine): void {
  const segments = segmentsOf(line, cursor.header);
  const label =
    cursor.relaxed.has('wording') && mayBeRow(segments, cursor.lastRow)
      ? 'other'
      : labelOfLine(line, segments, cursor.lastRow);
  if (label !== 'other') takeLabel(cursor, label, line, segments);
  else if (!holdsSummaryFigures(cursor, line) && !takeDatedRow(cursor, line, segments))
    takeOtherLine(cursor, line, segments);
}

function listsBalances(header: Header): boolean {
  return header.panels.every(({ titles }) => titles.every(({ role }) => role === 'date' || role === 'balance'));
}

function holdsSummaryFigures({ lines }: Cursor, line: TokenLine): boolean {
  const above = lines[line.index - 1];
  return line.hasMoney && above !== undefined && !line.tokens.some(isWords) && startsSummary(above);
}

function takeLabel(cursor: Cursor, label: LabelKind, line: TokenLine, segments: Segment[]): void {
  const { open, header, lastRow } = cursor;
  if (label === 'total') {
    endTable(cursor);
    const section = headingBeforeTotal(cursor, line);
    if (section) cursor.heading = { section, line };
  } else if (label === 'closing') {
    // Amounts without dates that lead up to the closing balance are the lines of a summary.
    if (open && !open.continues && open.segments.every(({ dates }) => dates.length === 0)) cursor.blocks.pop();
    if (cursor.heading?.section.role !== 'daily_balances') cursor.heading = null;
    endTable(cursor);
  } else if (label === 'opening' && header && titlesAreUsed(cursor) && !hasTitle(header, 'balance', 'in', 'out')) {
    // The next account has begun. These titles serve it only if its balance is set like one of their rows.
    if (!segments.some((segment) => standsLikeRow(segment, lastRow))) cursor.header = null;
    endTable(cursor);
  } else if (label === 'balance' && open) {
    // A day's balance belongs to the table, if the table has balances.
    const hasBalances = open.header ? hasTitle(open.header, 'balance') : (lastRow?.cells.length ?? 0) > 1;
    if (hasBalances) open.segments.push(...segments);
  }
}

function standsLikeRow({ tokens, cells, line }: Segment, row: Segment | null): boolean {
  const isNear = (a = Number.NaN, b = Number.NaN): boolean => Math.abs(a - b) < line.size;
  return (
    isNear(tokens.find(isWords)?.left, row?.tokens.find(isWords)?.left) &&
    isNear(cells.at(-1)?.right, row?.cells.at(-1)?.right)
  );
}

function takeDatedRow(cursor: Cursor, line: TokenLine, segments: Segment[]): boolean {
  const row = datedRowOn(cursor, line, segments);
  if (!row) return false;
  if (!row.header && startsNewTable(cursor)) cursor.header = null;
  const { open } = cursor;
  const above = open?.segments.at(-1)?.line;
  const isFarOff = !row.header && above !== undefined && pitch(above, line) > MAX_UNTITLED_PITCH;
  const block = open && open.header === row.header && !isFarOff ? open : openBlock(cursor, row.header, line);
  block.segments.push(...row.segments);
  cursor.lastRow = row.segments[0] ?? cursor.lastRow;
  return true;
}

function takeOtherLine(cursor: Cursor, line: TokenLine, segments: Segment[]): void {
  const section = headingOn(cursor, line, segments);
  if (startsSummary(line) || headsOtherFigures(cursor, line)) {
    endTable(cursor);
  } else if (section) {
    endBlock(cursor);
    if (!onlyRepeatsPageTitle(cursor, line, section)) cursor.heading = { section, line };
  } else if (!cursor.open && segments.some(({ cells }) => cells.length > 0) && undatedRowMayStart(cursor, line)) {
    const dated = cursor.waiting.findLast(({ dates }) => dates.length > 0);
    openBlock(cursor, cursor.header, line).segments.push(...segments);
    cursor.lastRow = dated ?? cursor.lastRow;
  } else {
    (cursor.open?.segments ?? cursor.waiting).push(...segments);
  }
}

/** Words in the columns of amounts are the titles of some other table. */
function headsOtherFigures({ open }: Cursor, line: TokenLine): boolean {
  if (!open || line.tokens.length < 3 || /\d/.test(line.text)) return false;
  const cells = open.segments.slice(-ROWS_SAMPLED).flatMap((segment) => segment.cells.filter(({ apart }) => apart));
  const isOverAmounts = (token: Token): boolean => isWords(token) && cells.some((cell) => overlap(cell, token) > 0);
  return line.tokens.filter(isOverAmounts).length >= (line.tokens.length > 4 ? 1 : 2);
}

/** "Account activity (continued)" does not end the section of withdrawals that runs on beneath it. */
function onlyRepeatsPageTitle({ blocks, ended, lastRow }: Cursor, line: TokenLine, section: Section): boolean {
  const isGeneral = section.role === 'activity' && !section.direction;
  // Nor does a caption above the titles, at the top of the page that a table runs on to.
  const isCaption =
    !ended && lastRow?.line.page !== line.page && !(section.certain && blocks.at(-1)?.section?.direction);
  return (
    isGeneral &&
    (line.repeated ||
      section.continued ||
      (isCaption && (blocks.at(-1)?.section?.role ?? 'activity') === 'activity')) &&
    blocks.at(-1)?.section?.key !== section.key
  );
}

function openBlock(cursor: Cursor, header: Header | null, line: TokenLine): Block {
  const heading = cursor.heading && isInReach(cursor, cursor.heading.line, line) ? cursor.heading : null;
  const before = cursor.blocks.findLast((block) => block.header !== null || header === null);
  const sameSection = !heading || heading.section.key === before?.section?.key;
  const continues = before !== undefined && sameSection && carriesOn(cursor, before, header, line, heading !== null);
  const block: Block = {
    header,
    section: heading?.section ?? (continues ? before.section : null),
    heading: heading?.line ?? null,
    continues,
    segments: header === cursor.header ? cursor.waiting : [],
  };
  cursor.blocks.push(block);
  Object.assign(cursor, { heading: null, waiting: [], open: block, ended: false } satisfies Partial<Cursor>);
  return block;
}

function carriesOn(
  { lastRow }: Cursor,
  before: Block,
  header: Header | null,
  line: TokenLine,
  isHeaded: boolean,
): boolean {
  const onNewPage = before.segments.at(-1)?.line.page !== line.page;
  if (!isHeaded && !onNewPage && header !== before.header) return false;
  if (header) return before.header?.signature === header.signature;
  return (onNewPage || before.header === null) && lastRow !== null && looksAlike(line, lastRow.line);
}

function looksAlike({ tokens }: TokenLine, { tokens: others }: TokenLine): boolean {
  const sameAmounts = tokens.filter(isMoney).length === others.filter(isMoney).length;
  if (!tokens.some(isDate)) return true;
  return (
    tokens.findIndex(isDate) === others.findIndex(isDate) &&
    (sameAmounts || tokens.some(isWords) === others.some(isWords))
  );
}

function isInReach({ lines }: Cursor, heading: TokenLine, line: TokenLine): boolean {
  if (line.index - heading.index > 3 * HEADING_REACH.samePage) return false;
  const between = lines.slice(heading.index + 1, line.index).filter((other) => !other.repeated);
  return between.length <= (heading.page === line.page ? HEADING_REACH.samePage : HEADING_REACH.nextPage);
}

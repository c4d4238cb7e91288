import { pitch, type TokenLine } from '../tokens/token-lines.ts';
import { isDate, isMoney, isWords, overlap, type Token } from '../tokens/tokenize.ts';
import type { LabelKind } from '../vocabulary/labels.ts';
import type { Section } from '../vocabulary/sections.ts';
import { findHeaders, type Header, hasTitle } from './headers.ts';
import { headingBeforeTotal, headingOn } from './headings.ts';
import { labelOfLine, mayBeRow, startsSummary } from './label-lines.ts';
import type { Look } from './looks.ts';
import { datedRowOn, startsNewTable, titlesForPage, undatedRowMayStart } from './row-lines.ts';
import { type Strip, stripsOf } from './strips.ts';
import { type Block, followsClosely, titlesAreUsed, type Walk } from './walk.ts';

/** A heading governs rows that start within so many lines on its own page, and on the next. */
const HEADING_REACH = { samePage: 10, nextPage: 3 };
/** Rows without titles that lie further apart than this, in font sizes, are not of one block. */
const MAX_UNTITLED_PITCH = 5;
const ROWS_SAMPLED = 20;

/** Finds the tables of a file by walking its lines once. */
export function findBlocks(lines: TokenLine[], look: Look): Block[] {
  const headers = findHeaders(lines);
  const walk: Walk = {
    lines,
    look,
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
    if (lines[line.index - 1]?.page !== line.page) startPage(walk, line);
    const header = headers.get(line.index);
    // A wrapped description may say "Effective Date" and "Amount" too.
    if (
      header &&
      !(line.tokens.length === 1 && header.lastLine === line.index && walk.open && followsClosely(walk, line))
    ) {
      endBlock(walk);
      walk.header = look.has('titles') && !listsBalances(header) ? null : header;
      if (header.section) walk.heading = { section: header.section, line };
      line = lines[header.lastLine] ?? line;
    } else {
      takeLine(walk, line);
    }
  }
  return walk.blocks;
}

function startPage(walk: Walk, line: TokenLine): void {
  endBlock(walk);
  const startsStatement = line.printedPage?.number === 1;
  walk.header = startsStatement ? null : titlesForPage(walk, line);
  walk.ended ||= startsStatement;
}

function endBlock(walk: Walk): void {
  walk.open = null;
  walk.waiting = [];
}

function endTable(walk: Walk): void {
  endBlock(walk);
  walk.ended = true;
}

function takeLine(walk: Walk, line: TokenLine): void {
  const strips = stripsOf(line, walk.header);
  const label =
    walk.look.has('wording') && mayBeRow(strips, walk.lastRow) ? 'other' : labelOfLine(line, strips, walk.lastRow);
  if (label !== 'other') takeLabel(walk, label, line, strips);
  else if (!holdsSummaryFigures(walk, line) && !takeDatedRow(walk, line, strips)) takeOtherLine(walk, line, strips);
}

function listsBalances(header: Header): boolean {
  return header.panels.every(({ titles }) => titles.every(({ role }) => role === 'date' || role === 'balance'));
}

function holdsSummaryFigures({ lines }: Walk, line: TokenLine): boolean {
  const above = lines[line.index - 1];
  return line.hasMoney && above !== undefined && !line.tokens.some(isWords) && startsSummary(above);
}

function takeLabel(walk: Walk, label: LabelKind, line: TokenLine, strips: Strip[]): void {
  const { open, header, lastRow } = walk;
  if (label === 'total') {
    endTable(walk);
    const section = headingBeforeTotal(walk, line);
    if (section) walk.heading = { section, line };
  } else if (label === 'closing') {
    // Amounts without dates that lead up to the closing balance are the lines of a summary.
    if (open && !open.continues && open.strips.every(({ dates }) => dates.length === 0)) walk.blocks.pop();
    if (walk.heading?.section.role !== 'daily_balances') walk.heading = null;
    endTable(walk);
  } else if (label === 'opening' && header && titlesAreUsed(walk) && !hasTitle(header, 'balance', 'in', 'out')) {
    // The next account has begun. These titles serve it only if its balance is set like one of their rows.
    if (!strips.some((strip) => standsLikeRow(strip, lastRow))) walk.header = null;
    endTable(walk);
  } else if (label === 'balance' && open) {
    // A day's balance belongs to the table, if the table has balances.
    const hasBalances = open.header ? hasTitle(open.header, 'balance') : (lastRow?.cells.length ?? 0) > 1;
    if (hasBalances) open.strips.push(...strips);
  }
}

function standsLikeRow({ tokens, cells, line }: Strip, row: Strip | null): boolean {
  const isNear = (a = Number.NaN, b = Number.NaN): boolean => Math.abs(a - b) < line.size;
  return (
    isNear(tokens.find(isWords)?.left, row?.tokens.find(isWords)?.left) &&
    isNear(cells.at(-1)?.right, row?.cells.at(-1)?.right)
  );
}

function takeDatedRow(walk: Walk, line: TokenLine, strips: Strip[]): boolean {
  const row = datedRowOn(walk, line, strips);
  if (!row) return false;
  if (!row.header && startsNewTable(walk)) walk.header = null;
  const { open } = walk;
  const above = open?.strips.at(-1)?.line;
  const isFarOff = !row.header && above !== undefined && pitch(above, line) > MAX_UNTITLED_PITCH;
  const block = open && open.header === row.header && !isFarOff ? open : openBlock(walk, row.header, line);
  block.strips.push(...row.strips);
  walk.lastRow = row.strips[0] ?? walk.lastRow;
  return true;
}

function takeOtherLine(walk: Walk, line: TokenLine, strips: Strip[]): void {
  const section = headingOn(walk, line, strips);
  if (startsSummary(line) || headsOtherFigures(walk, line)) {
    endTable(walk);
  } else if (section) {
    endBlock(walk);
    if (!onlyRepeatsPageTitle(walk, line, section)) walk.heading = { section, line };
  } else if (!walk.open && strips.some(({ cells }) => cells.length > 0) && undatedRowMayStart(walk, line)) {
    const dated = walk.waiting.findLast(({ dates }) => dates.length > 0);
    openBlock(walk, walk.header, line).strips.push(...strips);
    walk.lastRow = dated ?? walk.lastRow;
  } else {
    (walk.open?.strips ?? walk.waiting).push(...strips);
  }
}

/** Words in the columns of amounts are the titles of some other table. */
function headsOtherFigures({ open }: Walk, line: TokenLine): boolean {
  if (!open || line.tokens.length < 3 || /\d/.test(line.text)) return false;
  const cells = open.strips.slice(-ROWS_SAMPLED).flatMap((strip) => strip.cells.filter(({ apart }) => apart));
  const isOverAmounts = (token: Token): boolean => isWords(token) && cells.some((cell) => overlap(cell, token) > 0);
  return line.tokens.filter(isOverAmounts).length >= (line.tokens.length > 4 ? 1 : 2);
}

/** "Account activity (continued)" does not end the section of withdrawals that runs on beneath it. */
function onlyRepeatsPageTitle({ blocks }: Walk, line: TokenLine, section: Section): boolean {
  const isGeneral = section.role === 'activity' && !section.direction;
  return isGeneral && (line.repeated || section.continued) && blocks.at(-1)?.section?.key !== section.key;
}

function openBlock(walk: Walk, header: Header | null, line: TokenLine): Block {
  const heading = walk.heading && isInReach(walk, walk.heading.line, line) ? walk.heading : null;
  const before = walk.blocks.findLast((block) => block.header !== null || header === null);
  const sameSection = !heading || heading.section.key === before?.section?.key;
  const continues = before !== undefined && sameSection && carriesOn(walk, before, header, line, heading !== null);
  const block: Block = {
    header,
    section: heading?.section ?? (continues ? before.section : null),
    heading: heading?.line ?? null,
    continues,
    strips: header === walk.header ? walk.waiting : [],
  };
  walk.blocks.push(block);
  Object.assign(walk, { heading: null, waiting: [], open: block, ended: false } satisfies Partial<Walk>);
  return block;
}

function carriesOn(
  { lastRow }: Walk,
  before: Block,
  header: Header | null,
  line: TokenLine,
  isHeaded: boolean,
): boolean {
  const onNewPage = before.strips.at(-1)?.line.page !== line.page;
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

function isInReach({ lines }: Walk, heading: TokenLine, line: TokenLine): boolean {
  if (line.index - heading.index > 3 * HEADING_REACH.samePage) return false;
  const between = lines.slice(heading.index + 1, line.index).filter((other) => !other.repeated);
  return between.length <= (heading.page === line.page ? HEADING_REACH.samePage : HEADING_REACH.nextPage);
}

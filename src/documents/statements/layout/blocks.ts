import { rangeOn } from '../details/periods.ts';
import { pitch, type TokenLine } from '../tokens/token-lines.ts';
import { isDate, isMoney, isWords, overlap } from '../tokens/tokenize.ts';
import { plain } from '../vocabulary/fold.ts';
import { kindOfLabel, kindOfWholeLabel, type LabelKind } from '../vocabulary/labels.ts';
import { type Section, sectionOf, usesOnlyHeadingWords } from '../vocabulary/sections.ts';
import { type Header, headerAt, holdsMoney, shifted } from './headers.ts';
import { opensWithDate, type Strip, stripsOf } from './strips.ts';

/** The lines of one page that stand under the same column titles and the same heading. */
export interface Block {
  header: Header | null;
  section: Section | null;
  /** The line that gave the section. Side-by-side tables each have their heading on it. */
  heading: TokenLine | null;
  /** It carries on the block before it: over a page break, or after a subtotal. */
  continues: boolean;
  strips: Strip[];
}

interface Walk {
  lines: TokenLine[];
  headers: Map<number, Header>;
  blocks: Block[];
  header: Header | null;
  /** The last heading that no block has taken yet. */
  heading: { section: Section; line: TokenLine } | null;
  open: Block | null;
  /** Lines since the last break, which may be the first lines of a row. */
  waiting: Strip[];
  lastRow: Strip | null;
  /** A total, a balance or a summary has closed the last table, so only a dated row can take it up again. */
  ended: boolean;
}

/** A heading governs rows that start within so many lines. */
const HEADING_REACH = 10;

/** Finds the tables of a file by walking its lines once. */
export function findBlocks(lines: TokenLine[]): Block[] {
  const headers = findHeaders(lines);
  const walk: Walk = {
    lines,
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
    if (!header) {
      takeLine(walk, line);
      continue;
    }
    endBlock(walk);
    walk.header = header;
    if (header.section) walk.heading = { section: header.section, line };
    line = lines[header.lastLine] ?? line;
  }
  return walk.blocks;
}

function findHeaders(lines: TokenLine[]): Map<number, Header> {
  const headers = new Map<number, Header>();
  for (let index = 0; index < lines.length; index++) {
    const header = headerAt(lines, index);
    if (!header) continue;
    headers.set(index, header);
    index = header.lastLine;
  }
  return headers;
}

function endBlock(walk: Walk): void {
  walk.open = null;
  walk.waiting = [];
}

function startPage(walk: Walk, line: TokenLine): void {
  endBlock(walk);
  if (line.printedPage?.number !== 1) return;
  walk.header = null;
  walk.ended = true;
}

/** Titles that have had their rows, and have no column for a balance, do not reach into the next account. */
function isSpent({ header, lastRow }: Walk): boolean {
  return header !== null && (lastRow?.line.index ?? -1) > header.lastLine && !/balance|in|out/.test(header.signature);
}

function endTable(walk: Walk): void {
  endBlock(walk);
  walk.ended = true;
}

/** The labels of a summary that is laid out across the page. */
function startsSummary({ tokens, hasMoney }: TokenLine): boolean {
  if (hasMoney || tokens.length < 2) return false;
  return tokens.some(
    ({ text }) =>
      text.length < 30 &&
      /bal|sal|sol|kont|open|begin|prev|due|limit/i.test(text) &&
      (kindOfLabel(plain(text)) === 'opening' || /due date|payment due|credit limit/i.test(text)),
  );
}

function takeLine(walk: Walk, line: TokenLine): void {
  const strips = stripsOf(line, walk.header);
  const label = labelOf(line, strips, walk.lastRow);
  if (label !== 'other') {
    // Amounts without dates that lead up to the closing balance are the lines of a summary.
    if (
      label === 'closing' &&
      walk.open &&
      walk.open.strips.every(({ dates }) => dates.length === 0) &&
      !walk.open.continues
    )
      walk.blocks.pop();
    if (label === 'total' || label === 'closing') endTable(walk);
    if (label === 'opening' && isSpent(walk)) {
      endTable(walk);
      walk.header = null;
    }
    if (label === 'closing' && walk.heading?.section.role !== 'daily_balances') walk.heading = null;
    // A day's balance belongs to the table; the others are figures of the statement.
    const hasBalanceColumn = walk.open?.header
      ? walk.open.header.signature.includes('balance')
      : (walk.lastRow?.cells.length ?? 0) > 1;
    if (label === 'balance' && hasBalanceColumn) walk.open?.strips.push(...strips);
    return;
  }
  const above = walk.lines[line.index - 1];
  if (line.hasMoney && above && !line.tokens.some(isWords) && startsSummary(above)) return;
  if (takeRow(walk, line, strips)) return;

  const section = headingOf(walk, line, strips);
  if (startsSummary(line)) {
    endTable(walk);
  } else if (section) {
    endBlock(walk);
    const onlyRepeats = (line.repeated || section.continued) && section.role === 'activity' && !section.direction;
    if (!onlyRepeats || walk.blocks.at(-1)?.section?.key === section.key) walk.heading = { section, line };
  } else if (!walk.open && strips.some((strip) => strip.cells.length > 0) && continuesTable(walk, line)) {
    const dated = walk.waiting.findLast(({ dates }) => dates.length > 0);
    openBlock(walk, walk.header, line).strips.push(...strips);
    walk.lastRow = dated ?? walk.lastRow;
  } else {
    (walk.open?.strips ?? walk.waiting).push(...strips);
  }
}

/** What the line is, if it is a labelled balance or total and not a row. */
function labelOf(line: TokenLine, strips: Strip[], lastRow: Strip | null): LabelKind {
  const dated = strips.filter(({ dates }) => dates.length > 0);
  if (dated.length > 1 || !(line.hasMoney || strips.some(({ cells }) => cells.length > 0))) return 'other';
  const [row] = dated;
  const tokens = row?.tokens ?? line.tokens;
  const first = tokens.find(isWords) ?? tokens.find((token) => /^[bc]\/f$/i.test(token.text));
  if (!first) return 'other';
  if (!row && tokens.some(({ text }) => /\btotall?ing\b|^\d+ .* for$/i.test(text))) return 'total';
  const words = plain(first.text);
  const kind = kindOfLabel(words);
  const isPlainTotal = kind === 'total' && /^tota\w+ (de|des|du|del|der|of|for|van)\b/.test(words);
  if (kind === 'other' || isPlainTotal || kindOfWholeLabel(words) === kind || /(brought|carried) forward/.test(words))
    return kind;
  const descriptionLeft = lastRow?.tokens.find(isWords)?.left ?? Infinity;
  const isIndented =
    first.left > (lastRow?.line.box[0] ?? Infinity) + 3 * line.size ||
    Math.abs(first.left - descriptionLeft) < line.size;
  const namesItsDay = kind === 'balance' && tokens[tokens.indexOf(first) + 1]?.kind === 'date';
  if (!row && (!isIndented || namesItsDay)) return kind;
  if (kind === 'total') return !row && usesOnlyHeadingWords(words.split(' ', 2).join(' ')) ? kind : 'other';
  return (kind === 'forward' || kind === 'opening') && (row?.cells.length ?? 1) === 1 ? kind : 'other';
}

/** Takes a line with a date and an amount, under the current titles if it fits them. */
function takeRow(walk: Walk, line: TokenLine, strips: Strip[]): boolean {
  const { header, lastRow } = walk;
  if (!header) return strips.some(isRow) && addRow(walk, null, strips);
  if (!line.tokens.some(isDate) && !strips.some((strip) => strip.dates.length > 0)) return false;

  const free = stripsOf(line, null);
  const freeDate = free.find(isRow)?.dates[0];
  const lastDate = lastRow?.tokens.find(isDate);
  const onLaterPage = (walk.lines[header.lastLine]?.page.number ?? 0) < line.page.number;
  if (
    onLaterPage &&
    !walk.open &&
    !followsClosely(walk, line) &&
    freeDate &&
    lastDate &&
    free.length === 1 &&
    lastRow?.panel === 0
  ) {
    const moved = shifted(header, freeDate.left - lastDate.left);
    const movedStrips = stripsOf(line, moved);
    const isShift =
      Math.abs(freeDate.left - lastDate.left) > line.size && Math.abs(freeDate.left - lastDate.left) < 8 * line.size;
    if (isShift && movedStrips.some((strip) => fits(strip, moved))) {
      walk.header = moved;
      return addRow(walk, moved, movedStrips);
    }
  }
  const isNewTable =
    walk.heading !== null && walk.heading.line.index > header.lastLine && (lastRow?.line.index ?? 0) > header.lastLine;
  if (
    strips.some(
      (strip) =>
        fits(strip, header) &&
        !(isNewTable && strip.cells.length > (lastRow?.cells.length ?? 0) && !header.signature.includes('balance')),
    )
  )
    return addRow(walk, header, strips);
  if (!freeDate || followsClosely(walk, line)) return false;
  if (isNewTable) walk.header = null;
  return addRow(walk, null, free);
}

function isRow(strip: Strip): boolean {
  return strip.dates.length > 0 && strip.cells.length > 0;
}

function fits(strip: Strip, header: Header): boolean {
  if (!isRow(strip)) return false;
  const titles = header.panels[strip.panel]?.titles.filter(holdsMoney) ?? [];
  if (titles.length === 0) return true;
  const isFlowing = strip.tokens.every((token, index) => index === 0 || !token.apart);
  return isFlowing || strip.cells.some((cell) => titles.some((title) => overlap(title, cell) > -7 * strip.line.size));
}

function addRow(walk: Walk, header: Header | null, strips: Strip[]): boolean {
  const [first] = strips;
  if (!first) return false;
  const { open } = walk;
  const lastLine = walk.lastRow?.line;
  const isFarOff = !header && lastLine !== undefined && pitch(open?.strips.at(-1)?.line ?? lastLine, first.line) > 5;
  const block = open && open.header === header && !isFarOff ? open : openBlock(walk, header, first.line);
  block.strips.push(...strips);
  walk.lastRow = first;
  return true;
}

function openBlock(walk: Walk, header: Header | null, line: TokenLine): Block {
  const heading = walk.heading && isInReach(walk, walk.heading.line, line) ? walk.heading : null;
  const before = walk.blocks.findLast((block) => block.header !== null || header === null) ?? null;
  const onNewPage = before?.strips.at(-1)?.line.page !== line.page;
  const sameTitles = header ? before?.header?.signature === header.signature : onNewPage || before?.header === null;
  const sameSection = !heading || heading.section.key === before?.section?.key;
  const isFreshTable = !heading && !onNewPage && header !== before?.header;
  const continues =
    before !== null && sameTitles && sameSection && !isFreshTable && (header !== null || isLike(walk, line));
  const block: Block = {
    header,
    section: heading?.section ?? (continues ? before.section : null),
    heading: heading?.line ?? null,
    continues,
    strips: header === walk.header ? walk.waiting : [],
  };
  walk.blocks.push(block);
  walk.heading = null;
  walk.waiting = [];
  walk.open = block;
  walk.ended = false;
  return block;
}

/** Whether a line starts as the last row did: with its date in about the same place. */
function isLike(walk: Walk, line: TokenLine): boolean {
  const date = line.tokens.findIndex(isDate);
  const lastDate = walk.lastRow?.line.tokens.findIndex(isDate);
  const last = walk.lastRow?.line.tokens ?? [];
  const sameAmounts = line.tokens.filter(isMoney).length === last.filter(isMoney).length;
  return date === lastDate && (sameAmounts || line.tokens.some(isWords) === last.some(isWords));
}

function isInReach(walk: Walk, heading: TokenLine, line: TokenLine): boolean {
  if (line.index - heading.index > 3 * HEADING_REACH) return false;
  const between = walk.lines.slice(heading.index + 1, line.index).filter((other) => !other.repeated);
  return between.length <= (heading.page === line.page ? HEADING_REACH : 3);
}

/** An amount without a date starts a block where titles with a date column, or the last page's table, lead to it. */
function continuesTable(walk: Walk, line: TokenLine): boolean {
  const { header, lastRow, waiting } = walk;
  const dated = waiting.findLast((strip) => opensWithDate(strip) || (header && strip.dates.length > 0));
  if (dated && leadsTo(walk, dated, line)) return true;
  const hasDates = header?.panels[0]?.titles.some((title) => title.role === 'date') ?? false;
  const titlesEnd = header && hasDates ? walk.lines[header.lastLine] : undefined;
  if (
    titlesEnd?.page === line.page &&
    line.index - titlesEnd.index <= 5 &&
    (lastRow?.line.index ?? -1) < titlesEnd.index
  )
    return true;
  if (walk.ended || walk.heading || lastRow?.line.page.number !== line.page.number - 1) return false;
  const titlesFollow = walk.lines.slice(line.index, line.index + 4).some(({ index }) => walk.headers.has(index));
  return !titlesFollow && waiting.filter((strip) => !strip.line.repeated).length <= 2;
}

/** Whether a dated line starts the row, or heads the day, that an amount further down belongs to. */
function leadsTo({ lines, header }: Walk, { line: dated, tokens }: Strip, line: TokenLine): boolean {
  if (line.index - dated.index > 7 || dated.hasMoney || rangeOn(dated) || /\d:\d\d/.test(header ? '' : dated.text))
    return false;
  const below = lines.slice(dated.index + 1, line.index + 1);
  const isClose = below.every((other) => pitch(lines[other.index - 1] ?? dated, other) < 4);
  const isHeading = tokens.at(-1)?.kind === 'date' && below.length <= 2 && line.tokens.filter(isWords).length <= 3;
  return isClose && (isHeading || below.every((other) => other.box[0] > dated.box[0] + dated.size));
}

/** Whether the line looks like more of the row above: close below it, and indented. */
function followsClosely(walk: Walk, line: TokenLine): boolean {
  const strips = walk.open?.strips ?? walk.waiting;
  const above = strips.at(-1)?.line;
  const rowStart = (walk.open ? walk.lastRow : strips.findLast(({ dates }) => dates.length > 0))?.tokens[0];
  if (!above || !rowStart || pitch(above, line) > 2) return false;
  if (line.box[0] > rowStart.left + 1.5 * line.size) return true;
  return isWords(rowStart) && pitch(above, line) < 1.35;
}

function headingOf(walk: Walk, line: TokenLine, strips: Strip[]): Section | null {
  const first = line.tokens.find(isWords);
  if (!first || strips.some((strip) => strip.dates.length > 0 && strip.dates[0] === strip.tokens[0])) return null;
  const titlesFollow = (reach: number): boolean =>
    Array.from({ length: reach }, (_, step) => line.index + step + 1).some(
      (index) => walk.headers.has(index) && walk.lines[index]?.page === line.page,
    );
  const isClose = followsClosely(walk, line);
  if (isClose && !titlesFollow(1)) return null;
  const section = sectionOf(first.text);
  if (!section) return null;
  if (isClose) return section.certain && !line.hasMoney ? section : null;

  const next = walk.lines[line.index + 1];
  const rowFollows = next?.hasMoney && next.tokens[0]?.kind === 'date';
  const descriptionLeft = walk.header?.panels[0]?.titles.find(
    (title, index) => index > 0 && title.role === 'description',
  )?.left;
  const underDescription = descriptionLeft !== undefined && Math.abs(first.left - descriptionLeft) < line.size;
  if (line.hasMoney) {
    const inSummary = !walk.open && walk.lines[line.index - 1]?.hasMoney && line.tokens.length <= 3 && !rowFollows;
    return section.certain &&
      section.role !== 'pending' &&
      !underDescription &&
      !inSummary &&
      (rowFollows || titlesFollow(2))
      ? section
      : null;
  }
  if (section.certain) return underDescription && !/s\b|pending/.test(section.key) ? null : section;
  // A note between a heading and its titles must not take the heading's place.
  const isNote =
    /^[*^(]|[.]$/.test(first.text) ||
    (walk.heading?.section.certain && walk.heading.section.direction && line.index - walk.heading.line.index < 3);
  return !isNote &&
    (titlesFollow(3) || (rowFollows && first.left < next.box[0] + 2 * line.size && !underDescription && !line.repeated))
    ? section
    : null;
}

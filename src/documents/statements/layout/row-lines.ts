import { rangeOn } from '../details/periods.ts';
import { pitch, type TokenLine } from '../tokens/token-lines.ts';
import { isDate, isWords, overlap, type Span } from '../tokens/tokenize.ts';
import { type Header, hasTitle, shifted } from './headers.ts';
import { opensWithDate, type Strip, stripsOf } from './strips.ts';
import { holdsMoney, type Title } from './titles.ts';
import { followsClosely, titlesAreUsed, titlesFollow, type Walk } from './walk.ts';

/** In font sizes: how far an amount may stand from its title, and a page from the one before. */
const MAX_OFFSET = 7;
const MAX_SHIFT = 8;

/** A line with a date and an amount: under the titles in force if it fits them, and otherwise under none. */
export function datedRowOn(
  walk: Walk,
  line: TokenLine,
  strips: Strip[],
): { header: Header | null; strips: Strip[] } | null {
  const { header, lastRow } = walk;
  if (!header) return strips.some(isRow) ? { header, strips } : null;
  const outgrowsTitles = (strip: Strip): boolean =>
    startsNewTable(walk) && strip.cells.length > (lastRow?.cells.length ?? 0) && !hasTitle(header, 'balance');
  if (strips.some((strip) => fits(strip, header) && !outgrowsTitles(strip))) return { header, strips };
  if (!line.hasMoney || !line.tokens.some(isDate) || followsClosely(walk, line)) return null;
  const untitled = stripsOf(line, null);
  return untitled.some(isRow) ? { header: null, strips: untitled } : null;
}

/** Whether a heading has come since the rows of the titles in force. */
export function startsNewTable(walk: Walk): boolean {
  return titlesAreUsed(walk) && (walk.heading?.line.index ?? -1) > (walk.header?.lastLine ?? 0);
}

function isRow(strip: Strip): boolean {
  return strip.dates.length > 0 && strip.cells.length > 0;
}

function fits(strip: Strip, header: Header): boolean {
  if (!isRow(strip)) return false;
  const titles = header.panels[strip.panel]?.titles ?? [];
  const isOver = (title: Title, cell: Span): boolean =>
    holdsMoney(title) ? overlap(title, cell) > -MAX_OFFSET * strip.line.size : !title.role && overlap(title, cell) > 0;
  if (!titles.some(holdsMoney) || strip.cells.some((cell) => titles.some((title) => isOver(title, cell)))) return true;
  // Set with single spaces, a row lines up with nothing.
  return strip.tokens.every((token, index) => index === 0 || !token.apart);
}

/** The titles in force, moved to where a new page that does not repeat them has its rows. */
export function titlesForPage({ header, lastRow, lines, headers }: Walk, first: TokenLine): Header | null {
  const lastDate = lastRow?.tokens[0];
  if (!header || header.panels.length > 1 || lastDate?.kind !== 'date') return header;
  const dated: TokenLine[] = [];
  for (
    let line = lines[first.index];
    line?.page === first.page && !headers.has(line.index);
    line = lines[line.index + 1]
  ) {
    if (line.tokens[0]?.kind === 'date' && !line.repeated && !rangeOn(line)) dated.push(line);
  }
  const distance = Math.min(...dated.map(({ tokens }) => tokens[0]?.left ?? Infinity)) - lastDate.left;
  const size = lastRow?.line.size ?? 0;
  if (Math.abs(distance) < size || Math.abs(distance) > MAX_SHIFT * size) return header;
  const moved = shifted(header, distance);
  return dated.some((line) => stripsOf(line, moved).some((strip) => fits(strip, moved))) ? moved : header;
}

/** An amount without a date starts a block where a date, titles, or the last page's table lead up to it. */
export function undatedRowMayStart(walk: Walk, line: TokenLine): boolean {
  const { header, lastRow, waiting } = walk;
  const dated = waiting.findLast((strip) => (header ? strip.dates.length > 0 : opensWithDate(strip)));
  if (dated && leadsTo(walk, dated, line)) return true;

  const titlesEnd = header && hasTitle(header, 'date') ? walk.lines[header.lastLine] : undefined;
  if (titlesEnd?.page === line.page && line.index - titlesEnd.index <= 5 && !titlesAreUsed(walk)) return true;

  const lacksDates = header
    ? !hasTitle(header, 'date')
    : walk.heading?.section.certain && !walk.heading.section.direction;
  if (lacksDates && isDatedBelow(walk, line)) return true;

  if (walk.ended || walk.heading || lastRow?.line.page.number !== line.page.number - 1) return false;
  return !titlesFollow(walk, line, 3) && waiting.filter((strip) => !strip.line.repeated).length <= 2;
}

function isDatedBelow({ lines }: Walk, line: TokenLine): boolean {
  const next = lines.slice(line.index + 1, line.index + 4).find((other) => other.tokens[0]?.kind === 'date');
  return next !== undefined && !next.hasMoney && !rangeOn(next) && pitch(line, next) < 5 && line.tokens.some(isWords);
}

/** Whether a dated line starts the row, or heads the day, that an amount further down belongs to. */
function leadsTo({ lines, header }: Walk, { line: dated, tokens }: Strip, line: TokenLine): boolean {
  const isPrintTime = !header && /\d:\d\d/.test(dated.text);
  if (line.index - dated.index > 7 || dated.hasMoney || isPrintTime || rangeOn(dated)) return false;
  const below = lines.slice(dated.index + 1, line.index + 1);
  const isClose = below.every((other) => pitch(lines[other.index - 1] ?? dated, other) < 4);
  const headsDay = tokens.at(-1)?.kind === 'date' && below.length <= 2 && line.tokens.filter(isWords).length <= 3;
  return isClose && (headsDay || below.every((other) => other.box[0] > dated.box[0] + dated.size));
}

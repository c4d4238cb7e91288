import { isDate, isWords, overlap, type Span } from '../../values/tokenize.ts';
import { rangeOn } from '../periods.ts';
import { pitch, type TokenLine } from '../token-lines.ts';
import { type Cursor, followsClosely, titlesAreUsed, titlesFollow } from './cursor.ts';
import { type Header, hasTitle, shifted } from './headers.ts';
import { opensWithDate, type Segment, segmentsOf } from './segments.ts';
import { holdsMoney, type Title } from './titles.ts';

/** In font sizes: how far an amount may stand from its title, and a page from the one before. */
const MAX_OFFSET = 7;
const MAX_SHIFT = 8;

/** A line with a date and an amount: under the titles in force if it fits them, and otherwise under none. */
export function datedRowOn(
  cursor: Cursor,
  line: TokenLine,
  segments: Segment[],
): { header: Header | null; segments: Segment[] } | null {
  const { header, lastRow } = cursor;
  if (!header) return segments.some(isRow) ? { header, segments } : null;
  const outgrowsTitles = (segment: Segment): boolean =>
    startsNewTable(cursor) && segment.cells.length > (lastRow?.cells.length ?? 0) && !hasTitle(header, 'balance');
  if (segments.some((segment) => fits(segment, header) && !outgrowsTitles(segment))) return { header, segments };
  if (!line.hasMoney || !line.tokens.some(isDate) || followsClosely(cursor, line)) return null;
  const untitled = segmentsOf(line, null);
  return untitled.some(isRow) ? { header: null, segments: untitled } : null;
}

/** Whether a heading has come since the rows of the titles in force. */
export function startsNewTable(cursor: Cursor): boolean {
  return titlesAreUsed(cursor) && (cursor.heading?.line.index ?? -1) > (cursor.header?.lastLine ?? 0);
}

function isRow(segment: Segment): boolean {
  return segment.dates.length > 0 && segment.cells.length > 0;
}

function fits(segment: Segment, header: Header): boolean {
  if (!isRow(segment)) return false;
  const titles = header.panels[segment.panel]?.titles ?? [];
  const isOver = (title: Title, cell: Span): boolean =>
    holdsMoney(title)
      ? overlap(title, cell) > -MAX_OFFSET * segment.line.size
      : !title.role && overlap(title, cell) > 0;
  if (!titles.some(holdsMoney) || segment.cells.some((cell) => titles.some((title) => isOver(title, cell))))
    return true;
  // Set with single spaces, a row lines up with nothing.
  return segment.tokens.every((token, index) => index === 0 || !token.apart);
}

/** The titles in force, moved to where a new page that does not repeat them has its rows. */
export function titlesForPage({ header, lastRow, lines, headers }: Cursor, first: TokenLine): Header | null {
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
  return dated.some((line) => segmentsOf(line, moved).some((segment) => fits(segment, moved))) ? moved : header;
}

/** An amount without a date starts a block where a date, titles, or the last page's table lead up to it. */
export function undatedRowMayStart(cursor: Cursor, line: TokenLine): boolean {
  const { header, lastRow, waiting } = cursor;
  const dated = waiting.findLast((segment) => (header ? segment.dates.length > 0 : opensWithDate(segment)));
  if (dated && leadsTo(cursor, dated, line)) return true;

  const titlesEnd = header && hasTitle(header, 'date') ? cursor.lines[header.lastLine] : undefined;
  if (titlesEnd?.page === line.page && line.index - titlesEnd.index <= 5 && !titlesAreUsed(cursor)) return true;

  const lacksDates = header
    ? !hasTitle(header, 'date')
    : cursor.heading?.section.certain && !cursor.heading.section.direction;
  if (lacksDates && isDatedBelow(cursor, line)) return true;

  if (cursor.ended || cursor.heading || lastRow?.line.page.number !== line.page.number - 1) return false;
  return !titlesFollow(cursor, line, 3) && waiting.filter((segment) => !segment.line.repeated).length <= 2;
}

function isDatedBelow({ lines }: Cursor, line: TokenLine): boolean {
  const next = lines.slice(line.index + 1, line.index + 4).find((other) => other.tokens[0]?.kind === 'date');
  return next !== undefined && !next.hasMoney && !rangeOn(next) && pitch(line, next) < 5 && line.tokens.some(isWords);
}

/** Whether a dated line starts the row, or heads the day, that an amount further down belongs to. */
function leadsTo({ lines, header }: Cursor, { line: dated, tokens }: Segment, line: TokenLine): boolean {
  const isPrintTime = !header && /\d:\d\d/.test(dated.text);
  if (line.index - dated.index > 7 || dated.hasMoney || isPrintTime || rangeOn(dated)) return false;
  const below = lines.slice(dated.index + 1, line.index + 1);
  const isClose = below.every((other) => pitch(lines[other.index - 1] ?? dated, other) < 4);
  const headsDay = tokens.at(-1)?.kind === 'date' && below.length <= 2 && line.tokens.filter(isWords).length <= 3;
  return isClose && (headsDay || below.every((other) => other.box[0] > dated.box[0] + dated.size));
}

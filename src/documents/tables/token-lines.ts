import type { Place } from '../facts/source.ts';
import { type Line, linesOf } from '../sources/lines.ts';
import type { PageText } from '../sources/page-text.ts';
import { monthNamed } from '../values/lexicon/months.ts';
import { type NumberStyle, usesDecimalComma } from '../values/money.ts';
import { type PageNumber, pageNumberOf } from '../values/page-number.ts';
import { isMoney, overlap, type Token, tokenize } from '../values/tokenize.ts';
import { NONE_RELAXED, type Relaxed } from './assumptions.ts';
import { withCellsLevelled, withLettersClosedUp, withSideBarsApart } from './rearrange.ts';

export interface TokenLine extends Line {
  /** Its position among all lines of the file. */
  index: number;
  page: PageText;
  printedPage: PageNumber | null;
  style: NumberStyle;
  tokens: Token[];
  hasMoney: boolean;
  /** A running header or footer: the page before or after prints the same text in the same place. */
  repeated: boolean;
}

/** The share of a page's height, at the top and at the bottom, in which running text is looked for. */
const TOP_MARGIN = 0.25;
const BOTTOM_MARGIN = 0.12;

/** The lines of all pages, in order. */
export function readTokenLines(pages: PageText[], relaxed: Relaxed = NONE_RELAXED): TokenLine[] {
  const lines: TokenLine[] = [];
  const styles = numberStyles(pages);
  let marginsBefore = new Map<string, TokenLine>();
  for (const [pageIndex, page] of pages.entries()) {
    const style = { decimalComma: styles[pageIndex] ?? false, blurred: page.origin === 'ocr' };
    const margins = new Map<string, TokenLine>();
    const printedPage = pageNumberOf(linesOf(page));
    for (const { words, text, box, size } of linesUnder(relaxed, page, style)) {
      const tokens = tokenize(words, style);
      const hasMoney = tokens.some(isMoney);
      const line = {
        words,
        text,
        box,
        size,
        index: lines.length,
        page,
        printedPage,
        style,
        tokens,
        hasMoney,
        repeated: false,
      };
      joinStackedDate(lines.at(-1), line);
      joinDateToItsLabel(lines.slice(-2), line);
      if (tokens.length === 0) continue;
      lines.push(line);
      const inMargin = box[3] < TOP_MARGIN * page.height || box[1] > (1 - BOTTOM_MARGIN) * page.height;
      if (inMargin && !hasMoney) noteMarginLine(line, margins, marginsBefore);
    }
    marginsBefore = margins;
  }
  return lines;
}

function linesUnder(relaxed: Relaxed, page: PageText, style: NumberStyle): Line[] {
  const printed = withoutStamps(linesOf(page), page.height).map(withLettersClosedUp);
  const lines = relaxed.has('width') ? withSideBarsApart(printed, style) : printed;
  return relaxed.has('heights') ? withCellsLevelled(lines) : lines;
}

/** "COPY" or "SAMPLE" across the page would part a row from its wrapped description. */
function withoutStamps(lines: Line[], height: number): Line[] {
  const usual = lines.map(({ size }) => size).sort((a, b) => a - b)[lines.length >> 1] ?? 0;
  return lines.filter(({ size, box, text }) => size < 3.5 * usual || box[3] < TOP_MARGIN * height || /\d/.test(text));
}

/** Makes one date of a month printed above or below its day. */
function joinStackedDate(above: TokenLine | undefined, line: TokenLine): void {
  const [upper, lower] = [above?.tokens[0], line.tokens[0]];
  if (!above || upper?.kind !== 'text' || lower?.kind !== 'text' || upper.text.length + lower.text.length > 6) return;
  const month = monthNamed(upper.text) || monthNamed(lower.text);
  const day = Number(upper.text) || Number(lower.text);
  if (!month || !Number.isInteger(day) || day < 1 || day > 31 || overlap(upper, lower) <= 0 || pitch(above, line) > 2)
    return;
  above.tokens[0] = { ...upper, kind: 'date', date: { month, day, year: null, ordered: true } };
  line.tokens.shift();
}

/** "Beginning balance on" may wrap, and leave its date where a row's would stand. */
function joinDateToItsLabel(above: TokenLine[], line: TokenLine): void {
  const [date, next] = line.tokens;
  if (date?.kind !== 'date' || (next && (!isMoney(next) || line.tokens.length > 2))) return;
  for (const upper of above) {
    const at = upper.tokens.findIndex(
      (token) => /balance (on|as of|as at|at)$/i.test(token.text) && overlap(token, date) > 0,
    );
    const label = upper.tokens[at];
    if (!label || upper.tokens[at + 1]?.kind === 'date' || pitch(upper, line) > 2) continue;
    upper.tokens.splice(at + 1, 0, { ...date, left: label.right + 1, right: label.right + 2, apart: false });
    upper.tokens.splice(at + 2, 0, ...line.tokens.splice(0).slice(1));
    upper.hasMoney ||= line.hasMoney;
    return;
  }
}

function noteMarginLine(line: TokenLine, margins: Map<string, TokenLine>, before: Map<string, TokenLine>): void {
  // Page numbers change from page to page; account numbers must not.
  const key = line.text.replace(/(?<![\d/.-])\d\d?(?![\d/.-])/g, '#');
  margins.set(key, line);
  const twin = before.get(key);
  if (twin && Math.abs(twin.box[1] - line.box[1]) < 0.6 * line.size) {
    twin.repeated = true;
    line.repeated = true;
  }
}

/** Each page decides for itself, since a file may bundle banks; a page without amounts follows the one before. */
function numberStyles(pages: PageText[]): boolean[] {
  const votes = pages.map((page) => usesDecimalComma(page.words.map((word) => word.text)));
  let current = votes.find((vote) => vote !== null) ?? false;
  return votes.map((vote) => {
    current = vote ?? current;
    return current;
  });
}

/** The distance from the foot of one line to the foot of a later one, in font sizes. */
export function pitch(above: TokenLine, below: TokenLine): number {
  return above.page === below.page ? (below.box[3] - above.box[3]) / Math.min(above.size, below.size) : Infinity;
}

export function placeOf(line: TokenLine): Place {
  return { page: line.page.number, box: roundedBox(line.box) };
}

export function roundedBox(box: Line['box']): Line['box'] {
  const round = (value: number): number => Math.round(value * 10) / 10;
  return [round(box[0]), round(box[1]), round(box[2]), round(box[3])];
}

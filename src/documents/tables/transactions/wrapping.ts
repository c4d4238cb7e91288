import { groupBy, groupsOf } from '../../../common/collections.ts';
import { wordsOf } from '../../values/lexicon/fold.ts';
import { isWords, overlap, type Token } from '../../values/tokenize.ts';
import { pitch } from '../token-lines.ts';
import type { PlacedLine } from './placed-lines.ts';

/** In font sizes: how far below the last line a description may go on. */
export const WRAP_PITCH = 2.3;
/** Lines nearer than this are cells of one row, set at different heights. */
export const SAME_ROW_PITCH = 0.95;

const PAGE_NOTE = /\bcontinued (on|from)|^\(?continued\)?$|^page \d|\bpage \d+ of \d|end of (trans|state)/i;
const OPENS_DESCRIPTION = /^(external|withdrawal|deposit|pos|ach|atm|debit|purchase|preauthorized|electronic|wire)$/;
const FOOTNOTE = /^\W{1,4}(indicates|denotes|designates|gap|skip|break)\b/i;

/** Where descriptions start on an item's page. */
export type TextEdge = (item: PlacedLine) => number;

export function textEdgeOf(items: PlacedLine[]): TextEdge {
  const edges = new Map<number, number | undefined>();
  for (const [page, own] of groupBy(items, ({ line }) => line.page.number)) {
    const leftsOf = (some: PlacedLine[]): number[] =>
      some.flatMap(({ words }) => words.find(isWords)?.left ?? []).sort((a, b) => a - b);
    const withAmounts = own.filter(({ amounts }) => amounts.length > 0);
    const usual = leftsOf(withAmounts);
    // Words beside a date without an amount may be those of the page's header.
    const [beside] = leftsOf(own.filter(({ date, line }) => date && !line.repeated));
    const fallback = beside === undefined ? undefined : Math.min(beside, usual[usual.length >> 1] ?? beside);
    edges.set(page, leftsOf(withAmounts.filter(({ date }) => date))[0] ?? fallback);
  }
  return ({ line, titles }) => {
    const afterDate = titles[0]?.role === 'date' ? titles[0].right + 2 * line.size : -Infinity;
    return edges.get(line.page.number) ?? afterDate;
  };
}

/** Whether the table starts each description above the line with its date and amount, and never carries it on below. */
export function descriptionsLead(items: PlacedLine[], textEdge: TextEdge): boolean {
  const rows = items.flatMap((item, index) => {
    if (item.amounts.length === 0) return [];
    const endsNote =
      items[index - 2]?.date && items[index - 2]?.amounts.length === 0 && items[index - 2]?.words.some(isWords);
    return {
      item,
      up: endsNote ? Infinity : gapToText(item, items[index - 1], textEdge),
      down: gapToText(item, items[index + 1], textEdge),
    };
  });
  const pages = groupsOf(rows, ({ item }) => item.line.page);
  if (pages.some((page) => (page.at(-1)?.down ?? 0) < WRAP_PITCH) || rows.some(({ item }) => !item.date)) return false;

  const led = rows.filter(({ up }) => up < WRAP_PITCH);
  const [up, down] = [usualGap(led.map((row) => row.up)), usualGap(rows.map((row) => row.down))];
  const isCentred = Math.min(up, down) < SAME_ROW_PITCH;
  if (led.length === 0 || isCentred || isClearlyWider(up, down)) return false;
  if (isClearlyWider(down, up) && rows[0]?.item.line.page.origin === 'text') return true;

  // Evenly spaced lines tell nothing, but the top of a table does. One later page may start with a row's rest.
  const tops = pages.map(([first]) => (first?.up ?? Infinity) < WRAP_PITCH);
  const mostlyBare = led.filter(({ item }) => item.words.length === 0).length > rows.length / 2;
  if (led.length > 1 && (tops[0] || tops.filter(Boolean).length > 1 || mostlyBare)) return true;
  return startsLikeRows(items);
}

/** Whether the lines between the rows begin as descriptions do, and the rows below them do not. */
function startsLikeRows(items: PlacedLine[]): boolean {
  const firstWord = (item: PlacedLine | undefined): string => wordsOf(item?.words.find(isWords)?.text ?? '')[0] ?? '';
  const isRow = (item: PlacedLine | undefined): boolean => item === undefined || item.amounts.length > 0;
  const known = new Set(items.filter((item, index) => isRow(item) && isRow(items[index - 1])).map(firstWord));
  const starts = (item: PlacedLine | undefined): boolean =>
    firstWord(item) !== '' && (known.has(firstWord(item)) || OPENS_DESCRIPTION.test(firstWord(item)));
  let [above, below] = [0, 0];
  let first: PlacedLine | undefined;
  for (const item of items) {
    if (!isRow(item)) first ??= item;
    else if (first) {
      above += Number(starts(first) && !starts(item));
      below += Number(starts(item) || !starts(first));
      first = undefined;
    }
  }
  return above > 2 * below;
}

/** The distance to a neighbouring line, if that holds only description. */
function gapToText(row: PlacedLine, text: PlacedLine | undefined, textEdge: TextEdge): number {
  if (!text || text.date || text.amounts.length > 0 || text.line.repeated) return Infinity;
  const edges = [textEdge(text), text.titles.find(({ role }) => role === 'description')?.left ?? -Infinity];
  const isInLine = edges.some((edge) => Math.abs((text.words[0]?.left ?? Infinity) - edge) < text.line.size);
  return isInLine ? Math.abs(pitch(row.line, text.line)) : Infinity;
}

function usualGap(gaps: number[]): number {
  const finite = gaps.filter(Number.isFinite).sort((a, b) => a - b);
  return finite[finite.length >> 1] ?? Infinity;
}

function isClearlyWider(gap: number, other: number): boolean {
  return gap > other * 1.12 + 0.1;
}

/**
 * How many of the lines between two amounts belong to the first. Usually all do; where descriptions are centred on
 * their row or start above it, the widest gap parts the rows.
 */
export function linesOfRowAbove(
  above: PlacedLine,
  between: PlacedLine[],
  below: PlacedLine,
  startedAbove: boolean,
): number {
  if (between.length === 0) return 0;
  const gaps = [...between, below].map((item, index) => pitch((between[index - 1] ?? above).line, item.line));
  const lastGap = gaps.at(-1) ?? 0;
  if (lastGap < SAME_ROW_PITCH && gaps.includes(Infinity)) return between.length - 1;

  const hasWords = below.words.some(isWords);
  const widest = gaps.reduce((most, gap) => (hasWords && gap === Infinity ? most : Math.max(most, gap)), 0);
  if (
    isClearlyWider(widest, lastGap) &&
    (lastGap < 1 || startedAbove || !hasWords || below.line.page.origin === 'text')
  )
    return gaps.lastIndexOf(widest);
  const isEven = gaps.every((gap) => Math.abs(widest - gap) < 0.1);
  return startedAbove && isEven && !above.words.some(isWords) ? between.length - 1 : between.length;
}

/** Those of the lines, given in order away from the row, that carry on its description. */
export function wrappedLines(row: PlacedLine, candidates: PlacedLine[], textEdge: TextEdge): PlacedLine[] {
  const taken: PlacedLine[] = [];
  let last = row;
  let brokenPage = 0;
  for (const candidate of candidates) {
    const page = candidate.line.page.number;
    if (page === brokenPage || Math.abs(page - row.line.page.number) > 1) continue;
    const item = withoutDateRemnants(candidate);
    if (carriesOn(last, item, textEdge)) {
      taken.push(item);
      last = item;
    } else if (item.line.page === last.line.page) {
      brokenPage = page;
    }
  }
  return taken;
}

function carriesOn(last: PlacedLine, item: PlacedLine, textEdge: TextEdge): boolean {
  const { line } = item;
  if (item.amounts.length > 0 || PAGE_NOTE.test(line.text) || FOOTNOTE.test(line.text)) return false;
  if (item.words.at(-1)?.text === 'Amount') return false;
  const indent = (item.words[0]?.left ?? Infinity) - textEdge(item);
  if (line.page !== last.line.page)
    return indent > -line.size && indent < 2.5 * line.size && !line.repeated && !item.date;
  return indent > -2.5 * line.size && Math.abs(pitch(last.line, line)) < (item.date ? 1.5 : WRAP_PITCH);
}

/** The year or the time under a date is no part of the description. */
function withoutDateRemnants(item: PlacedLine): PlacedLine {
  const isRemnant = (token: Token): boolean =>
    /^[\d:. ]+([ap]m)?$/i.test(token.text) &&
    item.titles.some((title) => title.role === 'date' && overlap(title, token) > 0);
  return item.words.some(isRemnant) ? { ...item, words: item.words.filter((token) => !isRemnant(token)) } : item;
}

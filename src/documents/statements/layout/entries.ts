import { type Box, unionOfBoxes } from '../../source.ts';
import type { PrintedDate } from '../tokens/printed-date.ts';
import { pitch, type TokenLine } from '../tokens/token-lines.ts';
import { isWords, type MoneyToken, overlap, type Token, textOfTokens } from '../tokens/tokenize.ts';
import type { Column, ColumnRole } from './columns.ts';
import type { Title } from './headers.ts';
import { nearestTitle, type Strip } from './strips.ts';

/** A printed row, before its year and sign are known. */
export interface Entry {
  /** The line that holds its amount. */
  line: TokenLine;
  /** All its lines, with those that its description wraps onto. */
  lines: TokenLine[];
  box: Box;
  date: PrintedDate | null;
  /** False when the date is that of a row above. */
  hasOwnDate: boolean;
  description: string;
  /** The phrases that stand alone in a column, such as a type or a status. */
  fields: string[];
  checkNumber: string | null;
  /** Null on a line that only states a balance. */
  amount: MoneyToken | null;
  column: ColumnRole;
  balance: MoneyToken | null;
}

/** A strip whose amounts have been placed in columns. */
export interface Item {
  strip: Strip;
  titles: Title[];
  amounts: { cell: MoneyToken; role: ColumnRole }[];
  balance: MoneyToken | null;
  /** What remains without dates and cells. */
  words: Token[];
}

interface Draft {
  main: Item;
  items: Item[];
  date: PrintedDate | null;
  hasOwnDate: boolean;
  balance: MoneyToken | null;
}

/** In font sizes: how far below the last line a description may go on, and a row without a date may start. */
const WRAP_PITCH = 2.3;
const ROW_PITCH = 4.5;

export function itemsOf(strips: Strip[], columns: Column[], titles: Title[]): Item[] {
  const roles = new Map<Token, ColumnRole>();
  for (const { cells, role } of columns) for (const cell of cells) if (role !== 'aside') roles.set(cell, role);
  const isRound = (cell: MoneyToken): boolean => !/[.,]\d\d(?!\d)/.test(cell.text);
  // Under rows that all print their cents, a bare number is a reference or a page number.
  const hasRoundRows = strips.some(({ dates, cells }) => dates.length > 0 && cells.some(isRound));
  if (!hasRoundRows && strips.some(({ dates, cells }) => dates.length > 0 && cells.length > 0)) {
    for (const { cells } of strips) for (const cell of cells.filter(isRound)) roles.delete(cell);
  }
  return strips.map((strip) => {
    const placed = strip.cells.flatMap((cell) => {
      const role = roles.get(cell);
      return role ? [{ cell, role }] : [];
    });
    const isCell = (token: Token): boolean => roles.has(token) || (strip.dates as Token[]).includes(token);
    return {
      strip,
      titles,
      amounts: movingAmounts(placed.filter(({ role }) => role !== 'balance')),
      balance: placed.find(({ role }) => role === 'balance')?.cell ?? null,
      words: strip.tokens.filter((token) => !isCell(token) && /[\p{L}\d]/u.test(token.text)),
    };
  });
}

/** Empty cells are often printed as 0.00. A row can have both money in and money out, but only one amount. */
function movingAmounts(amounts: Item['amounts']): Item['amounts'] {
  if (amounts.length < 2) return amounts;
  const moving = amounts.filter(({ cell }) => cell.money.magnitude !== 0);
  const directed = moving.filter(({ role }) => role === 'in' || role === 'out' || role === 'fee');
  if (directed.length > 0) return directed.filter(({ role }, index) => role !== directed[index + 1]?.role);
  return (moving.length > 0 ? moving : amounts).slice(-1);
}

/** Gathers the lines of one table, over all its pages, into rows. */
export function assembleEntries(printed: Item[]): Entry[] {
  const items = withLoweredDatesRaised(printed);
  const drafts: Draft[] = [];
  const textLeft = descriptionEdges(items);
  let between: Item[] = [];
  const amountsComeLast = items.some((item, index) => endsDatedRow(item, items[index - 1]));
  for (const item of items) {
    const previous = drafts.at(-1);
    const isDated = item.strip.dates.length > 0;
    if (item.amounts.length === 0 && !(item.balance && isDated)) {
      if (item.balance && previous && isNear(previous, between, item)) previous.balance ??= item.balance;
      between.push(item);
      continue;
    }
    const start = isDated ? -1 : between.findLastIndex((other) => startsRow(other, item));
    if (!isDated && start < 0 && !isUndatedRow(item, previous, between, textLeft)) {
      between.push({ ...item, words: [] });
      continue;
    }

    const split =
      start >= 0 ? ownLinesFrom(between, start) : splitPoint(previous, between, item, amountsComeLast && !isDated);
    if (previous) previous.items.push(...wrapped(previous.main, between.slice(0, split), textLeft));
    const above = start >= 0 ? between.slice(split) : wrapped(item, between.slice(split).reverse(), textLeft).reverse();
    const date = (item.strip.dates[0] ?? between[start]?.strip.dates[0])?.date;
    drafts.push({
      main: item,
      items: [...above, item],
      date: date ?? previous?.date ?? null,
      hasOwnDate: date !== undefined,
      balance: item.balance,
    });
    between = [];
  }
  const last = drafts.at(-1);
  last?.items.push(...wrapped(last.main, between, textLeft));
  return drafts.flatMap(entriesOf);
}

/** In a tall row the date may be centred while the amount stays at the top, less than a line above it. */
function withLoweredDatesRaised(printed: Item[]): Item[] {
  const items = [...printed];
  const onlyDated = (item: Item | undefined): item is Item =>
    item !== undefined && item.strip.dates.length > 0 && item.amounts.length === 0;
  for (const [index, item] of items.entries()) {
    const [above, below] = [items[index - 1], items[index + 1]];
    if (item.amounts.length === 0 || item.strip.dates.length > 0 || !onlyDated(below)) continue;
    if (
      pitch(item.strip.line, below.strip.line) > 0.95 ||
      (onlyDated(above) && pitch(above.strip.line, item.strip.line) < 0.95)
    )
      continue;
    items[index] = { ...item, strip: { ...item.strip, dates: below.strip.dates } };
    items[index + 1] = { ...below, strip: { ...below.strip, dates: [] } };
  }
  return items;
}

function endsDatedRow(item: Item, above: Item | undefined): boolean {
  const isOpen = above !== undefined && above.strip.dates.length > 0 && above.amounts.length === 0 && !above.balance;
  return (
    isOpen &&
    above.words.some(isWords) &&
    item.amounts.length > 0 &&
    item.strip.dates.length === 0 &&
    pitch(above.strip.line, item.strip.line) < WRAP_PITCH
  );
}

/** A date on a line above the amount: the first line of the row, or a heading for the day. */
function startsRow(item: Item, amountItem: Item): boolean {
  const { line, dates, tokens } = item.strip;
  if (dates.length === 0 || amountItem.strip.line.index - line.index > 14) return false;
  const isRunningHeader = line.repeated && line.box[1] < 0.1 * line.page.height;
  return !isRunningHeader && tokens.filter((token) => token.kind === 'date').length <= dates.length + 1;
}

/** In a cell centred on its row, the description starts above the date. */
function ownLinesFrom(between: Item[], start: number): number {
  const above = between[start - 1];
  const dated = between[start];
  return above && dated && pitch(above.strip.line, dated.strip.line) < 0.9 ? start - 1 : start;
}

/** Where descriptions start on each page. */
function descriptionEdges(items: Item[]): (item: Item) => number {
  const edges = new Map<number, number>();
  for (const { strip, words, amounts } of items) {
    const left = words.find(isWords)?.left;
    if (left === undefined || strip.dates.length === 0 || (amounts.length === 0 && edges.has(strip.line.page.number)))
      continue;
    const page = strip.line.page.number;
    edges.set(page, Math.min(left, edges.get(page) ?? Infinity));
  }
  return ({ strip, titles }) => {
    const afterDate = titles[0]?.role === 'date' ? titles[0].right + 2 * strip.line.size : -Infinity;
    return edges.get(strip.line.page.number) ?? afterDate;
  };
}

function isNear(previous: Draft, between: Item[], item: Item): boolean {
  const above = (between.at(-1) ?? previous.main).strip.line;
  return between.length < 8 && pitch(above, item.strip.line) < ROW_PITCH;
}

/** A row of a day whose date is printed once stands in line with the others, with nothing foreign between. */
function isUndatedRow(
  item: Item,
  previous: Draft | undefined,
  between: Item[],
  textLeft: (item: Item) => number,
): boolean {
  const { line } = item.strip;
  const isAtMargin = (other: Item): boolean =>
    (other.words.find(isWords)?.left ?? Infinity) < textLeft(other) - 2 * line.size;
  const isPending = /^(pending|processing)/i.test(item.words[0]?.text ?? '');
  const hasPlaceholder = /^(mm|dd|xx)\W/i.test(item.words[0]?.text ?? '');
  if (isPending || hasPlaceholder) return true;
  // Smaller print under a row breaks its amount down, or gives it in another currency.
  const isSmallPrint =
    previous !== undefined && line.page.origin === 'text' && line.size < 0.9 * previous.main.strip.line.size;
  if (isAtMargin(item) || isSmallPrint) return false;
  const samePage = between.filter((other) => other.strip.line.page === line.page && !other.strip.line.repeated);
  if (previous?.main.strip.line.page !== line.page) return !samePage.some((other) => other.amounts.length > 0);
  return isNear(previous, between, item) && !samePage.some((other) => other.amounts.length > 0 || isAtMargin(other));
}

/** How many of the lines between two amounts belong to the first. The widest gap parts the rows. */
function splitPoint(previous: Draft | undefined, between: Item[], item: Item, amountsComeLast: boolean): number {
  if (!previous || amountsComeLast || between.length === 0) return 0;
  const lines = [previous.main, ...between, item].map((other) => other.strip.line);
  const gaps = lines.slice(1).map((line, index) => pitch(lines[index] ?? line, line));
  const lastGap = gaps.at(-1) ?? 0;
  const startsAbove = previous.items[0] !== previous.main && previous.main.strip.dates.length > 0;
  const hasWords = item.words.some(isWords);
  const widest = Math.max(...gaps.filter((gap) => !hasWords || gap !== Infinity));
  if (lastGap < 0.85 && gaps.includes(Infinity)) return between.length - 1;
  if (widest > lastGap * 1.12 + 0.1 && (lastGap < 1 || startsAbove || !hasWords)) return gaps.lastIndexOf(widest);
  const isEven = Math.abs(widest - lastGap) < 0.1 && gaps.every((gap) => widest - gap < 0.1);
  return startsAbove && isEven && !previous.main.words.some(isWords) ? between.length - 1 : between.length;
}

/** The lines, in order away from the row, that carry on its description. */
function wrapped(row: Item, candidates: Item[], textLeft: (item: Item) => number): Item[] {
  const taken: Item[] = [];
  let last = row.strip.line;
  let blocked: TokenLine['page'] | null = null;
  for (const item of candidates) {
    const { line, dates } = item.strip;
    if (line.page === blocked || line.page.number > row.strip.line.page.number + 1) continue;
    const words = item.words.filter((token) => !isUnderDate(token, item));
    const left = words[0]?.left ?? Infinity;
    const onNewPage = line.page !== last.page;
    const isInLine = onNewPage
      ? Math.abs(left - textLeft(item)) < line.size && !line.repeated
      : left > textLeft(item) - 2.5 * line.size;
    const isClose = onNewPage || Math.abs(pitch(last, line)) < WRAP_PITCH;
    const isOwnRow = item.amounts.length > 0 || (dates.length > 0 && Math.abs(pitch(last, line)) > 1.5);
    if (isInLine && isClose && !isOwnRow && !isPageNote(line.text)) {
      taken.push({ ...item, words });
      last = line;
    } else if (!onNewPage) blocked = line.page;
  }
  return taken;
}

/** The year or the time under a date is no part of the description. */
function isUnderDate(token: Token, { titles }: Item): boolean {
  return (
    /^[\d:. ]+([ap]m)?$/i.test(token.text) && titles.some((title) => title.role === 'date' && overlap(title, token) > 0)
  );
}

function isPageNote(text: string): boolean {
  return /\bcontinued (on|from)|^\(?continued\)?$|^page \d|\bpage \d+ of \d/i.test(text);
}

function entriesOf({ main, items, date, hasOwnDate, balance }: Draft): Entry[] {
  const { line } = main.strip;
  const words = items.flatMap((item) => item.words);
  const boxes = items
    .filter(({ strip }) => strip.line.page === line.page)
    .map(
      ({ strip }): Box => [
        strip.tokens[0]?.left ?? 0,
        strip.line.box[1],
        strip.tokens.at(-1)?.right ?? 0,
        strip.line.box[3],
      ],
    );
  const shared = {
    line,
    lines: items.map(({ strip }) => strip.line),
    box: unionOfBoxes(boxes),
    date,
    hasOwnDate,
    description: items
      .map((item) => textOfTokens(item.words))
      .filter(Boolean)
      .join(' ')
      .replace(/^(?:[<>*^†‡•]|\d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?) /, ''),
    fields: words.filter((token) => token.kind === 'text' && token.text.length <= 12).map((token) => token.text),
    checkNumber: checkNumberOf(main),
  };
  if (main.amounts.length === 0) return [{ ...shared, amount: null, column: 'balance', balance }];
  return main.amounts.map(({ cell, role }, index) => ({
    ...shared,
    amount: cell,
    column: role,
    balance: index === main.amounts.length - 1 ? balance : null,
  }));
}

function checkNumberOf({ words, titles }: Item): string | null {
  const hasWords = words.some((token) => /\p{L}{3}/u.test(token.text));
  for (const token of words) {
    const number = /^[#*^ ]*0*(\d{1,10})[*^ ]*(?:[a-z][*^ ]*)?$/i.exec(token.text)?.[1];
    if (number && (nearestTitle(titles, token)?.role === 'check' || !hasWords)) return number;
  }
  return (
    /^(?:check|cheque|chk|draft)(?: paid| no\.?| number)? ?#? ?0*(\d{2,10})\b/i.exec(textOfTokens(words))?.[1] ?? null
  );
}

import type { PrintedDate } from '../../values/dates.ts';
import { isDate, isWords, type MoneyToken } from '../../values/tokenize.ts';
import type { Relaxed } from '../assumptions.ts';
import { pitch } from '../token-lines.ts';
import type { PlacedLine } from './placed-lines.ts';
import {
  descriptionsLead,
  linesOfRowAbove,
  SAME_ROW_PITCH,
  type TextEdge,
  textEdgeOf,
  WRAP_PITCH,
  wrappedLines,
} from './wrapping.ts';

/** The lines of one printed row. */
export interface Gathered {
  /** The line that holds its amount. */
  main: PlacedLine;
  items: PlacedLine[];
  date: PrintedDate | null;
  hasOwnDate: boolean;
  balance: MoneyToken | null;
}

/** In font sizes: how far below the last line a row without a date may start. */
const ROW_PITCH = 4.5;
const MAX_LINES_OF_ROW = 14;
const NOTE =
  /year.to.date|\bytd\b|this (statement )?(period|cycle)|percentage yield|\b(average|minimum|available)\b.* balance/i;

/** Gathers the lines of one table, over all its pages, around those that hold an amount. */
export function gatherRows(printed: PlacedLine[], relaxed: Relaxed): Gathered[] {
  const items = withLoweredDatesRaised(withClosingDatesRaised(printed));
  const textEdge = textEdgeOf(items);
  const amountsComeLast = items.some((item, index) => endsDatedRow(item, items[index - 1]));
  const leads = descriptionsLead(items, textEdge);
  const rows: Gathered[] = [];
  let between: PlacedLine[] = [];
  for (const [index, item] of items.entries()) {
    const previous = rows.at(-1);
    if (item.amounts.length === 0 && !(item.balance && item.date)) {
      if (item.balance && previous && isNear(previous, between, item)) previous.balance ??= item.balance;
      between.push(item);
      continue;
    }
    const datedAt = item.date ? -1 : between.findLastIndex((other) => givesDate(other, item));
    if (!item.date && datedAt < 0 && !isUndatedRow(item, previous, between, textEdge, relaxed)) {
      between.push(item);
      continue;
    }
    const takesAll = leads || (amountsComeLast && !item.date) || isDescribedAbove(item, items[index + 1], previous);
    const split = datedAt >= 0 ? firstLineOfRow(between, datedAt) : takesAll ? 0 : sharedOut(previous, between, item);
    previous?.items.push(...wrappedLines(previous.main, between.slice(0, split), textEdge));
    const own = between.slice(split);
    const above = datedAt >= 0 ? own : wrappedLines(item, own.reverse(), textEdge).reverse();
    const date = (item.date ?? between[datedAt]?.date)?.date;
    rows.push({
      main: item,
      items: [...above, item],
      date: date ?? previous?.date ?? null,
      hasOwnDate: date !== undefined,
      balance: item.balance,
    });
    between = [];
  }
  const last = rows.at(-1);
  last?.items.push(...wrappedLines(last.main, between, textEdge));
  return rows;
}

function isOnlyDated(item: PlacedLine | undefined): item is PlacedLine {
  return item !== undefined && item.date !== null && item.amounts.length === 0;
}

/** Payment apps print the date under each description, and never beside an amount. */
function withClosingDatesRaised(printed: PlacedLine[]): PlacedLine[] {
  const marks = printed.filter(({ date, amounts }) => date || amounts.length > 0);
  const alternates = marks.every((item, index) => (index % 2 === 0 ? !item.date : isOnlyDated(item)));
  if (!alternates || marks.length % 2 === 1) return printed;
  const dates = new Map(marks.map((item, index) => [item, index % 2 === 0 ? marks[index + 1]?.date : null]));
  return printed.map((item) => ({ ...item, date: dates.get(item) ?? null }));
}

/** In a tall row the date may be centred while the amount stays at the top, less than a line above it. */
function withLoweredDatesRaised(printed: PlacedLine[]): PlacedLine[] {
  const items = [...printed];
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    if (!item || item.date || item.amounts.length === 0) continue;
    const [above, below] = [items[index - 1], items[index + 1]];
    if (!isOnlyDated(below) || pitch(item.line, below.line) > SAME_ROW_PITCH) continue;
    if (isOnlyDated(above) && pitch(above.line, item.line) < SAME_ROW_PITCH) continue;
    items[index] = { ...item, date: below.date };
    items[index + 1] = { ...below, date: null };
  }
  return items;
}

/** Whether an amount stands on a later line than its row's date and first words. */
function endsDatedRow(item: PlacedLine, above: PlacedLine | undefined): boolean {
  if (item.date || item.amounts.length === 0 || !isOnlyDated(above) || above.balance) return false;
  return above.words.some(isWords) && pitch(above.line, item.line) < WRAP_PITCH;
}

/** A date on a line above the amount: the first line of the row, or a heading for the day. */
function givesDate({ line, date, words }: PlacedLine, amount: PlacedLine): boolean {
  if (!date || amount.line.index - line.index > MAX_LINES_OF_ROW) return false;
  const isRunningHeader = line.repeated && line.box[1] < 0.1 * line.page.height;
  return !isRunningHeader && words.filter(isDate).length <= 1;
}

/** In a cell centred on its row, the description starts above the date. */
function firstLineOfRow(between: PlacedLine[], datedAt: number): number {
  const [above, dated] = [between[datedAt - 1], between[datedAt]];
  return above && dated && pitch(above.line, dated.line) < SAME_ROW_PITCH ? datedAt - 1 : datedAt;
}

/** A row without words of its own, and with none below it, has them above. Checks have only their number. */
function isDescribedAbove(item: PlacedLine, next: PlacedLine | undefined, previous: Gathered | undefined): boolean {
  if (!item.date || item.words.length > 0 || !previous?.items.some(({ words }) => words.some(isWords))) return false;
  const hasWordsBelow = next !== undefined && next.amounts.length === 0 && pitch(item.line, next.line) < WRAP_PITCH;
  return !hasWordsBelow && item.line.page === previous.main.line.page;
}

/** How many of the lines since the last row belong to it, and not to `item`. */
function sharedOut(previous: Gathered | undefined, between: PlacedLine[], item: PlacedLine): number {
  // A note with a date and no amount keeps the lines that it wraps onto.
  const noteAt =
    item.date && item.words.some(isWords)
      ? between.findLastIndex((line) => isOnlyDated(line) && line.words.some(isWords))
      : -1;
  const note = between[noteAt];
  if (note && !note.line.repeated) return noteAt + 1 + linesOfRowAbove(note, between.slice(noteAt + 1), item, false);
  if (!previous) return 0;
  const startedAbove = previous.items[0] !== previous.main && previous.main.date !== null;
  return linesOfRowAbove(previous.main, between, item, startedAbove);
}

function isNear(previous: Gathered, between: PlacedLine[], item: PlacedLine): boolean {
  return between.length < 8 && pitch((between.at(-1) ?? previous.main).line, item.line) < ROW_PITCH;
}

/** A row of a day whose date is printed once stands in line with the others, with nothing foreign between. */
function isUndatedRow(
  item: PlacedLine,
  previous: Gathered | undefined,
  between: PlacedLine[],
  textEdge: TextEdge,
  relaxed: Relaxed,
): boolean {
  const { line } = item;
  // Where its date would be, a row may say "Pending", and a template "mm/dd".
  if (/^(pending|processing|(mm|dd|xx)\W)/i.test(item.words[0]?.text ?? '')) return true;
  if (NOTE.test(item.words[0]?.text ?? '')) return false;
  const isAtMargin = (other: PlacedLine): boolean =>
    (other.words.find(isWords)?.left ?? Infinity) < textEdge(other) - 2 * line.size;
  const isLedgerRow = item.balance !== null && item.words.some(isWords);
  if (isLedgerRow || relaxed.has('wording')) return !isAtMargin(item);
  // Smaller print under a row breaks its amount down, or gives it in another currency.
  const isSmallPrint = previous && line.page.origin === 'text' && line.size < 0.9 * previous.main.line.size;
  const [currency, rowCurrency] = [item, previous?.main].map((other) => other?.amounts[0]?.cell.money.currency);
  if (isAtMargin(item) || isSmallPrint || (currency && rowCurrency && currency !== rowCurrency)) return false;

  const above = between.filter((other) => other.line.page === line.page && !other.line.repeated);
  if (above.some((other) => other.amounts.length > 0)) return false;
  return previous?.main.line.page !== line.page || (isNear(previous, between, item) && !above.some(isAtMargin));
}

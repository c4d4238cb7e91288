import type { Box } from '../../facts/source.ts';
import type { PrintedDate } from '../../values/dates.ts';
import { type MoneyToken, overlap, type Token, textOfTokens } from '../../values/tokenize.ts';
import type { Relaxed } from '../assumptions.ts';
import type { TokenLine } from '../token-lines.ts';
import type { ColumnRole } from './columns.ts';
import { type Gathered, gatherRows } from './gather-rows.ts';
import type { PlacedLine } from './placed-lines.ts';
import { nearestTitle } from './segments.ts';
import type { Title } from './titles.ts';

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
  /** The short phrases that stand alone in a column, such as a type or a status. */
  fields: string[];
  checkNumber: string | null;
  /** Null on a line that only states a balance. */
  amount: MoneyToken | null;
  column: ColumnRole;
  balance: MoneyToken | null;
}

/** A footnote mark or a time of day before the description. */
const LEAD_IN = /^(?:[<>*^†‡•']|\d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?) /;
const MAX_FIELD_LENGTH = 12;

export function entriesOf(items: PlacedLine[], relaxed: Relaxed): Entry[] {
  const entries: Entry[] = [];
  for (const row of gatherRows(items, relaxed)) {
    const { amounts } = row.main;
    const entry = entryOf(row);
    // A line with both money in and money out holds two entries, and the balance follows the second.
    for (const { cell, role } of amounts.slice(0, -1))
      entries.push({ ...entry, amount: cell, column: role, balance: null });
    entries.push(entry);
  }
  return entries;
}

export function isDescribed({ description }: Entry): boolean {
  return /\p{L}{3}/u.test(description);
}

function entryOf({ main, items, date, hasOwnDate, balance }: Gathered): Entry {
  const fields: string[] = [];
  const description = descriptionOf(items);
  for (const { words } of items) {
    for (const { kind, text } of words) if (kind === 'text' && text.length <= MAX_FIELD_LENGTH) fields.push(text);
  }
  const last = main.amounts.at(-1);
  return {
    line: main.line,
    lines: items.map(({ line }) => line),
    box: boxOf(items, main),
    date,
    hasOwnDate,
    description: description.replace(LEAD_IN, ''),
    fields,
    checkNumber: checkNumberOf(main, description),
    amount: last?.cell ?? null,
    column: last?.role ?? 'balance',
    balance,
  };
}

/** A reference, or a type beside a wrapped description, goes after it, so as not to hide a name or cut it in two. */
function descriptionOf(items: PlacedLine[]): string {
  const own: string[] = [];
  const beside: string[] = [];
  for (const { words, titles } of items) {
    const start = words.length > 1 && isReference(words[0], titles) ? 1 : 0;
    const cut = items.length > 1 ? words.findIndex((token, index) => index > 0 && isBesideText(token, titles)) : -1;
    own.push(textOfTokens(words.slice(start, cut < 0 ? undefined : cut)));
    beside.push(textOfTokens(words.slice(0, start)));
    if (cut >= 0) beside.push(textOfTokens(words.slice(cut)));
  }
  return [...own, ...beside].filter(Boolean).join(' ');
}

function isReference(token: Token | undefined, titles: Title[]): boolean {
  if (!token || !/^\S*\d\S*$/.test(token.text)) return false;
  const title = nearestTitle(titles, token);
  return title?.role === 'detail' && /\b(ref|reference|id)\b/.test(title.words) && overlap(title, token) > 0;
}

function isBesideText(token: Token, titles: Title[]): boolean {
  const title = token.apart ? nearestTitle(titles, token) : undefined;
  if (!title || (title.role !== 'detail' && title.role !== 'aside') || overlap(title, token) <= 0) return false;
  return titles.some(({ role, left }) => role === 'description' && left < title.left);
}

/** Around the row's lines on the page that holds its amount. */
function boxOf(items: PlacedLine[], main: PlacedLine): Box {
  const box: Box = [Infinity, main.line.box[1], -Infinity, main.line.box[3]];
  for (const { line, tokens } of items) {
    if (line.page !== main.line.page) continue;
    box[0] = Math.min(box[0], tokens[0]?.left ?? Infinity);
    box[1] = Math.min(box[1], line.box[1]);
    box[2] = Math.max(box[2], tokens.at(-1)?.right ?? -Infinity);
    box[3] = Math.max(box[3], line.box[3]);
  }
  return box;
}

function checkNumberOf({ words, titles }: PlacedLine, description: string): string | null {
  for (const token of words) {
    const number = /^[#*^ ]*0*(\d{1,10})[*^· ]*(?:[a-z][*^ ]*)?$/i.exec(token.text)?.[1];
    if (number && (nearestTitle(titles, token)?.role === 'check' || !/\p{L}{3}/u.test(description))) return number;
  }
  return /^(?:check|cheque|chk|draft)(?: paid| no\.?| number)? ?#? ?0*(\d{2,10})\b/i.exec(description)?.[1] ?? null;
}

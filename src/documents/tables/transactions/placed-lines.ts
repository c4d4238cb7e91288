import { type DateToken, type MoneyToken, overlap, type Token } from '../../values/tokenize.ts';
import type { TokenLine } from '../token-lines.ts';
import type { Column, ColumnRole } from './columns.ts';
import { nearestTitle, type Segment } from './segments.ts';
import type { Title } from './titles.ts';

export interface PlacedAmount {
  cell: MoneyToken;
  role: ColumnRole;
}

/** One line of a table, with its amounts placed in columns. */
export interface PlacedLine {
  line: TokenLine;
  tokens: Token[];
  titles: Title[];
  date: DateToken | null;
  amounts: PlacedAmount[];
  balance: MoneyToken | null;
  /** What remains without dates and cells. */
  words: Token[];
}

const WEEKDAY = /^(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?\W?$/i;

export function itemsOf(segments: Segment[], columns: Column[], titles: Title[]): PlacedLine[] {
  const roles = new Map<Token, ColumnRole>();
  // Under rows that all print their cents, a bare number is a reference or a page number.
  const dated = segments.filter(({ dates, cells }) => dates.length > 0 && cells.length > 0);
  const needsCents = dated.length > 0 && dated.every(({ cells }) => cells.every(hasCents));
  for (const { cells, role } of columns) {
    for (const cell of cells) if (role !== 'aside' && (!needsCents || hasCents(cell))) roles.set(cell, role);
  }
  return segments.map((segment) => itemOf(segment, roles, titles));
}

function hasCents({ text }: MoneyToken): boolean {
  return /[.,]\d\d(?!\d)/.test(text);
}

function itemOf({ line, tokens, dates }: Segment, roles: Map<Token, ColumnRole>, titles: Title[]): PlacedLine {
  const amounts: PlacedAmount[] = [];
  const words: Token[] = [];
  let balance: MoneyToken | null = null;
  for (const [index, token] of tokens.entries()) {
    if (tokens[index + 1] === dates[0] && dates[0] && WEEKDAY.test(token.text)) continue;
    const role = token.kind === 'money' ? roles.get(token) : undefined;
    if (token.kind === 'money' && role === 'balance') balance ??= token;
    else if (token.kind === 'money' && role) amounts.push({ cell: token, role });
    else if (isDescriptive(token, dates, titles)) words.push(token);
  }
  return { line, tokens, titles, date: dates[0] ?? null, amounts: movingAmounts(amounts, titles), balance, words };
}

function isDescriptive(token: Token, dates: DateToken[], titles: Title[]): boolean {
  if (token.kind === 'date') return !dates.includes(token);
  if (token.kind === 'money') return !titles.some((title) => title.role === 'aside' && overlap(title, token) > 0);
  return token.hasWords || /[\p{L}\d]/u.test(token.text);
}

/** Empty cells are often printed as 0.00. A row can have both money in and money out, but only one amount. */
function movingAmounts(amounts: PlacedAmount[], titles: Title[]): PlacedAmount[] {
  if (amounts.length < 2) return amounts;
  const moving = amounts.filter(({ cell }) => cell.money.magnitude !== 0);
  const directed = moving.filter(({ role }) => role !== 'amount');
  // Under two titles, amounts of one direction are the same money twice. Under one that repeats, each is an item.
  const isRestated = ({ cell, role }: PlacedAmount, next: PlacedAmount | undefined): boolean => {
    if (role !== next?.role) return false;
    const [title, other] = [nearestTitle(titles, cell), nearestTitle(titles, next.cell)];
    return title === other || title?.words !== other?.words;
  };
  if (directed.length > 0) return directed.filter((amount, index) => !isRestated(amount, directed[index + 1]));
  const domestic = moving.filter(({ cell }) => !/^[A-Z]{3}$/.test(cell.money.currency ?? ''));
  return [domestic, moving, amounts].find((some) => some.length > 0)?.slice(-1) ?? [];
}

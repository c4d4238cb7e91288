import { isWords, overlap } from '../../values/tokenize.ts';
import type { Column, ColumnRole } from './columns.ts';
import type { Segment } from './segments.ts';
import { holdsMoney, type Title } from './titles.ts';

export function nameByTitles(columns: Column[], titles: Title[], dated: Segment[], size: number): void {
  const moneyTitles = titles.filter(holdsMoney);
  const named = columns.map((column) => ({ column, title: titleOver(column, titles, size) }));
  const claimed = named.filter(({ title }) => title && holdsMoney(title));
  // As many columns as titles pair off in order, however oddly the titles are aligned.
  const sharesBalanceTitle =
    claimed.filter(({ title }) => title?.role === 'balance').length >
    moneyTitles.filter(({ role }) => role === 'balance').length;
  const inOrder =
    claimed.length === moneyTitles.length &&
    (sharesBalanceTitle || claimed.every(({ column }) => column.cells.length > 1));
  for (const [index, { column, title }] of claimed.entries()) {
    column.role = ((inOrder ? moneyTitles[index] : title)?.role ?? 'aside') as ColumnRole;
  }
  const hasMoneyOut = moneyTitles.some((title) => title.role === 'out' || title.role === 'amount');
  for (const { column, title } of named) {
    if (title?.role === 'check' && !hasMoneyOut) column.role = 'out';
  }
  preferNetAmount(claimed);
  nameOppositeColumn(named);
  nameOnlyAmounts(named, dated);
  // Beside columns for money in and money out, a last one called "Amount" or "Total" can only be the balance.
  const last = claimed.at(-1);
  const roles = [...moneyTitles, ...columns].map(({ role }) => role);
  if (
    last?.column.role === 'amount' &&
    last.title === moneyTitles.at(-1) &&
    roles.includes('in') &&
    roles.includes('out') &&
    !roles.includes('balance')
  )
    last.column.role = 'balance';
}

/** A column under an unknown title, next to the only one for money in or out, is that one's opposite. */
function nameOppositeColumn(named: { column: Column; title: Title | undefined }[]): void {
  const directed = named.filter(({ column }) => column.role === 'in' || column.role === 'out');
  const [known] = directed;
  if (!known || directed.some(({ column }) => column.role !== known.column.role)) return;
  const index = named.indexOf(known);
  const neighbour = [named[index - 1], named[index + 1]].find((other) => other?.title?.role === null);
  if (neighbour) neighbour.column.role = known.column.role === 'in' ? 'out' : 'in';
}

/** Whatever its title, a column moves the balance if its rows have no other amount. */
function nameOnlyAmounts(named: { column: Column; title: Title | undefined }[], dated: Segment[]): void {
  const unknown = named.filter(
    ({ column, title }) => column.role === 'aside' && (!title?.role || /^(fees?|interest)$/.test(title.words)),
  );
  if (unknown.length === 0) return;
  const moving = named.filter(({ column }) => column.role !== 'aside' && column.role !== 'balance');
  const amounts = new Set(moving.flatMap(({ column }) => column.cells).filter(({ money }) => money.magnitude !== 0));
  const bare = dated.filter(({ cells, tokens }) => tokens.some(isWords) && !cells.some((cell) => amounts.has(cell)));
  const cells = new Set(bare.flatMap((segment) => segment.cells));
  const found = unknown.filter(({ column }) => column.cells.every((cell) => cells.has(cell) && cell.apart));
  for (const [index, { column }] of found.entries()) {
    column.role = moving.length + found.length === 1 ? 'amount' : index === 0 ? 'left' : 'right';
  }
}

/** Of "Amount" and "Principal", or of two currencies, only one column moves the balance. */
function preferNetAmount(named: { column: Column; title: Title | undefined }[]): void {
  const amounts = named.filter(({ column }) => column.role === 'amount');
  const net = amounts.find(({ title }) => /principal|\bchange|net\b|billing|billed/.test(title?.words ?? ''));
  if (!net) return;
  for (const other of amounts) if (other.title !== net.title) other.column.role = 'aside';
}

function titleOver(column: Column, titles: Title[], size: number): Title | undefined {
  let best: Title | undefined;
  let bestDistance = Infinity;
  for (const title of titles) {
    const gap = -overlap(title, column);
    const isForMoney = holdsMoney(title) || title.role === 'aside';
    // Amounts set flush right under a title set flush left lie to its right, and never to its left.
    const weighed = gap > 0 && title.left < column.left && isForMoney ? gap / 3 : gap;
    const distance = isForMoney ? weighed : weighed + 2 * size;
    if (distance < bestDistance) [best, bestDistance] = [title, distance];
  }
  return best && holdsMoney(best) && bestDistance > 5 * size ? undefined : best;
}

/** Without titles: a last column that shares its lines with other amounts is the balance. */
export function nameByContent(all: Column[], segments: Segment[], before: Column[]): void {
  const segmentOf = new Map(segments.flatMap((segment) => segment.cells.map((cell) => [cell, segment] as const)));
  const columns = [...all];
  const last = columns.at(-1);
  const wasBalance =
    last !== undefined && before.some((column) => column.role === 'balance' && overlap(column, last) > 0);
  if (last && columns.length > 1 && (wasBalance || isBalance(last, segments))) {
    last.role = 'balance';
    columns.pop();
  }
  const right = columns.at(-1);
  const left = columns.at(-2);
  if (!right) return;
  const filled = (column: Column): (Segment | undefined)[] =>
    column.cells.filter((cell) => cell.money.magnitude !== 0).map((cell) => segmentOf.get(cell));
  const rightSegments = new Set(filled(right));
  if (left && !filled(left).some((segment) => rightSegments.has(segment))) {
    left.role = 'left';
    right.role = 'right';
  } else {
    right.role =
      before.find((column) => column.role !== 'balance' && column.role !== 'aside' && overlap(column, right) > 0)
        ?.role ?? 'amount';
  }
}

function isBalance(column: Column, segments: Segment[]): boolean {
  const cells = new Set(column.cells);
  const shared = segments.filter(
    (segment) => segment.cells.length > 1 && segment.cells.some((cell) => cells.has(cell)),
  );
  if (shared.length < 0.6 * column.cells.length) return false;
  const nonZero = (segment: Segment): number => segment.cells.filter((cell) => cell.money.magnitude !== 0).length;
  if (shared.every((segment) => nonZero(segment) < 2)) return false;
  const onlyHere = segments.filter(
    (segment) => segment.dates.length > 0 && segment.cells.every((cell) => cells.has(cell)),
  );
  return onlyHere.length <= 2;
}

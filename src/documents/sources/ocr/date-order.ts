// Balances prove amounts, but not dates. What vouches for a date is the order of the dates around it.
import { type Cell, confidenceOf } from './cells.ts';
import { isDate, MONTHS } from './figures.ts';

type Rank = (date: string) => number;

/** A column counts as ordered when at most this share of its steps go backwards, as where a new section starts. */
const MAX_BACKWARD_SHARE = 0.2;
/** In days. */
const NARROW_SPAN = 2;
const DAYS_IN_CYCLE = 12 * 32;

/** Settles doubtful dates by their neighbours, and casts doubt on one that alone breaks the order. */
export function checkDateOrder(column: Cell[]): void {
  const rank = rankThatOrders(column.filter((cell) => cell.sure).map((cell) => cell.text));
  if (!rank) return;
  for (const [index, cell] of column.entries()) {
    const before = column.findLast((other, at) => at < index && other.sure);
    const after = column.find((other, at) => at > index && other.sure);
    if (!before || !after || !inOneTable(column, before, after)) continue;
    const span = stepBetween(rank, before.text, after.text);
    if (span < 0) continue;
    const fits = (date: string): boolean =>
      isDate(date) && stepBetween(rank, before.text, date) >= 0 && stepBetween(rank, date, after.text) >= 0;
    if (cell.sure && (fits(cell.text) || isBeyondDoubt(cell))) continue;
    const fitting = [cell.text, ...cell.rivals].filter(fits);
    // Between two rows of one day, a blot can only be that day.
    if (fitting.length === 0 && span === 0 && !isDate(cell.text)) fitting.push(before.text);
    // Between days far apart a wrong digit fits as well as the right one, so the readings must agree too.
    const agreeing = cell.readings.filter(({ text }) => text === fitting[0]).length;
    cell.sure = fitting.length === 1 && (span <= NARROW_SPAN || agreeing > cell.readings.length / 2);
    if (fitting[0]) [cell.text, cell.rivals] = [fitting[0], fitting.slice(1)];
  }
}

/** Banks do print the odd row out of order. */
function isBeyondDoubt(cell: Cell): boolean {
  return cell.rivals.length === 0 && confidenceOf(cell) >= 92;
}

/** Month first or day first, oldest or newest first: whichever the column follows. */
function rankThatOrders(dates: string[]): Rank | null {
  const ranks = [false, true].flatMap((dayFirst): Rank[] => [
    (date) => dayOfCycle(date, dayFirst),
    (date) => -dayOfCycle(date, dayFirst),
  ]);
  const backwardSteps = (rank: Rank): number =>
    dates.slice(1).filter((date, index) => !(stepBetween(rank, dates[index] as string, date) >= 0)).length;
  const best = ranks.reduce((a, b) => (backwardSteps(b) < backwardSteps(a) ? b : a));
  return dates.length >= 4 && backwardSteps(best) <= MAX_BACKWARD_SHARE * dates.length ? best : null;
}

function dayOfCycle(date: string, dayFirst: boolean): number {
  const [first = 0, second = 0] = (date.replace(/^\d{4}-/, '').match(/\d+/g) ?? []).map(Number);
  const named = MONTHS.findIndex((month) => date.toLowerCase().includes(month)) + 1;
  const [month, day] = named ? [named, first] : dayFirst ? [second, first] : [first, second];
  return month > 12 ? Number.NaN : month * 32 + day;
}

/** The shorter way round the year, so that January follows December. */
function stepBetween(rank: Rank, from: string, to: string): number {
  return ((rank(to) - rank(from) + 2.5 * DAYS_IN_CYCLE) % DAYS_IN_CYCLE) - DAYS_IN_CYCLE / 2;
}

/** A heading between two rows leaves a gap well beyond the column's usual ones. */
function inOneTable(column: Cell[], from: Cell, to: Cell): boolean {
  const gaps = column.slice(1).map((cell, index) => cell.ink[1] - (column[index] as Cell).ink[1]);
  const usual = gaps.toSorted((a, b) => a - b)[Math.floor(gaps.length * 0.75)] ?? 0;
  return gaps.slice(column.indexOf(from), column.indexOf(to)).every((gap) => gap < 2.2 * usual);
}

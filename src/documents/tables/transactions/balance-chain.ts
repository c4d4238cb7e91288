import { best, neighbours } from '../../../common/collections.ts';
import type { MoneyToken } from '../../values/tokenize.ts';
import type { Column } from './columns.ts';
import type { PlacedLine } from './placed-lines.ts';
import type { Segment } from './segments.ts';

/** The amounts of one line, by their column. */
type Cells = Map<Column, number>;

/** How well the other columns explain the steps of one that may hold the balance. */
interface Chain {
  balance: Column;
  steps: number;
  explained: number;
  /** For each column that moves the balance, how often it raises it less how often it lowers it. */
  movers: Map<Column, number>;
}

const MAX_COLUMNS = 7;
const MAX_LINES = 80;
/** Shares of the steps that the amounts explain: enough to prove a column, and enough to overrule its title. */
const SOUND = 0.9;
const CONVINCING = 0.6;

/**
 * Renames the columns if their own arithmetic shows a running balance that their titles miss. It needs no
 * vocabulary. Returns whether a running balance bears out the names that the columns have afterwards.
 */
export function nameByBalances(columns: Column[], segments: Segment[]): boolean {
  if (columns.length < 2 || columns.length > MAX_COLUMNS) return false;
  const lines = cellsOf(columns, segments.slice(0, MAX_LINES));
  const balance = columns.find(({ role }) => role === 'balance');
  const moving = columns.filter(({ role }) => role !== 'aside' && role !== 'balance');
  const named = balance && chainOf(balance, moving, lines);
  if (named && named.steps > 0 && named.explained === named.steps) return true;

  const chains = columns.toReversed().map((column) => chainOf(column, columns, lines));
  const found = best(chains, (chain) => chain.explained + (chain.balance === balance ? 0.5 : 0));
  if (!found || found.explained <= (named?.explained ?? 0))
    return named !== undefined && named.explained > SOUND * named.steps;
  if (found.explained < Math.max(CONVINCING * found.steps, found.movers.size)) return false;
  rename(columns, found);
  return true;
}

/** Web pages print each balance under its row's amount, in the same column. Only its steps show what it is. */
export function withStackedBalances(items: PlacedLine[]): PlacedLine[] {
  const figures = items.filter(({ amounts, balance }) => amounts.length > 0 || balance);
  const stacks: { item: PlacedLine; amount: MoneyToken; balance: MoneyToken }[] = [];
  for (const [upper, item] of neighbours(figures)) {
    const [amount, balance] = [upper.amounts[0]?.cell, item.amounts[0]?.cell];
    if (amount && balance && !upper.balance && !item.date && upper !== stacks.at(-1)?.item)
      stacks.push({ item, amount, balance });
  }
  const explained = neighbours(stacks).filter(([a, b]) =>
    [a, b].some(({ amount }) => amount.money.magnitude === Math.abs(signed(a.balance) - signed(b.balance))),
  );
  if (explained.length < Math.max(2, SOUND * (figures.length / 2 - 2))) return items;
  const balances = new Map(stacks.map(({ item, balance }) => [item, balance]));
  return items.map((item) =>
    balances.has(item) ? { ...item, amounts: [], balance: balances.get(item) ?? null } : item,
  );
}

function signed({ money }: MoneyToken): number {
  return money.mark === 'minus' || money.mark === 'debit' ? -money.magnitude : money.magnitude;
}

function cellsOf(columns: Column[], segments: Segment[]): Cells[] {
  const columnOf = new Map(columns.flatMap((column) => column.cells.map((cell) => [cell, column] as const)));
  return segments.map(({ cells }) => {
    const line: Cells = new Map();
    for (const cell of cells) {
      const column = columnOf.get(cell);
      if (column) line.set(column, signed(cell));
    }
    return line;
  });
}

/** Rows may run from the oldest or from the newest. */
function chainOf(balance: Column, others: Column[], lines: Cells[]): Chain {
  const down = follow(balance, others, lines);
  if (down.explained === down.steps) return down;
  const up = follow(balance, others, lines.toReversed());
  return up.explained > down.explained ? up : down;
}

function follow(balance: Column, others: Column[], lines: Cells[]): Chain {
  const chain: Chain = { balance, steps: 0, explained: 0, movers: new Map() };
  let before: number | undefined;
  let since: Cells = new Map();
  for (const line of lines) {
    for (const [column, value] of line) {
      if (column !== balance && value !== 0 && others.includes(column))
        since.set(column, (since.get(column) ?? 0) + value);
    }
    const after = line.get(balance);
    if (after === undefined) continue;
    if (before !== undefined && after !== before) {
      const terms = termsOf([...since], after - before);
      chain.steps++;
      if (terms) chain.explained++;
      for (const [column, sign] of terms ?? []) chain.movers.set(column, (chain.movers.get(column) ?? 0) + sign);
    }
    before = after;
    since = new Map();
  }
  return chain;
}

/** The fewest of the amounts that make up a step, each added or taken away. */
function termsOf([first, ...rest]: [Column, number][], step: number): [Column, number][] | null {
  if (step === 0) return [];
  if (!first) return null;
  const [column, value] = first;
  let fewest = termsOf(rest, step);
  for (const sign of [1, -1]) {
    const terms = termsOf(rest, step - sign * value);
    if (terms && (!fewest || terms.length + 1 < fewest.length)) fewest = [[column, sign], ...terms];
  }
  return fewest;
}

/** A column keeps the side that its title gives it. One that no step needed stays as it is, unless it was a balance. */
function rename(columns: Column[], { balance, movers }: Chain): void {
  const isSide = ({ role }: Column): boolean => role === 'in' || role === 'out' || role === 'fee';
  const isOnly = movers.size === 1 && !columns.some((column) => column !== balance && isSide(column));
  for (const column of columns) {
    const trend = movers.get(column);
    if (column === balance) column.role = 'balance';
    else if (trend === undefined) column.role = isIdle(column, movers) ? 'aside' : column.role;
    else if (isOnly || column.role === 'aside' || column.role === 'balance')
      column.role = isOnly ? 'amount' : trend > 0 ? 'right' : 'left';
  }
}

function isIdle({ role, cells }: Column, movers: Chain['movers']): boolean {
  const filled = cells.filter(({ money }) => money.magnitude !== 0);
  // The first row's amount takes part in no step.
  return role === 'balance' || (filled.length > 1 && movers.size > 0);
}

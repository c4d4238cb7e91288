import type { CalendarDate } from '../../../ledger/dates.ts';
import type { Entry } from '../layout/entries.ts';
import { groupBy } from '../layout/parts.ts';
import type { Table } from '../layout/tables.ts';
import type { Mark } from '../tokens/printed-money.ts';
import type { MoneyToken } from '../tokens/tokenize.ts';
import { type Direction, directionOfDescription, opposite } from '../vocabulary/directions.ts';

/** A printed row with its day. */
export interface Row {
  entry: Entry;
  table: Table;
  date: CalendarDate;
  magnitude: number;
  /** The balance printed for it, on its line or on one of its own below. */
  balance: MoneyToken | null;
  /** Why it is set aside unless the arithmetic asks for it. */
  aside: 'repeat' | 'memo' | 'stray' | 'summary' | null;
}

/** What a statement leaves unsaid about its signs. */
export interface Convention {
  minusMeans: Direction;
  /** Balances are printed as what the holder owes. */
  owed: boolean;
}

/** What gave a row its direction, from the firmest to the weakest. */
export type Basis = 'mark' | 'column' | 'heading' | 'contrast' | 'words' | 'guess';

/** Rows that are printed alike, and so stand or fall together. */
export interface Group {
  table: Table;
  postings: Posting[];
  basis: Basis;
  aside: Row['aside'];
  undated: boolean;
  included: boolean;
  flipped: boolean;
}

export interface Posting {
  row: Row;
  group: Group;
  direction: Direction;
  /** Nothing printed beside it gives its direction, so it may differ from the rest of its group. */
  free: boolean;
  /** Its own words hint at the direction that it started with. */
  hinted: boolean;
  /** The printed balances before and after it agree with it. */
  proven: boolean;
}

export function amountOf(posting: Posting): number {
  return posting.direction * posting.row.magnitude;
}

export function signedBalance({ money }: MoneyToken, owed: boolean): number {
  const isNegative = money.mark === 'debit' || (money.mark !== 'credit' && (money.mark === 'minus') !== owed);
  return isNegative ? 0 - money.magnitude : money.magnitude;
}

/** Gives each row the direction that the page suggests, before any arithmetic. */
export function draftPostings(rows: Row[], convention: Convention, isDebt: boolean): Posting[] {
  const postings = new Map<Row, Posting>();
  for (const [table, tableRows] of groupBy(rows, (row) => row.table)) {
    const marks = marksOf(tableRows);
    const groups = groupBy(
      tableRows,
      (row) =>
        `${row.entry.column} ${marks.get(row)} ${row.aside} ${row.entry.hasOwnDate || (row.aside === 'stray' && row.entry.line.index)}`,
    );
    const context = { table, convention, isDebt, marks, rows: tableRows };
    for (const groupRows of groups.values()) {
      for (const posting of draftGroup(groupRows, context)) postings.set(posting.row, posting);
    }
  }
  return rows.flatMap((row) => postings.get(row) ?? []);
}

interface TableContext {
  table: Table;
  rows: Row[];
  marks: Map<Row, Mark>;
  convention: Convention;
  isDebt: boolean;
}

function draftGroup(rows: Row[], context: TableContext): Posting[] {
  const [first] = rows;
  if (!first) return [];
  const { table, marks, isDebt } = context;
  const stated = statedDirection(first, context);
  const isPlain = first.entry.column === 'amount' && [...marks.values()].every((mark) => mark === 'none');
  const free = isPlain && (!stated || rows.some((row) => row.balance));
  const hints = rows.map((row) => (stated ? null : directionOfDescription(row.entry.description, isDebt)));
  const vote = hints.reduce<number>((sum, hint) => sum + (hint ?? 0), 0);
  const common = stated?.direction ?? (vote > 0 || (vote === 0 && first.entry.column === 'right') ? 1 : -1);

  const basis = stated?.basis ?? (hints.every(Boolean) ? 'words' : 'guess');
  const { aside, entry } = first;
  const group: Group = {
    table,
    postings: [],
    basis,
    aside,
    undated: !entry.hasOwnDate,
    included: aside === null,
    flipped: false,
  };
  group.postings = rows.map((row, index) => {
    const hint = hints[index] ?? null;
    return {
      row,
      group,
      direction: free && !stated ? (hint ?? -1) : common,
      free,
      hinted: hint !== null,
      proven: false,
    };
  });
  return group.postings;
}

function statedDirection(row: Row, context: TableContext): { direction: Direction; basis: Basis } | null {
  const { marks, convention, isDebt, rows } = context;
  const { minusMeans } = convention;
  const mark = marks.get(row) ?? 'none';
  if (mark === 'credit' || mark === 'debit') return { direction: mark === 'credit' ? 1 : -1, basis: 'mark' };

  const side = sideOf(row, isDebt);
  const peers = rows.filter((other) => other.entry.column === row.entry.column && other.magnitude !== 0);
  const share = (wanted: Mark): number => peers.filter((other) => marks.get(other) === wanted).length / peers.length;
  const basis = row.entry.column === 'amount' ? 'heading' : 'column';
  if (mark === 'minus') {
    // Among plain amounts of one direction, a minus marks a reversal.
    const isReversal = side === minusMeans && share('minus') < 0.5 && (basis === 'column' || share('minus') < 0.2);
    if (isReversal) return { direction: opposite(minusMeans), basis };
    return { direction: side === -1 && share('minus') === 1 && basis === 'column' ? -1 : minusMeans, basis: 'mark' };
  }
  if (mark === 'plus') return { direction: side ?? (share('minus') > 0 ? opposite(minusMeans) : 1), basis: 'mark' };
  if (side) {
    const contrasts = side === minusMeans && share('minus') >= (basis === 'column' ? 0.5 : 0.2);
    return contrasts ? { direction: opposite(side), basis: 'contrast' } : { direction: side, basis };
  }
  if (row.entry.column !== 'amount') return null;
  if (share('minus') > 0) return { direction: opposite(minusMeans), basis: 'contrast' };
  if (share('credit') + share('plus') > 0) return { direction: -1, basis: 'contrast' };
  return share('debit') > 0 ? { direction: 1, basis: 'contrast' } : null;
}

/** The direction that a row's column or heading names. */
export function sideOf({ entry, table }: Row, isDebt: boolean): Direction | null {
  if (entry.column === 'in') return 1;
  if (entry.column === 'out' || entry.column === 'fee') return -1;
  if (entry.column !== 'amount') return null;
  if (table.role === 'checks') return -1;
  const direction = table.section?.direction ?? null;
  if (direction === 'payments') return isDebt ? 1 : -1;
  return direction;
}

const FLAGS = new Map<string, Mark>([
  ...['cr', 'c', 'credit', 'bij', 'h', 'in', 'deposit'].map((flag) => [flag, 'credit'] as const),
  ...['dr', 'db', 'd', 'debit', 'af', 's', 'out', 'withdrawal'].map((flag) => [flag, 'debit'] as const),
]);

/** A column that says "Debit" or "Credit" on nearly every row counts as a mark on its amount. */
function marksOf(rows: Row[]): Map<Row, Mark> {
  const printed = rows.map((row) => row.entry.amount?.money.mark ?? 'none');
  const flags = rows.map(({ entry }) =>
    entry.fields.map((field) => FLAGS.get(field.toLowerCase().replace('.', ''))).findLast(Boolean),
  );
  const isFlagged =
    rows.every(({ entry }) => entry.column === 'amount') &&
    !printed.includes('minus') &&
    flags.filter(Boolean).length >= 0.9 * rows.length &&
    !rows[0]?.table.section?.direction;
  return new Map(
    rows.map((row, index) => [row, (isFlagged && printed[index] === 'none' ? flags[index] : printed[index]) ?? 'none']),
  );
}

export function flip(group: Group): void {
  group.flipped = !group.flipped;
  for (const posting of group.postings) posting.direction = opposite(posting.direction);
}

export function groupsOf(postings: Posting[]): Group[] {
  return [...new Set(postings.map((posting) => posting.group))];
}

import { groupBy } from '../../../common/collections.ts';
import { type Direction, directionOfDescription, opposite } from '../../values/lexicon/directions.ts';
import { isSign, type Mark } from '../../values/money.ts';
import type { Basis, Convention, Group, Posting } from './postings.ts';
import { type Row, sideOf } from './rows.ts';

interface TableContext {
  rows: Row[];
  markOf(row: Row): Mark;
  convention: Convention;
  isDebt: boolean;
}

interface Stated {
  direction: Direction;
  basis: Basis;
}

/** Gives each row the direction that the page suggests, before any arithmetic. */
export function draftPostings(rows: Row[], convention: Convention, isDebt: boolean): Posting[] {
  const postings = new Map<Row, Posting>();
  for (const tableRows of groupBy(rows, (row) => row.table).values()) {
    const context = { rows: tableRows, markOf: marksOf(tableRows), convention, isDebt };
    for (const groupRows of groupBy(tableRows, (row) => groupKey(row, context)).values()) {
      for (const posting of draftGroup(groupRows, context)) postings.set(posting.row, posting);
    }
  }
  return rows.map((row) => postings.get(row)).filter((posting) => posting !== undefined);
}

/** Stray amounts without a date have nothing in common, so each is a group of its own. */
function groupKey(row: Row, { markOf }: TableContext): string {
  const { column, hasOwnDate, line } = row.entry;
  const dating = hasOwnDate || row.aside !== 'stray' ? hasOwnDate : line.index;
  return `${column} ${markOf(row)} ${row.aside} ${dating}`;
}

function draftGroup(rows: Row[], context: TableContext): Posting[] {
  const [first] = rows;
  if (!first) return [];
  const { table, aside, entry } = first;
  const stated = statedDirection(first, context);
  const isPlain = entry.column === 'amount' && context.rows.every((row) => context.markOf(row) === 'none');
  const free = isPlain && (!stated || rows.some((row) => row.balance));
  const hints = rows.map((row) => (stated ? null : directionOfDescription(row.entry.description, context.isDebt)));
  const vote = hints.reduce<number>((sum, hint) => sum + (hint ?? 0), 0);
  const common = stated?.direction ?? (vote > 0 || (vote === 0 && entry.column === 'right') ? 1 : -1);

  const basis = stated?.basis ?? (hints.every(Boolean) ? 'words' : 'guess');
  const group: Group = {
    table,
    aside,
    postings: [],
    basis,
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

function statedDirection(row: Row, { rows, markOf, convention, isDebt }: TableContext): Stated | null {
  const mark = markOf(row);
  if (mark === 'credit' || mark === 'debit') return { direction: mark === 'credit' ? 1 : -1, basis: 'mark' };

  const { minusMeans } = convention;
  const side = sideOf(row, isDebt);
  const basis = row.entry.column === 'amount' ? 'heading' : 'column';
  const peers = rows
    .filter((other) => other.entry.column === row.entry.column && (other.aside !== 'stray' || row.aside === 'stray'))
    .map(markOf);
  const minusShare = peers.filter((other) => other === 'minus').length / peers.length;
  // Among plain amounts of one direction, a rare minus marks a reversal.
  const minusIsRare = minusShare < (basis === 'column' ? 0.5 : 0.2);
  if (mark === 'minus') {
    if (side === minusMeans && minusIsRare) return { direction: opposite(side), basis };
    return { direction: side === -1 && minusShare === 1 && basis === 'column' ? -1 : minusMeans, basis: 'mark' };
  }
  if (mark === 'plus') return { direction: side ?? (minusShare > 0 ? opposite(minusMeans) : 1), basis: 'mark' };
  if (side)
    return side === minusMeans && !minusIsRare
      ? { direction: opposite(side), basis: 'contrast' }
      : { direction: side, basis };
  return basis === 'heading' ? byContrast(peers, minusMeans) : null;
}

/** An amount without a mark goes the other way from those that have one. */
function byContrast(peers: Mark[], minusMeans: Direction): Stated | null {
  if (peers.includes('minus')) return { direction: opposite(minusMeans), basis: 'contrast' };
  if (peers.includes('credit') || peers.includes('plus')) return { direction: -1, basis: 'contrast' };
  return peers.includes('debit') ? { direction: 1, basis: 'contrast' } : null;
}

const CREDIT_FLAG = /^(cr\.?|c|credit|bij|h|in|deposit|income|incoming|inflow)$/i;
const DEBIT_FLAG = /^(dr\.?|db|d|debit|af|s|out|withdrawal|expense|outgoing|outflow)$/i;

function printedMark({ entry }: Row): Mark {
  return entry.amount?.money.mark ?? 'none';
}

function flagOf({ entry }: Row): Mark {
  const flag = entry.fields.findLast((field) => CREDIT_FLAG.test(field) || DEBIT_FLAG.test(field));
  if (!flag) return 'none';
  return CREDIT_FLAG.test(flag) ? 'credit' : 'debit';
}

function signInColumn({ entry }: Row): Mark {
  const signs = entry.line.tokens.filter(({ text, apart }) => apart && isSign(text));
  if (signs.length === 0) return 'none';
  return signs.some(({ text }) => text === '+') ? 'credit' : 'debit';
}

/** A column that says "Debit" or "Credit" on nearly every row counts as a mark on its amount. */
function marksOf(rows: Row[]): (row: Row) => Mark {
  const mayBeFlagged = rows.every(
    (row) => sideOf(row, false) === null && row.entry.column === 'amount' && printedMark(row) !== 'minus',
  );
  if (!mayBeFlagged) return printedMark;
  // Without a plus among them, dashes are empty cells.
  const flag = rows.some((row) => signInColumn(row) === 'credit') ? signInColumn : flagOf;
  if (rows.filter((row) => flag(row) !== 'none').length < 0.9 * rows.length) return printedMark;
  return (row) => (printedMark(row) === 'none' ? flag(row) : printedMark(row));
}

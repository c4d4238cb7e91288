import { type Cents, cents } from '../../ledger/money.ts';
import { reconcile } from '../../ledger/reconcile.ts';
import type { Place } from '../facts/source.ts';
import type { MemoFacts, RowFacts, StatementFacts } from '../facts/statement-facts.ts';
import type { Figure } from '../tables/figures.ts';
import { roundedBox } from '../tables/token-lines.ts';
import type { CandidateLedger } from './ledger/choose-ledger.ts';
import { draftPostings } from './ledger/draft-postings.ts';
import { amountOf, type Posting, signedBalance } from './ledger/postings.ts';
import type { Row } from './ledger/rows.ts';

type LedgerFacts = Pick<
  StatementFacts,
  'opening_balance' | 'closing_balance' | 'rows' | 'returned_items' | 'pending' | 'reconciled' | 'discrepancy'
>;

/** The chosen reading, in the form in which it is stored. */
export function ledgerFacts(reading: CandidateLedger, pending: Row[], isDebt: boolean): LedgerFacts {
  const { ledger, convention } = reading;
  const rows = ledger.postings
    .filter(({ group }) => group.included)
    .map((posting) => rowFacts(posting, ledger.balances.get(posting)));
  const balanceOf = (figure: Figure | null): Cents | null =>
    figure && cents(signedBalance(figure.token, convention.owed));
  const [opening, closing] = [balanceOf(reading.opening), balanceOf(reading.closing)];
  const { reconciled, discrepancy } = reconcile(opening, rows, closing);
  const memo = (row: Row, amount: number): MemoFacts => ({
    date: row.isDateless ? null : row.date,
    description: row.entry.description,
    amount: cents(amount),
    place: placeOfRow(row),
  });
  return {
    opening_balance: opening ?? balanceBefore(rows),
    closing_balance: closing ?? balanceAfter(rows),
    rows,
    returned_items: ledger.postings
      .filter(({ row, group }) => row.table.role === 'returned' && !group.included)
      .map(({ row }) => memo(row, row.magnitude)),
    pending: draftPostings(pending, convention, isDebt).map((posting) => memo(posting.row, amountOf(posting))),
    reconciled,
    discrepancy,
  };
}

function placeOfRow({ entry }: Row): Place {
  return { page: entry.line.page.number, box: roundedBox(entry.box) };
}

function rowFacts(posting: Posting, balance: number | undefined): RowFacts {
  const { row } = posting;
  const { checkNumber, entry } = row;
  const facts: RowFacts = {
    date: row.date,
    description: descriptionOf(row),
    amount: cents(amountOf(posting)),
    balance: balance === undefined ? null : cents(balance),
    place: placeOfRow(row),
    read_by: entry.line.page.origin,
  };
  if (checkNumber && posting.direction === -1) facts.check_number = checkNumber;
  return facts;
}

/** A row without words of its own goes by its heading. */
function descriptionOf({ entry, table }: Row): string {
  if (table.role === 'checks' && /^\W?\d/.test(entry.description) && /\p{L}{2}/u.test(entry.description))
    return `Check ${entry.description}`;
  if (/\p{L}{2}/u.test(entry.description)) return entry.description;
  if (table.role === 'checks') return `Check ${entry.checkNumber ?? entry.description}`.trim();
  return `${table.section?.direction ? table.section.title : ''} ${entry.description}`.trim();
}

function balanceBefore(rows: RowFacts[]): Cents | null {
  let moved = 0;
  for (const { amount, balance } of rows) {
    moved += amount;
    if (balance !== null) return cents(balance - moved);
  }
  return null;
}

function balanceAfter(rows: RowFacts[]): Cents | null {
  let moved = 0;
  for (const { amount, balance } of rows.toReversed()) {
    if (balance !== null) return cents(balance + moved);
    moved += amount;
  }
  return null;
}

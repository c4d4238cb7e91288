import { formatMoney } from '../../../ledger/money.ts';
import { sayDate } from '../../../ledger/phrasing.ts';
import { terms } from '../../rulebook/lists.ts';
import type { Tag } from '../../schema/tags.ts';
import { leansTo, verdictOn } from '../decide.ts';
import { addClue, type Entry, isUnexplained, WEIGHTS } from '../entry.ts';
import { type Context, join, sameAccount } from './context.ts';

const BOUNCE_DAYS = 14;
const MAY_UNDO_A_CREDIT = terms('may_undo_a_credit');

/** What takes back a credit that was never revenue must not be taken off revenue. */
const UNDOES: Partial<Record<Tag, Tag>> = {
  revenue: 'returned_deposit',
  internal_transfer: 'internal_transfer',
  owner_contribution: 'owner_draw',
  refund: 'expense',
};

/** Joins each debit that takes a credit back to that credit. */
export function weighBouncedDeposits({ entries, opposites }: Context): void {
  const mayUndo = (debit: Entry): boolean =>
    debit.clues.some(({ tag }) => tag === 'returned_deposit') ||
    (debit.row.amount < 0 &&
      !debit.pair &&
      debit.wording.channel !== 'card' &&
      isUnexplained(debit) &&
      MAY_UNDO_A_CREDIT.in(debit.wording.text));
  for (const debit of entries.filter(mayUndo)) {
    const credits = opposites(debit, BOUNCE_DAYS, 0).filter((credit) => sameAccount(credit, debit));
    const credit = credits.findLast((each) => leansTo(each, 'revenue')) ?? credits.at(-1);
    const tag = credit && UNDOES[verdictOn(credit).tag];
    if (!credit || !tag) continue;
    join(debit, credit);
    const reason = `Takes back the deposit of ${formatMoney(credit.row.amount)} on ${sayDate(credit.row.date)}`;
    addClue([debit], { source: 'opposite_rows', tag, weight: WEIGHTS.banksWord + WEIGHTS.strong, reason });
  }
}

import { describesRepayment, directionOfDescription } from '../../values/lexicon/directions.ts';
import type { CandidateLedger } from './choose-ledger.ts';
import { isIncluded, type Posting } from './postings.ts';

/**
 * A card's rows and balances, all turned round, add up as a bank account's. Tells how likely it is that this happened
 * to a reading as a bank account: most of a card's rows are purchases, and the others repay them.
 */
export function chanceOfCard({ ledger, convention }: CandidateLedger): 'none' | 'some' | 'high' {
  const postings = ledger.postings.filter(isIncluded);
  if (postings.length === 0 || convention.owed || postings.some(statesDirection)) return 'none';
  const moneyOut = postings.filter(({ direction }) => direction === -1);
  // Few cards print a balance on each row.
  if (moneyOut.length < postings.length / 2) return ledger.balances.size === 0 ? 'high' : 'some';
  return moneyOut.every(({ row }) => describesRepayment(row.entry.description)) ? 'some' : 'none';
}

/** Whether words, and not only a minus, say which way it goes. */
function statesDirection({ row, group, direction }: Posting): boolean {
  const { amount, column, description } = row.entry;
  if (column === 'in' || column === 'out' || group.table.role === 'checks') return true;
  if (amount?.money.mark === 'credit' || amount?.money.mark === 'debit') return true;
  if (group.table.section?.direction === direction) return true;
  return !describesRepayment(description) && directionOfDescription(description, false) === direction;
}

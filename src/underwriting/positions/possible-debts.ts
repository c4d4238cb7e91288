import { best, groupBy } from '../../ledger/collections.ts';
import type { Category } from '../schema/tags.ts';
import type { Entry } from '../tagging/verdict.ts';
import { categoryIn, NEVER_DEBT } from '../tagging/vocabulary.ts';
import { frequencyOf } from './cadence.ts';
import { holdsLendingWord, saysWhatFor } from './lender-names.ts';
import { PAYMENTS_A_MONTH } from './payments-a-month.ts';

/** In cents. A debt that costs less a month changes no decision. */
const SMALLEST_MONTHLY_COST = 25_000;
/** A monthly bill from one of these needs no explaining. A weekly one does. */
const BILLED_MONTHLY: readonly Category[] = ['utilities', 'software', 'processor_fee', 'advertising'];
const FEWEST_DEBITS = { daily: 4, weekly: 3, biweekly: 3, monthly: 2 };

/**
 * Marks the fixed, regular debits that are no position and do not say what they buy. Words cannot tell a loan from a
 * retainer here, so they stay expenses and a person decides.
 */
export function markPossibleDebts(entries: readonly Entry[]): void {
  for (const debits of groupBy(entries.filter(couldRepay), ({ wording }) => wording.party).values()) {
    const fixed = best(groupBy(debits, ({ row }) => row.amount).values(), (same) => same.length) as Entry[];
    const [{ row, verdict, wording }] = fixed as [Entry];
    const frequency = frequencyOf(fixed.map(({ day }) => day));
    if (frequency === 'irregular' || fixed.length < FEWEST_DEBITS[frequency]) continue;
    if (-row.amount * PAYMENTS_A_MONTH[frequency] < SMALLEST_MONTHLY_COST || saysWhatFor(wording)) continue;
    const isKnownCost = categoryIn(wording.text, NEVER_DEBT) !== null && !holdsLendingWord(wording.party);
    if (isKnownCost || (frequency === 'monthly' && BILLED_MONTHLY.includes(verdict.category))) continue;

    const reason = `One of ${fixed.length} equal ${frequency} debits, which could repay a debt`;
    for (const entry of fixed) entry.verdict = { ...entry.verdict, category: 'possible_debt', reason, doubtful: true };
  }
}

function couldRepay({ verdict, wording: { channel, party }, onDepositAccount }: Entry): boolean {
  const isUndecided = verdict.tag === 'expense' && (verdict.fallback === true || verdict.category === 'processor_fee');
  return (
    isUndecided && onDepositAccount && party !== '' && channel !== 'card' && channel !== 'cash' && channel !== 'peer'
  );
}

import { best, groupBy } from '../../ledger/collections.ts';
import type { Frequency } from '../schema/positions.ts';
import type { Category } from '../schema/tags.ts';
import type { Entry } from '../tagging/verdict.ts';
import { categoryIn, NEVER_DEBT } from '../tagging/vocabulary.ts';
import { frequencyOf, isFrequent } from './cadence.ts';
import { holdsLendingWord, saysWhatFor, soundOf } from './lender-names.ts';
import { PAYMENTS_A_MONTH } from './payments-a-month.ts';

/** In cents. A debt that costs less a month changes no decision. */
const SMALLEST_MONTHLY_COST = 25_000;
/** A monthly bill from one of these needs no explaining. A weekly one does. */
const BILLED_MONTHLY: readonly Category[] = ['utilities', 'software', 'processor_fee', 'advertising'];
const FEWEST_DEBITS: Record<Frequency, number> = { daily: 4, weekly: 3, biweekly: 3, monthly: 2, irregular: 6 };

/**
 * Marks the debits that are no position, do not say what they buy, and are either fixed and regular or go to a name
 * like a lender's. Words cannot tell a loan from a retainer here, so they stay expenses and a person decides.
 */
export function markPossibleDebts(entries: readonly Entry[]): void {
  for (const debits of groupBy(entries.filter(couldRepay), ({ wording }) => wording.party).values()) {
    const fixed = best(groupBy(debits, ({ row }) => row.amount).values(), (same) => same.length) as Entry[];
    const [{ row, verdict, wording }] = fixed as [Entry];
    const isKnownCost = categoryIn(wording.text, NEVER_DEBT) !== null && !holdsLendingWord(wording.party);
    if (isKnownCost || saysWhatFor(wording)) continue;

    const frequency = frequencyOf(fixed.map(({ day }) => day));
    const monthlyCost = -row.amount * (frequency === 'irregular' ? 1 : PAYMENTS_A_MONTH[frequency]);
    if (monthlyCost < SMALLEST_MONTHLY_COST) continue;
    const isBill = !isFrequent(frequency) && BILLED_MONTHLY.includes(verdict.category);
    if (fixed.length >= FEWEST_DEBITS[frequency] && !isBill)
      mark(fixed, `One of ${fixed.length} equal debits, which could repay a debt`);
    else if (verdict.category !== 'processor_fee' && soundOf(wording) === 'lender')
      mark(debits, 'The name could be a lender’s');
  }
}

function mark(debits: readonly Entry[], reason: string): void {
  for (const debit of debits) debit.verdict = { ...debit.verdict, category: 'possible_debt', reason, doubtful: true };
}

function couldRepay({ verdict, wording: { channel, party }, onDepositAccount }: Entry): boolean {
  const isUndecided = verdict.tag === 'expense' && (verdict.fallback === true || verdict.category === 'processor_fee');
  return (
    isUndecided && onDepositAccount && party !== '' && channel !== 'card' && channel !== 'cash' && channel !== 'peer'
  );
}

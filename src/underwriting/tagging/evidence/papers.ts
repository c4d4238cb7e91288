import { normalise } from '../../rulebook/words.ts';
import { addClue, hasNothingAsWeighty, type Lender, WEIGHTS } from '../entry.ts';
import { areAlike, soundOf } from '../lender-names.ts';
import { partyIn } from '../parse/party.ts';
import type { Context } from './context.ts';
import { debtClue } from './lenders.ts';

/** The names on the Book's other papers, as they are printed. */
export interface NamedParties {
  creditors: readonly string[];
  customers: readonly string[];
}

/** The borrower's word against itself is believed. Its word for itself counts, but does not settle a doubt alone. */
export function weighPapers({ streams, revenue }: Context, { creditors, customers }: NamedParties): void {
  const [owed, billed] = [creditors, customers].map((names) =>
    names.map((name) => partyIn(normalise(name.split(/ [-–(]/, 1)[0] ?? ''))).filter(Boolean),
  );
  for (const { party, name, direction, entries } of streams.all) {
    const open = entries.filter(
      (entry) => entry.onDepositAccount && !entry.pair && hasNothingAsWeighty(entry, WEIGHTS.certain),
    );
    const [first] = open;
    if (!name || !first) continue;
    if (
      owed?.some((creditor) => areAlike(creditor, party, soundOf(first.wording) !== null)) &&
      first.wording.channel !== 'card'
    ) {
      const lender: Lender = { name, type: null, found_by: 'wording', reason: 'The debt schedule lists this creditor' };
      // An issuer on the schedule is still a card, which the policy may count as a cost.
      const rows = open.filter(({ clues }) => clues.every(({ category }) => category !== 'card_payment'));
      addClue(
        rows,
        debtClue(lender, direction, revenue, 'papers', direction === 'debit' ? WEIGHTS.certain : WEIGHTS.probable),
      );
    } else if (direction === 'credit' && billed?.some((customer) => areAlike(customer, party, false)))
      addClue(open, {
        source: 'papers',
        tag: 'revenue',
        weight: WEIGHTS.likely,
        reason: 'The aging report lists this customer',
      });
  }
}

import { groupBy } from '../../../common/collections.ts';
import { titleCase } from '../../rulebook/names.ts';
import { verdictOn } from '../decide.ts';
import { addClue, type Entry, isUnexplained } from '../entry.ts';
import { isRetry } from '../streams.ts';

/** A retry has lost the words that told what it is, so it takes the clues of the debit that it repeats, and its party. */
export function weighRetries(entries: readonly Entry[]): void {
  const debits = entries.filter(({ row }) => row.amount < 0);
  const retries = new Set(
    debits.filter((entry) => entry.wording.party !== '' && isUnexplained(entry) && isRetry(entry)),
  );
  if (retries.size === 0) return;
  const known = debits.filter((entry) => !retries.has(entry) && verdictOn(entry).category !== 'bank_fee');
  const [byAmount, byParty] = [groupBy(known, ({ row }) => row.amount), groupBy(known, ({ wording }) => wording.party)];
  for (const retry of retries) {
    const { party } = retry.wording;
    const original =
      byAmount.get(retry.row.amount)?.find(({ wording }) => wording.text.includes(party)) ?? byParty.get(party)?.[0];
    if (!original) continue;
    for (const clue of original.clues)
      addClue(
        [retry],
        clue.source === 'presumption' ? { counterparty: titleCase(original.wording.party), ...clue } : clue,
      );
  }
}

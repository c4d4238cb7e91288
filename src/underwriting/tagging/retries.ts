import { groupBy } from '../../ledger/collections.ts';
import type { Entry } from './verdict.ts';
import { anyOf } from './words.ts';

/** The ACH rules have a returned debit presented again as RETRY PYMT, in place of its own description. */
const RETRY = anyOf('RETRY, REDEPOSIT, RESUBMIT*, RE ?PRESENT(?:ED|MENT)?');

export function isRetry({ wording }: Entry): boolean {
  return RETRY.test(wording.text);
}

/** A retry has lost the words that told what it is, so it takes the tag of the debit that it repeats. */
export function tagRetries(entries: readonly Entry[]): void {
  const retries = new Set(entries.filter((entry) => entry.row.amount < 0 && entry.verdict.fallback && isRetry(entry)));
  if (retries.size === 0) return;
  const known = entries.filter(
    (entry) => entry.row.amount < 0 && entry.verdict.category !== 'bank_fee' && !retries.has(entry),
  );
  const byAmount = groupBy(known, ({ row }) => row.amount);
  const byParty = groupBy(known, ({ wording }) => wording.party);
  for (const retry of retries) {
    const { party } = retry.wording;
    const original =
      byAmount.get(retry.row.amount)?.find(({ wording }) => party !== '' && wording.text.includes(party)) ??
      (party === '' ? undefined : byParty.get(party)?.[0]);
    if (!original) continue;
    retry.verdict = original.verdict;
    retry.wording.party = original.wording.party;
  }
}

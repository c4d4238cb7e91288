import type { SavedRule } from '../../policy.ts';
import { DEFAULT_CATEGORIES, directionOf } from '../../schema/tags.ts';
import { verdictOn } from '../decide.ts';
import { addClue, type Clue, type Entry, WEIGHTS } from '../entry.ts';
import { holdsWords, normalise } from '../words.ts';
import type { Context } from './context.ts';

/** Of the organisation's rules that match a row, the newest counts. */
export function weighSavedRules({ entries, streams }: Context, rules: readonly SavedRule[]): void {
  if (rules.length === 0) return;
  const newestFirst = rules.map((rule) => ({ rule, words: normalise(rule.text) })).reverse();
  for (const entry of entries) {
    const description = normalise(entry.row.description);
    const party = streams.partyOf(entry);
    // A rule may have been saved when the name was cut elsewhere, as with "One Bank" for Credit One Bank.
    const names = (words: string): boolean =>
      words === party ||
      words === entry.wording.party ||
      (party !== '' &&
        holdsWords(description, words) &&
        (holdsWords(party, words) ? words.includes(' ') : holdsWords(words, party)));
    const found = newestFirst.find(
      ({ rule, words }) =>
        rule.direction === directionOf(entry.row.amount) &&
        (rule.match === 'counterparty' ? names(words) : holdsWords(description, words)),
    );
    if (found) addClue([entry], clueOf(found.rule, entry, streams.of(entry)?.name ?? null));
  }
}

function clueOf(rule: SavedRule, entry: Entry, counterparty: string | null): Clue {
  const reason = `A saved rule for “${rule.text}”`;
  const { tag, category = DEFAULT_CATEGORIES[tag] } = rule;
  const clue: Clue = { source: 'saved_rule', weight: WEIGHTS.saved, tag, category, reason, counterparty };
  if (tag !== 'loan_payment' && tag !== 'loan_disbursement') return clue;
  const type = rule.position_type ?? verdictOn(entry).lender?.type ?? null;
  return { ...clue, lender: { name: rule.lender ?? counterparty ?? rule.text, type, found_by: 'saved_rule', reason } };
}

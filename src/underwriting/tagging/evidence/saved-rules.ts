import { unique } from '../../../common/collections.ts';
import type { SavedRule } from '../../policy.ts';
import { holdsWords, normalise } from '../../rulebook/words.ts';
import { DEFAULT_CATEGORIES, directionOf } from '../../schema/tags.ts';
import { verdictOn } from '../decide.ts';
import { addClue, type Clue, type Entry, WEIGHTS } from '../entry.ts';
import type { Context } from './context.ts';

/** Tests a row by its direction, its normalised description and its counterparty's normalised name. */
export function ruleMatcher({
  match,
  text,
  direction,
}: SavedRule): (amount: number, description: string, party: string) => boolean {
  const words = normalise(text);
  return (amount, description, party) => {
    if (directionOf(amount) !== direction) return false;
    if (match === 'description') return holdsWords(description, words);
    // A rule may have been saved when the name was cut elsewhere, as with "One Bank" for Credit One Bank.
    const overlaps = holdsWords(party, words) ? words.includes(' ') : party !== '' && holdsWords(words, party);
    return words === party || (overlaps && holdsWords(description, words));
  };
}

/** Of the organisation's rules that match a row, the newest counts. */
export function weighSavedRules({ entries, streams }: Context, rules: readonly SavedRule[]): void {
  if (rules.length === 0) return;
  const newestFirst = rules.map((rule) => ({ rule, matches: ruleMatcher(rule) })).reverse();
  for (const entry of entries) {
    const { amount } = entry.row;
    const description = normalise(entry.row.description);
    const names = unique([streams.partyOf(entry), entry.wording.party]);
    const found = newestFirst.find(({ matches }) => names.some((name) => matches(amount, description, name)));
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

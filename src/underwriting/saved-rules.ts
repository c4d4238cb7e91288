import type { SavedRule } from './policy.ts';
import type { Transaction } from './schema/ledger.ts';
import type { Position } from './schema/positions.ts';
import { DEFAULT_CATEGORIES, directionOf } from './schema/tags.ts';
import type { Entry, Verdict } from './tagging/verdict.ts';
import { holdsWords, normalise, titleCase } from './tagging/words.ts';

const LONGEST_TEXT = 200;

/** The rule that would tag later rows as this one is now tagged. Null when it has no words to know them by. */
export function ruleFromTransaction(transaction: Transaction, position: Position | null): SavedRule | null {
  const { description, counterparty, amount, tag, category } = transaction;
  const words = normalise(description);
  // A counterparty that a person or the registry renamed is not in the next Book's rows.
  const isPrinted = counterparty !== null && holdsWords(words, normalise(counterparty));
  const text = isPrinted ? counterparty : longestPhrase(words);
  if (!text) return null;
  return {
    match: isPrinted ? 'counterparty' : 'description',
    text: text.slice(0, LONGEST_TEXT),
    direction: directionOf(amount),
    tag,
    category,
    ...(position && { lender: position.lender, position_type: position.type }),
  };
}

/** The longest run of words without dates or references; an account's last four digits stay. */
function longestPhrase(words: string): string {
  const phrases = words.split(/\s*\b(?!\d{4}\b)\w*\d\w*\b\s*/);
  return phrases.filter((phrase) => /\p{L}/u.test(phrase)).sort((a, b) => b.length - a.length)[0] ?? '';
}

export function savedRuleMatcher(rules: readonly SavedRule[]): (entry: Entry) => Verdict | null {
  const newestFirst = rules.map((rule) => ({ rule, words: normalise(rule.text) })).reverse();
  return ({ row, wording, verdict }) => {
    if (rules.length === 0) return null;
    const description = normalise(row.description);
    const names = [wording.party, normalise(verdict.counterparty ?? '')];
    const found = newestFirst.find(
      ({ rule, words }) =>
        rule.direction === directionOf(row.amount) &&
        (rule.match === 'counterparty' ? names.includes(words) : holdsWords(description, words)),
    );
    return found ? verdictOf(found.rule, verdict.counterparty ?? titleCase(wording.party)) : null;
  };
}

function verdictOf(rule: SavedRule, counterparty: string): Verdict {
  const reason = `A saved rule for “${rule.text}”`;
  const verdict: Verdict = {
    tag: rule.tag,
    category: rule.category ?? DEFAULT_CATEGORIES[rule.tag],
    reason,
    counterparty: counterparty || null,
    tagged_by: 'saved_rule',
  };
  if (rule.tag !== 'loan_payment' && rule.tag !== 'loan_disbursement') return verdict;
  const name = rule.lender ?? (counterparty || rule.text);
  return {
    ...verdict,
    counterparty: name,
    lender: { name, type: rule.position_type ?? null, found_by: 'saved_rule', reason },
  };
}

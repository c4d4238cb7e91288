import type { SavedRule } from './policy.ts';
import { holdsWords, normalise } from './rulebook/words.ts';
import type { Transaction } from './schema/ledger.ts';
import type { Position } from './schema/positions.ts';
import { directionOf } from './schema/tags.ts';
import { mendCutWords } from './tagging/parse/wording.ts';

const LONGEST_TEXT = 200;

/** The rule that would tag later rows as this one is now tagged. Null when it has no words to know them by. */
export function ruleFromTransaction(transaction: Transaction, position: Position | null): SavedRule | null {
  const { description, counterparty, amount, tag, category } = transaction;
  const words = normalise(description);
  // A counterparty that a person or the registry renamed is not in the next Book's rows.
  const isPrinted = counterparty !== null && holdsWords(mendCutWords(words), normalise(counterparty));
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

import { termList, terms } from '../../rulebook/lists.ts';
import { LEGAL_SUFFIXES } from '../../rulebook/names.ts';
import { isReference, wordsOf } from '../../rulebook/words.ts';

/** Stands where the holder's own name was. */
export const HOLDER = '@';

const NEVER_IN_A_NAME = new Set(termList('never_in_a_name'));
const NEVER_FIRST = new Set(termList('never_first'));
const NEVER_ALONE = new Set(termList('never_alone'));
const NEVER_LAST = new Set(termList('never_last'));
const BANK_PHRASES = new RegExp(
  `\\b(?:${termList('bank_phrases').join('|')}|(?:VENMO|PAYPAL INST XFER)(?= [A-Z]+ [A-Z]+))\\b`,
  'g',
);
const LIKE_BANK_WORDS = terms('names_like_bank_words');
const DATE = / (?:JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC)(?= \d\d?\b| 20\d\d\b)/;
const LONGEST_NAME = 5;

/** The other party's name in normalised text: HOLDER when it is the business itself, and '' when there is none. */
export function partyIn(text: string): string {
  const words = wordsOf(text.replace(BANK_PHRASES, '').replace(DATE, ''));
  const start = words.findIndex(
    (word, index) => word === HOLDER || !isPlumbing(word) || LIKE_BANK_WORDS.endFrom(words, index) > 0,
  );
  if (start < 0) return '';
  if (words[start] === HOLDER) return HOLDER;

  const rest = words.slice(start, start + LONGEST_NAME);
  const end = rest.findIndex((word, index) => index > 0 && endsName(word));
  const name = end < 0 ? rest : rest.slice(0, end);
  while (name.length > 1 && NEVER_LAST.has(name.at(-1) ?? '')) name.pop();
  if (name.every((word) => NEVER_ALONE.has(word))) return partyIn(words.slice(start + name.length).join(' '));
  return name.join('').length > 1 ? name.join(' ') : '';
}

/** Says nothing of who was paid, or for what. */
export function isPlumbing(word: string): boolean {
  return NEVER_FIRST.has(word) || endsName(word);
}

function endsName(word: string): boolean {
  return word === HOLDER || NEVER_IN_A_NAME.has(word) || LEGAL_SUFFIXES.has(word) || isReference(word);
}

const COMPANY = terms('company');

/** The text is the row that the name came from, where a suffix such as LLC may follow it. */
export function isCompany(party: string, text: string): boolean {
  const next = text.slice(text.indexOf(party) + party.length + 1).split(' ', 1)[0] ?? '';
  return LEGAL_SUFFIXES.has(next) || COMPANY.in(party);
}

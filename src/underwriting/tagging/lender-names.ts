import { costIn, phrasesOf, termList, terms } from '../rulebook/lists.ts';
import { holdsWords, wordsOf } from '../rulebook/words.ts';
import type { Wording } from './parse/wording.ts';

const LENDER_WORDS = new Set(termList('lender_name'));
const FINANCE_WORDS = new Set(termList('finance_name'));
/** With what is left of each when it is cut short. */
const FILLER = new Set(
  termList('filler_in_lender_names').flatMap((word) => [
    word,
    ...[...word].map((_, end) => word.slice(0, Math.max(6, end))),
  ]),
);
const NOT_FINANCE = terms('not_a_finance_name');
const OTHER_BUSINESS = phrasesOf('@premises, @insurer');
const RUN_TOGETHER = /^[A-Z]{2,}(?:FUND|FUNDING|FUNDER|CAPITAL|ADVANCE|FINANC[A-Z]*|LENDING)$/;
/** What is left of FINANCE, FUNDING or CREDIT at the end of a name that fills the 16 characters of its field. */
const CUT_LENDING_WORD = /^(?=.{15,16}$).+ (?:FI|FINA|FU|CRED|CREDI)$/;

export function isLendingWord(word: string): boolean {
  return LENDER_WORDS.has(word) || FINANCE_WORDS.has(word);
}

/** A lender's name is seldom anything else. A finance name may be a landlord's, an insurer's or a customer's. */
export type Sound = 'lender' | 'finance' | null;

/** The later word decides: Steel City Capital lends, and Capital City Steel does not. */
export function soundOf({ text, party }: Wording): Sound {
  const words = NOT_FINANCE.without(wordsOf(party));
  const last = words.findLastIndex(
    (word, index) =>
      RUN_TOGETHER.test(word) || (isLendingWord(word) && (index > 0 || /^(?:FUND|LEND|FINANCE$|SERVICING)/.test(word))),
  );
  if (last < 0) {
    // After a name, CREDIT is part of it: a maker's finance arm, or a credit union.
    const saysCredit = party !== '' && (holdsWords(text, `${party} CREDIT`) || / CREDIT (?!CA?RD)/.test(party));
    return saysCredit || CUT_LENDING_WORD.test(party) ? 'finance' : null;
  }
  if (costIn(words.slice(last)) || OTHER_BUSINESS.in(words.slice(last))) return null;
  return words.some((word, index) => (index > 0 && LENDER_WORDS.has(word)) || RUN_TOGETHER.test(word))
    ? 'lender'
    : 'finance';
}

export function distinctiveWords(name: string): string[] {
  return wordsOf(name).filter((word) => word.length > 1 && !FILLER.has(word) && !isLendingWord(word));
}

/**
 * A wire spells a funder's name in full, where its debits cut it short, run it together or add a word. When both are
 * known to be lenders, a shorter likeness will do.
 */
export function areAlike(name: string, other: string, bothLend: boolean): boolean {
  const stems = [name, other].map((each) => distinctiveWords(each).join(''));
  const [shorter = '', longer = ''] = stems.sort((a, b) => a.length - b.length);
  if (shorter.length < 3) return name === other;
  const isPart = longer.startsWith(shorter) || longer.endsWith(shorter);
  return shorter === longer || (isPart && (bothLend || shorter.length >= 10));
}

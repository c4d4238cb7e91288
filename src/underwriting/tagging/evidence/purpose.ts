import { groupBy, unique } from '../../../common/collections.ts';
import { terms } from '../../rulebook/lists.ts';
import { wordsOf } from '../../rulebook/words.ts';
import type { Entry } from '../entry.ts';
import { isLendingWord } from '../lender-names.ts';
import { isPlumbing } from '../parse/party.ts';
import type { Wording } from '../parse/wording.ts';

/**
 * What a debit's entry gives as its purpose. A funder's says only that it is a payment, and a supplier's names its goods.
 * `run_in`: the bank prints entries, so the last words of the name are one, and it does not say "payment".
 */
export type Purpose = 'payment' | 'unstated' | 'run_in' | 'other' | 'service' | 'goods';

const [SAYS_PAYMENT, SAYS_WHAT_FOR, SAYS_SERVICE] = [
  terms('says_payment'),
  terms('says_what_for'),
  terms('says_service'),
];
const [WRAPPERS, USUAL_ENTRY] = [terms('debit_wrappers'), terms('usual_entries')];
const TOLL_FREE_NUMBER = /\b8(?:00|33|44|55|66|77|88)\d{7}\b/;
const FEWEST_PAYEES = 4;
const WRAPPER_SHARE = 0.75;

/** Learns from each account's debits how its bank words them, and reads a debit's purpose in that light. */
export function purposeReader(entries: readonly Entry[]): (debit: Entry) => Purpose {
  const debits = entries.filter(
    ({ row, wording }) => row.amount < 0 && (wording.channel === 'ach' || wording.channel === 'unknown'),
  );
  const habits = new Map(
    [...groupBy(debits, ({ row }) => row.account_id)].map(([id, own]) => [
      id,
      habitsOf(unique(own.map(({ wording }) => wording))),
    ]),
  );
  return ({ row, wording }) => {
    const { wrapper = [], printsEntries = false } = habits.get(row.account_id) ?? {};
    if (wording.entry !== null) return labelledPurpose(wordsOf(wording.entry), wordsOf(wording.party));
    const purpose = runInPurpose(wrapper.reduce(withoutFirst, entryOf(wording)), wordsOf(wording.party));
    return purpose === 'unstated' && printsEntries && wording.party.includes(' ') ? 'run_in' : purpose;
  };
}

function withoutFirst(words: readonly string[], word: string): readonly string[] {
  return words.includes(word) ? words.toSpliced(words.indexOf(word), 1) : words;
}

/** The wrapper is the words that the bank adds, whoever is paid. */
function habitsOf(wordings: readonly Wording[]): { wrapper: string[]; printsEntries: boolean } {
  const named = wordings.filter(({ party }) => party !== '');
  const payees = [...groupBy(named, ({ party }) => party).values()].map(([first]) => unique(entryOf(first as Wording)));
  const needed = Math.max(FEWEST_PAYEES, WRAPPER_SHARE * payees.length);
  return {
    wrapper: [...groupBy(payees.flat(), (word) => word)]
      .filter(([, { length }]) => length >= needed)
      .map(([word]) => word),
    printsEntries: wordings.some(({ text }) => USUAL_ENTRY.in(text)),
  };
}

/** A debit's name and entry description, without the usual wrappers. */
function entryOf({ text }: Wording): readonly string[] {
  // A bank that puts the class code after the name opens with the entry itself, even one that says ACH DEBIT.
  return /\b(?:CCD|PPD)(?: \d+)?(?: @)?$/.test(text) ? wordsOf(text) : WRAPPERS.without(wordsOf(text));
}

function runInPurpose(entry: readonly string[], name: readonly string[]): Purpose {
  if (SAYS_WHAT_FOR.in(entry)) return 'goods';
  if (SAYS_SERVICE.in(entry)) return 'service';
  const words = entry.filter((word) => !isPlumbing(word));
  if (SAYS_PAYMENT.in(entry) || repeatsName(words) || TOLL_FREE_NUMBER.test(entry.join(' '))) return 'payment';
  return words.length <= Math.min(3, name.length) ? 'unstated' : 'other';
}

/** An entry that stands apart says "payment" only if it says nothing else: KEG PMT is for kegs. */
function labelledPurpose(entry: readonly string[], name: readonly string[]): Purpose {
  if (SAYS_WHAT_FOR.in(entry)) return 'goods';
  if (SAYS_SERVICE.in(entry)) return 'service';
  const initials = name.map((word) => word[0]).join('');
  const isFromName = (word: string): boolean =>
    initials.startsWith(word) || word.startsWith(initials.padEnd(2)) || name.some((each) => each.startsWith(word));
  const words = SAYS_PAYMENT.without(entry).filter((word) => !isPlumbing(word));
  if (!words.every((word) => isFromName(word) || isLendingWord(word) || SAYS_PAYMENT.in(word))) return 'other';
  return words.length > 0 || SAYS_PAYMENT.in(entry) || TOLL_FREE_NUMBER.test(entry.join(' ')) ? 'payment' : 'unstated';
}

/** Funders often give only their own initials or first word as the entry. */
function repeatsName(words: readonly string[]): boolean {
  const [first = '', last = ''] = [words[0], words.at(-1)];
  const initials = words.map((word) => word[0]).join('');
  return words.length > 2 && (first === last || (last.length > 1 && last === initials.slice(0, -1)));
}

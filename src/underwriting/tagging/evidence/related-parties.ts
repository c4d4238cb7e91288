import { costIn, terms } from '../../rulebook/lists.ts';
import { businessWords, formsOf } from '../../rulebook/names.ts';
import { TRADES } from '../../rulebook/word-rules.ts';
import { normalise, wordsOf } from '../../rulebook/words.ts';
import { verdictOn } from '../decide.ts';
import { addClue, type Clue, type Entry, hasNothingAsWeighty, isUnexplained, WEIGHTS } from '../entry.ts';
import { isLendingWord } from '../lender-names.ts';
import { isCompany } from '../parse/party.ts';
import type { Stream } from '../streams.ts';
import { type Context, isRound } from './context.ts';

// Owners, their families and their other companies, as far as names and round sums give them away.

type Finding = Pick<Clue, 'weight' | 'reason' | 'isSuspicion'>;

const [COMMON, HOLDING_COMPANY] = [terms('common_in_names'), terms('holding_company')];
/** In cents. Less than this from somebody with a like name is not worth a question. */
const SMALLEST_STAKE = 20_000;
const ROUND_FOR_A_PERSON = 10_000;

export function weighRelatedParties(context: Context): void {
  const names = context.holder.businessNames.map(businessWords);
  const surnames = context.holder.ownerNames.map((name) => wordsOf(normalise(name.split(',', 1)[0] ?? '')).at(-1));
  for (const stream of context.streams.all) {
    const entries = stream.entries.filter(
      (entry) => entry.wording.channel !== 'card' && hasNothingAsWeighty(entry, WEIGHTS.certain),
    );
    const [first] = entries;
    if (!first?.onDepositAccount || stream.party === '') continue;
    const isCredit = stream.direction === 'credit';
    const bothWays = context.streams.oppositeOf(first).length > 0;
    const person =
      isPerson(stream) &&
      (calledOwner([...stream.entries, ...context.streams.oppositeOf(first)]) ??
        asOwner(stream, entries, names, surnames, bothWays));
    if (person) addClue(entries, { ...person, source: 'name', tag: isCredit ? 'owner_contribution' : 'owner_draw' });
    const company = !person && (isCredit || bothWays) && asSisterCompany(stream, entries, names, bothWays);
    if (company)
      addClue(entries, { ...company, source: 'name', tag: 'internal_transfer', category: 'related_company' });
  }
  weighOwnName(context.entries.filter((entry) => entry.wording.fromSelf && isUnexplained(entry)));
}

export function isPerson({ party, entries: [first] }: Stream): boolean {
  const { length } = wordsOf(party);
  return (
    length >= 2 &&
    length <= 4 &&
    !isCompany(party, first?.wording.text ?? '') &&
    verdictOn(first as Entry).counterparty === undefined
  );
}

function calledOwner(entries: readonly Entry[]): Finding | null {
  const says = ({ tag, category, weight }: Clue): boolean =>
    (tag === 'owner_draw' || tag === 'owner_contribution') && !category && weight >= WEIGHTS.certain;
  return entries.some(({ clues }) => clues.some(says))
    ? { weight: WEIGHTS.strong, reason: 'Another row calls this person’s money the owner’s' }
    : null;
}

function isDistinctive(word: string): boolean {
  const words = [word];
  const saysTrade = Object.values(TRADES).some((trade) => trade.words.in(words));
  return word.length > 2 && !COMMON.in(words) && !saysTrade && !isLendingWord(word) && costIn(words) === null;
}

function asOwner(
  { party }: Stream,
  entries: readonly Entry[],
  names: readonly string[][],
  ownersSurnames: readonly (string | undefined)[],
  bothWays: boolean,
): Finding | null {
  const [given = '', ...rest] = wordsOf(party);
  const inName = (word: string): boolean =>
    names.some((name) => name.includes(word) || name.includes(`${word}S`)) && isDistinctive(word);
  const [hasGiven, hasSurname] = [formsOf(given).some(inName), rest.some(inName)];
  // Two words that begin the business's name are as likely another firm in the same place.
  const beginsAlike = names.some((name) => name[0] === given && name[1] === rest[0]);
  if (beginsAlike && rest.length > 1) return null;
  const areRound = entries.every((entry) => isRound(entry, ROUND_FOR_A_PERSON));
  const largest = Math.max(0, ...entries.slice(-100).map(({ row }) => Math.abs(row.amount)));
  const isStake = areRound && largest >= 5 * SMALLEST_STAKE;
  const reason = 'The business is named after this person';

  if (hasGiven && hasSurname) return { weight: WEIGHTS.certain, reason };
  if (hasSurname || (hasGiven && names.some(([word]) => formsOf(given).some((form) => word === `${form}S`)))) {
    if (bothWays && areRound) return { weight: WEIGHTS.strong, reason: `${reason}, and round sums go both ways` };
    if (isStake) return { weight: hasSurname ? WEIGHTS.probable : WEIGHTS.likely, reason };
    return largest >= SMALLEST_STAKE ? { weight: WEIGHTS.hint, reason, isSuspicion: true } : null;
  }
  const isRelative = isStake && rest.some((word) => ownersSurnames.includes(word));
  return isRelative
    ? { weight: WEIGHTS.likely, reason: 'A round sum, and the same surname as an owner', isSuspicion: true }
    : null;
}

function asSisterCompany(
  { party }: Stream,
  entries: readonly Entry[],
  names: readonly string[][],
  bothWays: boolean,
): Finding | null {
  const words = wordsOf(party);
  const shared = names.map((name) =>
    words.slice(
      0,
      words.concat('').findIndex((word, index) => word !== name[index]),
    ),
  );
  const longest = shared.sort((a, b) => b.length - a.length)[0] ?? [];
  if (!longest.some(isDistinctive) && longest.length < 2) return null;
  const areRound = entries.every((entry) => isRound(entry));
  const reason = 'Its name begins like the business’s own';
  if (areRound && (bothWays || HOLDING_COMPANY.in(words.slice(longest.length))))
    return { weight: WEIGHTS.strong, reason: `${reason}, and the sums are round` };
  if (longest.length > 1 && (areRound || bothWays)) return { weight: WEIGHTS.likely, reason };
  return { weight: WEIGHTS.hint, reason, isSuspicion: true };
}

/** A business that collects by ACH is the originator of its own sales, but those are seldom round. */
function weighOwnName(entries: readonly Entry[]): void {
  const clue = { source: 'name', tag: 'internal_transfer', reason: 'Names only the business itself' } as const;
  const byBank = entries.filter(({ wording: { channel } }) => channel === 'ach' || channel === 'unknown');
  for (const isCredit of [true, false]) {
    const own = byBank.filter(({ row }) => row.amount > 0 === isCredit);
    const areSales = own.filter((entry) => !isRound(entry, ROUND_FOR_A_PERSON)).length >= 3;
    if (!areSales)
      for (const entry of own)
        addClue([entry], {
          ...clue,
          weight:
            isRound(entry, ROUND_FOR_A_PERSON) && (entry.wording.entry !== null || entry.wording.channel === 'ach')
              ? WEIGHTS.strong
              : WEIGHTS.likely,
        });
  }
}

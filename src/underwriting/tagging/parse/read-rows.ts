import { best, groupBy, unique } from '../../../common/collections.ts';
import type { LedgerRow } from '../../assembly/ledger.ts';
import { terms } from '../../rulebook/lists.ts';
import { peoplePattern } from '../../rulebook/names.ts';
import { normalise, wordsOf } from '../../rulebook/words.ts';
import { directionOf } from '../../schema/tags.ts';
import { HOLDER, isPlumbing, partyIn } from './party.ts';
import { type Holder, type Wording, wordingReader } from './wording.ts';

// No list has every bank's wrapper or any merchant's trading name, but the rows themselves give both away.

/** Each row's wording, in the rows' order. */
export function readRows(rows: readonly LedgerRow[], holder: Holder): Wording[] {
  const readAll = (names: readonly string[]): Wording[] => {
    const read = wordingReader({ ...holder, businessNames: [...holder.businessNames, ...names] });
    return rows.map(({ description, amount }) => read(description, directionOf(amount)));
  };
  const first = readAll([]);
  // A sole proprietor's rows end in the owner's name, which must stay the owner's.
  const owner = peoplePattern(holder.ownerNames);
  const learnt = tradingNames(first, rows).filter(
    (name) => !owner?.test(name) && !holder.ownerNames.some((each) => normalise(each).endsWith(name)),
  );
  const wordings = learnt.length > 0 ? readAll(learnt) : first;

  const sides = groupBy(rows.entries(), ([, row]) => `${row.account_id} ${directionOf(row.amount)}`);
  for (const side of sides.values()) {
    const unwrapped = withoutWrapper(unique(side.map(([index]) => wordings[index] as Wording)));
    for (const [index] of side)
      wordings[index] = unwrapped.get(wordings[index] as Wording) ?? (wordings[index] as Wording);
  }
  return wordings;
}

function isUnlabelledAch({ channel, party, entry }: Wording): boolean {
  return party !== '' && entry === null && (channel === 'ach' || channel === 'unknown');
}

const [PROCESSORS, SETTLEMENT] = [terms('processors'), terms('card_settlement')];
const LONGEST_TRADING_NAME = 4;
const PARTIES_WITHOUT_A_PROCESSOR = 4;

/** ACH rows end in the name that the other party knows the merchant by, so it follows several parties' names. */
function tradingNames(wordings: readonly Wording[], rows: readonly LedgerRow[]): string[] {
  const credits = new Set(wordings.filter((_, index) => (rows[index]?.amount ?? 0) > 0));
  const uses = unique(wordings)
    .filter((wording) => isUnlabelledAch(wording) && !wording.text.includes(HOLDER))
    .flatMap((wording) => endingsOf(wording).map((ending) => ({ ending, wording })));
  return [...groupBy(uses, ({ ending }) => ending)].flatMap(([ending, own]) => {
    const paidIn = own.filter(({ wording }) => credits.has(wording));
    if (paidIn.length === 0 || paidIn.length === own.length || PROCESSORS.in(ending) || SETTLEMENT.in(ending))
      return [];
    const isOnCardSales = paidIn.some(({ wording }) => PROCESSORS.in(wording.text) || SETTLEMENT.in(wording.text));
    const parties = unique(own.map(({ wording }) => firstWord(wording.party))).length;
    return parties >= (isOnCardSales ? 2 : PARTIES_WITHOUT_A_PROCESSOR) ? [ending] : [];
  });
}

/** The last two to four words of the row that could be a name, and come after the party's first. */
function endingsOf({ text, party }: Wording): string[] {
  const all = wordsOf(text);
  const words = all.slice(all.indexOf(firstWord(party)) + 1, all.findLastIndex((word) => !isPlumbing(word)) + 1);
  const run = words.slice(words.findLastIndex(isPlumbing) + 1).slice(-LONGEST_TRADING_NAME);
  return run.slice(0, -1).map((_, start) => run.slice(start).join(' '));
}

const FEWEST_WRAPPED_NAMES = 4;
const LONGEST_WRAPPER = 3;

/** A word that comes before most of an account's names is the bank's, and would make all its payees one. */
function withoutWrapper(wordings: readonly Wording[]): Map<Wording, Wording> {
  const named = wordings.filter(({ channel, party }) => party !== '' && (channel === 'ach' || channel === 'unknown'));
  const now = new Map(named.map((wording) => [wording, wording]));
  for (let dropped = 0; dropped < LONGEST_WRAPPER; dropped++) {
    const byFirstWord = groupBy(now, ([, { party }]) => firstWord(party));
    const [word, opened] = best(byFirstWord, ([, own]) => unique(own.map(([, { party }]) => party)).length) ?? ['', []];
    const after = opened.map(([{ text }]) => partyIn(` ${text} `.split(` ${word} `).slice(1).join(` ${word} `)));
    const names = unique(after.map(firstWord)).filter(Boolean).length;
    if (word === '' || names < FEWEST_WRAPPED_NAMES || names < byFirstWord.size) break;
    for (const [index, [wording]] of opened.entries())
      now.set(wording, { ...wording, party: after[index]?.replace(HOLDER, '') ?? '' });
  }
  return now;
}

function firstWord(name: string): string {
  return name.split(' ', 1)[0] ?? '';
}

import { best, groupBy, unique } from '../../ledger/collections.ts';
import { HOLDER, partyIn } from './party.ts';
import type { Wording } from './wording.ts';

const FEWEST_NAMES = 4;
const LONGEST_WRAPPER = 3;

/**
 * A bank may open every ACH row with words that no list has, which would make all its payees one. Such a word gives
 * itself away by coming before most of the names. The wordings are of one account and direction, and are changed.
 */
export function dropWrapperFromParties(wordings: readonly Wording[]): void {
  const named = wordings.filter(({ channel, party }) => party !== '' && (channel === 'ach' || channel === 'unknown'));
  for (let dropped = 0; dropped < LONGEST_WRAPPER; dropped++) {
    const byFirstWord = groupBy(named, ({ party }) => firstWord(party));
    const [word, opened] = best(byFirstWord, ([, own]) => own.length) ?? ['', []];
    const after = opened.map(({ text }) => partyIn(` ${text} `.split(` ${word} `).slice(1).join(` ${word} `)));
    const names = unique(after.map(firstWord)).filter(Boolean).length;
    if (word === '' || names < FEWEST_NAMES || names < byFirstWord.size) return;
    for (const [index, wording] of opened.entries()) wording.party = after[index]?.replace(HOLDER, '') ?? '';
  }
}

function firstWord(name: string): string {
  return name.split(' ', 1)[0] ?? '';
}

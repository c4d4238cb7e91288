import { z } from 'zod';
import { groupBy, unique } from '../../common/collections.ts';
import type { Funder, Policy } from '../policy.ts';
import { readRules } from '../rulebook/files.ts';
import { normalise, splitList } from '../rulebook/words.ts';
import { type PositionType, positionTypeSchema } from '../schema/positions.ts';

const lists = readRules('funders.yaml', z.partialRecord(positionTypeSchema, z.string()));

export const SHIPPED_FUNDERS: readonly Funder[] = Object.entries(lists).flatMap(([type, list]) =>
  list
    .trim()
    .split('\n')
    .map((line) => {
      const [name = '', aliases = ''] = line.trim().split(':');
      return { name, type: type as PositionType, aliases: splitList(aliases) };
    }),
);

/** The shipped funders that an organisation has neither replaced nor removed. */
export function shippedFundersFor({ funders, removed_funders }: Pick<Policy, 'funders' | 'removed_funders'>): Funder[] {
  const hidden = new Set([...funders.map(({ name }) => name), ...removed_funders].map(normalise));
  return SHIPPED_FUNDERS.filter(({ name }) => !hidden.has(normalise(name)));
}

export type FunderFinder = (words: readonly string[]) => Funder | null;

/** ACH gives a name 16 characters, and some banks print one fewer. */
const CUT_LENGTHS = [15, 16];
const SHORTEST_ABBREVIATION = 3;

/** Looks funders up by whole words in normalised text. */
export function funderFinder(funders: readonly Funder[]): FunderFinder {
  const spellings = funders.flatMap((funder) =>
    unique([funder.name, ...funder.aliases].flatMap(spellingsOf)).map((text) => ({ funder, words: text.split(' ') })),
  );
  const byFirstWord = groupBy(spellings, ({ words }) => words[0]);
  return (words) => {
    for (const [start, word] of words.entries()) {
      const match = byFirstWord.get(word)?.find((spelling) => spells(spelling.words, words, start));
      if (match) return match.funder;
    }
    return null;
  };
}

function spellingsOf(name: string): string[] {
  const spaced = normalise(name);
  return [spaced, spaced.replaceAll(' ', '')].flatMap((text) => [
    text,
    ...CUT_LENGTHS.map((length) => text.slice(0, length).trim()),
  ]);
}

/** After its first word, a name may be abbreviated: FORA FIN, SPARTAN CAP. */
function spells(name: readonly string[], words: readonly string[], start: number): boolean {
  return name.every((expected, offset) => {
    const word = words[start + offset] ?? '';
    return word === expected || (word.length >= SHORTEST_ABBREVIATION && expected.startsWith(word));
  });
}

import { termList } from './lists.ts';
import { normalise } from './words.ts';

export const LEGAL_SUFFIXES: ReadonlySet<string> = new Set(termList('legal_suffixes'));
const TITLES = new Set(termList('titles'));
const GIVEN_NAMES = termList('given_names').map((family) => family.split(' '));

const NAME_ENDS = '$| \\S*\\d| (?:ON|FOR|CONF|REF|PAYMENT|PMT|ACH|ZELLE|CUSTOMER|CCD|PPD|TRANSFER|XFER|ID)\\b';

/** Banks cut a holder's name to 15 characters or more. */
const SHORTEST_CUT = 15;
const LONG_ENOUGH_ALONE = 20;

export function businessWords(name: string): string[] {
  const words = normalise(name).split(' ');
  return words.filter((word, index) => !LEGAL_SUFFIXES.has(word) && !(index === 0 && word === 'THE'));
}

export function businessKey(name: string): string {
  return businessWords(name)
    .filter((word) => word !== '&' && word !== 'AND')
    .join('');
}

function personWords(name: string): string[] {
  return normalise(name)
    .split(' ')
    .filter((word) => word.length > 1 && !TITLES.has(word));
}

/** The same with or without a middle name, and with the surname first. */
export function personKey(name: string): string {
  const words = personWords(name.split(',').reverse().join(' '));
  return [words[0], words.at(-1)].sort().join(' ');
}

/** Finds the business's name in normalised text, whole or cut short. Null when no name is known. */
export function businessPattern(names: readonly string[]): RegExp | null {
  const forms = names.flatMap((name) => {
    const core = businessWords(name);
    // One word alone could be the start of anybody's name.
    const full = (core.length > 1 ? core : normalise(name).split(' ')).join(' ');
    const spellings = [full, full.replaceAll(' & ', ' AND '), full.replace(/ (?:&|AND) /g, ' ')];
    return spellings.flatMap(cutsOf);
  });
  const longestFirst = [...new Set(forms)].filter((form) => form.length >= 4).sort((a, b) => lengthOf(b) - lengthOf(a));
  if (longestFirst.length === 0) return null;
  return new RegExp(
    `(?<!\\S)(?:${longestFirst.join('|')})(?: (?:${[...LEGAL_SUFFIXES].join('|')}|LL?|IN?))?(?!\\S)`,
    'g',
  );
}

function lengthOf(form: string): number {
  return form.split('(', 1)[0]?.length ?? 0;
}

function cutsOf(name: string): string[] {
  const cuts = [name];
  for (let length = SHORTEST_CUT; length < name.length; length++) {
    // A cut between words would also match a stranger whose name begins alike, unless a field ends there.
    const cut = name.slice(0, length).trim();
    cuts.push(name[cut.length] === ' ' && cut.length < LONG_ENOUGH_ALONE ? `${cut}(?=${NAME_ENDS})` : cut);
  }
  return cuts;
}

/** Finds any of these people in normalised text. A surname alone is not enough: it may be a relative or a customer. */
export function peoplePattern(names: readonly string[]): RegExp | null {
  const forms = names.flatMap((name) => {
    const words = personWords(name.split(',').reverse().join(' '));
    const [first, last] = [words[0], words.at(-1)];
    if (!first || !last || words.length < 2) return [];
    const initials = normalise(name).match(/(?<= )[A-Z](?= |$)/g) ?? [];
    const middle = ['[A-Z]', ...words.slice(1, -1), ...initials.map((initial) => `${initial}[A-Z]+`)].join('|');
    const given = `(?:${formsOf(first).join('|')})`;
    // Banks differ on the space in McAllister, O'Neil and DeLuca.
    const surname = last.replace(/^(?:MA?C|O|DE|DI|LA|LE|VAN)(?=.{3})/, '$& ?');
    const joined = words.slice(1, -1).map((_, index) => `${given} ${words.slice(index + 1).join('')}`);
    // Of two surnames, people often use only the first. With another name after it, it is somebody's middle name.
    const firstSurname = words.length > 2 ? [`${given}(?: (?:${middle}))* ${words.at(-2)}(?=${NAME_ENDS})`] : [];
    return [
      `${given}(?: (?:${middle}))* ${surname}`,
      `${surname} ${given}`,
      `${surname} ${first[0]}`,
      `${first[0]} ${surname}`,
      ...joined,
      ...firstSurname,
      ...cutsOf(`${first} ${last}`),
    ];
  });
  return forms.length > 0 ? new RegExp(`(?<!\\S)(?:${forms.join('|')})(?!\\S)`) : null;
}

/** The name itself first, then its long and short forms. */
export function formsOf(givenName: string): string[] {
  return [givenName, ...GIVEN_NAMES.filter((family) => family.includes(givenName)).flat()];
}

const INITIALS = /^[B-DF-HJ-NP-TV-XZ&]{2,4}$/;
const [KEPT, NOT_KEPT] = [new Set(termList('kept_in_capitals')), new Set(termList('not_kept_in_capitals'))];
const SMALL_WORDS = new Set(['OF', 'AND', 'THE']);

/** A name in capitals, as a person would write it. */
export function titleCase(name: string): string {
  const cased = (word: string, index: number): string => {
    if (KEPT.has(word) || (INITIALS.test(word) && !NOT_KEPT.has(word))) return word;
    if (index > 0 && SMALL_WORDS.has(word)) return word.toLowerCase();
    return word
      .toLowerCase()
      .replace(/^(mc(?=.{3}))?./, (start) => start.replace(/^.|.$/g, (each) => each.toUpperCase()));
  };
  return name.split(' ').map(cased).join(' ');
}

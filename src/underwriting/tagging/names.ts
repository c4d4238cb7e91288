import { formsOf } from './given-names.ts';
import { normalise, wordSet } from './words.ts';

export const LEGAL_SUFFIXES = wordSet(
  'LLC INC CORP CORPORATION INCORPORATED LTD LIMITED LP LLP PLLC PC PLC GMBH CO COMPANY',
);
const TITLES = wordSet('MR MRS MS DR JR SR II III IV MD DDS DMD DVM CPA ESQ OWNER MEMBER PRESIDENT ATTN');

const NAME_ENDS = '$| \\S*\\d| (?:ON|FOR|CONF|REF|PAYMENT|PMT|ACH|ZELLE)\\b';

/** Banks cut a holder's name to 15 characters or more. */
const SHORTEST_CUT = 15;

function businessWords(name: string): string[] {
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
  const longestFirst = [...new Set(forms)].filter((form) => form.length >= 4).sort((a, b) => b.length - a.length);
  if (longestFirst.length === 0) return null;
  return new RegExp(
    `(?<!\\S)(?:${longestFirst.join('|')})(?: (?:${[...LEGAL_SUFFIXES].join('|')}|LL?|IN?))?(?!\\S)`,
    'g',
  );
}

function cutsOf(name: string): string[] {
  const cuts = [name];
  for (let length = SHORTEST_CUT; length < name.length; length++) {
    // A cut between words would also match a stranger whose name begins alike, unless a field ends there.
    if (name[length] !== ' ' || length <= 16 || length >= 20) cuts.push(name.slice(0, length).trim());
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

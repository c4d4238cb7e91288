/** Capitals and digits with single spaces between words: the form that every rule is written against. */
export function normalise(text: string): string {
  return text
    .normalize('NFKD')
    .toUpperCase()
    .replace(/[\p{M}'’]/gu, '')
    .replace(/[^\p{L}\p{N}&]+/gu, ' ')
    .trim();
}

/**
 * Matches any of some comma-separated patterns as whole words, so that TRANSFER never holds NSF.
 * A trailing `*` stands for the rest of a word.
 */
export function anyOf(patterns: string): RegExp {
  const options = splitList(patterns).map((pattern) => pattern.replace(/(?<=[A-Z])\*/g, '[A-Z]*'));
  return new RegExp(`\\b(?:${options.join('|')})\\b`);
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

export function splitList(list: string): string[] {
  return list
    .split(/[,\n]/)
    .map((item) => item.trim())
    .filter(Boolean);
}

/** Each is split where enough of it has been said to know it. */
const TELLING_WORDS = `PAYM|ENT, LEAS|E, LEASI|NG, MORTG|AGE, FACTORI|NG, INSTALLM|ENT, REPAYM|ENT, REMITT|ANCE, INVOI|CE
  PAYRO|LL, PREMIU|M, ROYALT|Y, FRANCHI|SE, DELIVE|RY`;
const WHOLE_WORDS = new Map(
  splitList(TELLING_WORDS).flatMap((marked) => {
    const [stem = '', rest = ''] = marked.split('|');
    return [...rest].map((_, length) => [stem + rest.slice(0, length), stem + rest] as const);
  }),
);
const CUT_WORD = new RegExp(`\\b(?:${[...WHOLE_WORDS.keys()].join('|')})\\b`, 'g');

/** ACH cuts a name at 16 characters and an entry at 10, which leaves TRUCK LEAS and LOC PAYMEN. */
export function mendCutWords(text: string): string {
  return text.replace(CUT_WORD, (cut) => WHOLE_WORDS.get(cut) ?? cut);
}

export function holdsWords(text: string, words: string): boolean {
  return ` ${text} `.includes(` ${words} `);
}

const KEPT_IN_CAPITALS = /^(?:[B-DF-HJ-NP-TV-XZ&]{2,4}|IRS|SBA|ADP|UPS|USPS|USA|US|AT&T|ATM|MCA|PG&E)$/;
const ABBREVIATIONS = wordSet('ST MR MRS DR MT FT SVC SVCS MGMT GRP CTR LTD BLDG');

export function titleCase(words: string): string {
  const cased = (word: string): string =>
    KEPT_IN_CAPITALS.test(word) && !ABBREVIATIONS.has(word) ? word : word.charAt(0) + word.slice(1).toLowerCase();
  return words.split(' ').map(cased).join(' ');
}

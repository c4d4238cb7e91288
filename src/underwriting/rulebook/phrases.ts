import { isReference } from './words.ts';

/** One word of a phrase: any of its spellings. Null stands for `...`, any run of words. */
type Step = readonly string[] | null;

interface Phrase {
  steps: readonly Step[];
  atStart: boolean;
  atEnd: boolean;
}

/** Most of the thousands of phrases never meet their first word, so each is parsed only when it does. */
interface Unparsed {
  text: string;
  variants?: Phrase[];
}

/** Where a phrase stands among the words; `end` is past its last. */
export interface Span {
  start: number;
  end: number;
}

type Text = string | readonly string[];

const ANY_NUMBER = '0';
const STEM_KEY_LENGTH = 2;
/** A phrase's words up to the first that cannot be absent. */
const FIRST_SPELLINGS = /^\^?(?:\(\S+\) +)*\S+/;
const SPELLING = /[^\s/()^$]+/g;

/** Finds phrases, as docs/rules.md describes them, among whole words: TRANSFER never holds NSF. */
export class Phrases {
  readonly #byWord = new Map<string, Unparsed[]>();
  readonly #byStem = new Map<string, Unparsed[]>();
  readonly #unindexed: Unparsed[] = [];

  constructor(written: readonly string[]) {
    for (const text of written) {
      const phrase = { text };
      for (const spelling of FIRST_SPELLINGS.exec(text)?.[0].match(SPELLING) ?? []) {
        if (spelling === ANY_NUMBER || spelling.startsWith('*')) this.#unindexed.push(phrase);
        else if (spelling.endsWith('*')) addTo(this.#byStem, spelling.slice(0, STEM_KEY_LENGTH), phrase);
        else addTo(this.#byWord, spelling, phrase);
      }
    }
  }

  /** The longest of the matches that begin first. */
  find(text: Text): Span | null {
    const words = typeof text === 'string' ? text.split(' ') : text;
    for (let start = 0; start < words.length; start++) {
      const end = this.endFrom(words, start);
      if (end > start) return { start, end };
    }
    return null;
  }

  in(text: Text): boolean {
    return this.find(text) !== null;
  }

  /** The words without the first match. */
  without(words: readonly string[]): readonly string[] {
    const span = this.find(words);
    return span ? words.toSpliced(span.start, span.end - span.start) : words;
  }

  /** Where the longest phrase that begins at this word ends, or -1. */
  endFrom(words: readonly string[], start: number): number {
    const word = words[start] ?? '';
    const byStem = this.#byStem.size > 0 ? this.#byStem.get(word.slice(0, STEM_KEY_LENGTH)) : undefined;
    return Math.max(
      longestMatch(this.#byWord.get(word), words, start),
      longestMatch(byStem, words, start),
      longestMatch(this.#unindexed, words, start),
    );
  }
}

function addTo(index: Map<string, Unparsed[]>, key: string, phrase: Unparsed): void {
  if (!index.get(key)?.push(phrase)) index.set(key, [phrase]);
}

/** A word in brackets may be absent, so it makes two phrases. */
function parsePhrase(written: string): Phrase[] {
  const [atStart, atEnd] = [written.startsWith('^'), written.endsWith('$')];
  let variants: Step[][] = [[]];
  for (const word of written.replace(/^\^|\$$/g, '').split(/ +/)) {
    const step = word === '...' ? null : word.replace(/^\(|\)$/g, '').split('/');
    const longer = variants.map((steps) => [...steps, step]);
    variants = word.startsWith('(') ? [...longer, ...variants] : longer;
  }
  return variants.map((steps) => ({ steps, atStart, atEnd }));
}

function longestMatch(phrases: readonly Unparsed[] | undefined, words: readonly string[], start: number): number {
  if (!phrases) return -1;
  let longest = -1;
  for (const phrase of phrases) {
    phrase.variants ??= parsePhrase(phrase.text);
    for (const variant of phrase.variants)
      if (start === 0 || !variant.atStart) longest = Math.max(longest, endOfMatch(variant, 0, words, start));
  }
  return longest;
}

function endOfMatch(phrase: Phrase, stepIndex: number, words: readonly string[], at: number): number {
  const step = phrase.steps[stepIndex];
  if (step === undefined) return phrase.atEnd && at < words.length ? -1 : at;
  if (step === null) {
    for (let next = at; next < words.length; next++) {
      const end = endOfMatch(phrase, stepIndex + 1, words, next);
      if (end >= 0) return end;
    }
    return -1;
  }
  const word = words[at];
  return word && step.some((spelling) => spells(spelling, word))
    ? endOfMatch(phrase, stepIndex + 1, words, at + 1)
    : -1;
}

function spells(spelling: string, word: string): boolean {
  if (spelling === ANY_NUMBER) return isReference(word);
  if (spelling.endsWith('*')) return word.startsWith(spelling.slice(0, -1));
  return spelling.startsWith('*') ? word.endsWith(spelling.slice(1)) : spelling === word;
}

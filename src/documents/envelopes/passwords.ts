import { unique } from '../../common/collections.ts';
import type { DocumentFacts, ReadOptions } from '../facts/facts.ts';

const MAX_OFFERED = 20;
const MAX_LENGTH = 100;
/** A line that speaks of a password, and the next, where it often stands alone. */
const MENTION = /^.{0,300}\b(?:pass ?(?:word|code|phrase)s?|pwd?|pin|unlock|to open)\b.{0,300}(?:\s*\n.{1,100}$)?/gim;
const QUOTED = /["“‘'*]([^"“”‘’'*\n]{3,})["”’'*]/g;
const ANNOUNCED = /(?:\b(?:is|are|use|password|passcode|pwd?)\b[\s:=–-]*|[:=]\s*)(?=(\S{3,}))/gi;
const UNLIKE_A_WORD = /\S*[\d#$%&_]\S*/g;

/** What an email's text may mean as a password, the likeliest first. A wrong one costs only a try. */
export function passwordsIn(text: string): string[] {
  const mentions = (text.match(MENTION) ?? []).join('\n');
  const found = [QUOTED, ANNOUNCED, UNLIKE_A_WORD].flatMap((pattern) =>
    [...mentions.matchAll(pattern)].map(([whole, inner]) => inner ?? whole),
  );
  // The full stop after one may end the sentence or the password.
  const spellings = found.flatMap((each) => [each.replace(/^[("“<]|[.,;)"”>]+$/g, ''), each, each.replace(/!$/, '')]);
  const likely = unique(spellings).filter(({ length }) => length >= 3 && length <= MAX_LENGTH);
  const isPlainWord = (each: string): number => Number(/^[a-z]+$/.test(each));
  return likely.toSorted((a, b) => isPlainWord(a) - isPlainWord(b)).slice(0, MAX_OFFERED);
}

/** Reads a file, and if it is locked, tries the passwords that came with it. Gives the options that it ended with. */
export async function readUnlocking(
  options: ReadOptions,
  read: (options: ReadOptions) => Promise<DocumentFacts>,
): Promise<{ facts: DocumentFacts; options: ReadOptions }> {
  const facts = await read(options);
  for (const password of facts.needs === 'password' ? (options.offered_passwords ?? []) : []) {
    const unlocked = await read({ ...options, password });
    if (unlocked.needs !== 'password') return { facts: unlocked, options: { ...options, password } };
  }
  return { facts, options };
}

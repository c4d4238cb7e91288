import { z } from 'zod';
import { type Category, categorySchema } from '../schema/tags.ts';
import { RULES_DIGEST, readRules } from './files.ts';
import { Phrases } from './phrases.ts';
import { splitList } from './words.ts';

const listsSchema = z.record(z.string(), z.string());
const words = readRules('words.yaml', listsSchema);
const names = readRules('names.yaml', z.record(z.string(), listsSchema));
const costs = readRules('costs.yaml', z.partialRecord(categorySchema, z.string()));

export const RULES_VERSION = `${words.version}.${RULES_DIGEST}`;

function written(name: string): string {
  const list = words[name] ?? Object.values(name === 'cost_words' ? costs : (names[name] ?? {})).join('\n');
  if (!list) throw new Error(`The rules have no list called ${name}.`);
  return list;
}

/** Puts the phrases of a `@list` in its place. A phrase may name one. */
function expand(list: string): string[] {
  return splitList(list).flatMap((phrase) => {
    const [reference, name] = /@(\w+)/.exec(phrase) ?? [];
    return reference && name ? termList(name).map((each) => phrase.replace(reference, () => each)) : phrase;
  });
}

export function phrasesOf(list: string): Phrases {
  return new Phrases(expand(list));
}

const compiled = new Map<string, Phrases>();

/** A list of words.yaml or a kind of names.yaml, by its name. */
export function terms(name: string): Phrases {
  const phrases = compiled.get(name) ?? new Phrases(termList(name));
  compiled.set(name, phrases);
  return phrases;
}

const expanded = new Map<string, string[]>();

export function termList(name: string): readonly string[] {
  const list = expanded.get(name) ?? expand(written(name));
  expanded.set(name, list);
  return list;
}

export type Lookup<Value> = (words: readonly string[]) => Value | null;

function firstMatch<Key extends string>(lists: Partial<Record<Key, string>>): Lookup<Key> {
  const entries = Object.entries(lists).map(([key, list]) => [key as Key, phrasesOf(list as string)] as const);
  return (text) => entries.find(([, phrases]) => phrases.in(text))?.[0] ?? null;
}

/** Finds a well-known party of one kind, and gives its name as people write it. */
export function nameFinder(kind: string): Lookup<string> {
  const [any, which] = [terms(kind), firstMatch(names[kind] ?? {})];
  return (text) => (any.in(text) ? which(text) : null);
}

/** What a payee sells, by the words of a row. */
export const costIn: Lookup<Category> = firstMatch(costs);

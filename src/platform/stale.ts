import { isDeepStrictEqual } from 'node:util';
import { AppError } from './errors.ts';

/** Fields by name, with their values as the API gives them. */
export type Fields = Record<string, unknown>;

const inWords = new Intl.ListFormat('en');

/**
 * Refuses a write whose author saw other values than those that it would replace. `seen` holds the fields that were
 * edited, as they stood then. A field that already has the value `wanted` loses nothing, so it may have changed.
 */
export function assertUnchanged(seen: Fields | undefined, current: object, wanted: Fields = {}): void {
  const now: Fields = JSON.parse(JSON.stringify(current));
  const holds = (name: string, value: unknown): boolean => isDeepStrictEqual(now[name] ?? null, value ?? null);
  const changed = Object.entries(seen ?? {})
    .filter(([name, value]) => !holds(name, value) && !(name in wanted && holds(name, wanted[name])))
    .map(([name]) => name);
  if (changed.length === 0) return;
  const [only, ...more] = changed.map((name) => now[name]);
  const isBrief = more.length === 0 && typeof only === 'string' && /^.{1,80}$/.test(only);
  const fields = inWords.format(changed).replaceAll('_', ' ');
  throw stale(`The ${fields} changed`, isBrief ? `It is now “${only.replaceAll('_', ' ')}”.` : '');
}

/** `now` says what stands, in a sentence. */
export function stale(whatHappened: string, now = ''): AppError {
  return new AppError('stale', `${whatHappened} since you last looked, so nothing was saved. ${now}`.trim());
}

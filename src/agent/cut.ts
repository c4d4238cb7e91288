import { cleanText } from '../platform/text.ts';

/** Keeps both ends of a long text, and says how much is missing. No character is split. */
export function cutMiddle(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const half = Math.floor(maxLength / 2);
  const head = text.slice(0, half).replace(/\p{Surrogate}$/u, '');
  const tail = text.slice(text.length - half).replace(/^\p{Surrogate}/u, '');
  return `${head}\n[… ${text.length - head.length - tail.length} characters left out …]\n${tail}`;
}

/** Rewrites every string in a JSON value. */
export function mapStrings<Value>(value: Value, change: (text: string) => string): Value {
  return JSON.parse(JSON.stringify(value), (_key, each) => (typeof each === 'string' ? change(each) : each));
}

export function cleanJson<Value>(value: Value): Value {
  return mapStrings(value, cleanText);
}

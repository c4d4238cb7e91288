import { decodeHTMLStrict } from 'entities/decode';
import { tidy } from './tidy-text.ts';

/** The text that markup stands for. A bare ampersand, which banks often leave, stays. */
export function unescapeMarkup(text: string): string {
  return tidy(decodeHTMLStrict(text).replace(/\p{Cc}/gu, ' '));
}

/** The line of each record, given their offsets in order. Where records share a line, they are counted instead. */
export function recordNumbers(text: string, offsets: readonly number[]): number[] {
  let line = 1;
  let lineEnd = text.indexOf('\n');
  const lines = offsets.map((offset) => {
    for (; lineEnd >= 0 && lineEnd < offset; line++) lineEnd = text.indexOf('\n', lineEnd + 1);
    return line;
  });
  return new Set(lines).size === lines.length ? lines : offsets.map((_, at) => at + 1);
}

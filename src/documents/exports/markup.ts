import { tidy } from './decode-text.ts';

const NAMED_ENTITIES: Record<string, string> = {
  amp: '&',
  lt: '<',
  gt: '>',
  quot: '"',
  apos: "'",
  nbsp: ' ',
  euro: '€',
  pound: '£',
  minus: '-',
  ndash: '-',
  szlig: 'ß',
};
const ACCENTS: Record<string, string> = {
  grave: '\u0300',
  acute: '\u0301',
  circ: '\u0302',
  tilde: '\u0303',
  uml: '\u0308',
  ring: '\u030a',
  cedil: '\u0327',
};

/** The text that markup stands for. A bare ampersand, which banks often leave, stays. */
export function unescapeMarkup(text: string): string {
  return tidy(text.replace(/&(#?\w{1,8});/g, (entity, name: string) => characterNamed(name) ?? entity));
}

function characterNamed(name: string): string | undefined {
  if (name.startsWith('#')) {
    const code = Number(`0${name.slice(1)}`);
    return code >= 32 && code <= 0x10ffff ? String.fromCodePoint(code) : ' ';
  }
  if (Object.hasOwn(NAMED_ENTITIES, name)) return NAMED_ENTITIES[name];
  return Object.hasOwn(ACCENTS, name.slice(1)) ? `${name[0]}${ACCENTS[name.slice(1)]}`.normalize() : undefined;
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

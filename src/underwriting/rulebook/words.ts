/** Capitals and digits with single spaces between words: the form that every rule is written against. */
export function normalise(text: string): string {
  return text
    .normalize('NFKD')
    .toUpperCase()
    .replace(/[\p{M}'’]/gu, '')
    .replace(/[^\p{L}\p{N}&]+/gu, ' ')
    .trim();
}

export function wordsOf(text: string): string[] {
  return text.split(' ').filter(Boolean);
}

export function holdsWords(text: string, words: string): boolean {
  return ` ${text} `.includes(` ${words} `);
}

/** A number, date or masked account. Names such as Biz2Credit and 3M hold one digit at most. */
export function isReference(word: string): boolean {
  return /^\d+$|\d.*\d|^X{3,}/.test(word);
}

export function splitList(list: string): string[] {
  return list
    .split(/[,\n]/)
    .map((item) => item.trim())
    .filter(Boolean);
}

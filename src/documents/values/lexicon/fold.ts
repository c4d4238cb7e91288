/** Lower case without accents: the form in which all vocabulary is written and matched. */
export function fold(text: string): string {
  const lower = text.toLowerCase();
  if (!/[^ -~]/.test(lower)) return lower;
  return lower
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .replace(/[’`´]/g, "'")
    .replace(/ł/g, 'l')
    .replace(/ı/g, 'i')
    .replace(/ø/g, 'o');
}

/** The words of a text, folded, without digits and punctuation. */
export function wordsOf(text: string): string[] {
  return fold(text).match(/\p{L}+/gu) ?? [];
}

export function plain(text: string): string {
  return wordsOf(text).join(' ');
}

/**
 * Matches any of the comma-separated patterns in `plain` text, as whole words. Chinese, Japanese and Korean
 * have no spaces to go by, so those match anywhere.
 */
export function anyOf(patterns: string): RegExp {
  const all = patterns.split(/\s*,\s*/).map((pattern) => pattern.trim());
  const isUnspaced = (pattern: string): boolean => /[\u3040-\ud7af]/.test(pattern);
  const spaced = all.filter((pattern) => !isUnspaced(pattern));
  return new RegExp([`(?:^| )(?:${spaced.join('|')})(?= |$)`, ...all.filter(isUnspaced)].join('|'));
}

export function setOf(words: string): Set<string> {
  return new Set(words.trim().split(/\s+/));
}

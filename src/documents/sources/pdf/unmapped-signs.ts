import type { Word } from '../page-text.ts';

const UNMAPPED = /[\x80-\x9f\ue000-\uf8ff\ufffd]/g;
const AMOUNT = /^\D{0,4}\d[\d,.]*[.,]\d\d\D{0,2}$/;
/** A glyph on more of a page's amounts than this is their currency. */
const CURRENCY_SHARE = 0.9;

/**
 * Some fonts do not say which character their dash or currency sign is, and an amount that holds one would be no
 * amount. A glyph on only some of the amounts is taken for a minus; the balances then test that.
 */
export function withSignsMapped(words: Word[]): Word[] {
  const odd = words.filter(({ text }) => text.search(UNMAPPED) >= 0 && AMOUNT.test(text));
  if (odd.length === 0) return words;
  const amounts = words.filter(({ text }) => AMOUNT.test(text)).length;
  const meanings = new Map<string, string>();
  for (const glyph of new Set(odd.flatMap(({ text }) => text.match(UNMAPPED) ?? []))) {
    const holders = odd.filter(({ text }) => text.includes(glyph));
    const isCurrency = holders.length > CURRENCY_SHARE * amounts && !holders.some(({ text }) => /[$£€]/.test(text));
    meanings.set(glyph, isCurrency ? '' : '-');
  }
  return words
    .map((word) => ({ ...word, text: word.text.replace(UNMAPPED, (glyph) => meanings.get(glyph) ?? glyph) }))
    .filter(({ text }) => text !== '');
}

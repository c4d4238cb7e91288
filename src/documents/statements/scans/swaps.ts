import type { Box, Place } from '../../facts/source.ts';
import type { StatementFacts } from '../../facts/statement-facts.ts';
import { isScanned, type ScannedWord } from '../../sources/ocr/scanned-page.ts';
import type { PageText } from '../../sources/page-text.ts';

export type StatementReader = (pages: PageText[]) => StatementFacts[];

export interface PlacedWord {
  page: number;
  word: ScannedWord;
}

/** Another reading of one word, to be tried in its place. */
export interface Swap extends PlacedWord {
  text: string;
}

export function scannedWords(pages: PageText[]): PlacedWord[] {
  return pages.filter(isScanned).flatMap(({ number, words }) => words.map((word) => ({ page: number, word })));
}

export function rivalsOf(words: PlacedWord[]): Swap[] {
  return words.flatMap(({ page, word }) => word.rivals.map((text) => ({ page, word, text })));
}

/** Pages without a swap are passed on as they are, so that what was cached about them still serves. */
export function withSwaps(pages: PageText[], swaps: Swap[]): PageText[] {
  return pages.map((page) => {
    const texts = new Map(swaps.filter((swap) => swap.page === page.number).map((swap) => [swap.word, swap.text]));
    if (texts.size === 0 || !isScanned(page)) return page;
    const words = page.words.map((word): ScannedWord => {
      const text = texts.get(word);
      return text ? { ...word, text, rivals: [], sure: true, corrected: true } : word;
    });
    return { ...page, words };
  });
}

export function isWithin({ page, word }: { page: number; word: { box: Box } }, place: Place): boolean {
  if (place.page !== page || !place.box) return false;
  const [x, y] = [(word.box[0] + word.box[2]) / 2, (word.box[1] + word.box[3]) / 2];
  return x >= place.box[0] && x <= place.box[2] && y >= place.box[1] && y <= place.box[3];
}

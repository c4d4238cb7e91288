import type { PageText, Word } from '../page-text.ts';

export interface ScannedWord extends Word {
  confidence: number;
  /** Other ways in which OCR read it, likeliest first. */
  rivals: string[];
  /** False for a figure whose readings disagree, or are all poor. */
  sure: boolean;
  /** What it is, or by its column should be. */
  figure: 'amount' | 'date' | null;
  /** The text is not what OCR favoured, but a rival that the balances prove. */
  corrected?: boolean;
}

export interface ScannedPage extends PageText {
  origin: 'ocr';
  words: ScannedWord[];
  /** It bears print, and most of that could not be read. */
  illegible: boolean;
}

export function isScanned(page: PageText): page is ScannedPage {
  return page.origin === 'ocr';
}

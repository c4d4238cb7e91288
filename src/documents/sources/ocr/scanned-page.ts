import type { PageText, Word } from '../page-text.ts';
import { boxInPicture, type Placement, scaled } from './placement.ts';

/** A quick reading looks again only at figures that leave doubt. A close one, for pages that do not add up, at all. */
export type Care = 'quick' | 'close';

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
  care: Care;
  placement: Placement;
  /** The picture's pixels to a point. */
  scale: number;
}

/** A scanned page as plain data, which can be stored. */
export type PlainScan = Omit<ScannedPage, 'toDisplayed'>;

export function toPlain({ toDisplayed: _, ...scan }: ScannedPage): PlainScan {
  return scan;
}

export function fromPlain(scan: PlainScan): ScannedPage {
  const { placement, scale } = scan;
  return { ...scan, toDisplayed: (box) => scaled(boxInPicture(placement, scaled(box, scale)), 1 / scale) };
}

export function isScanned(page: PageText): page is ScannedPage {
  return page.origin === 'ocr';
}

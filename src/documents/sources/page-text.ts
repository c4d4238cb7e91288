import type { Box } from '../facts/source.ts';

export interface Word {
  text: string;
  box: Box;
  /** Font size in points; for OCR, estimated from the line. */
  size: number;
  /** From 0 to 100, only for words that OCR read. */
  confidence?: number;
}

/** The visible, upright words of one page, in no particular order. */
export interface PageText {
  /** Counted from 1. */
  number: number;
  width: number;
  height: number;
  words: Word[];
  origin: 'text' | 'ocr';
  /** Takes a box among the words back to the displayed page. Only a page that was turned or straightened has it. */
  toDisplayed?: (box: Box) => Box;
}

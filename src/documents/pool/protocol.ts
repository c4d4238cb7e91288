import type { DocumentFacts, NamedBytes, ReadOptions } from '../facts/facts.ts';
import type { MarkdownOptions } from '../markdown/to-markdown.ts';
import type { Care, PlainScan } from '../sources/ocr/scanned-page.ts';
import type { PagePicture, PictureOptions } from '../sources/page-picture.ts';
import type { PlainPage, TextOptions } from '../sources/plain-pages.ts';

export interface ScanRequest {
  pages: number[];
  care: Care;
}

/** Each task's input. `scans` are pages that OCR has read before. */
export type Task = { file: NamedBytes } & (
  | { job: 'read'; options: ReadOptions; explain: boolean }
  | { job: 'readToStore'; options: ReadOptions; scans: PlainScan[] | undefined }
  | { job: 'recognise'; request: ScanRequest; password: string | undefined }
  | { job: 'renderPage'; page: number; options: PictureOptions }
  | { job: 'pageTexts'; options: TextOptions; scans: PlainScan[] }
  | { job: 'toMarkdown'; options: MarkdownOptions }
);

/** The facts, packed, or else the pages that OCR must read first. `options` has the password that opened the file. */
export type StorableReading = { options: ReadOptions } & ({ facts: string } | { unscanned: ScanRequest });

export interface Results {
  read: DocumentFacts;
  readToStore: StorableReading;
  recognise: PlainScan[];
  renderPage: PagePicture;
  pageTexts: PlainPage[];
  toMarkdown: { markdown: string };
}

export type Report = { done: number; total: number } | { line: string };

export type Outcome = { result: unknown } | { refusal: string; needs: DocumentFacts['needs'] };

import type { DocumentFacts, NamedBytes, ReadOptions } from '../facts.ts';
import type { MarkdownOptions } from '../markdown/to-markdown.ts';
import type { PagePicture, PictureOptions } from '../sources/page-picture.ts';
import type { PlainPage, TextOptions } from '../sources/plain-pages.ts';

export type Task =
  | { job: 'read'; file: NamedBytes; options: ReadOptions; explain: boolean }
  | { job: 'renderPage'; file: NamedBytes; page: number; options: PictureOptions }
  | { job: 'pageTexts'; file: NamedBytes; options: TextOptions }
  | { job: 'toMarkdown'; file: NamedBytes; options: MarkdownOptions };

export interface Results {
  read: DocumentFacts;
  renderPage: PagePicture;
  pageTexts: PlainPage[];
  toMarkdown: { markdown: string };
}

export type Reply =
  | { type: 'progress'; done: number; total: number }
  | { type: 'explain'; line: string }
  /** `spent`: the thread has grown or failed, and should not get another task. */
  | { type: 'result'; result: unknown; spent: boolean }
  | { type: 'refusal'; message: string; needs: DocumentFacts['needs'] };

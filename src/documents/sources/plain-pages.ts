import type { NamedBytes, ReadHooks } from '../facts/facts.ts';
import type { Box } from '../facts/source.ts';
import type { PageText, Word } from './page-text.ts';
import { type PagedFile, withPagedFile } from './paged-file.ts';
import { ownText, readPages, withOcr } from './read-pages.ts';

export interface TextOptions {
  password?: string;
  /** Exactly which pages to read by OCR. The default is those that need it. */
  scanned?: number[];
}

export interface PlainWord extends Word {
  /** Its box on the displayed page, where the page was straightened for reading. */
  displayed?: Box;
}

/** A page's text as plain data, which can pass between threads. */
export interface PlainPage extends Omit<PageText, 'toDisplayed'> {
  words: PlainWord[];
  /** It bears print, and OCR could not read most of it. */
  illegible?: boolean;
}

export function readPlainPages({ bytes }: NamedBytes, options: TextOptions, hooks: ReadHooks): Promise<PlainPage[]> {
  return withPagedFile(bytes, options.password, async (file) => {
    const pages = await (options.scanned
      ? withOcr(file, ownTexts(file), options.scanned, hooks)
      : readPages(file, hooks));
    return pages.map(({ toDisplayed, ...page }) =>
      toDisplayed
        ? { ...page, words: page.words.map((word) => ({ ...word, displayed: toDisplayed(word.box) })) }
        : page,
    );
  });
}

function ownTexts(file: PagedFile): PageText[] {
  return Array.from({ length: file.pageCount }, (_, index) => ownText(file, index + 1));
}

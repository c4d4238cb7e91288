import type { ReadHooks } from './facts.ts';
import type { PageText } from './page-text.ts';
import type { PagedFile } from './paged-file.ts';
import { readPageText } from './pdf/page-words.ts';

/** The words of every page. */
export async function readPages(file: PagedFile, hooks: ReadHooks): Promise<PageText[]> {
  const pages: PageText[] = [];
  for (let number = 1; number <= file.pageCount; number++) {
    pages.push(file.pdf ? readPageText(file.pdf, number) : { number, ...file.size(number), words: [], origin: 'text' });
    hooks.progress?.(number, file.pageCount);
  }
  return pages;
}

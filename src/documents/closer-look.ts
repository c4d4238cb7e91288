import type { ReadHooks, ReadOptions } from './facts.ts';
import { type FoundStatements, findStatements } from './find-statements.ts';
import { hasGaps } from './outcome.ts';
import { isScanned } from './sources/ocr/scanned-page.ts';
import type { PagedFile } from './sources/paged-file.ts';
import { withOcr } from './sources/read-pages.ts';

/** Has OCR read again, closely, the scanned pages whose statement leaves a gap or a doubt. */
export async function withCloserLook(
  file: PagedFile,
  quick: FoundStatements,
  options: ReadOptions,
  hooks: ReadHooks,
): Promise<FoundStatements> {
  const { pages, statements, unsure, unread } = quick;
  const open = [...statements.filter((one) => hasGaps(one) || one.doubts.length > 0), ...unsure];
  const inDoubt = new Set([...unread, ...open.flatMap((statement) => statement.pages)]);
  const numbers = pages
    .filter((page) => isScanned(page) && page.care === 'quick' && !page.illegible && inDoubt.has(page.number))
    .filter((page) => page.words.some(({ text }) => /\d[.,/]\d/.test(text)))
    .map((page) => page.number);
  if (numbers.length === 0) return quick;
  hooks.explain?.(`A gap or a doubt remains, so OCR takes a closer look at ${numbers.length} pages.`);
  return findStatements(await withOcr(file, pages, numbers, hooks, 'close'), options, hooks);
}

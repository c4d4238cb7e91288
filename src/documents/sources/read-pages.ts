import type { ReadHooks } from '../facts/facts.ts';
import { enforceLimit } from '../limits.ts';
import type { Care, ScannedPage } from './ocr/scanned-page.ts';
import { needsOcr } from './ocr/text-layer.ts';
import type { PageText } from './page-text.ts';
import type { PagedFile } from './paged-file.ts';
import type { Pdf } from './pdf/open-pdf.ts';
import { readPageText } from './pdf/page-words.ts';

/** For a caller that has OCR run elsewhere, a few pages at a time. */
export interface ScanHooks extends ReadHooks {
  /** Pages that OCR has read already. */
  scans?: ScannedPage[];
  /** Is told which other pages OCR is about to read, and may throw to prevent it. */
  beforeOcr?(numbers: number[], care: Care): void;
}

/**
 * The words of every page: its own text where that is sound, and otherwise by OCR.
 * `whileLoaded` is called while a PDF's page is still parsed, since parsing it again would double the cost.
 */
export async function readPages(
  file: PagedFile,
  hooks: ReadHooks,
  whileLoaded?: (pdf: Pdf, number: number) => void,
): Promise<PageText[]> {
  const { pdf, pageCount } = file;
  const pages: PageText[] = [];
  const scanned: number[] = [];
  for (let number = 1; number <= pageCount; number++) {
    const page = ownText(file, number);
    pages.push(page);
    if (!pdf || needsOcr(pdf, page)) scanned.push(number);
    if (pdf) whileLoaded?.(pdf, number);
    enforceLimit('scannedPages', scanned.length);
    hooks.progress?.(number - scanned.length, pageCount);
  }
  return withOcr(file, pages, scanned, hooks);
}

/** A picture has none. */
export function ownText(file: PagedFile, number: number): PageText {
  return file.pdf ? readPageText(file.pdf, number) : { number, ...file.size(number), words: [], origin: 'text' };
}

/** The same pages, with those of the given numbers read by OCR. */
export async function withOcr(
  file: PagedFile,
  pages: PageText[],
  numbers: number[],
  hooks: ScanHooks,
  care: Care = 'quick',
): Promise<PageText[]> {
  const serves = (scan: ScannedPage): boolean =>
    numbers.includes(scan.number) && (care === 'quick' || scan.care === care);
  const known = new Map(hooks.scans?.filter(serves).map((scan) => [scan.number, scan]));
  const result = pages.map((page) => known.get(page.number) ?? page);
  const wanted = numbers.filter((number) => !known.has(number));
  if (wanted.length === 0) return result;
  hooks.beforeOcr?.(wanted, care);
  const { recognisePages } = await import('./ocr/recognise-pages.ts');
  let done = pages.length - wanted.length;
  await recognisePages(file, wanted, care, (page) => {
    result[page.number - 1] = page;
    const unsure = page.words.filter((word) => word.figure && !word.sure).length;
    hooks.explain?.(`Page ${page.number} was read by OCR: ${page.words.length} words, ${unsure} doubtful figures.`);
    hooks.progress?.(++done, pages.length);
  });
  return result;
}

import type { PageText } from '../../../src/documents/sources/page-text.ts';
import { openPdf } from '../../../src/documents/sources/pdf/open-pdf.ts';
import { readPageText } from '../../../src/documents/sources/pdf/page-words.ts';

export async function pagesOfPdf(bytes: Uint8Array): Promise<PageText[]> {
  const pdf = await openPdf(bytes);
  try {
    return Array.from({ length: pdf.pageCount }, (_, index) => readPageText(pdf, index + 1));
  } finally {
    pdf.close();
  }
}

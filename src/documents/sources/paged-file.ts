import { UnreadableFile } from '../facts/facts.ts';
import { enforceLimit } from '../limits.ts';
import { pagedFormatOf } from './detect-format.ts';
import { openPdf, type Pdf } from './pdf/open-pdf.ts';
import { type Pixels, pageSize, renderPage } from './pdf/render-page.ts';
import { openPictures } from './pictures/open-pictures.ts';

/** A PDF, a picture or a fax. Pages count from 1. */
export interface PagedFile {
  pageCount: number;
  /** Null for a picture, which has no text of its own. */
  pdf: Pdf | null;
  /** As displayed, in points. */
  size(page: number): { width: number; height: number };
  /** At `scale` pixels to the point. */
  draw(page: number, scale: number): Promise<Pixels>;
}

/** Lends the opened file for the length of the call. Throws `UnreadableFile`. */
export async function withPagedFile<Result>(
  bytes: Uint8Array,
  password: string | undefined,
  use: (file: PagedFile) => Promise<Result>,
): Promise<Result> {
  enforceLimit('fileBytes', bytes.length);
  const format = pagedFormatOf(bytes);
  if (!format) throw new UnreadableFile('This file is neither a PDF nor a picture, so it has no pages.');
  const file = format === 'pdf' ? pagesOfPdf(await openPdf(bytes, password)) : await openPictures(bytes);
  try {
    if (file.pageCount < 1) throw new UnreadableFile('This file has no pages. Ask for a new copy.');
    enforceLimit('pages', file.pageCount);
    return await use(file);
  } finally {
    file.pdf?.close();
  }
}

function pagesOfPdf(pdf: Pdf): PagedFile {
  return {
    pageCount: pdf.pageCount,
    pdf,
    size: (page) => pageSize(pdf, page),
    draw: async (page, scale) => renderPage(pdf, page, scale),
  };
}

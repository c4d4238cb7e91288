import type { Canvas } from '@napi-rs/canvas';
import type { DocxDocumentSession, NodeCanvasFactory } from '@silurus/ooxml/node';
import { type NamedBytes, type ReadHooks, UnreadableFile } from '../facts/facts.ts';
import { enforceLimit } from '../limits.ts';
import type { PagePicture, PictureOptions } from '../sources/page-picture.ts';

/** Text is reported only while a page is drawn, and a tiny picture costs least. */
const THUMBNAIL_WIDTH = 16;
const MAX_SIDE = 6000;

/** A reader thread runs one task at a time. */
let last: { bytes: Buffer; layout: DocxDocumentSession } | null = null;

export function damagedDocx(): UnreadableFile {
  return new UnreadableFile('This Word file is damaged. Save it again, or ask for a new copy.');
}

/** One page of a Word file, laid out with the fonts on this machine. */
export async function drawDocxPage({ bytes }: NamedBytes, page: number, options: PictureOptions): Promise<PagePicture> {
  const layout = await layoutOf(bytes);
  const { pageCount } = layout;
  if (!Number.isInteger(page) || page < 1 || page > pageCount) {
    throw new UnreadableFile(`There is no page ${page}: the last page is ${pageCount}.`);
  }
  const { widthPt, heightPt } = layout.pageSize(page - 1);
  const { maxSide = MAX_SIDE, scale = options.maxSide ? Infinity : 2 } = options;
  const width = Math.floor(widthPt * Math.min(scale, maxSide / Math.max(widthPt, heightPt)));
  const canvas = (await layout.renderPage(page - 1, { width, dpr: 1 })) as unknown as Canvas;
  return { png: await canvas.encode('png'), width: canvas.width, height: canvas.height, pageCount };
}

export interface Pagination {
  pageCount: number;
  /** The page, from 0, on which a block of the body starts: `"4"` for the fifth block, `"4.2"` for its third row. */
  starts: Map<string, number>;
}

/** From the same layout that draws the pages, so that page 3 of the text is page 3 of the pictures. */
export async function paginateDocx(bytes: Uint8Array, hooks: ReadHooks): Promise<Pagination> {
  const layout = await layoutOf(bytes);
  const starts = new Map<string, number>();
  for (let page = 0; page < layout.pageCount; page++) {
    await layout.renderPage(page, {
      width: THUMBNAIL_WIDTH,
      onTextRun({ source }) {
        if (source?.story !== 'body') return;
        for (const key of [source.path.slice(0, 1).join(), source.path.slice(0, 2).join('.')]) {
          if (!starts.has(key)) starts.set(key, page);
        }
      },
    });
    hooks.progress?.(page + 1, layout.pageCount);
  }
  return { pageCount: layout.pageCount, starts };
}

/** Laying out takes far longer than drawing, and pages are asked for one after another, so the last layout is kept. */
async function layoutOf(bytes: Uint8Array): Promise<DocxDocumentSession> {
  if (last?.bytes.equals(bytes)) return last.layout;
  enforceLimit('fileBytes', bytes.length);
  const earlier = last;
  last = null;
  await earlier?.layout.close();
  const { openDocxDocument } = await import('@silurus/ooxml/node');
  const { createCanvas, loadImage } = await import('@napi-rs/canvas');
  const factory = {
    createCanvas,
    loadImage: (image: ArrayBuffer | Uint8Array) => loadImage(Buffer.from(new Uint8Array(image))),
  } as unknown as NodeCanvasFactory;
  const layout = await openDocxDocument(bytes, { factory }).catch(() => Promise.reject(damagedDocx()));
  last = { bytes: Buffer.from(bytes), layout };
  return layout;
}

import { UnreadableFile } from '../../facts/facts.ts';
import type { Pdf } from './open-pdf.ts';

export interface Pixels {
  width: number;
  height: number;
  /** Red, green, blue and alpha, row by row from the top. */
  data: Uint8ClampedArray<ArrayBuffer>;
}

const WITH_ANNOTATIONS = 0x01;
const RGBA_BYTE_ORDER = 0x10;
const WHITE = 0xffffffff;
/** A larger page is drawn at a smaller scale. */
const MAX_PIXELS = 40_000_000;

/** The size of a page as it is displayed, in points. Cheap: the page is not parsed. */
export function pageSize({ pdfium, document }: Pdf, number: number): { width: number; height: number } {
  const { raw, scratch } = pdfium;
  if (!raw.FPDF_GetPageSizeByIndexF(document, number - 1, scratch)) {
    throw new UnreadableFile(`Page ${number} of this PDF is damaged or missing. Download it again.`);
  }
  return { width: pdfium.view().getFloat32(scratch, true), height: pdfium.view().getFloat32(scratch + 4, true) };
}

/** Draws a page on white, at `scale` pixels to the point. */
export function renderPage(pdf: Pdf, number: number, scale: number): Pixels {
  const { raw } = pdf.pdfium;
  const size = pageSize(pdf, number);
  const fitted = Math.min(scale, Math.sqrt(MAX_PIXELS / (size.width * size.height)));
  const width = Math.max(1, Math.round(size.width * fitted));
  const height = Math.max(1, Math.round(size.height * fitted));
  return pdf.withPage(number, (page) => {
    const bitmap = raw.FPDFBitmap_Create(width, height, 1);
    if (!bitmap) throw new UnreadableFile(`Page ${number} of this PDF is too large to draw.`);
    try {
      raw.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
      raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, WITH_ANNOTATIONS | RGBA_BYTE_ORDER);
      drawFormFields(pdf, page, bitmap, width, height);
      const buffer = raw.FPDFBitmap_GetBuffer(bitmap) >>> 0;
      return { width, height, data: new Uint8ClampedArray(pdf.pdfium.bytes(buffer, width * height * 4)) };
    } finally {
      raw.FPDFBitmap_Destroy(bitmap);
    }
  });
}

/** PDFium leaves what was typed into a form to its form environment. Without this, a filled-in form looks blank. */
function drawFormFields(
  { pdfium: { raw }, document }: Pdf,
  page: number,
  bitmap: number,
  width: number,
  height: number,
): void {
  if (raw.FPDFPage_GetAnnotCount(page) === 0) return;
  const info = raw.PDFiumExt_OpenFormFillInfo();
  const form = raw.PDFiumExt_InitFormFillEnvironment(document, info);
  if (form) {
    raw.FORM_OnAfterLoadPage(page, form);
    raw.FPDF_FFLDraw(form, bitmap, page, 0, 0, width, height, 0, WITH_ANNOTATIONS | RGBA_BYTE_ORDER);
    raw.FORM_OnBeforeClosePage(page, form);
    raw.PDFiumExt_ExitFormFillEnvironment(form);
  }
  raw.PDFiumExt_CloseFormFillInfo(info);
}

export async function encodePng({ width, height, data }: Pixels): Promise<Uint8Array> {
  const { createCanvas, ImageData } = await import('@napi-rs/canvas');
  const canvas = createCanvas(width, height);
  canvas.getContext('2d').putImageData(new ImageData(data, width, height), 0, 0);
  return canvas.encode('png');
}

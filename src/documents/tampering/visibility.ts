import { type Box, unionOfBoxes } from '../facts/source.ts';
import type { PageGeometry } from '../sources/pdf/page-geometry.ts';
import type { Pdfium } from '../sources/pdf/pdfium.ts';
import type { TextObject } from './page-objects.ts';

const WITH_ANNOTATIONS = 0x01;
const WHITE = 0xffffffff;
const PIXELS_ACROSS_PAGE = 1000;
/** A smaller change in a pixel is not seen. */
const FAINT = 12;

/**
 * Draws the page with and without these texts, and returns a test of whether that changed a box. Geometry cannot say
 * what a mask, a clip or a blend lets through; the pixels can.
 */
export function visibilityTest(
  pdfium: Pdfium,
  page: number,
  geometry: PageGeometry,
  texts: TextObject[],
): (box: Box) => boolean {
  const { raw } = pdfium;
  const scale = PIXELS_ACROSS_PAGE / Math.max(geometry.width, geometry.height);
  const pageWidth = Math.round(geometry.width * scale);
  const pageHeight = Math.round(geometry.height * scale);
  const area = unionOfBoxes(texts.map((text) => text.box));
  const left = Math.max(0, Math.floor(area[0] * scale));
  const top = Math.max(0, Math.floor(area[1] * scale));
  const width = Math.min(pageWidth, Math.ceil(area[2] * scale)) - left;
  const height = Math.min(pageHeight, Math.ceil(area[3] * scale)) - top;
  if (!(width > 0 && height > 0)) return () => true;

  function draw(): Uint8Array {
    const bitmap = raw.FPDFBitmap_Create(width, height, 1);
    raw.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
    raw.FPDF_RenderPageBitmap(bitmap, page, -left, -top, pageWidth, pageHeight, 0, WITH_ANNOTATIONS);
    const pixels = pdfium.bytes(raw.FPDFBitmap_GetBuffer(bitmap) >>> 0, width * height * 4).slice();
    raw.FPDFBitmap_Destroy(bitmap);
    return pixels;
  }

  const withTexts = draw();
  for (const { object } of texts) raw.FPDFPageObj_SetIsActive(object, 0);
  const without = draw();
  for (const { object } of texts) raw.FPDFPageObj_SetIsActive(object, 1);

  return (box) => {
    const firstX = Math.max(0, Math.ceil(box[0] * scale) + 1 - left);
    const lastX = Math.min(width, Math.floor(box[2] * scale) - 1 - left);
    const firstY = Math.max(0, Math.ceil(box[1] * scale) + 1 - top);
    const lastY = Math.min(height, Math.floor(box[3] * scale) - 1 - top);
    // What is too small to test is given the benefit of the doubt.
    if (lastX - firstX < 2 || lastY - firstY < 3) return true;
    for (let y = firstY; y < lastY; y++) {
      for (let at = (y * width + firstX) * 4; at < (y * width + lastX) * 4; at++) {
        if (Math.abs((withTexts[at] ?? 0) - (without[at] ?? 0)) > FAINT) return true;
      }
    }
    return false;
  };
}

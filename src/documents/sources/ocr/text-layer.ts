import type { PageText } from '../page-text.ts';
import type { Pdf } from '../pdf/open-pdf.ts';
import { scratchBox } from '../pdf/page-geometry.ts';
import type { Pdfium } from '../pdf/pdfium.ts';

const OBJECT = { path: 2, image: 3, form: 5 };
const MAX_FORM_DEPTH = 4;
/** A stamp, a fax header or a page number; a page of print has more. */
const FEW_WORDS = 40;
const NO_WORDS = 5;
/** Shares of the page that pictures cover. */
const WHOLE_PAGE = 0.7;
const PART_OF_PAGE = 0.15;
/** Text that was turned into outlines has a dozen curves a letter. */
const OUTLINE_SEGMENTS = 2_000;

/** Whether a page's own text is missing, unreadable or hidden under its picture, so that OCR must read it. */
export function needsOcr(pdf: Pdf, text: PageText): boolean {
  if (isGibberish(text)) return true;
  if (text.words.length >= FEW_WORDS) return isUnderPicture(pdf, text);
  const { pictures, segments } = artworkOf(pdf, text);
  return segments >= OUTLINE_SEGMENTS || pictures >= (text.words.length < NO_WORDS ? PART_OF_PAGE : WHOLE_PAGE);
}

/** Whether a page with text of its own may still hold print that only OCR can reach. */
export function mayHidePrint(pdf: Pdf, text: PageText): boolean {
  const { pictures, segments } = artworkOf(pdf, text);
  const sparse = text.words.length < FEW_WORDS;
  return pictures >= (sparse ? PART_OF_PAGE : WHOLE_PAGE) || segments >= 5 * OUTLINE_SEGMENTS;
}

/** A font without a map to Unicode gives control codes, private-use characters or a soup of symbols. */
function isGibberish({ words }: PageText): boolean {
  const sample = words.filter((_, index) => index % Math.ceil(words.length / 24) === 0);
  const garbled = sample.filter(({ text }) =>
    /[\p{Cc}\p{Co}\ufffd]|[!"#%&'<=>?@[\\\]^{|}~].*[!"%&<=>?@[\\\]^{|}~]./u.test(text),
  );
  return sample.length >= 8 && garbled.length > 0.35 * sample.length;
}

/** Some scanners hide their OCR text by drawing the picture last. That text is a guess, and we make our own. */
function isUnderPicture(pdf: Pdf, { number, width, height }: PageText): boolean {
  const { pdfium } = pdf;
  const { raw } = pdfium;
  return pdf.withPage(number, (page) => {
    const last = raw.FPDFPage_GetObject(page, raw.FPDFPage_CountObjects(page) - 1);
    if (raw.FPDFPageObj_GetType(last) !== OBJECT.image || areaOf(pdfium, last) < WHOLE_PAGE * width * height)
      return false;
    return isOpaque(pdfium, raw.FPDFImageObj_GetRenderedBitmap(pdf.document, page, last));
  });
}

/** A broker's watermark is a picture over the whole page too, but the text shows through it. Frees the bitmap. */
function isOpaque(pdfium: Pdfium, bitmap: number): boolean {
  const { raw } = pdfium;
  if (!bitmap) return false;
  const length = raw.FPDFBitmap_GetStride(bitmap) * raw.FPDFBitmap_GetHeight(bitmap);
  const pixels = pdfium.bytes(raw.FPDFBitmap_GetBuffer(bitmap) >>> 0, length);
  let solid = 0;
  for (let alpha = 3; alpha < length; alpha += 4) if (pixels[alpha] === 255) solid++;
  raw.FPDFBitmap_Destroy(bitmap);
  return solid > 0.9 * (length / 4);
}

/** The share of the page that pictures cover, and the number of lines and curves drawn. */
function artworkOf(pdf: Pdf, { number, width, height }: PageText): { pictures: number; segments: number } {
  const { pdfium } = pdf;
  const { raw, scratch } = pdfium;
  const artwork = { pictures: 0, segments: 0 };

  function visit(object: number, enlargement: number, depth: number): void {
    const type = raw.FPDFPageObj_GetType(object);
    if (type === OBJECT.image) artwork.pictures += (areaOf(pdfium, object) * enlargement) / (width * height);
    if (type === OBJECT.path && raw.FPDFPath_CountSegments(object) > 6) {
      artwork.segments += raw.FPDFPath_CountSegments(object);
    }
    if (type !== OBJECT.form || depth >= MAX_FORM_DEPTH) return;
    raw.FPDFPageObj_GetMatrix(object, scratch);
    const [a, b, c, d] = scratchBox(pdfium);
    for (let index = 0; index < raw.FPDFFormObj_CountObjects(object); index++) {
      visit(raw.FPDFFormObj_GetObject(object, index), enlargement * Math.abs(a * d - b * c), depth + 1);
    }
  }

  pdf.withPage(number, (page) => {
    const count = raw.FPDFPage_CountObjects(page);
    for (let index = 0; index < count; index++) visit(raw.FPDFPage_GetObject(page, index), 1, 0);
  });
  return artwork;
}

function areaOf(pdfium: Pdfium, object: number): number {
  const { raw, scratch } = pdfium;
  if (!raw.FPDFPageObj_GetBounds(object, scratch, scratch + 4, scratch + 8, scratch + 12)) return 0;
  const [left, bottom, right, top] = scratchBox(pdfium);
  return Math.abs((right - left) * (top - bottom));
}

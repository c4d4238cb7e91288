import type { Box } from '../facts/source.ts';
import { compose, type Matrix, scratchBox, scratchMatrix, transformBox } from '../sources/pdf/page-geometry.ts';
import { type Pdfium, scratchFloat, scratchInteger } from '../sources/pdf/pdfium.ts';
import { OBJECT, walkObjects } from '../sources/pdf/walk-objects.ts';

/** One piece of text as the page draws it. `object` and `font` are handles, good only within the page. */
export interface TextObject {
  object: number;
  /** Its turn in the page's drawing. Later objects paint over earlier ones. */
  order: number;
  box: Box;
  baseline: number;
  font: number;
  family: string;
  /** The family with its weight and slant. An editor embeds a second copy of a face, under another handle. */
  face: string;
  size: number;
  /** Its horizontal scale over its vertical one. */
  stretch: number;
  /** 0xRRGGBB. */
  color: number;
  painted: boolean;
}

/** A filled shape or a picture, which may hide what was drawn before it. */
export interface Patch {
  order: number;
  box: Box;
  kind: 'white' | 'colored' | 'image';
}

export interface PageObjects {
  texts: TextObject[];
  patches: Patch[];
}

type FontNames = Pick<TextObject, 'family' | 'face'>;

const UNPAINTED_RENDER_MODES = [3, 7];
const UNKNOWN_SIZE = 9;
/** Anything thinner is a rule. */
const MIN_THICKNESS = 3;

export function readPageObjects(pdfium: Pdfium, page: number, toDisplayed: Matrix): PageObjects {
  const objects: PageObjects = { texts: [], patches: [] };
  const fonts = new Map<number, FontNames>();
  walkObjects(pdfium, page, toDisplayed, (object, type, matrix, order) => {
    if (type === OBJECT.text) {
      objects.texts.push(readText(pdfium, object, matrix, order, fonts));
    } else {
      const patch = readPatch(pdfium, object, type, matrix, order);
      if (patch) objects.patches.push(patch);
    }
  });
  return objects;
}

export function isNearWhite(color: number): boolean {
  return (color & 0xf0f0f0) === 0xf0f0f0;
}

/** "ABCDEF+Arial-BoldMT" and "ArialMT" are both Arial. */
export function fontFamily(baseName: string): string {
  const family = baseName.replace(/^[A-Z]{6}\+/, '').split(/[-,]/)[0] ?? '';
  return family.replace(/(?:\s?(?:Bold|Italic|Oblique|Regular|Medium|Semibold|Light|PS|MT))+$/, '') || 'unnamed';
}

function fontNames(baseName: string, font: number): FontNames {
  const family = fontFamily(baseName);
  const face = baseName.replace(/^[A-Z]{6}\+|[^A-Za-z\d]|Regular|PS|MT/g, '');
  return { family, face: face || `unnamed ${font}` };
}

function readText(
  pdfium: Pdfium,
  object: number,
  page: Matrix,
  order: number,
  fonts: Map<number, FontNames>,
): TextObject {
  const { raw, scratch } = pdfium;
  const box = boundsOf(pdfium, object, page);
  raw.FPDFPageObj_GetMatrix(object, scratch);
  const { a, b, c, d, f } = compose(scratchMatrix(pdfium), page);
  raw.FPDFTextObj_GetFontSize(object, scratch);
  const stated = Math.abs(scratchFloat(pdfium, 0)) * Math.sqrt(c * c + d * d);
  const { color, alpha } = fillOf(pdfium, object);
  const painted = alpha > 0 && !UNPAINTED_RENDER_MODES.includes(raw.FPDFTextObj_GetTextRenderMode(object));

  const font = raw.FPDFTextObj_GetFont(object);
  const names = fonts.get(font) ?? fontNames(baseNameOf(pdfium, font), font);
  fonts.set(font, names);
  const stretch = Math.sqrt((a * a + b * b) / (c * c + d * d)) || 1;
  // A Type 3 font may state any size, and scale its glyphs itself.
  const size = stated < 2 && Math.min(box[2] - box[0], box[3] - box[1]) > 2 * stated ? UNKNOWN_SIZE : stated;
  return {
    object,
    order,
    box,
    baseline: f,
    font,
    family: names.family,
    face: names.face,
    size,
    stretch,
    color,
    painted,
  };
}

function readPatch(pdfium: Pdfium, object: number, type: number, page: Matrix, order: number): Patch | null {
  const { raw, scratch } = pdfium;
  const box = boundsOf(pdfium, object, page);
  if (box[2] - box[0] < MIN_THICKNESS || box[3] - box[1] < MIN_THICKNESS) return null;
  if (type !== OBJECT.path) return { order, box, kind: type === OBJECT.image ? 'image' : 'colored' };

  raw.FPDFPath_GetDrawMode(object, scratch, scratch + 4);
  if (scratchInteger(pdfium, 0) === 0) {
    // A broad pen hides text as well as a filled box does.
    raw.FPDFPageObj_GetStrokeWidth(object, scratch);
    const broad = scratchFloat(pdfium, 0) * Math.abs(page.a) >= 5 && raw.FPDFPath_CountSegments(object) === 2;
    return broad ? { order, box, kind: 'colored' } : null;
  }
  return { order, box, kind: isNearWhite(fillOf(pdfium, object).color) ? 'white' : 'colored' };
}

function boundsOf(pdfium: Pdfium, object: number, page: Matrix): Box {
  const { raw, scratch } = pdfium;
  raw.FPDFPageObj_GetBounds(object, scratch, scratch + 4, scratch + 8, scratch + 12);
  return transformBox(page, scratchBox(pdfium));
}

function fillOf(pdfium: Pdfium, object: number): { color: number; alpha: number } {
  const { raw, scratch } = pdfium;
  if (!raw.FPDFPageObj_GetFillColor(object, scratch, scratch + 4, scratch + 8, scratch + 12)) {
    return { color: 0, alpha: 255 };
  }
  const color = (scratchInteger(pdfium, 0) << 16) | (scratchInteger(pdfium, 1) << 8) | scratchInteger(pdfium, 2);
  return { color, alpha: scratchInteger(pdfium, 3) };
}

function baseNameOf(pdfium: Pdfium, font: number): string {
  const length = pdfium.raw.FPDFFont_GetBaseFontName(font, pdfium.scratch, 256);
  return length > 1 && length <= 256 ? Buffer.from(pdfium.bytes(pdfium.scratch, length - 1)).toString('latin1') : '';
}

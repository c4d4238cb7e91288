import type { Box } from '../../facts/source.ts';
import { type Matrix, scratchMatrix } from './page-geometry.ts';
import { scratchIsWhite } from './page-paint.ts';
import { type Pdfium, scratchInteger } from './pdfium.ts';

/** What all glyphs of one text object share. */
export interface TextStyle {
  object: number;
  size: number;
  /** Quarter turns clockwise that would set it upright; null for slanting text, such as a watermark. */
  turns: number | null;
  white: boolean;
  /** Not painted at all, like the layer that OCR software lays over a scan. */
  invisible: boolean;
  /** The page shows through it, as through a watermark. */
  faint: boolean;
}

/** Neighbouring glyphs with no space between them. */
export interface GlyphRun {
  text: string;
  box: Box;
  size: number;
  style: TextStyle;
}

const INVISIBLE_RENDER_MODE = 3;
const STROKE_RENDER_MODES = [1, 2];
/** The sine of about four degrees: the skew that the OCR layer of a scan may keep. */
const MAX_SLANT = 0.07;
/** As shares of the font size. The narrowest fonts have spaces of 0.2. */
const WORD_GAP = 0.17;
const MAX_LETTER_SPACING = 0.6;
const MAX_OVERLAP = 0.35;
const ASCENT = 0.8;
const DESCENT = 0.2;
/** Of 255. Pale print is about half opaque. */
const FAINT_OPACITY = 80;

/** Splits the glyphs of a page into runs. Only those upright under `matrix` get a true box. */
export function readGlyphRuns(pdfium: Pdfium, textPage: number, matrix: Matrix): GlyphRun[] {
  const { raw, scratch } = pdfium;
  const { a, b, c, d, e, f } = matrix;
  const runs: GlyphRun[] = [];
  let style: TextStyle | undefined;
  let run: GlyphRun | undefined;
  let baseline = 0;
  let spaced = false;

  const count = raw.FPDFText_CountChars(textPage);
  for (let index = 0; index < count; index++) {
    const code = raw.FPDFText_GetUnicode(textPage, index);
    if (isSpace(code)) {
      // PDFium adds spaces of its own, even inside widely set numbers; there the gap decides.
      if (run && !raw.FPDFText_IsGenerated(textPage, index)) run = undefined;
      spaced = true;
      continue;
    }
    const object = raw.FPDFText_GetTextObject(textPage, index);
    const newObject = style?.object !== object;
    if (!style || newObject) style = readStyle(pdfium, textPage, index, object, matrix);

    raw.FPDFText_GetLooseCharBox(textPage, index, scratch);
    const view = pdfium.view();
    const oneSide = a * view.getFloat32(scratch, true) + c * view.getFloat32(scratch + 4, true) + e;
    const otherSide = a * view.getFloat32(scratch + 8, true) + c * view.getFloat32(scratch + 12, true) + e;
    let left = Math.min(oneSide, otherSide);
    const right = Math.max(oneSide, otherSide);
    if (newObject || !run) {
      raw.FPDFText_GetCharOrigin(textPage, index, scratch, scratch + 8);
      baseline = b * view.getFloat64(scratch, true) + d * view.getFloat64(scratch + 8, true) + f;
      // A word starts where the pen does, though a J may hang to the left of that.
      if (style.turns === 0)
        left = Math.min(
          right,
          Math.max(left, a * view.getFloat64(scratch, true) + c * view.getFloat64(scratch + 8, true) + e),
        );
    }

    const joins =
      run && (newObject ? continuesRun(run, style, code, left, baseline) : continuesObject(run, left, spaced));
    spaced = false;
    if (run && joins) {
      run.text += character(code);
      run.box[2] = Math.max(run.box[2], right);
    } else {
      // A Type 3 font may state any size, and scale its glyphs itself.
      const size = right - left > 3 * style.size ? (right - left) * 1.8 : style.size;
      const box: Box = [left, baseline - ASCENT * size, right, baseline + DESCENT * size];
      run = { text: character(code), box, size, style };
      runs.push(run);
    }
  }
  return runs;
}

/** PDFium allows for letter spacing, so where it sees no space in one object a wider gap is none either. */
function continuesObject(run: GlyphRun, left: number, spaced: boolean): boolean {
  const gap = (left - run.box[2]) / run.size;
  return gap < (spaced ? WORD_GAP : MAX_LETTER_SPACING) && gap > -2;
}

function continuesRun(run: GlyphRun, style: TextStyle, code: number, left: number, baseline: number): boolean {
  const gap = (left - run.box[2]) / run.size;
  if (gap >= WORD_GAP || gap <= -MAX_OVERLAP) return false;
  // A description that happens to end where its amount starts.
  if (Math.abs(gap) > 0.05 && /\p{L}{2}$/u.test(run.text) && /[\d$]/.test(character(code))) return false;
  return (
    Math.abs(baseline + DESCENT * run.size - run.box[3]) < 0.2 * run.size &&
    Math.abs(style.size - run.style.size) < 0.25 * run.size &&
    style.turns === run.style.turns &&
    style.white === run.style.white &&
    style.invisible === run.style.invisible &&
    style.faint === run.style.faint
  );
}

function readStyle(pdfium: Pdfium, textPage: number, index: number, object: number, page: Matrix): TextStyle {
  const { raw, scratch } = pdfium;
  raw.FPDFText_GetMatrix(textPage, index, scratch);
  const text = scratchMatrix(pdfium);
  const fontSize = raw.FPDFText_GetFontSize(textPage, index);
  const across = (page.a * text.a + page.c * text.b) * Math.sign(fontSize || 1);
  const down = (page.b * text.a + page.d * text.b) * Math.sign(fontSize || 1);
  const mode = raw.FPDFTextObj_GetTextRenderMode(object);
  const hasColor = raw.FPDFText_GetFillColor(textPage, index, scratch, scratch + 4, scratch + 8, scratch + 12) !== 0;
  const filledOnly = hasColor && !STROKE_RENDER_MODES.includes(mode);
  const invisible = mode === INVISIBLE_RENDER_MODE || (filledOnly && scratchInteger(pdfium, 3) === 0);
  return {
    object,
    size: Math.abs(fontSize) * Math.sqrt(text.c * text.c + text.d * text.d),
    turns: turnsToUpright(across, down),
    white: filledOnly && !invisible && scratchIsWhite(pdfium),
    invisible,
    faint: filledOnly && scratchInteger(pdfium, 3) < FAINT_OPACITY,
  };
}

function turnsToUpright(across: number, down: number): number | null {
  if (Math.abs(down) <= MAX_SLANT * Math.abs(across)) return across > 0 ? 0 : 2;
  if (Math.abs(across) <= MAX_SLANT * Math.abs(down)) return down < 0 ? 1 : 3;
  return null;
}

function isSpace(code: number): boolean {
  if (code <= 32) return code !== 2;
  return code === 0xa0 || (code >= 0x2000 && code <= 0x200b) || code === 0x202f || code === 0x3000 || code === 0xfeff;
}

function character(code: number): string {
  if (code > 32 && code < 127) return String.fromCharCode(code);
  // PDFium reports a hyphen at the end of a line as 2, and many fonts map their hyphen to the soft one.
  if (code === 2 || code === 0xad || code === 0xfffe || code === 0x2010 || code === 0x2011) return '-';
  if (code > 0x10ffff) return '\ufffd';
  const glyph = String.fromCodePoint(code);
  // Ligatures and full-width forms.
  return code >= 0xfb00 && code <= 0xffef ? glyph.normalize('NFKC') : glyph;
}

import type { Box } from '../../facts/source.ts';
import type { PageText, Word } from '../page-text.ts';
import { type GlyphRun, readGlyphRuns } from './glyph-runs.ts';
import type { Pdf } from './open-pdf.ts';
import { type PageGeometry, pageGeometry, transformBox, turnClockwise } from './page-geometry.ts';
import { isHidden, readPagePaint } from './page-paint.ts';
import type { Pdfium } from './pdfium.ts';
import { typedStatementWords } from './typed-words.ts';
import { withSignsMapped } from './unmapped-signs.ts';

/** Smaller text is a marker for the bank's print shop. A share of the page's width: 2 points on Letter. */
const MIN_SIZE = 1 / 306;
const IDENTITY = { a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 };

/** The words that a person sees on a page, without watermarks, markers and text that was painted over. */
export function readPageText(pdf: Pdf, number: number): PageText {
  const { pdfium } = pdf;
  return pdf.withPage(number, (page) => {
    const displayed = pageGeometry(pdfium, page);
    const runs = runsOf(pdfium, page, displayed);
    const turns = commonestTurns(runs);
    const upright = turnClockwise(displayed, turns);
    const words = visibleWords(pdfium, page, upright, turns === 0 ? runs : runsOf(pdfium, page, upright));
    const text: PageText = { number, width: upright.width, height: upright.height, words, origin: 'text' };
    if (turns === 0) return { ...text, words: words.concat(typedStatementWords(pdf, page, words)) };
    const back = turnClockwise({ ...upright, toDisplayed: IDENTITY }, 4 - turns).toDisplayed;
    return { ...text, toDisplayed: (box: Box): Box => transformBox(back, box) };
  });
}

function runsOf(pdfium: Pdfium, page: number, { toDisplayed }: PageGeometry): GlyphRun[] {
  const textPage = pdfium.raw.FPDFText_LoadPage(page);
  try {
    return readGlyphRuns(pdfium, textPage, toDisplayed);
  } finally {
    pdfium.raw.FPDFText_ClosePage(textPage);
  }
}

function commonestTurns(runs: GlyphRun[]): number {
  const glyphs = [0, 0, 0, 0];
  for (const { style, text } of runs) {
    if (style.turns !== null) glyphs[style.turns] = (glyphs[style.turns] ?? 0) + text.length;
  }
  return glyphs.indexOf(Math.max(...glyphs));
}

function visibleWords(pdfium: Pdfium, page: number, geometry: PageGeometry, runs: GlyphRun[]): Word[] {
  const { width, height } = geometry;
  const paint = readPagePaint(pdfium, page, geometry.toDisplayed);
  const minSize = Math.min(width, height, 612) * MIN_SIZE;
  const isLegible = ({ box, size, style }: GlyphRun): boolean =>
    style.turns === 0 &&
    !style.invisible &&
    !style.faint &&
    size >= minSize &&
    box[2] > 0 &&
    box[0] < width &&
    box[3] > 0 &&
    box[1] < height;
  const isVisible = (run: GlyphRun): boolean =>
    isLegible(run) && !isHidden(paint, run.style.object, run.box, run.style.white);

  let visible = runs.filter(isVisible);
  const hidden = visible.length < runs.length ? hiddenObjects(runs.filter(isLegible), visible) : [];
  if (hidden.length > 0) {
    // PDFium drops a glyph that repeats one in the same place, so 900.00 over a hidden 100.00 would read as 9.
    for (const object of hidden) pdfium.raw.FPDFPageObj_SetIsActive(object, 0);
    visible = runsOf(pdfium, page, geometry).filter(isVisible);
    for (const object of hidden) pdfium.raw.FPDFPageObj_SetIsActive(object, 1);
  }
  return withSignsMapped(visible.map(({ text, box, size }) => ({ text, box, size })));
}

/** The text objects of which nothing shows. */
function hiddenObjects(legible: GlyphRun[], visible: GlyphRun[]): number[] {
  const objects = new Set(legible.map(({ style }) => style.object));
  for (const { style } of visible) objects.delete(style.object);
  return [...objects];
}

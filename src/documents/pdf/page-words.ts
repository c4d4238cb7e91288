import type { PageText, Word } from '../page-text.ts';
import type { Box } from '../source.ts';
import { type GlyphRun, readGlyphRuns } from './glyph-runs.ts';
import type { Pdf } from './open-pdf.ts';
import { type PageGeometry, pageGeometry, transformBox, turnClockwise } from './page-geometry.ts';
import { isHidden, readPagePaint } from './page-paint.ts';
import type { Pdfium } from './pdfium.ts';

/** Smaller text is a marker for the bank's print shop. A share of the page's width: 2 points on Letter. */
const MIN_SIZE = 1 / 306;

/** The words that a person sees on a page, without watermarks, markers and text that was painted over. */
export function readPageText(pdf: Pdf, number: number): PageText {
  const { pdfium } = pdf;
  return pdf.withPage(number, (page) => {
    const displayed = pageGeometry(pdfium, page);
    const textPage = pdfium.raw.FPDFText_LoadPage(page);
    try {
      const runs = readGlyphRuns(pdfium, textPage, displayed.toDisplayed);
      const turns = commonestTurns(runs);
      if (turns === 0) return visibleText(pdfium, page, number, displayed, runs);

      const upright = turnClockwise(displayed, turns);
      const uprightRuns = readGlyphRuns(pdfium, textPage, upright.toDisplayed);
      const back = turnClockwise({ ...upright, toDisplayed: { a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 } }, 4 - turns);
      const toDisplayed = (box: Box): Box => transformBox(back.toDisplayed, box);
      return { ...visibleText(pdfium, page, number, upright, uprightRuns), toDisplayed };
    } finally {
      pdfium.raw.FPDFText_ClosePage(textPage);
    }
  });
}

function commonestTurns(runs: GlyphRun[]): number {
  const glyphs = [0, 0, 0, 0];
  for (const { style, text } of runs) {
    if (style.turns !== null) glyphs[style.turns] = (glyphs[style.turns] ?? 0) + text.length;
  }
  return glyphs.indexOf(Math.max(...glyphs));
}

function visibleText(pdfium: Pdfium, page: number, number: number, geometry: PageGeometry, runs: GlyphRun[]): PageText {
  const { width, height } = geometry;
  const paint = readPagePaint(pdfium, page, geometry.toDisplayed);
  const minSize = Math.min(width, height, 612) * MIN_SIZE;
  const words: Word[] = [];
  for (const { text, box, size, style } of runs) {
    const onPage = box[2] > 0 && box[0] < width && box[3] > 0 && box[1] < height;
    if (style.turns !== 0 || style.invisible || size < minSize || !onPage) continue;
    if (!isHidden(paint, style.object, box, style.white)) words.push({ text, box, size });
  }
  return { number, width, height, words, origin: 'text' };
}

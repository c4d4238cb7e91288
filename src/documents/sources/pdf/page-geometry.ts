import type { Box } from '../../facts/source.ts';
import { type Pdfium, scratchFloat } from './pdfium.ts';

/** x' = a·x + c·y + e, and y' = b·x + d·y + f. */
export interface Matrix {
  a: number;
  b: number;
  c: number;
  d: number;
  e: number;
  f: number;
}

export interface PageGeometry {
  width: number;
  height: number;
  /** From PDF space to the displayed page: cropped, rotated, and with y growing downwards. */
  toDisplayed: Matrix;
}

export function pageGeometry(pdfium: Pdfium, page: number): PageGeometry {
  const { raw, scratch } = pdfium;
  const rotation = raw.FPDFPage_GetRotation(page);
  raw.FPDF_GetPageBoundingBox(page, scratch);
  const left = scratchFloat(pdfium, 0);
  const top = scratchFloat(pdfium, 1);
  const cropped: PageGeometry = {
    width: scratchFloat(pdfium, 2) - left,
    height: top - scratchFloat(pdfium, 3),
    toDisplayed: { a: 1, b: 0, c: 0, d: -1, e: -left, f: top },
  };
  return turnClockwise(cropped, rotation);
}

export function turnClockwise(geometry: PageGeometry, quarterTurns: number): PageGeometry {
  if (quarterTurns <= 0) return geometry;
  const { width, height, toDisplayed } = geometry;
  const turn = { a: 0, b: 1, c: -1, d: 0, e: height, f: 0 };
  return turnClockwise({ width: height, height: width, toDisplayed: compose(toDisplayed, turn) }, quarterTurns - 1);
}

/** Applies `first`, then `second`. */
export function compose(first: Matrix, second: Matrix): Matrix {
  return {
    a: first.a * second.a + first.b * second.c,
    b: first.a * second.b + first.b * second.d,
    c: first.c * second.a + first.d * second.c,
    d: first.c * second.b + first.d * second.d,
    e: first.e * second.a + first.f * second.c + second.e,
    f: first.e * second.b + first.f * second.d + second.f,
  };
}

/** Takes two opposite corners, in any order. Exact for scaling and quarter turns. */
export function transformBox({ a, b, c, d, e, f }: Matrix, [x0, y0, x1, y1]: Box): Box {
  const firstX = a * x0 + c * y0 + e;
  const firstY = b * x0 + d * y0 + f;
  const secondX = a * x1 + c * y1 + e;
  const secondY = b * x1 + d * y1 + f;
  return [Math.min(firstX, secondX), Math.min(firstY, secondY), Math.max(firstX, secondX), Math.max(firstY, secondY)];
}

export function scratchMatrix(pdfium: Pdfium): Matrix {
  return {
    a: scratchFloat(pdfium, 0),
    b: scratchFloat(pdfium, 1),
    c: scratchFloat(pdfium, 2),
    d: scratchFloat(pdfium, 3),
    e: scratchFloat(pdfium, 4),
    f: scratchFloat(pdfium, 5),
  };
}

export function scratchBox(pdfium: Pdfium): Box {
  return [scratchFloat(pdfium, 0), scratchFloat(pdfium, 1), scratchFloat(pdfium, 2), scratchFloat(pdfium, 3)];
}

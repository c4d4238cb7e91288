import { compose, type Matrix, scratchMatrix } from './page-geometry.ts';
import type { Pdfium } from './pdfium.ts';

export const OBJECT = { text: 1, path: 2, image: 3, shading: 4, form: 5 };
const MAX_FORM_DEPTH = 8;

/** `matrix` leads to the displayed page, `order` is the object's turn in the drawing, and `depth` counts the forms around it. */
type Visitor = (object: number, type: number, matrix: Matrix, order: number, depth: number) => void;

/** Visits what a page draws, in order, also inside its form objects. */
export function walkObjects(pdfium: Pdfium, page: number, toDisplayed: Matrix, visit: Visitor): void {
  const { raw, scratch } = pdfium;
  let order = 0;

  function enter(object: number, matrix: Matrix, depth: number): void {
    const type = raw.FPDFPageObj_GetType(object);
    order++;
    if (type !== OBJECT.form) {
      visit(object, type, matrix, order, depth);
    } else if (depth < MAX_FORM_DEPTH) {
      raw.FPDFPageObj_GetMatrix(object, scratch);
      const inner = compose(scratchMatrix(pdfium), matrix);
      const count = raw.FPDFFormObj_CountObjects(object);
      for (let index = 0; index < count; index++) enter(raw.FPDFFormObj_GetObject(object, index), inner, depth + 1);
    }
  }

  const count = raw.FPDFPage_CountObjects(page);
  for (let index = 0; index < count; index++) enter(raw.FPDFPage_GetObject(page, index), toDisplayed, 0);
}

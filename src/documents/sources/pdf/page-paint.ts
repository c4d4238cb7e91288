import type { Box } from '../../facts/source.ts';
import { type Matrix, scratchBox, transformBox } from './page-geometry.ts';
import { type Pdfium, scratchInteger } from './pdfium.ts';
import { OBJECT, walkObjects } from './walk-objects.ts';

/** Anything thinner is a rule, which neither hides text nor sets it off. */
const MIN_THICKNESS = 4;

interface Area {
  box: Box;
  order: number;
  white: boolean;
  /** A solid rectangle: nothing under it shows. */
  opaque: boolean;
}

/** What a page paints besides text, and in which order, to tell the text that a person can see. */
export interface PagePaint {
  areas: Area[];
  orderOfText: Map<number, number>;
}

export function readPagePaint(pdfium: Pdfium, page: number, toDisplayed: Matrix): PagePaint {
  const paint: PagePaint = { areas: [], orderOfText: new Map() };
  walkObjects(pdfium, page, toDisplayed, (object, type, matrix, order, depth) => {
    if (type === OBJECT.text) {
      paint.orderOfText.set(object, order);
    } else {
      const area = paintedArea(pdfium, object, type, matrix, order);
      // A form may be clipped or blended as a whole, so what is inside it is not known to hide anything.
      if (area) paint.areas.push(depth === 0 ? area : { ...area, opaque: false });
    }
  });
  return paint;
}

function paintedArea(pdfium: Pdfium, object: number, type: number, matrix: Matrix, order: number): Area | null {
  const { raw, scratch } = pdfium;
  raw.FPDFPageObj_GetBounds(object, scratch, scratch + 4, scratch + 8, scratch + 12);
  const box = transformBox(matrix, scratchBox(pdfium));
  if (box[2] - box[0] < MIN_THICKNESS || box[3] - box[1] < MIN_THICKNESS) return null;
  if (type !== OBJECT.path) return { box, order, white: false, opaque: false };

  raw.FPDFPath_GetDrawMode(object, scratch, scratch + 4);
  const filled = scratchInteger(pdfium, 0) !== 0;
  if (!filled) return { box, order, white: false, opaque: false };
  const hasColor = raw.FPDFPageObj_GetFillColor(object, scratch, scratch + 4, scratch + 8, scratch + 12) !== 0;
  const white = hasColor && scratchIsWhite(pdfium);
  const opaque =
    white &&
    raw.FPDFPath_CountSegments(object) <= 5 &&
    !raw.FPDFPageObj_HasTransparency(object) &&
    raw.FPDFClipPath_CountPaths(raw.FPDFPageObj_GetClipPath(object)) <= 0;
  return { box, order, white, opaque };
}

/** Whether the red, green and blue that PDFium just wrote are as good as white. */
export function scratchIsWhite(pdfium: Pdfium): boolean {
  return scratchInteger(pdfium, 0) > 250 && scratchInteger(pdfium, 1) > 250 && scratchInteger(pdfium, 2) > 250;
}

/** Text is hidden when it was painted over in white, or is white with nothing behind it. */
export function isHidden(paint: PagePaint, textObject: number, box: Box, white: boolean): boolean {
  const order = paint.orderOfText.get(textObject) ?? Infinity;
  const x = (box[0] + box[2]) / 2;
  const y = (box[1] + box[3]) / 2;
  let setOff = !white;
  for (const area of paint.areas) {
    if (y < area.box[1] || y > area.box[3] || x < area.box[0] || x > area.box[2]) continue;
    if (area.opaque && area.order > order && area.box[0] <= box[0] + 2 && area.box[2] >= box[2] - 2) return true;
    if (!area.white) setOff = true;
  }
  return !setOff;
}

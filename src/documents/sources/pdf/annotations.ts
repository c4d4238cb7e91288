import type { Box } from '../../facts/source.ts';
import type { Pdf } from './open-pdf.ts';
import { pageGeometry, scratchBox, transformBox } from './page-geometry.ts';
import type { Pdfium } from './pdfium.ts';

/** Something laid over a page: a form field, a typed note, a shape or a stamp. */
export interface Annotation {
  box: Box;
  /** What it shows, for a form field or typed text. */
  text: string;
  /** Only for a tick box or a radio button. */
  isTicked?: boolean;
}

const FREE_TEXT = 3;
const WIDGET = 20;
/** Free text, line, square, circle, polygon, polyline, highlight, stamp, ink, widget and redaction. */
const PAINTED_SUBTYPES = new Set([FREE_TEXT, 4, 5, 6, 7, 8, 9, 13, 15, WIDGET, 28]);
const HIDDEN_FLAGS = 0x02 | 0x20;
/** Combo boxes and text fields. The value of a tick box is not something that the page prints. */
const TYPED_FIELD_TYPES = [4, 6];

/** The annotations that a person sees on a page. */
export function readAnnotations(pdf: Pdf, page: number): Annotation[] {
  const { pdfium } = pdf;
  const { raw, scratch } = pdfium;
  const count = raw.FPDFPage_GetAnnotCount(page);
  if (count === 0) return [];
  const { toDisplayed } = pageGeometry(pdfium, page);
  const annotations: Annotation[] = [];
  const fields = lazyFormFields(pdf);
  for (let index = 0; index < count; index++) {
    const annotation = raw.FPDFPage_GetAnnot(page, index);
    const subtype = raw.FPDFAnnot_GetSubtype(annotation);
    const shown = PAINTED_SUBTYPES.has(subtype) && (raw.FPDFAnnot_GetFlags(annotation) & HIDDEN_FLAGS) === 0;
    if (shown && raw.FPDFAnnot_GetRect(annotation, scratch)) {
      const box = transformBox(toDisplayed, scratchBox(pdfium));
      const text = subtype === WIDGET ? fields.valueOf(annotation) : typedText(pdfium, annotation, subtype);
      const state = subtype === WIDGET && !text ? stringOf(pdfium, annotation, 'AS') : '';
      annotations.push({ box, text: text.trim(), ...(state && { isTicked: state !== 'Off' }) });
    }
    raw.FPDFPage_CloseAnnot(annotation);
  }
  fields.close();
  return annotations;
}

/** Calls one of PDFium's functions that fill a buffer with UTF-16 and return its length in bytes. */
export function wideString(pdfium: Pdfium, read: (buffer: number, length: number) => number): string {
  const length = read(0, 0);
  if (length <= 2) return '';
  const buffer = pdfium.raw.malloc(length);
  try {
    read(buffer, length);
    return Buffer.from(pdfium.bytes(buffer, length - 2)).toString('utf16le');
  } finally {
    pdfium.raw.free(buffer);
  }
}

function typedText(pdfium: Pdfium, annotation: number, subtype: number): string {
  return subtype === FREE_TEXT ? stringOf(pdfium, annotation, 'Contents') : '';
}

function stringOf(pdfium: Pdfium, annotation: number, key: string): string {
  return wideString(pdfium, (buffer, length) => pdfium.api.FPDFAnnot_GetStringValue(annotation, key, buffer, length));
}

/** A field's value may be kept on its parent, which only PDFium's form environment resolves. */
function lazyFormFields({ pdfium, document }: Pdf): { valueOf(widget: number): string; close(): void } {
  const { raw } = pdfium;
  let info = 0;
  let form = 0;
  return {
    valueOf(widget: number): string {
      info ||= raw.PDFiumExt_OpenFormFillInfo();
      form ||= raw.PDFiumExt_InitFormFillEnvironment(document, info);
      const type = raw.FPDFAnnot_GetFormFieldType(form, widget);
      if (TYPED_FIELD_TYPES.includes(type)) {
        return wideString(pdfium, (buffer, length) => raw.FPDFAnnot_GetFormFieldValue(form, widget, buffer, length));
      }
      // Merging files often keeps the widgets and loses the form that they belonged to.
      if (type > 0 || pdfium.api.FPDFAnnot_HasKey(widget, 'AS')) return '';
      return stringOf(pdfium, widget, 'V');
    },
    close(): void {
      if (form) raw.PDFiumExt_ExitFormFillEnvironment(form);
      if (info) raw.PDFiumExt_CloseFormFillInfo(info);
    },
  };
}

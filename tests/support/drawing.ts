import { PDFDocument, rgb, StandardFonts } from '@cantoo/pdf-lib';
import { readDocument } from '../../src/documents/read-document.ts';
import { openPdf } from '../../src/documents/sources/pdf/open-pdf.ts';
import { readPageText } from '../../src/documents/sources/pdf/page-words.ts';

const HEIGHT = 792;

/** A PDF to draw on, measured from the top left corner as the product's boxes are. `y` is a text's baseline. */
export async function newDrawing() {
  const pdf = await PDFDocument.create({ updateMetadata: false });
  const fonts = {
    sans: await pdf.embedFont(StandardFonts.Helvetica),
    bold: await pdf.embedFont(StandardFonts.HelveticaBold),
    serif: await pdf.embedFont(StandardFonts.TimesRoman),
  };
  let page = null;
  return {
    pdf,
    fonts,
    get page() {
      return page;
    },
    addPage() {
      page = pdf.addPage([612, HEIGHT]);
    },
    text(text, x, y, { font = 'sans', size = 9, right = false, color = [0, 0, 0], ...rest } = {}) {
      const width = right ? [...text].reduce((sum, letter) => sum + fonts[font].widthOfTextAtSize(letter, size), 0) : 0;
      page.drawText(text, { x: x - width, y: HEIGHT - y, size, font: fonts[font], color: rgb(...color), ...rest });
    },
    box([left, top, right, bottom], color = [1, 1, 1], opacity = 1) {
      const place = { x: left, y: HEIGHT - bottom, width: right - left, height: bottom - top };
      page.drawRectangle({ ...place, color: rgb(...color), opacity });
    },
    field(text, [left, top, right, bottom]) {
      const field = pdf.getForm().createTextField(`field${pdf.getForm().getFields().length}`);
      field.setText(text);
      field.addToPage(page, { x: left, y: HEIGHT - bottom, width: right - left, height: bottom - top, borderWidth: 0 });
    },
    annotate([left, top, right, bottom], entries) {
      const annotation = pdf.context.obj({
        Type: 'Annot',
        Rect: [left, HEIGHT - bottom, right, HEIGHT - top],
        F: 4,
        ...entries,
      });
      page.node.addAnnot(pdf.context.register(annotation));
    },
    save: () => pdf.save({ useObjectStreams: false }),
  };
}

/** Pages of lines. A line is text at the margin, or a list of `[x, text]` cells. */
export async function pdfOfLines(...pages) {
  const drawing = await newDrawing();
  for (const lines of pages) {
    drawing.addPage();
    for (const [index, line] of lines.entries()) {
      for (const [x, text] of typeof line === 'string' ? [[40, line]] : line) drawing.text(text, x, 50 + 14 * index);
    }
  }
  return drawing.save();
}

export async function mergePdfs(...files) {
  const merged = await PDFDocument.create({ updateMetadata: false });
  for (const bytes of files) {
    const part = await PDFDocument.load(bytes, { updateMetadata: false });
    for (const page of await merged.copyPages(part, part.getPageIndices())) merged.addPage(page);
  }
  return merged.save();
}

export async function factsOf(bytes, options = {}) {
  return readDocument({ name: 'file', bytes: await bytes }, options);
}

export async function pagesOf(bytes) {
  const pdf = await openPdf(await bytes);
  const pages = Array.from({ length: pdf.pageCount }, (_, index) => readPageText(pdf, index + 1));
  pdf.close();
  return pages;
}

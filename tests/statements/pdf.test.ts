import {
  degrees,
  PDFDocument,
  type PDFPage,
  rgb,
  StandardFonts,
  setCharacterSpacing,
  setTextRenderingMode,
  TextRenderingMode,
} from '@cantoo/pdf-lib';
import { expect, test } from 'vitest';
import { UnreadableFile } from '../../src/documents/facts/facts.ts';
import { linesOf } from '../../src/documents/sources/lines.ts';
import type { PageText } from '../../src/documents/sources/page-text.ts';
import { openPdf } from '../../src/documents/sources/pdf/open-pdf.ts';
import { encodePng, renderPage } from '../../src/documents/sources/pdf/render-page.ts';
import { withSignsMapped } from '../../src/documents/sources/pdf/unmapped-signs.ts';
import { pagesOfPdf } from './support/read-pdf.ts';

const WHITE = rgb(1, 1, 1);

async function pdfOf(draw: (page: PDFPage) => void): Promise<Uint8Array> {
  const document = await PDFDocument.create();
  const page = document.addPage([600, 800]);
  page.setFont(document.embedStandardFont(StandardFonts.Courier));
  page.setFontSize(10);
  draw(page);
  return document.save();
}

async function pageOf(draw: (page: PDFPage) => void): Promise<PageText> {
  return (await pagesOfPdf(await pdfOf(draw)))[0] as PageText;
}

async function textOf(draw: (page: PDFPage) => void): Promise<string[]> {
  return linesOf(await pageOf(draw)).map(({ text }) => text);
}

test('boxes are measured from the top left of the cropped page', async () => {
  const page = await pageOf((drawn) => {
    drawn.setCropBox(50, 100, 500, 600);
    drawn.drawText('Total', { x: 100, y: 600 });
    drawn.drawText('Cropped', { x: 100, y: 750 });
  });
  expect(page).toMatchObject({ width: 500, height: 600, words: [{ text: 'Total', size: 10 }] });
  expect(page.words[0]?.box.map(Math.round)).toEqual([50, 92, 80, 102]);
});

test('a page printed sideways is turned upright, and knows the way back', async () => {
  const page = await pageOf((drawn) => drawn.drawText('Closing balance', { x: 100, y: 200, rotate: degrees(90) }));
  expect(linesOf(page).map(({ text }) => text)).toEqual(['Closing balance']);
  expect(page.toDisplayed?.(page.words[0]?.box ?? [0, 0, 0, 0]).map(Math.round)).toEqual([92, 558, 102, 600]);
});

test('a rotated page needs no turning', async () => {
  const page = await pageOf((drawn) => {
    drawn.setRotation(degrees(90));
    drawn.drawText('Closing', { x: 100, y: 200, rotate: degrees(90) });
  });
  expect(page.toDisplayed).toBeUndefined();
  expect(page.words[0]?.box.map(Math.round)).toEqual([200, 92, 242, 102]);
});

test('only what a person can see is read', async () => {
  const lines = await textOf((page) => {
    page.drawRectangle({ x: 40, y: 695, width: 300, height: 16, color: rgb(0, 0, 0.4) });
    page.drawText('White heading', { x: 50, y: 700, color: WHITE });
    page.drawText('White on white', { x: 50, y: 680, color: WHITE });
    page.drawText('*start*marker', { x: 50, y: 660, size: 1 });
    page.drawText('SAMPLE', { x: 50, y: 500, size: 60, rotate: degrees(45) });
    page.drawText('100.00', { x: 50, y: 640 });
    page.drawRectangle({ x: 48, y: 636, width: 60, height: 14, color: WHITE });
    page.drawText('900.00', { x: 50, y: 640 });
    page.pushOperators(setTextRenderingMode(TextRenderingMode.Invisible));
    page.drawText('Invisible', { x: 50, y: 620 });
  });
  expect(lines).toEqual(['White heading', '900.00']);
});

test('glyphs stored one by one, backwards, twice or widely spaced still make words', async () => {
  const lines = await textOf((page) => {
    for (const [index, glyph] of [...[...'1,250.00'].entries()].reverse())
      page.drawText(glyph, { x: 50 + 6 * index, y: 700 });
    for (const x of [50, 50.4]) page.drawText('Bold total', { x, y: 680 });
    page.pushOperators(setCharacterSpacing(2.5));
    page.drawText('Fee 962.49-', { x: 50, y: 660 });
  });
  expect(lines).toEqual(['1,250.00', 'Bold total', 'Fee 962.49-']);
});

test('a footer printed over a row is a line of its own', async () => {
  const lines = await textOf((page) => {
    page.drawText('10/22   Harbour Books      -25.75', { x: 50, y: 40 });
    page.drawText('No rights follow from this page', { x: 52, y: 42, size: 6 });
  });
  expect(lines).toEqual(['10/22 Harbour Books -25.75', 'No rights follow from this page']);
});

test('a page is drawn in colour, on white', async () => {
  const pdf = await openPdf(
    await pdfOf((page) => page.drawRectangle({ x: 0, y: 700, width: 100, height: 100, color: rgb(1, 0, 0) })),
  );
  const pixels = renderPage(pdf, 1, 0.5);
  pdf.close();
  expect([pixels.width, pixels.height]).toEqual([300, 400]);
  expect([...pixels.data.slice(0, 4), ...pixels.data.slice(-4)]).toEqual([255, 0, 0, 255, 255, 255, 255, 255]);
  expect(Buffer.from(await encodePng(pixels)).toString('latin1', 1, 4)).toBe('PNG');
});

test('a damaged file is refused with the next step', async () => {
  const refusal = await openPdf(Buffer.from('%PDF-1.7 and then nothing')).catch((error) => error);
  expect(refusal).toBeInstanceOf(UnreadableFile);
  expect(refusal.message).toBe('This PDF is damaged or cut short. Download it from the bank again.');
});

test.each([
  [
    'a statement whose rows are typed into fields is read with them',
    'Balance',
    ['Balance', '03/03 Tide Water 500.00', '03/05 Fuel Stop -120.00'],
  ],
  ['the fields of other papers are left to the form reader', 'Debts', ['Debts']],
])('%s', async (_, title, lines) => {
  const rows = [
    ['03/03', 'Tide Water', '500.00'],
    ['03/05', 'Fuel Stop', '-120.00'],
  ];
  const found = await textOf((page) => {
    page.drawText(title, { x: 300, y: 700 });
    for (const [row, cells] of rows.entries()) {
      for (const [column, text] of cells.entries()) {
        const field = page.doc.getForm().createTextField(`r${row}c${column}`);
        field.setText(text);
        field.addToPage(page, { x: 100 + 100 * column, y: 670 - 20 * row, width: 95, height: 14 });
      }
    }
  });
  expect(found).toEqual(lines);
});

test('a level watermark that the page shows through is left out, and pale print is not', async () => {
  const lines = await textOf((page) => {
    page.drawText('Fuel Stop 120.00', { x: 100, y: 600, opacity: 0.55 });
    page.drawText('BRIGHT FUNDING', { x: 220, y: 600, opacity: 0.2 });
  });
  expect(lines).toEqual(['Fuel Stop 120.00']);
});

test.each([
  ['a minus', ['\ue088$5.00', '$7.00'], ['-$5.00', '$7.00']],
  ['a currency sign', ['\ufffd5.00', '-\ufffd7.00'], ['5.00', '-7.00']],
])('a glyph that its font does not name: %s', (_, printed, read) => {
  const words = withSignsMapped(printed.map((text) => ({ text, size: 8, box: [0, 0, 8, 8] })));
  expect(words.map(({ text }) => text)).toEqual(read);
});

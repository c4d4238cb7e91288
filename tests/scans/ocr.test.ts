import { readFileSync } from 'node:fs';
import { PDFDocument, setTextRenderingMode, TextRenderingMode } from '@cantoo/pdf-lib';
import { describe, expect, it } from 'vitest';
import { LEDGER, ledgerOf, ROWS, smallStatement } from '../documents/small-statement.ts';
import { factsOf, mergePdfs, newDrawing, pdfOfLines } from '../support/drawing.ts';
import { scanPages, scanPdf } from '../support/scanner.ts';

const clean = await smallStatement();
const OFFICE = { dpi: 150, angle: 1.3, blur: 0.6, noise: 8, quality: 50 };

function expectExact(facts) {
  expect(ledgerOf(facts)).toEqual(LEDGER);
  expect(facts).toMatchObject({ kind: 'bank_statement', status: 'read' });
  expect(facts.statements[0]).toMatchObject({ account: { last4: '1873' }, period_end: '2026-03-31', reconciled: true });
  for (const row of facts.statements[0].rows) expect(row.read_by).toMatch(/^ocr/);
}

/** A JPEG's pixels stay as they are, and its EXIF block says to show them a quarter turn clockwise. */
function withQuarterTurn(jpeg: Buffer) {
  const exif = 'ffe10022457869660000' + '4d4d002a00000008' + '0001' + '011200030000000100060000' + '00000000';
  return Buffer.concat([jpeg.subarray(0, 2), Buffer.from(exif, 'hex'), jpeg.subarray(2)]);
}

describe('a scanned statement is read to the cent', () => {
  it('skewed, blurred and noisy, with its descriptions', async () => {
    const facts = await factsOf(scanPdf(clean, OFFICE));
    expectExact(facts);
    expect(facts.pages).toMatchObject([{ scanned: true }]);
    expect(facts.statements[0].rows.map((row) => row.description)).toEqual(ROWS.map((row) => row[1]));
  });

  // The first row's middle is at (306, 239) on the clean page, which is 612 by 792.
  it.each([
    [90, [792 - 239, 306]],
    [180, [306, 792 - 239]],
    [270, [239, 306]],
  ])('turned by %i°, with boxes on the page as it is displayed', async (angle, [x, y]) => {
    const facts = await factsOf(scanPdf(clean, { ...OFFICE, dpi: 200, angle }));
    expectExact(facts);
    const [left, top, right, bottom] = facts.statements[0].rows[0].place.box;
    expect(Math.hypot((left + right) / 2 - x, (top + bottom) / 2 - y)).toBeLessThan(6);
  });

  it('in a tilted photo in uneven light, stored on its side', async () => {
    const [photo] = await scanPages(clean, { dpi: 220, angle: -86, tilt: 0.15, shadow: 0.55, blur: 0.7, noise: 5 });
    const facts = await factsOf(withQuarterTurn(await photo.encode('jpeg')));
    expectExact(facts);
    expect(facts).toMatchObject({ format: 'image', pages: [{ width: 612, height: 792 }] });
  });

  it('in a fax of two pages, with half as many dots down as across', async () => {
    const facts = await factsOf(readFileSync(new URL('../documents/fixtures/fax.tif', import.meta.url)));
    expectExact(facts);
    expect(facts.statements[0].pages).toEqual([1, 2]);
  });

  it('when only its second page is a scan', async () => {
    const twoPages = await smallStatement({ rowsOnFirstPage: 4 });
    const first = await PDFDocument.load(twoPages);
    first.removePage(1);
    const facts = await factsOf(mergePdfs(await first.save(), await scanPdf(twoPages, OFFICE, [2])));
    expect(ledgerOf(facts)).toEqual(LEDGER);
    expect(facts.statements[0].rows.map((row) => row.read_by)).toEqual([
      ...Array(4).fill('text'),
      ...Array(4).fill('ocr'),
    ]);
  });
});

describe('a scanner’s own text, with a wrong amount,', () => {
  async function withLayer(place: 'invisible' | 'under' | 'over') {
    const drawing = await newDrawing();
    const [layer] = await drawing.pdf.embedPdf(await smallStatement({ printed: { 1: -81_275 } }));
    const [scan] = await scanPages(clean, { dpi: 200, noise: 5 });
    const picture = await drawing.pdf.embedJpg(new Uint8Array(await scan.encode('jpeg')));
    drawing.addPage();
    const { page } = drawing;
    if (place === 'under') page.drawPage(layer);
    page.drawImage(picture, { width: 612, height: 792 });
    if (place === 'invisible') {
      page.pushOperators(setTextRenderingMode(TextRenderingMode.Invisible));
      drawing.text('03/03 Northgate Produce invoice -812.75', 42, 264);
    }
    if (place === 'over') page.drawPage(layer, { opacity: 0.01 });
    return drawing.save();
  }

  it.each(['invisible', 'under', 'over'])('is not believed (%s the picture)', async (place) => {
    expectExact(await factsOf(withLayer(place)));
  });
});

describe('a scan is not shown as read', () => {
  it('when it is too blurred to read', async () => {
    expect((await factsOf(scanPdf(clean, { dpi: 100, blur: 2, noise: 6 }))).status).toBe('needs_review');
  });

  it('when it is a letter', async () => {
    const letter = await pdfOfLines(['Dear Ms Okafor,', 'Thank you for your letter about the lease of the shop.']);
    expect(await factsOf(scanPdf(letter, OFFICE))).toMatchObject({ kind: 'other', status: 'stored' });
  });
});

import { PDFDocument } from '@cantoo/pdf-lib';
import { createCanvas } from '@napi-rs/canvas';
import { describe, expect, it } from 'vitest';
import { documentFactsSchema } from '../../src/documents/facts/facts.ts';
import { LIMITS } from '../../src/documents/limits.ts';
import { readDocument } from '../../src/documents/read-document.ts';
import { factsOf, mergePdfs, pdfOfLines } from '../support/drawing.ts';
import { encryptPdf } from './encrypt-pdf.ts';
import { LEDGER, ledgerOf, smallStatement } from './small-statement.ts';

const CSV = Buffer.from('Date,Description,Amount\n2026-03-02,Harvest Pay,10.50\n2026-03-03,Rent,-4.00\n');
const LETTER = ['Dear Ms Okafor,', 'Thank you for your letter about the lease of the shop.', 'Yours sincerely'];

describe('the format is found by content', () => {
  it('reads a PDF named as a CSV, also behind stray bytes', async () => {
    const bytes = Buffer.concat([Buffer.from('\r\n\r\n'), await smallStatement()]);
    const facts = await readDocument({ name: 'march.csv', bytes });
    expect(facts).toMatchObject({ format: 'pdf', kind: 'bank_statement', status: 'read', message: null });
    expect(ledgerOf(facts)).toEqual(LEDGER);
    expect(documentFactsSchema.parse(facts)).toEqual(facts);
  });

  it('reads a CSV named as a PDF', async () => {
    expect(await readDocument({ name: 'march.pdf', bytes: CSV })).toMatchObject({ format: 'csv', status: 'read' });
  });

  it('fails a sign-in page that was saved as the statement', async () => {
    const facts = await readDocument({ name: 'march.pdf', bytes: Buffer.from('<html><p>Please sign in</p></html>') });
    expect(facts).toMatchObject({ status: 'failed', message: expect.stringContaining('neither a PDF') });
  });

  it.each([
    ['a letter', () => pdfOfLines(LETTER)],
    ['notes', () => Buffer.from('Call the broker on Monday.')],
  ])('stores %s', async (_, bytes) => {
    expect(await factsOf(bytes())).toMatchObject({ kind: 'other', status: 'stored', statements: [] });
  });
});

describe('the status', () => {
  it('gives the gap, and the page and row of the first break', async () => {
    const facts = await factsOf(smallStatement({ printed: { 5: 195_000 }, rowsOnFirstPage: 4 }));
    expect(facts.status).toBe('needs_review');
    expect(facts.message).toMatch(/\$1,000\.00.*Mobile deposit.*page 2/);
    expect(ledgerOf(facts)[5]).toEqual(['2026-03-17', 195_000]);
  });

  it('is never `read` for a statement whose rows were not found', async () => {
    const page = ['Fernhill Bank statement', 'Beginning balance $100.00', 'Ending balance $350.00'];
    expect((await factsOf(pdfOfLines(page))).status).toBe('needs_review');
    expect((await factsOf(Buffer.from('Date,Description,Amount\n'))).status).not.toBe('read');
  });

  it('tells the pages of a bundle apart', async () => {
    const facts = await factsOf(mergePdfs(await pdfOfLines(LETTER), await smallStatement()));
    expect(facts.status).toBe('read');
    expect(facts.statements[0].rows[0].place.page).toBe(2);
    expect(facts.pages[1].kind).toBe('bank_statement');
  });
});

describe('the user’s choice of kind', () => {
  it('keeps a statement out of the ledger', async () => {
    for (const bytes of [smallStatement(), CSV]) {
      expect(await factsOf(bytes, { kind: 'other' })).toMatchObject({
        kind: 'other',
        status: 'stored',
        statements: [],
      });
    }
  });

  it('makes it a card’s', async () => {
    expect((await factsOf(CSV, { kind: 'card_statement' })).kind).toBe('card_statement');
    expect((await factsOf(smallStatement(), { kind: 'card_statement' })).kind).toBe('card_statement');
  });

  it('does not turn a letter into a statement', async () => {
    const facts = await factsOf(pdfOfLines(LETTER), { kind: 'bank_statement' });
    expect(facts).toMatchObject({ status: 'needs_review', message: expect.stringContaining('No transactions') });
  });
});

describe('passwords', () => {
  it('tries the empty one first', async () => {
    const bytes = await encryptPdf(await smallStatement(), '');
    expect(ledgerOf(await factsOf(bytes))).toEqual(LEDGER);
    expect(ledgerOf(await factsOf(bytes, { password: 'meant for another file' }))).toEqual(LEDGER);
  });

  it('asks for one, and reads with the right one', async () => {
    const bytes = await encryptPdf(await smallStatement(), 'quarry');
    expect(await factsOf(bytes)).toMatchObject({ status: 'failed', needs: 'password' });
    expect((await factsOf(bytes, { password: 'lane' })).message).toContain('does not open');
    expect(ledgerOf(await factsOf(bytes, { password: 'quarry' }))).toEqual(LEDGER);
  });
});

describe('refusals', () => {
  async function manyPages() {
    const pdf = await PDFDocument.create();
    for (let page = 0; page <= LIMITS.pages; page++) pdf.addPage();
    return pdf.save();
  }

  async function hugePicture() {
    const png = await createCanvas(8, 8).encode('png');
    png.writeUInt32BE(50_000, 16);
    png.writeUInt32BE(50_000, 20);
    return png;
  }

  it.each([
    ['is empty', () => new Uint8Array()],
    ['the limit is 200 MB', () => new Uint8Array(LIMITS.fileBytes + 1)],
    ['2,001 pages', manyPages],
    ['2,500 megapixels', hugePicture],
    ['damaged', () => Buffer.from('%PDF-1.7\n1 0 obj')],
    ['Save this one as JPEG', () => Buffer.from('\0\0\0\x18ftypheic\0\0\0\0')],
  ])('says “%s”', async (message, bytes) => {
    expect(await factsOf(bytes())).toMatchObject({ status: 'failed', message: expect.stringContaining(message) });
  });
});

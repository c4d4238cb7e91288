import {
  concatTransformationMatrix,
  PDFOperator,
  PDFString,
  popGraphicsState,
  pushGraphicsState,
  StandardFonts,
} from '@cantoo/pdf-lib';
import { createCanvas } from '@napi-rs/canvas';
import { describe, expect, it } from 'vitest';
import { mayBeMisread } from '../../src/documents/tampering/misreading.ts';
import { pastedPageSignals } from '../../src/documents/tampering/overlays.ts';
import { factsOf, pagesOf } from '../support/drawing.ts';
import { baselineOf, COLUMNS, cellBox, closingOf, drawStatement, ledger, money, withRow } from './statement.ts';

const honest = ledger('2026-03', 1_250_017);
const ROW = 6;
const LATER = new Date('2026-04-20T10:00:00Z');
const closing = money(closingOf(honest));
const credits = honest.rows.filter(({ amount }) => amount > 0);
const creditTotal = credits.reduce((sum, { amount }) => sum + amount, 0);

/** Draws the statement with some texts drawn by `redraw` instead: in their turn, or after the rest of the page. */
function redrawn(isChosen, redraw, { late = false, ...options } = {}, month = honest) {
  const postponed = [];
  return drawStatement(month, {
    async before(drawing) {
      drawing.fonts.second = await drawing.pdf.embedFont(StandardFonts.Helvetica);
      const draw = drawing.text;
      drawing.text = (...call) => {
        if (!isChosen(...call)) draw(...call);
        else if (late) postponed.push(() => redraw(draw, call, drawing));
        else redraw(draw, call, drawing);
      };
    },
    after: () => postponed.map((draw) => draw()),
    ...options,
  });
}

const inFont =
  (font) =>
  (draw, [text, x, y, style]) =>
    draw(text, x, y, { ...style, font });
const isClosing = (text, x) => text === closing && x === 280;
const isCell = (column) => (_, x, y) => x === COLUMNS[column] && y === baselineOf(ROW);

function withLines(...lines) {
  return drawStatement(honest, {
    after: (drawing) => lines.map((line, index) => drawing.text(line, 40, 710 + 14 * index)),
  });
}

async function alarmsIn(bytes) {
  const { inspection } = await factsOf(bytes);
  return inspection.signals.filter(({ severity }) => severity !== 'low');
}

describe('text replaced with nothing left underneath', () => {
  const narrowed = (draw, call, { page }) => {
    page.pushOperators(pushGraphicsState(), concatTransformationMatrix(0.9, 0, 0, 1, 0.1 * COLUMNS.amount, 0));
    draw(...call);
    page.pushOperators(popGraphicsState());
  };
  const forgeries = {
    'a closing balance in another font': ['odd_font', closing, () => redrawn(isClosing, inFont('serif'))],
    'a closing balance drawn last': [
      'added_out_of_order',
      closing,
      () => redrawn(isClosing, inFont('sans'), { late: true }),
    ],
    'a holder drawn last': [
      'added_out_of_order',
      honest.holder,
      () => redrawn((text) => text === honest.holder, inFont('second'), { late: true }),
    ],
    'a description drawn last, in a second copy of its font': [
      'added_out_of_order',
      honest.rows[ROW].description,
      () =>
        redrawn((...call) => isCell('description')(...call) && call[0].startsWith('ACH'), inFont('second'), {
          late: true,
        }),
    ],
    'a holder typed over in a form field': [
      'annotation_over_text',
      honest.holder,
      () => drawStatement(honest, { after: (drawing) => drawing.field('Birch Road Motors', [39, 81, 200, 93]) }),
    ],
    'an amount narrowed to fit': ['odd_font', '90%', () => redrawn(isCell('amount'), narrowed)],
    'a raised total beside its count': [
      'total_mismatch',
      '99,000.10',
      () => withLines(`${credits.length} Deposits and Other Credits for 99,000.10`),
    ],
    'a raised balance in the list of accounts': [
      'total_mismatch',
      '99,000.10',
      () => withLines('Share Beginning Balance Ending Balance', `Checking 99,000.10 ${closing}`),
    ],
  };
  it.each(Object.entries(forgeries))('finds %s', async (_, [code, quote, forge]) => {
    expect(await alarmsIn(forge())).toContainEqual(
      expect.objectContaining({ code, page: 1, evidence: expect.stringContaining(quote) }),
    );
  });
});

describe('other traces of an editor', () => {
  it('finds a picture pasted over the holder', async () => {
    const canvas = createCanvas(160, 12);
    Object.assign(canvas.getContext('2d'), { fillStyle: 'white' }).fillRect(0, 0, 160, 12);
    const after = async ({ pdf, page }) =>
      page.drawImage(await pdf.embedPng(canvas.toBuffer('image/png')), { x: 38, y: 699, width: 160, height: 12 });
    expect(await alarmsIn(drawStatement(honest, { after }))).toMatchObject([
      { code: 'covered_text', message: 'Text was covered with a picture.' },
    ]);
  });

  it('counts Acrobat’s editing mark only with a later save', async () => {
    const after = ({ page }) => page.pushOperators(PDFOperator.of('MP', ['/TouchUp_TextEdit']));
    expect(await alarmsIn(drawStatement(honest, { after }))).toEqual([]);
    expect(await alarmsIn(drawStatement(honest, { after, info: { modified: LATER } }))).toMatchObject([
      { code: 'editing_software' },
    ]);
  });

  it('finds one picture among pages of text, and none in a whole scan', () => {
    const pages = (...scanned) =>
      scanned.map((is, at) => ({ text: { number: at + 1 }, survey: { scanned: is }, rows: [[0, 0, 9, 9]] }));
    expect(pastedPageSignals(pages(false, true, false))).toMatchObject([{ code: 'pasted_page', page: 2 }]);
    expect(pastedPageSignals(pages(true, true, true))).toEqual([]);
  });
});

describe('honest files that look edited', () => {
  const wordByWord = (draw, [text, x, y], { fonts }) => {
    let left = x;
    for (const word of text.split(' ')) {
      draw(word, left, y);
      left += fonts.sans.widthOfTextAtSize(`${word} `, 9);
    }
  };
  const files = {
    'every figure of the summary in a font of its own': () => redrawn((_, x) => x === 280, inFont('serif')),
    'every figure of the summary drawn last': () => redrawn((_, x) => x === 280, inFont('sans'), { late: true }),
    'words drawn one by one': () =>
      redrawn(
        (_, x) => x === COLUMNS.description,
        wordByWord,
        {},
        withRow(honest, ROW, { description: 'ATM CREDIT HARBOR PAY' }),
      ),
    'amounts set flush left': () =>
      redrawn(
        (_, x, y) => x === COLUMNS.amount && y > 240,
        (draw, [text, x, y]) => draw(text, x - 40, y),
      ),
    'a side bar beside the rows': () =>
      drawStatement(honest, { after: (drawing) => drawing.text('Rewards', 572, baselineOf(ROW) + 1.5) }),
    'true totals beside counts and in a list of accounts': () =>
      withLines(
        `${credits.length} Deposits and Other Credits for ${money(creditTotal)}`,
        'Share Beginning Balance Ending Balance',
        `Checking ${money(honest.opening)} ${closing}`,
      ),
    'a note that strays over a description': () =>
      drawStatement(honest, {
        after: (drawing) =>
          drawing.annotate([270, cellBox(ROW)[1], 380, cellBox(ROW)[3]], {
            Subtype: 'FreeText',
            Contents: PDFString.of('Ask the merchant'),
            DA: PDFString.of('/Helv 9 Tf'),
          }),
      }),
  };
  it.each(Object.entries(files))('%s raises no alarm', async (_, make) => {
    expect(await alarmsIn(make())).toEqual([]);
  });
});

describe('a gap', () => {
  it('is put down to us when unread rows, a sign, a lost digit or a doubt explains it', async () => {
    const bytes = await drawStatement(honest);
    const [[read], pages] = [(await factsOf(bytes)).statements, await pagesOf(bytes)];
    const isOurs = (changes) => mayBeMisread({ ...read, ...changes }, pages, []);
    const { amount } = read.rows[ROW];
    expect(isOurs({ rows: read.rows.toSpliced(ROW, 1), discrepancy: amount })).toBe(true);
    expect(isOurs({ discrepancy: 2 * amount })).toBe(true);
    expect(isOurs({ discrepancy: 2 * read.closing_balance })).toBe(true);
    expect(isOurs({ discrepancy: 2 })).toBe(true);
    expect(isOurs({ discrepancy: amount, doubts: ['The direction was guessed.'] })).toBe(true);
    expect(isOurs({ discrepancy: amount })).toBe(false);
  });
});

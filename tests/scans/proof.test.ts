// What follows OCR, on words whose misreadings are chosen.
import { describe, expect, it } from 'vitest';
import { findStatements } from '../../src/documents/paged/find-statements.ts';
import { findBlobs } from '../../src/documents/sources/ocr/blobs.ts';
import { cellsOf } from '../../src/documents/sources/ocr/cells.ts';
import { checkDateOrder } from '../../src/documents/sources/ocr/date-order.ts';
import {
  isAmount,
  isDate,
  tidy,
  withMonthOf,
  withSeparators,
  withSlash,
} from '../../src/documents/sources/ocr/figures.ts';
import { blankGray, repaint, shadeAt } from '../../src/documents/sources/ocr/gray.ts';
import { invertHeadings } from '../../src/documents/sources/ocr/page-furniture.ts';
import { asTerm } from '../../src/documents/sources/ocr/spelling.ts';
import { readPlainPages } from '../../src/documents/sources/plain-pages.ts';
import { LEDGER, ledgerOf, smallStatement } from '../documents/small-statement.ts';

const unsure = (text: string, ...rivals: string[]) => ({ text, rivals, sure: false, confidence: 40 });

/** Reads the small statement as if OCR had seen the given words in place of the printed ones. */
async function readAsSeen(seen, layout = {}) {
  const [page] = await readPlainPages({ name: 'a', bytes: await smallStatement(layout) }, {}, {});
  const words = page.words.map((word) => {
    const figure = isAmount(word.text) ? 'amount' : isDate(word.text) ? 'date' : null;
    return { ...word, confidence: 96, sure: true, rivals: [], figure, ...seen[word.text] };
  });
  const reading = findStatements([{ ...page, words, origin: 'ocr', illegible: false }], {}, {});
  const [statement] = reading.statements;
  const corrected = statement.rows.flatMap((row, index) => (row.read_by === 'ocr_corrected' ? [index] : []));
  return { ...statement, ledger: ledgerOf(reading), corrected };
}

const proven = (corrected: number[]) => ({ ledger: LEDGER, reconciled: true, doubts: [], corrected });

describe('a misread figure is corrected and marked', () => {
  it('when another reading of it makes the statement add up', async () => {
    const seen = { '-612.75': unsure('-812.75', '-512.75', '-612.75') };
    expect(await readAsSeen(seen, { balances: false })).toMatchObject(proven([1]));
  });

  it('when two show only together', async () => {
    const seen = { '-612.75': unsure('-812.75', '-612.75'), '950.00': unsure('960.00', '950.00') };
    expect(await readAsSeen(seen, { balances: false })).toMatchObject(proven([1, 5]));
  });

  it('when the running balances call for a digit that looks alike', async () => {
    expect(await readAsSeen({ '-318.64': unsure('-313.64') })).toMatchObject(proven([4]));
  });

  it('when it is the balance that was misread', async () => {
    expect(await readAsSeen({ '6,100.80': unsure('6,100.30') })).toMatchObject(proven([1]));
  });
});

describe('a figure stays as it was read', () => {
  it.each([
    ['OCR has no doubt of it', { '-318.64': { text: '-313.64' } }, {}],
    ['the digit that would fit looks nothing like it', { '-318.64': unsure('-311.64') }, {}],
    [
      'only a closing balance asks for a digit that OCR never saw',
      { '-318.64': unsure('-313.64') },
      { balances: false },
    ],
    [
      'a change to another row would do as well',
      { '-612.75': unsure('-612.76', '-612.75'), '-318.64': unsure('-318.64', '-318.63') },
      { balances: false },
    ],
  ])('when %s', async (_, seen, layout) => {
    expect(await readAsSeen(seen, layout)).toMatchObject({ reconciled: false, corrected: [] });
  });
});

describe('a statement that adds up is still in doubt', () => {
  it.each([
    ['a date has two readings', { '03/05': unsure('03/06', '03/05') }, 'cannot tell “03/06” from “03/05”'],
    ['a date is unreadable', { '03/05': unsure('?') }, 'date'],
    ['the account number has two readings', { '40021873': unsure('40021878', '40021873') }, '40021878'],
    [
      'many digits were misread',
      {
        '-612.75': unsure('-812.75'),
        '-318.64': unsure('-313.64'),
        '950.00': unsure('960.00'),
        '-15.00': unsure('-16.00'),
      },
      'dates may be misread too',
    ],
  ])('when %s', async (_, seen, doubt) => {
    const statement = await readAsSeen(seen);
    expect(statement.reconciled).toBe(true);
    expect(statement.doubts.join()).toContain(doubt);
  });

  it('when the account number is garbled', async () => {
    expect((await readAsSeen({ '40021873': unsure('40021(f') })).doubts.join()).toContain('account number');
  });

  it('but not over a word that changes nothing', async () => {
    expect(await readAsSeen({ Alder: unsure('A1der', 'Alder') })).toMatchObject(proven([]));
  });
});

describe('slips of form', () => {
  it.each([
    ['‘1,2O4.50', '1,204.50'],
    ['187.50—', '187.50-'],
    ['S1.204.50', '$1,204.50'],
    ['Qct 2S', 'Oct 25'],
    ['20f5', '2 of 5'],
    ['Doc 12', 'Doc 12'],
    ['S38101', 'S38101'],
    ['1.204,50', '1.204,50'],
    ['OCT12', 'OCT 12'],
    ['OCTO02', 'OCT 02'],
    ['ocT 21', 'OCT 21'],
    ['April2', 'April 2'],
    ['565.00;', '565.00'],
    ['{Deposit', 'Deposit'],
    ['~03/05', '03/05'],
    ['.03/05/26*', '03/05/26'],
    ['03/01/26,', '03/01/26,'],
    ['Seplember 4', 'September 4'],
    ['Novernber 12,', 'November 12,'],
  ])('%s is %s', (raw, text) => expect(tidy(raw)).toBe(text));

  it('mends the spelling of a title that was read poorly, and no other word', () => {
    expect(['Withdrewais', 'BALANOE', 'Lending', 'Deposited'].map((word) => asTerm(word, 60))).toEqual([
      'Withdrawals',
      'BALANCE',
      'Lending',
      'Deposited',
    ]);
    expect(asTerm('Balanse', 95)).toBe('Balanse');
  });

  it('puts back the separators of a column’s amounts and dates', () => {
    expect(['3.28499', '312,86', '1,204'].map((text) => withSeparators(text, '.'))).toEqual([
      '3,284.99',
      '312.86',
      null,
    ]);
    expect(withSeparators(',50', '.')).toBe('.50');
    expect(['Ju1 04', 'Jxn 04', 'Fee 04'].map((text) => withMonthOf(text, ['Jul 02', 'Aug 01']))).toEqual([
      'Jul 04',
      'Jxn 04',
      'Fee 04',
    ]);
    expect(withSlash('11106', '11/05')).toEqual(['11/06']);
    expect(withSlash('112', '1/9')).toEqual(expect.arrayContaining(['1/12', '11/2']));
  });
});

it('a point that OCR passed over is taken from the ink', () => {
  const digits = [
    [10, 0, 22, 20],
    [24, 0, 36, 20],
  ];
  const textOf = (inks) => {
    const ink = [inks[0][0], 0, 36, 20];
    return cellsOf({ box: ink, baseline: 20, capHeight: 20, inks }, [{ text: '50', confidence: 95, ink }])[0].text;
  };
  expect([textOf([[3, 16, 7, 20], ...digits]), textOf(digits)]).toEqual(['.50', '50']);
});

it('a blacked-out description between two rules is cleared, and the figure beside it stays', () => {
  const image = blankGray(1000, 80);
  const [rules, bar, figure] = [
    [
      [10, 20, 990, 23],
      [10, 52, 990, 55],
    ],
    [10, 23, 650, 52],
    [900, 30, 908, 46],
  ];
  for (const box of [...rules, bar, figure]) repaint(image, box, () => 0);
  invertHeadings(image, 128, findBlobs(image, 128), 16);
  expect([shadeAt(image, 300, 38) > 200, shadeAt(image, 903, 38) < 50, shadeAt(image, 950, 38) > 200]).toEqual([
    true,
    true,
    true,
  ]);
});

describe('a blurred date that keeps the order of its column', () => {
  function isSureBetween(before, after) {
    const cells = ['03/01', '03/02', before, '03/08', after, '03/28'].map((text, at) => ({
      text,
      rivals: [],
      sure: at !== 3,
      readings: [text, '', '0?/'].map((reading) => ({ text: reading, confidence: 40 })),
      ink: [0, 20 * at, 30, 20 * at + 10],
    }));
    checkDateOrder(cells);
    return cells[3].sure;
  }

  it('is settled by close neighbours, and stays in doubt between distant ones', () => {
    expect([isSureBetween('03/07', '03/09'), isSureBetween('03/03', '03/19')]).toEqual([true, false]);
  });
});

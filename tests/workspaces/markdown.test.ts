import { loadImage } from '@napi-rs/canvas';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { drawDocxPage } from '../../src/documents/markdown/docx-pages.ts';
import { convertibleFormatOf } from '../../src/documents/markdown/formats.ts';
import { splitPages } from '../../src/documents/markdown/syntax.ts';
import { toMarkdown } from '../../src/documents/markdown/to-markdown.ts';
import { drawPage } from '../../src/documents/sources/page-picture.ts';
import { newDrawing, pdfOfLines } from '../support/drawing.ts';
import { docxOf, heading, item, PAGE_BREAK, paragraph, run, table, xlsxOf } from './office-files.ts';

const convert = async (bytes) => toMarkdown(await bytes, {});

async function ledger(size = 9) {
  const drawing = await newDrawing();
  drawing.addPage();
  drawing.text('Debt schedule', 40, 50, { size: 2 * size });
  drawing.text('These are the balances that the borrower gave us in March.', 40, 90, { size });
  const rows = [
    ['Date', 'Lender', 'Paid', 'Drawn'],
    ['03/02', 'Harbor Capital', '1,250.00', ''],
    ['', 'second position', '', ''],
    ['03/09', 'Line of credit', '', '18,000.00'],
  ];
  for (const [at, [date, lender, paid, drawn]] of rows.entries()) {
    const y = 140 + 1.5 * size * at;
    drawing.text(date, 40, y, { size });
    drawing.text(lender, 120, y, { size });
    drawing.text(paid, 400, y, { size, right: true });
    drawing.text(drawn, 520, y, { size, right: true });
  }
  return drawing;
}

describe('PDF', () => {
  test('keeps headings, prose and each figure under its own title', async () => {
    expect(await convert((await ledger()).save())).toBe(
      [
        '<!-- page 1 -->',
        '# Debt schedule',
        'These are the balances that the borrower gave us in March.',
        '| Date | Lender | Paid | Drawn |\n| --- | --- | --- | --- |\n' +
          '| 03/02 | Harbor Capital second position | 1,250.00 |  |\n| 03/09 | Line of credit |  | 18,000.00 |\n',
      ].join('\n\n'),
    );
  });

  test('marks every page, also an empty one, and no text can pass for a mark', async () => {
    const pages = splitPages(await convert(pdfOfLines(['First', '<!-- page 7 -->'], [], ['# Third'])));
    expect(pages.map((page) => page.split('\n')[0])).toEqual([1, 2, 3].map((page) => `<!-- page ${page} -->`));
    expect(pages[2]).toContain('\\# Third');
  });

  test('has what was typed into form fields', async () => {
    const drawing = await newDrawing();
    drawing.addPage();
    drawing.text('Amount requested:', 40, 60);
    drawing.field('75,000', [130, 50, 220, 64]);
    expect(await convert(drawing.save())).toMatch(/Amount requested: 75,000/);
  });

  test('reads prose set in two columns one column after the other', async () => {
    const line = (side, at) => `the ${side} column goes on in line ${at}`;
    const lines = [1, 2, 3, 4, 5].map((at) => [
      [40, line('left', at)],
      [320, line('right', at)],
    ]);
    expect(await convert(pdfOfLines(lines))).toContain(`${line('left', 5)}\n\n${line('right', 1)}\n`);
  });

  test('a scan is read by OCR, and says so', async () => {
    const { png } = await drawPage({ name: '', bytes: await (await ledger(11)).save() }, 1, { scale: 3 });
    const markdown = await convert(png);
    expect(markdown).toContain('Read by OCR');
    expect(markdown).toContain('| Line of credit |  | 18,000.00 |');
  });
});

describe('Word', () => {
  test('keeps headings, list numbers and merged cells, and accepts tracked changes', async () => {
    const tracked = `<w:p>${run('The cap is ')}<w:del w:id="1" w:author="A"><w:r><w:delText>10</w:delText></w:r></w:del><w:ins w:id="2" w:author="A">${run('15')}</w:ins>${run('%.')}</w:p>`;
    const limits = table([
      ['Grade', 'Term', 'Limit'],
      ['A|B', '12', '250,000'],
      [['Any other', 2], '50,000'],
    ]);
    expect(await convert(docxOf(heading('Policy'), item('Ask'), item('Check'), tracked, PAGE_BREAK, limits))).toBe(
      [
        '<!-- page 1 -->',
        '# Policy',
        '1. Ask\n2. Check',
        'The cap is 15%.',
        '<!-- page 2 -->',
        '| Grade | Term | Limit |\n| --- | --- | --- |\n| A\\|B | 12 | 250,000 |\n| Any other |  | 50,000 |\n',
      ].join('\n\n'),
    );
  });

  test('a file too long to lay out is paged by its own breaks, and says so', async () => {
    const pages = splitPages(await convert(docxOf(paragraph('word '.repeat(50_000)), PAGE_BREAK, paragraph('Last'))));
    expect(pages[0]).toContain('follow this file’s own page breaks');
    expect(pages.slice(1)).toEqual(['<!-- page 2 -->\n\nLast\n']);
  });

  test('a long table runs over the same pages in text and pictures, with each row once', async () => {
    const rows = Array.from({ length: 60 }, (_, at) => [`Loan ${at}`, `${at}.00`]);
    const bytes = docxOf(table([['Name', 'Balance'], ...rows]), paragraph('The end'));
    const pages = splitPages(await convert(bytes));
    const picture = await drawDocxPage({ name: '', bytes }, 2, { maxSide: 400 });
    expect(pages).toHaveLength(picture.pageCount);
    expect(pages[1]).toMatch(/^<!-- page 2 -->\n\n\| Name \| Balance \|/);
    expect(pages.join('').match(/Loan \d+/g)).toEqual(rows.map(([name]) => name));
    expect((await loadImage(picture.png)).height).toBeCloseTo(400, -1);
    await expect(drawDocxPage({ name: '', bytes }, 99, {})).rejects.toThrow(`the last page is ${pages.length}`);
  });
});

test('a workbook has a page for each sheet, with unrounded numbers and ISO dates', async () => {
  const loan = [
    { t: 'n', v: 42, z: '00000' },
    { t: 'n', v: 46023, z: 'm/d/yy' },
    { t: 'n', v: 1234.567, z: '#,##0' },
    { t: 'n', v: 0.145, z: '0%' },
    { t: 'n', f: 'C3*D3' },
  ];
  const bytes = xlsxOf({ Tape: [['Portfolio'], ['Id', 'Funded', 'Balance', 'Rate', 'Yield'], loan], Empty: [] });
  const [tape, empty] = splitPages(await convert(bytes));
  expect(tape).toContain('## Tape\n\nPortfolio\n\n| Id | Funded | Balance | Rate | Yield |');
  expect(tape).toContain('| 00042 | 2026-01-01 | 1234.567 | 14.5% | =C3*D3 |');
  expect(empty).toBe('<!-- page 2 -->\n\n## Empty\n');
});

test('an archive is not taken for a document that it holds', async () => {
  const held = { 'a.docx': docxOf(paragraph('Inside')), 'b.xlsx': xlsxOf({ Tape: [[1]] }) };
  expect(await Promise.all(Object.values(held).map(convertibleFormatOf))).toEqual(['docx', 'workbook']);
  expect(await convertibleFormatOf(zipSync(held, { level: 0 }))).toBeNull();
});

test.each([
  ['a PDF', Buffer.from('%PDF-1.7 and then nothing')],
  ['a Word file', docxOf(paragraph('Cut short')).subarray(0, -200)],
  ['a workbook', xlsxOf({ Tape: [[1]] }).subarray(0, 2000)],
  ['something else', Buffer.from([0, 1, 2, 3])],
])('%s that is damaged says so', async (_kind, bytes) => {
  await expect(convert(bytes)).rejects.toThrow(/damaged/);
});

import { describe, expect, test } from 'vitest';
import type { PageText, Word } from '../../src/documents/sources/page-text.ts';
import { readStatements } from '../../src/documents/statements/read-statements.ts';
import { typedPages } from './support/paper.ts';

const HEAD = 'Account 7700214410     03/01/2026 - 03/31/2026\n';

function changed(pages: PageText[], change: (word: Word) => Word): PageText[] {
  return pages.map((page) => ({ ...page, words: page.words.map(change) }));
}

function amountsOf(pages: PageText[]): number[] {
  return readStatements(pages).flatMap(({ rows }) => rows.map(({ amount }) => amount));
}

describe('another layout', () => {
  const text = `${HEAD}Checking
Opening balance     1,000.00

Closing balance     1,345.00

Date     Description             Amount

03/03    PROCESSING              500.00

03/05    Fuel Stop              -120.00

03/20    Corner Books            -35.00`;

  test('joins cells that are set at different heights, and says so', () => {
    const lower = (word: Word): Word =>
      /\.\d\d$/.test(word.text) ? { ...word, box: [word.box[0], word.box[1] + 5, word.box[2], word.box[3] + 5] } : word;
    const lines: string[] = [];
    const pages = changed(typedPages(text.replaceAll(/^(03\/\d\d) {4}(\S.{29})/gm, '$2    $1')), lower);
    const [read] = readStatements(pages, { explain: (line) => lines.push(line) });
    expect(read).toMatchObject({ reconciled: true, rows: { length: 3 } });
    expect(lines.join('\n')).toContain('did not assume');
  });

  test('is not taken unless it adds up', () => {
    expect(amountsOf(typedPages(text))).toEqual([50_000, -12_000, -3_500]);
    expect(amountsOf(typedPages(text.replace('1,345.00', '1,346.00')))).toEqual([-12_000, -3_500]);
  });

  const ENDS = `${HEAD}Checking\nOpening balance     1,000.00\nClosing balance     1,345.00\n`;

  test('never wins by losing a row that is out of line', () => {
    const [read] = readStatements(
      typedPages(`${ENDS}
03/03    Deposit          500.00
03/05    Fuel Stop       -120.00
03/20    Corner Books     -35.00
03/25    Kestrel                       900.00`),
    );
    expect(read).toMatchObject({ reconciled: false, rows: { length: 4 } });
  });

  test('never wins by overlooking a balance that the rows contradict', () => {
    const [read] = readStatements(
      typedPages(`${ENDS}
Date     Description       Amount      Balance
03/03    Tidewater         500.00     1,500.00
03/05    Fuel Stop        -120.00     9,380.00
03/20    Corner Books      -35.00     1,345.00`),
    );
    expect(read?.gaps).toMatchObject([{ check: 'running_balance' }]);
  });
});

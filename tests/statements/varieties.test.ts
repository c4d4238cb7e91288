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

describe('a card that never says that it is one', () => {
  const card = (rows: string, closing: string): PageText[] =>
    typedPages(
      `${HEAD}Opening balance   400.00\nClosing balance   ${closing}\nDate     Description      Amount\n${rows}`,
    );

  test('is known by its purchases, with a doubt', () => {
    const [read] = readStatements(card('03/05    Fuel Stop        120.00\n03/20    Corner Books      35.00', '555.00'));
    expect(read).toMatchObject({ account: { type: 'credit_card' }, closing_balance: -55_500, reconciled: true });
    expect(read?.rows.map(({ amount }) => amount)).toEqual([-12_000, -3_500]);
    expect(read?.doubts).toEqual([expect.stringContaining('read as a card')]);
  });

  test('is doubted where it holds only a payment', () => {
    const [read] = readStatements(card('03/05    Payment         -400.00', '0.00'));
    expect(read?.doubts).toEqual([expect.stringContaining('would fit a card')]);
  });

  test('is a bank account where a row says that money came in', () => {
    const [read] = readStatements(card('03/05    Deposit          120.00\n03/20    Tidewater         35.00', '555.00'));
    expect(read).toMatchObject({ account: { type: 'checking' }, doubts: [] });
  });
});

test('accounts with names of their own are told apart by their headings, even one without rows', () => {
  const account = (heading: string, opening: string, rows: string, closing: string): string => `${heading}
Date     Description         Amount      Balance
03/01    Opening Balance                ${opening}
${rows}
03/31    Closing Balance                ${closing}
`;
  const pages = typedPages(`03/01/2026 - 03/31/2026

${account('Everyday - 7700214410', '1,000.00', '03/05    Fuel Stop          -120.00       880.00', '  880.00')}
${account('Rainy Day - 6585960555', '2,000.00', '03/09    Deposit              50.00     2,050.00', '2,050.00')}
${account('Vacation - 3499533575', '  250.00', '', '  250.00')}`);
  const headings = pages[0]?.words.filter(({ text }) => /^\d{10}$/.test(text)).map(({ box }) => box[3]);
  const read = readStatements(
    changed(pages, (word) => (headings?.includes(word.box[3]) ? { ...word, size: 10 } : word)),
  );
  expect(read.map(({ account, closing_balance }) => [account.last4, closing_balance])).toEqual([
    ['4410', 88_000],
    ['0555', 205_000],
    ['3575', 25_000],
  ]);
});

test('days as headings, under the time of printing, keep all their rows', () => {
  const page = (rows: string): string => `03/31/26, 4:02 PM                                   Transactions\n\n${rows}`;
  const pages = typedPages(
    `${page('Friday, March 20, 2026\nCorner Books      -$35.00\nFuel Stop        -$120.00\nTuesday, March 17, 2026\nKestrel           -$10.00')}
~~~${page('Tuesday, March 3, 2026\nTidewater        +$500.00\nPinewood          -$15.00')}`,
  );
  expect(amountsOf(pages).sort((a, b) => a - b)).toEqual([-12_000, -3_500, -1_500, -1_000, 50_000]);
});

describe('a row is read whatever the form of', () => {
  const rowOf = (date: string, amount: string) =>
    readStatements(
      typedPages(
        `${HEAD}Date                   Description         Amount\n${date.padEnd(23)}Fuel Stop${amount.padStart(17)}`,
      ),
    )[0]?.rows;
  const expected = [{ date: '2026-03-15', description: 'Fuel Stop', amount: -123_450 }];

  test.each(['15-Mar', '0315', '03/15/XX', '03/15/20XX', '03/15^', '03–15', 'MAR1526', '15 - Mar - 2026'])(
    'its date: %s',
    (date) => expect(rowOf(date, '-1,234.50')).toMatchObject(expected),
  );

  test.each(['<1,234.50>', '$ - 1,234.50', 'DR 1,234.50', '**1,234.50-', '-1,234 .50', '-1,234.500', '-MX$1,234.50'])(
    'its amount: %s',
    (amount) => expect(rowOf('03/15', amount)).toMatchObject(expected),
  );
});

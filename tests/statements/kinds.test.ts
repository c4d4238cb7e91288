import { describe, expect, test } from 'vitest';
import { findStatements } from '../../src/documents/paged/find-statements.ts';
import { readDocument } from '../../src/documents/read-document.ts';
import { readStatements } from '../../src/documents/statements/read-statements.ts';
import { generate } from './support/generate.ts';
import { typedPages } from './support/paper.ts';
import { typedCases } from './support/typed-cases.ts';

const STATEMENT = `Quillfield Bank
Business Checking      Account Number 7700214410      03/01/2026 - 03/31/2026
Beginning balance      2,000.00
Ending balance         2,700.00
Date      Description                                   Amount
03/03     Deposit                                       900.00
03/05     Card purchase Fuel Stop                      -200.00`;
const UNSURE = `Date          Description           Amount
03/14/2026    Tidewater             500.00
03/15/2026    Fuel Stop            -120.00
03/16/2026    Corner Books          -35.00`;

function amountsIn(text: string, options = {}): number[] {
  return findStatements(typedPages(text), options, {}).statements.flatMap(({ rows }) => rows.map((row) => row.amount));
}

/** Each line's cells go to the columns of the widest line, as a spreadsheet would hold them. */
function asCsv(text: string): Uint8Array {
  const lines = text
    .replaceAll('~~~\n', '')
    .split('\n')
    .map((line) => [...line.matchAll(/\S+( \S+)*/g)]);
  const titles = lines.toSorted((a, b) => b.length - a.length)[0] ?? [];
  const distance = (a: RegExpExecArray, b: RegExpExecArray) =>
    Math.min(Math.abs(a.index - b.index), Math.abs(a.index + a[0].length - b.index - b[0].length));
  const rows = lines.map((cells) => {
    const row = titles.map(() => '');
    for (const cell of cells) {
      const distances = titles.map((title) => distance(title, cell));
      row[distances.indexOf(Math.min(...distances))] = `"${cell[0]}"`;
    }
    return row.join();
  });
  return Buffer.from(rows.join('\n'));
}

describe.each(typedCases('other-papers.txt'))('$name', ({ name, text }) => {
  test('puts no row in the ledger, alone or in a bundle', () => {
    expect(amountsIn(text)).toEqual([]);
    expect(amountsIn(`${text}\n~~~\n${STATEMENT}`)).toEqual([90_000, -20_000]);
    expect(amountsIn(`${STATEMENT}\n~~~\n${text}`)).toEqual([90_000, -20_000]);
  });

  // In a sheet, dated expenses with their categories are just what a card's export holds.
  test.skipIf(name === 'an expense report')('nor as a spreadsheet', async () => {
    const { statements } = await readDocument({ name: 'paper.csv', bytes: asCsv(text) });
    expect(statements).toHaveLength(0);
  });
});

describe('a true statement', () => {
  test('is let in, in every typed layout', () => {
    const files = ['us-banks', 'cards', 'other-countries', 'samples', 'unusual', 'by-arithmetic', 'misleading'];
    const kept = files
      .flatMap((file) => typedCases(`${file}.txt`))
      .filter(
        ({ text }) => amountsIn(text).length !== readStatements(typedPages(text)).flatMap(({ rows }) => rows).length,
      );
    expect(kept.map(({ name }) => name)).toEqual([
      // A card processor's.
      'gross, fee and net',
    ]);
  });

  test('is let in, in random layouts', () => {
    for (let seed = 5000; seed < 5040; seed++) {
      const { paper, statements } = generate(seed, { rows: 8 });
      expect(findStatements(paper.toPages(), {}, {}).statements.length, `seed ${seed}`).toBe(statements.length);
    }
  });

  test.each([
    ['its totals', ['Fuel Stop', 'Corner Books'], 'Total fees charged in 2026     $0.00'],
    ['its merchants’ towns', ['FUEL STOP 114 DAYTON OH', 'CORNER BOOKS TULSA OK'], ''],
  ])('is let in as one inner page of a card, by %s', (_, merchants, footer) => {
    const rows = [13, 14, 15, 16].map((day) => `03/${day}/2026   ${merchants[day % 2].padEnd(30)}  ${day}.50`);
    expect(amountsIn(['Date         Description                    Amount', ...rows, footer].join('\n'))).toHaveLength(
      4,
    );
  });

  test.each(['Check Register', 'Deposit Detail', 'Expense Summary'])('keeps a page that it heads "%s"', (heading) => {
    const page = `Account Number 7700214410     Page 2 of 2\n${heading}\nDate    Description     Amount\n03/09   Fuel Stop       -50.00`;
    expect(amountsIn(`${STATEMENT.replace('2,700', '2,650')}\n~~~\n${page}`)).toEqual([90_000, -20_000, -5_000]);
  });

  test('is let in as the export of a quiet account, with a row a year', async () => {
    const rows = [2023, 2024, 2025, 2026].map((year) => `${year}-03-31,Interest,1.50`);
    const bytes = Buffer.from(['Date,Description,Amount', ...rows].join('\n'));
    expect((await readDocument({ name: 'quiet.csv', bytes })).statements).toMatchObject([{ rows: { length: 4 } }]);
  });

  test('is shown for review when it does not add up', () => {
    const { statements } = findStatements(typedPages(STATEMENT.replace('2,700.00', '2,900.00')), {}, {});
    expect(statements).toMatchObject([{ reconciled: false, rows: { length: 2 } }]);
  });
});

describe('a paper of unsure kind', () => {
  test('stays out until a person says that it is a statement', () => {
    expect(findStatements(typedPages(UNSURE), {}, {})).toMatchObject({
      statements: [],
      unsure: [{ rows: { length: 3 } }],
    });
    expect(amountsIn(UNSURE, { kind: 'bank_statement' })).toEqual([50_000, -12_000, -3_500]);
  });

  test('does not bring the other papers of its bundle in with it', () => {
    const [ledger] = typedCases('other-papers.txt');
    expect(amountsIn(`${UNSURE}\n~~~\n${ledger?.text}`, { kind: 'bank_statement' })).toHaveLength(3);
  });
});

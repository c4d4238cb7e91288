import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import Papa from 'papaparse';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { buildWorkbook } from '../../src/books/workbook/build-workbook.ts';
import { transactionsCsv } from '../../src/books/workbook/transactions-csv.ts';
import { cents } from '../../src/ledger/money.ts';
import { AWKWARD_TEXT, awkwardBook, emptyBook, plainBook } from './books.ts';

type Sheets = Record<string, unknown[][]>;

const folder = mkdtempSync(join(tmpdir(), 'workbook-'));
const openpyxl = (...args: string[]) =>
  execFileSync('/usr/bin/python3', [join(import.meta.dirname, 'spreadsheet_tool.py'), ...args], {
    cwd: folder,
    encoding: 'utf8',
    maxBuffer: 1e8,
  });

const plain = plainBook();
const indexOf = (tag: string) => plain.parsed.transactions.findIndex((row) => row.tag === tag);
const [deposit, expense] = [indexOf('revenue'), indexOf('expense')];
const edited = plainBook([
  { type: 'retag', transaction_ids: [plain.parsed.transactions[deposit]?.id], tag: 'owner_contribution' },
  { type: 'retag', transaction_ids: [plain.parsed.transactions[expense]?.id], tag: 'returned_deposit' },
]);
const awkward = awkwardBook();
awkward.analytics.cross_checks = [
  {
    check: 'stated_revenue',
    title: 'Stated revenue',
    result: 'differs',
    message: 'The application states more than the bank shows.',
    values: [{ label: 'Application', amount: cents(15_000_000), text: null, source: null }],
  },
];
const books = { plain, awkward, empty: emptyBook(), edited };
const written: Record<string, Sheets> = {};
const recalculated: Record<string, Sheets> = {};

beforeAll(async () => {
  const names = Object.keys(books);
  const files = names.map((name) => `${name}.xlsx`);
  const dump = (into: Record<string, Sheets>, paths: string[]) =>
    JSON.parse(openpyxl('dump', ...paths)).forEach((sheets: Sheets, at: number) => {
      into[names[at] ?? ''] = sheets;
    });
  const save = async (name: string, book) =>
    writeFileSync(join(folder, `${name}.xlsx`), await buildWorkbook(book, { name: '=Ember & Olive' }));
  for (const [name, book] of Object.entries(books)) await save(name, book);
  dump(written, files);

  await save('edited', plain);
  const changes = [`E${deposit + 2}`, 'owner_contribution', `E${expense + 2}`, 'returned_deposit'];
  for (const file of files) openpyxl('edit', file, ...(file === 'edited.xlsx' ? changes : []));
  const profile = `-env:UserInstallation=file://${folder}/profile`;
  execFileSync('soffice', [profile, '--headless', '--convert-to', 'xlsx', '--outdir', 'out', ...files], {
    cwd: folder,
    stdio: 'pipe',
  });
  dump(
    recalculated,
    files.map((file) => `out/${file}`),
  );
});

afterAll(() => rmSync(folder, { recursive: true }));

const summaryRow = (sheets: Sheets | undefined, label: string) =>
  sheets?.Summary?.find((row) => row[0] === label) ?? [];

function expectHeadline(sheets: Sheets | undefined, { analytics }: typeof plain) {
  const units = (cents: number | null) => (cents === null ? 'Unknown' : cents / 100);
  expect(summaryRow(sheets, 'True revenue').slice(1, 3)).toEqual(
    [analytics.true_revenue, analytics.monthly_average.true_revenue].map(units),
  );
  expect(summaryRow(sheets, 'Total deposits')[1]).toBe(units(analytics.total_deposits));
  expect(summaryRow(sheets, 'Total withdrawals')[1]).toBe(units(analytics.total_withdrawals));
  expect(summaryRow(sheets, 'Debt payments')[1]).toBe(units(analytics.debt_payments));
  expect(summaryRow(sheets, 'Debt to income')[1]).toBe(analytics.debt_to_income ?? 'Unknown');
}

describe('the workbook', () => {
  test.each(['plain', 'awkward', 'empty'] as const)(
    'LibreOffice calculates the %s Book to the figures it was saved with',
    (name) => {
      expectHeadline(recalculated[name], books[name]);
      expect(recalculated[name]).toEqual(written[name]);
    },
  );

  test('a tag changed in the spreadsheet has the effect of the same correction', () => {
    expect(edited.analytics.true_revenue).toBeLessThan(plain.analytics.true_revenue ?? 0);
    expectHeadline(recalculated.edited, edited);
    expect(recalculated.edited?.Months).toEqual(written.edited?.Months);
  });

  test('lists cross-checks with the values compared', () => {
    expect(written.awkward?.['Cross-checks']?.[1]).toEqual([
      'Stated revenue',
      'Differs',
      expect.any(String),
      'Application: $150,000.00',
      null,
    ]);
  });

  test('sheet names are quoted in defined names, as Excel demands', async () => {
    const xml = strFromU8(
      unzipSync(await buildWorkbook(plain, { name: 'Book' }))['xl/workbook.xml'] ?? new Uint8Array(),
    );
    expect(xml).toContain(">'Daily balances'!$1:$1<");
  });

  test('characters that XML cannot hold do not keep it from opening, wherever they are', async () => {
    const odd = 'a\uFFFEb\uFFFFc\u0007d\uD800';
    const book = structuredClone(plain);
    Object.assign(book.parsed.transactions[0], { description: odd });
    book.analytics.counterparties[0].name = odd;
    writeFileSync(join(folder, 'odd.xlsx'), await buildWorkbook(book, { name: odd }));
    const [sheets] = JSON.parse(openpyxl('dump', 'odd.xlsx'));
    for (const text of [sheets.Summary[0][0], sheets.Transactions[1][2], sheets.Counterparties[1][0]]) {
      expect(text).toMatch(/^a\uFFFDb\uFFFDc.+d\uFFFD$/);
    }
  });

  test('text stays text, whatever it begins with', () => {
    const descriptions = recalculated.awkward?.Transactions?.map((row) => String(row[2]).trim());
    expect(descriptions).toEqual(expect.arrayContaining(AWKWARD_TEXT));
    expect(recalculated.awkward?.Summary?.[0]?.[0]).toBe('=Ember & Olive');
  });

  test('a missing month is unknown, and figures on an unreconciled statement say so', () => {
    const [, november, december, january] = written.awkward?.Months ?? [];
    expect(december?.slice(1, 6)).toEqual(['None', 'Unknown', 'Unknown', 'Unknown', 'Unknown']);
    expect([november?.at(-1), january?.at(-1)]).toEqual([null, 'Unreconciled']);
    expect(summaryRow(written.awkward, 'True revenue')).toContain('Unreconciled');
    expect(JSON.stringify(written.plain)).not.toContain('Unreconciled');
  });
});

describe('the transactions CSV', async () => {
  const rows = Papa.parse<Record<string, string>>(await new Response(transactionsCsv(books.awkward)).text(), {
    header: true,
    skipEmptyLines: true,
  }).data;

  test('adds up to true revenue', () => {
    const revenue = rows
      .filter((row) => row.in_true_revenue === 'true')
      .map((row) => Math.round(Number(row.amount) * 100));
    expect(rows).toHaveLength(books.awkward.parsed.transactions.length);
    expect(revenue.reduce((sum, cents) => sum + cents)).toBe(books.awkward.analytics.true_revenue);
  });

  test('no text can run as a formula, and negative amounts stay numbers', () => {
    const risky = rows.flatMap(Object.values).filter((value) => /^[=+\-@]/.test(value));
    expect(risky.length).toBeGreaterThan(0);
    expect(risky.filter((value) => !/^-\d+\.\d\d$/.test(value))).toEqual([]);
    expect(rows.map((row) => row.description)).toEqual(expect.arrayContaining(["'=SUM(1,2)", 'A*B? <&> "Q"']));
  });
});

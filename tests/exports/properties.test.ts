import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { UnreadableFile } from '../../src/documents/facts/facts.ts';
import { statementFactsSchema } from '../../src/documents/facts/statement-facts.ts';
import { parseAmount } from '../../src/documents/values/money.ts';
import { lines, read, tryRead } from './read.ts';
import { BAI2, CAMT, MT940, OFX, QIF } from './samples.ts';

const SEED = 20_250_301;

const numberStyle = fc.record({
  marks: fc.constantFrom(['', '.'], [',', '.'], ['.', ','], [' ', ','], ["'", '.'], ['', ',']),
  negative: fc.constantFrom('-#', '#-', '(#)', '−#', '# DR'),
  unit: fc.constantFrom('#', '$#', '# €', 'USD #'),
});

function spellAmount(cents: number, { marks: [group, decimal], negative, unit }) {
  const [whole = '', fraction] = (Math.abs(cents) / 100).toFixed(2).split('.');
  const text = unit.replace('#', () => `${whole.replace(/\B(?=(\d{3})+$)/g, group)}${decimal}${fraction}`);
  return cents < 0 ? negative.replace('#', () => text) : text;
}

test('an amount reads back from any spelling', () => {
  const readsBack = fc.property(fc.integer({ min: -2e9, max: 2e9 }), numberStyle, (cents, style) => {
    expect(parseAmount(spellAmount(cents, style))).toBe(cents);
  });
  fc.assert(readsBack, { seed: SEED, numRuns: 1000 });
});

const PAYEES = [
  'Acme, Inc.',
  'TOTAL WINE 12',
  'O"Neil; Sons',
  'Café Zürich',
  '=SUM(A1)',
  'Balance Yoga',
  'Ref 2025 | 4411',
];
const ledger = fc.array(
  fc.record({
    gap: fc.nat(3),
    size: fc.integer({ min: 1, max: 5_000_000 }),
    out: fc.boolean(),
    payee: fc.constantFrom(...PAYEES),
  }),
  { minLength: 4, maxLength: 25 },
);
const tableStyle = fc.record({
  numbers: numberStyle,
  date: fc.constantFrom('Y-M-D', 'M/D/Y', 'D/M/Y', 'D.M.Y', 'YMD', 'M/D/Y 09:30'),
  money: fc.constantFrom('signed', 'pair', 'flag'),
  delimiter: fc.constantFrom(',', ';', '\t', '|'),
  newline: fc.constantFrom('\n', '\r\n', '\r'),
  ...Object.fromEntries(
    ['headings', 'balance', 'newestFirst', 'title', 'footer', 'quotes'].map((name) => [name, fc.boolean()]),
  ),
});

function makeRows(entries) {
  let [day, balance] = [13, 123_456];
  return entries.map(({ gap, size, out, payee }, index: number) => {
    const amount = (index < 2 ? index === 0 : out) ? -size : size;
    day += index === 0 ? 0 : gap + Number(index === 1);
    balance += amount;
    return { date: new Date(Date.UTC(2024, 11, day)).toISOString().slice(0, 10), description: payee, amount, balance };
  });
}

function writeTable(rows, style) {
  const spell = (cents: number) => spellAmount(cents, style.numbers);
  const moneyCells = (amount: number) => {
    if (style.money === 'signed') return [spell(amount)];
    if (style.money === 'flag') return [spell(Math.abs(amount)), amount < 0 ? 'DR' : 'CR'];
    return amount < 0 ? [spell(-amount), ''] : ['', spell(amount)];
  };
  const body = rows.map(({ date, description, amount, balance }) => {
    const [year, month, day] = date.split('-');
    const written = style.date.replace('Y', year).replace('M', month).replace('D', day);
    return [written, description, ...moneyCells(amount), ...(style.balance ? [spell(balance)] : [])];
  });
  const names = { signed: ['Amount'], flag: ['Amount', 'Type'], pair: ['Money out', 'Money in'] }[style.money];
  const table = [
    ...(style.title ? [['Harbor Bank'], ['Account:', '12345678'], []] : []),
    ...(style.headings ? [['Date', 'Details', ...names, ...(style.balance ? ['Balance'] : [])]] : []),
    ...(style.newestFirst ? body.toReversed() : body),
    ...(style.footer ? [['Total', '', spell(999)], ['Member FDIC']] : []),
  ];
  return table
    .map((row) => Papa.unparse([row], { delimiter: style.delimiter, quotes: style.quotes }))
    .join(style.newline);
}

test('a ledger reads back from any mix of table styles', async () => {
  const readsBack = fc.asyncProperty(ledger, tableStyle, async (entries, style) => {
    const rows = makeRows(entries);
    const result = await read(writeTable(rows, style));
    expect(result.rows).toMatchObject(rows.map((row) => ({ ...row, balance: style.balance ? row.balance : null })));
    expect(result.first.reconciled).toBe(style.balance ? true : null);
    const columnsUnexplained = style.money === 'pair' && !style.headings && !style.balance;
    const findings = result.findings.filter((finding) => !finding.startsWith('Most amounts are positive'));
    expect(findings).toHaveLength(Number(columnsUnexplained));
  });
  await fc.assert(readsBack, { seed: SEED, numRuns: 400 });
});

const CSV = lines(
  'Account:,1234',
  'Date,Description,Debit,Credit,Balance',
  '03/13/2025,"A, B",5.00,,95.00',
  '03/14/2025,C,,"1,000.00","1,095.00"',
);
const SPLINTERS = [
  '',
  '"',
  ',',
  '\n',
  '<',
  '>',
  '&#99999999;',
  '/',
  ':',
  '-',
  '9'.repeat(30),
  '\0',
  '.',
  '__proto__',
  '^',
  '88,',
];

test.each(Object.entries({ CSV, OFX, QIF, MT940, CAMT, BAI2 }))(
  'damaged %s gives valid facts or a clear refusal',
  async (_name, sample) => {
    const edit = fc.record({ at: fc.nat(sample.length), length: fc.nat(12), insert: fc.constantFrom(...SPLINTERS) });
    const survives = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 5 }), async (edits) => {
      const damaged = edits.reduce(
        (text, { at, length, insert }) => text.slice(0, at) + insert + text.slice(at + length),
        sample,
      );
      try {
        for (const statement of (await tryRead(damaged))?.statements ?? []) statementFactsSchema.parse(statement);
      } catch (error) {
        if (!(error instanceof UnreadableFile)) throw error;
      }
    });
    await fc.assert(survives, { seed: SEED, numRuns: 300 });
  },
);

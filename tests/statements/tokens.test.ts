import fc from 'fast-check';
import { expect, test } from 'vitest';
import { usesDecimalComma } from '../../src/documents/values/money.ts';
import { tokenize } from '../../src/documents/values/tokenize.ts';
import { typedPages } from './support/paper.ts';

function tokensOf(text: string, decimalComma = false) {
  return tokenize(typedPages(text)[0]?.words ?? [], { decimalComma, blurred: false });
}

test.each([
  ['$.00', 0, 'none'],
  ['.15', 15, 'none'],
  ['962.49-', 96_249, 'minus'],
  ['($15.00)', 1_500, 'minus'],
  ['$(15.00)', 1_500, 'minus'],
  ['–$2.71', 271, 'minus'],
  ['- 64,887.35', 6_488_735, 'minus'],
  ['+ $500.00', 50_000, 'plus'],
  ['1,75,000.00 Cr', 17_500_000, 'credit'],
  ["1'250.00DR", 125_000, 'debit'],
  ['8.50-SC', 850, 'minus'],
  ['¥1,200', 120_000, 'none'],
])('%s is an amount', (text, magnitude, mark) => {
  expect(tokensOf(text)).toMatchObject([{ kind: 'money', money: { magnitude, mark } }]);
});

test.each([
  ['1.000,00', 100_000, 'none'],
  ['10 662,91 $', 1_066_291, 'none'],
  ['€ -19,25', 1_925, 'minus'],
  ['799,50 S', 79_950, 'debit'],
  ['€1.000', 100_000, 'none'],
])('%s is an amount where commas mark decimals', (text, magnitude, mark) => {
  expect(tokensOf(text, true)).toMatchObject([{ kind: 'money', money: { magnitude, mark } }]);
});

test.each(['1.25%', '20419977', '1.0841', '1-800-555-0142', '12,50', '99999999999999999.00'])('%s is text', (text) => {
  expect(tokensOf(text)).toMatchObject([{ kind: 'text' }]);
});

test.each([
  ['Jun 03', 6, 3, null],
  ['3rd June 2026', 6, 3, 2026],
  ['03-Jun-26', 6, 3, 2026],
  ['JUN03', 6, 3, null],
  ['2026-06-03', 6, 3, 2026],
  ['3 de junio de 2026', 6, 3, 2026],
  ['3. März 2026', 3, 3, 2026],
  ['1er août', 8, 1, null],
  ['2026年6月3日', 6, 3, 2026],
])('%s is a date', (text, month, day, year) => {
  expect(tokensOf(text)).toMatchObject([{ kind: 'date', date: { month, day, year, ordered: true } }]);
});

test('the day of a second date is not the year of the first', () => {
  expect(tokensOf('05 Jan 06 Jan')).toMatchObject([{ date: { day: 5, year: null } }, { date: { day: 6, year: null } }]);
});

test('dotted dates do not outvote decimal commas', () => {
  expect(usesDecimalComma(['02.10', '02.10', '03.10.2026', '-19,25'])).toBe(true);
  expect(usesDecimalComma(['02.10', '1,250.00'])).toBe(false);
});

test('any amount that Intl prints is read back', () => {
  const formats = ['en-US', 'en-IN', 'de-DE', 'de-CH', 'fr-FR', 'pt-BR', 'sv-SE'].map(
    (locale) => new Intl.NumberFormat(locale, { minimumFractionDigits: 2 }),
  );
  const property = fc.property(fc.integer({ min: -2e9, max: 2e9 }), fc.constantFrom(...formats), (amount, format) => {
    const text = format.format(amount / 100);
    const money = { magnitude: Math.abs(amount), mark: amount < 0 ? 'minus' : 'none' };
    expect(tokensOf(text, /,\d\d$/.test(text))).toMatchObject([{ money }]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

import { describe, expect, test } from 'vitest';
import { readStatements } from '../../src/documents/statements/read-statements.ts';
import { typedPages } from './support/paper.ts';
import { summarize, typedCases } from './support/typed-cases.ts';

describe.each([
  'us-banks.txt',
  'cards.txt',
  'other-countries.txt',
  'samples.txt',
  'unusual.txt',
  'by-arithmetic.txt',
  'misleading.txt',
])('%s', (file) => {
  test.each(typedCases(file))('$name', ({ text, expected }) => {
    expect(readStatements(typedPages(text)).flatMap(summarize)).toEqual(expected);
  });
});

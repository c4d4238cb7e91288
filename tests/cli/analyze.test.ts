import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { bookDataSchema } from '../../src/underwriting/book-data.ts';
import { underwright } from '../support/cli.ts';
import { sample } from '../support/samples.ts';

const { files, truth } = sample();
const folder = mkdtempSync(join(tmpdir(), 'underwright-cli-'));
afterAll(() => rmSync(folder, { recursive: true }));

test('--json prints only the Book, and --xlsx writes the workbook', async () => {
  const { code, stdout } = await underwright(['analyze', ...files, '--json', '--xlsx', join(folder, 'book.xlsx')]);
  const book = JSON.parse(stdout);
  expect([code, bookDataSchema.safeParse(book).error]).toEqual([0, undefined]);
  expect(book.analytics).toMatchObject(truth.analytics);
  expect(readFileSync(join(folder, 'book.xlsx')).subarray(0, 2).toString()).toBe('PK');
});

test('one unreadable file is named on stderr, and the rest still make a Book', async () => {
  const { code, stdout, stderr } = await underwright(['analyze', ...files, join(folder, 'absent.pdf'), '--explain']);
  expect(code).toBe(0);
  expect(stdout).toContain(truth.analytics.true_revenue.toLocaleString('en-US'));
  expect(stderr).toContain('absent.pdf: failed. There is no such file.');
  expect(stderr).toMatch(/page 1/i);
});

test('it exits 1 with no trace when no file can be read', async () => {
  writeFileSync(join(folder, 'damaged.pdf'), '%PDF-1.4 not really');
  const { code, stdout, stderr } = await underwright(['analyze', join(folder, 'damaged.pdf'), folder, '--json']);
  expect([code, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(/damaged\.pdf: failed.*\n.*This is a folder.*\nNo file could be read\.\n$/);
});

test('a file with no figures in it was not read either', async () => {
  writeFileSync(join(folder, 'letter.txt'), 'Dear Sir, the statements follow next week.');
  const { code, stdout, stderr } = await underwright(['analyze', join(folder, 'letter.txt'), '--json']);
  expect([code, stdout]).toEqual([1, '']);
  expect(stderr).toContain('letter.txt: This does not look like a statement');
});

test('as in an upload, the same bytes count once and a repeated name gets a number', async () => {
  const paths = [10, 20, 10].map((amount, index) => {
    const path = join(mkdtempSync(join(folder, `${index}-`)), 'export.csv');
    writeFileSync(path, `Date,Description,Amount\n2025-01-${amount},Sale,${amount}.00\n`);
    return path;
  });
  const { stdout, stderr } = await underwright(['analyze', ...paths, '--json']);
  expect(
    JSON.parse(stdout)
      .parsed.documents.map(({ name }) => name)
      .sort(),
  ).toEqual(['export (2).csv', 'export.csv']);
  expect(stderr).toContain('counts once');
});

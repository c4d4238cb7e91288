import { readFile } from 'node:fs/promises';
import { PDFDocument } from '@cantoo/pdf-lib';
import { sample } from './samples.ts';
import { scanPdf, seededRandom } from './scanner.ts';

/** A scanned page of a statement, so many times over. */
export async function longScan(pages) {
  const one = await PDFDocument.load(await scanPdf(await readFile(sample().files[0]), { dpi: 150 }, [1]));
  const long = await PDFDocument.create();
  for (let page = 0; page < pages; page++) long.addPage((await long.copyPages(one, [0]))[0]);
  return long.save();
}

/** Two years of a busy account as CSV, with running balances, a reference in each row and thousands of parties. */
export function longExport(rows) {
  const random = seededRandom(1);
  const below = (count) => Math.floor(random() * count);
  const syllables = [
    'AL',
    'BOR',
    'CAN',
    'DEL',
    'EST',
    'FIR',
    'GAL',
    'HOL',
    'IVO',
    'JUN',
    'KEL',
    'LOR',
    'MAR',
    'NOV',
    'ORT',
  ];
  const party = () => Array.from({ length: 3 }, () => syllables[below(syllables.length)]).join('');
  const lines = ['Date,Description,Amount,Balance'];
  let balance = 5_000_000;
  for (let row = 0; row < rows; row++) {
    const date = new Date(Date.UTC(2024, 0, 1 + Math.floor((row * 730) / rows))).toISOString().slice(0, 10);
    const [words, sign] = [
      [`ACH CREDIT ${party()} LLC PAYMENT`, 1],
      ['STRIPE TRANSFER', 1],
      [`POS PURCHASE ${party()} SUPPLY`, -1],
      [`ACH DEBIT ${party()} INC INVOICE`, -1],
    ][below(4)];
    const cents = sign * (100 + below(sign > 0 ? 51_000 : 50_000));
    balance += cents;
    lines.push(`${date},${words} ${1_000_000 + row},${(cents / 100).toFixed(2)},${(balance / 100).toFixed(2)}`);
  }
  return Buffer.from(lines.join('\n'));
}

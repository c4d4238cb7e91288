import { openPdf } from '../../src/documents/sources/pdf/open-pdf.ts';
import { readPageText } from '../../src/documents/sources/pdf/page-words.ts';
import { dates, each } from '../underwriting/books.ts';

/** A bank's CSV of these rows, with a running balance. */
export function ledger(rows, name = 'ledger.csv') {
  let balance = 20_000;
  const lines = rows
    .toSorted(([a], [b]) => a.localeCompare(b))
    .map(([date, description, amount]) => {
      balance += amount;
      return `${date},${description},${amount.toFixed(2)},${balance.toFixed(2)}`;
    });
  return { name, bytes: Buffer.from(['Date,Description,Amount,Balance', ...lines].join('\n')) };
}

/** A January of 42,000 in revenue, of which 15,000 is a factor's. It passes the starter buy box. */
export const JANUARY = [
  ['2026-01-01', 'ACH DEBIT SYSCO FOODS', -100],
  ...each(dates('2026-01-02', '2026-01-30'), 'STRIPE TRANSFER ST-A1B2C3', 1350),
  ['2026-01-15', 'ACH CREDIT RTS FINANCIAL FACTORING', 15_000],
  ['2026-01-31', 'ACH DEBIT SYSCO FOODS', -30_000],
];

export async function pdfText(client, path) {
  const pdf = await openPdf(new Uint8Array(await (await client.send('GET', path)).arrayBuffer()));
  const { words } = readPageText(pdf, 1);
  pdf.close();
  return words.map((word) => word.text).join(' ');
}

import { expect, test } from 'vitest';
import { buildSummary } from '../../src/deals/summary/build-summary.ts';
import { openPdf } from '../../src/documents/sources/pdf/open-pdf.ts';
import { readPageText } from '../../src/documents/sources/pdf/page-words.ts';
import { calendarDateSchema } from '../../src/ledger/dates.ts';
import { formatMoney, ZERO } from '../../src/ledger/money.ts';
import { bookOf, each, monthlyFiles } from '../underwriting/books.ts';
import { awkwardBook, emptyBook, plainBook } from './books.ts';

const DEAL = {
  name: 'Ember & Olive',
  status: 'in_review',
  notes: '',
  decision: null,
  offer: null,
  prepared_on: calendarDateSchema.parse('2026-02-03'),
};

const declined = (decline_reasons) => ({
  deal_status: 'declined',
  decided_at: '2026-02-02T15:00:00Z',
  decided_by: 'Admin',
  program: 'Default',
  decline_reasons,
  exceptions: [],
});

async function summarise(book, deal = {}) {
  const pdf = await openPdf(await buildSummary(book, { ...DEAL, ...deal }));
  const { words } = readPageText(pdf, 1);
  const { pageCount } = pdf;
  pdf.close();
  return { pageCount, words, text: words.map((word) => word.text).join(' ') };
}

test('shows the decision, the figures, the positions and the screening', async () => {
  const book = plainBook();
  const { text } = await summarise(book, {
    status: 'declined',
    notes: 'Call back in May.',
    decision: declined(['Too many negative days']),
  });
  const expected = [
    'Declined',
    'Call back in May.',
    'Too many negative days',
    'Screening: Fail',
    book.parsed.positions[0]?.lender,
  ];
  for (const part of [...expected, formatMoney(book.analytics.true_revenue ?? ZERO)]) expect(text).toContain(part);
  expect(text).not.toContain('*');
});

test('has a row for each month, newest first, with each figure under its heading', async () => {
  const rows = [
    ...each(['2026-01-05', '2026-01-20', '2026-02-02'], 'DEPOSIT', 3100),
    ['2026-01-01', 'SBA LOAN PAYMENT', -600],
    ['2026-02-02', 'ONLINE TRANSFER FROM SAV 7777', 700],
    ['2026-02-01', 'NSF FEE', -35],
  ];
  const { text } = await summarise(bookOf(monthlyFiles(rows, ['2026-01', '2026-02'], { opening: 500 })));
  // January: 4 days at -100, 15 at 3,000 and 12 at 6,100. February: 1 day at 6,065 and 27 at 9,865.
  expect(text).toContain(
    'Feb 2026 $3,800.00 $3,100.00 $0.00 $9,729.29 1 0 1 Jan 2026 $6,200.00 $6,200.00 $600.00 $3,800.00 2 4 0',
  );
});

test('every reason is printed whole, and the notes give way', async () => {
  const reasons = Array.from({ length: 9 }, (_, at) => `Reason ${at} is ${'long and '.repeat(40)}ends here ${at}.`);
  const { text } = await summarise(plainBook(), {
    status: 'declined',
    notes: 'word '.repeat(3000),
    decision: declined(reasons),
  });
  for (const part of [...reasons, 'word…', 'Months']) expect(text).toContain(part);
});

test('stars the figures that rest on an unreconciled statement', async () => {
  const book = awkwardBook();
  const { text } = await summarise(book);
  expect(text).toContain('One statement does not add up');
  expect(text).toContain(`${formatMoney(book.analytics.true_revenue ?? ZERO)} *`);
});

test('a control of direction in a note turns nothing round', async () => {
  const { text } = await summarise(plainBook(), { notes: 'See \u202Eattached.\nOffer 12,500 at most.' });
  expect(text).toContain('See attached. Offer 12,500 at most.');
});

test('an empty Book shows unknown figures, not zeros', async () => {
  const { text } = await summarise(emptyBook());
  expect(text).toContain('Unknown');
  expect(text).not.toContain('$0');
});

test('long text in any script stays within one page, and says what was cut', async () => {
  const { pageCount, words, text } = await summarise(awkwardBook(), {
    name: 'ООО «Ромашка» 東京商事 مطعم 🍕\u0000'.repeat(9),
    notes: 'word '.repeat(5000),
    decision: declined(Array.from({ length: 30 }, (_, at) => `Reason ${at} ${'x'.repeat(300)}`)),
  });
  expect(pageCount).toBe(1);
  expect(text).toMatch(/\d+ more in the Book/);
  expect(words.filter(({ box: [, , right, bottom] }) => right > 578 || bottom > 775)).toEqual([]);
});

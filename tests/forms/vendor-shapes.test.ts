import { describe, expect, it } from 'vitest';
import { factsOf, newDrawing, pdfOfLines } from '../support/drawing.ts';

const row = (...texts) => texts.map((text, index) => [40 + 130 * index, text]);
const ACCOUNTS = [
  ['HARBOR CARD', '$1,250', '$35'],
  ['CASCADE AUTO', '$18,400', '$465'],
];
const READ = [
  { creditor: 'HARBOR CARD', balance: 125_000, monthly_payment: 3_500 },
  { creditor: 'CASCADE AUTO', balance: 1_840_000, monthly_payment: 46_500 },
];
const TOP = ['Credit Report', 'Credit Score: 702', 'Date of Birth: 02/11/1985', 'Public Records: 0'];

async function reportsOf(...pages) {
  return (await factsOf(pdfOfLines(...pages))).credit_reports;
}

/** A table with room between its rows. A cell's lines are parted by a bar. */
async function pdfOfTable(...rows) {
  const drawing = await newDrawing();
  drawing.addPage();
  let y = 50;
  for (const cells of rows) {
    const lines = cells.map((cell) => cell.split('|'));
    for (const [column, cell] of lines.entries()) {
      for (const [at, text] of cell.entries()) drawing.text(text, 40 + 130 * column, y + 10.5 * at);
    }
    y += 6 + 10.5 * Math.max(...lines.map(({ length }) => length));
  }
  return drawing.save();
}

describe('an account of a credit report', () => {
  const shapes = {
    'with its past balances under it': ([name, balance, payment]) => [
      row('Account Name', name),
      row('Balance', balance),
      row('Recent Payment', '$200'),
      row('Monthly Payment', payment),
      row('Date', 'Balance', 'Scheduled Payment', 'Paid'),
      row('Jan 2026', '$1,400', '$35', '$200'),
    ],
    'with a heading and an address under its name': ([name, balance, payment]) => [
      name,
      'Account Information',
      row('Address', 'PO Box 1'),
      row('Monthly Payment', payment),
      row('Balance', balance),
    ],
    'with unknown labels that open its lines': ([name, balance, payment]) => [
      name,
      row('Balance', balance),
      row('Association', 'Individual', 'Monthly Payment', payment),
    ],
  };
  it.each(Object.entries(shapes))('is read once %s', async (_, shape) => {
    const [{ tradelines }] = await reportsOf([...TOP, 'Accounts', ...ACCOUNTS.flatMap(shape)]);
    expect(tradelines).toMatchObject(READ);
  });

  it('is read from a table that numbers its rows', async () => {
    const rows = ACCOUNTS.map((account, at) => row(String(at + 1), ...account));
    const [{ tradelines }] = await reportsOf([...TOP, 'Accounts', row('#', 'Lender', 'Balance', 'Payment'), ...rows]);
    expect(tradelines).toMatchObject(READ);
  });
});

describe('a credit report', () => {
  it('takes its totals from the last line of its subtotals, never the first', async () => {
    const table = [
      row('Account Type', 'Total Balance', 'Payment'),
      row('Revolving', '$1,250', '$35'),
      row('Installment', '$18,400', '$465'),
      row('Total', '$19,650', '$500'),
    ];
    const [{ fields, tradelines }] = await reportsOf([...TOP, ...table]);
    expect([fields.total_balance, fields.total_monthly_payment, tradelines]).toEqual([1_965_000, 50_000, []]);
  });

  it('gives each bureau the score under its name', async () => {
    const scores = ['EQUIFAX/FICO CLASSIC V5', 'SCORE: 701', 'TRANSUNION/FICO CLASSIC 04', 'SCORE: 715'];
    const reports = await reportsOf(['Merged Credit Report', ...scores]);
    expect(reports.map(({ bureau, fields }) => `${bureau} ${fields.score}`)).toEqual(['Equifax 701', 'TransUnion 715']);
  });

  it('does not count a dated sentence that says there are no records', async () => {
    const section = ['Public Records', 'As of Mar. 04, 2026, you have no public records on your report.'];
    const [{ fields }] = await reportsOf([...TOP.slice(0, 3), ...section]);
    expect(fields.public_record_count).toBe(0);
  });
});

describe('an application', () => {
  it('joins labels and values that wrap, and does not take a debt for the request', async () => {
    const { applications } = await factsOf(
      pdfOfTable(
        ['Business Funding Application'],
        ['Company Name:', 'Kestrel Ridge|Paving Inc'],
        ['EIN Number:', '84-2210937'],
        ['Average Monthly|Revenue:', '$140,000'],
        ['Loan Amount:', '$60,000'],
        ['Capital Requested:', '$150,000'],
        ['Owner Name', 'Title', 'Percent|Ownership'],
        ['Dana Whitlock', 'President', '100'],
      ),
    );
    expect(applications).toMatchObject([
      {
        fields: {
          business_name: 'Kestrel Ridge Paving Inc',
          ein: '84-2210937',
          stated_monthly_revenue: 14_000_000,
          amount_requested: 15_000_000,
        },
        owners: [{ name: 'Dana Whitlock', ownership_percent: 100 }],
      },
    ]);
  });
});

describe('a preparer’s package', () => {
  const title = ['Form 1120-S U.S. Income Tax Return for an S Corporation', 'Internal Revenue Service'];
  const labels = ['Gross receipts or sales', 'Cost of goods sold', 'Gross profit', 'Total deductions'];

  it('has no return in its comparison of two years', async () => {
    const page = [...title, ...labels.map((label) => row(label, '1,500,000', '1,840,220', '340,220'))];
    expect((await factsOf(pdfOfLines(page))).tax_returns).toEqual([]);
  });

  it('may print a loss in angle brackets', async () => {
    const page = [...title, ...labels.map((label) => row(label, '', '', '<41,250.>'))];
    expect((await factsOf(pdfOfLines(page))).tax_returns).toMatchObject([{ fields: { gross_profit: -4_125_000 } }]);
  });
});

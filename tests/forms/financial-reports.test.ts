import { describe, expect, test } from 'vitest';
import { factsOf } from '../support/drawing.ts';
import { scanPdf } from '../support/scanner.ts';
import { ACCOUNTS } from './accounts.ts';
import { LISTINGS } from './listings.ts';
import { reportCsv, reportPdf, reportXlsx } from './report-printer.ts';

function summaryOf({ kind, periods, lines, doubts }) {
  const { start, end, fields } = periods.find(({ headline }) => headline);
  const inUnits = Object.entries(fields).map(([key, cents]) => [key, cents === null ? null : cents / 100]);
  const names = lines.filter(({ role }) => role === 'item').map(({ label }) => label);
  return { kind, start, end, fields: Object.fromEntries(inUnits), names, doubts };
}

describe.each(Object.entries({ ...ACCOUNTS, ...LISTINGS }))('%s', (_, { text, look, gives }) => {
  test.each([
    ['PDF', () => reportPdf(text, look)],
    ['XLSX', () => reportXlsx(text)],
    ['CSV', () => reportCsv(text)],
  ])('as %s', async (_format, print) => {
    const facts = await factsOf(print());
    expect(facts.financial_reports?.map(summaryOf)).toMatchObject(gives.map((report) => ({ ...report, doubts: [] })));
    expect(facts).toMatchObject({ kind: 'financial_report', status: 'read', statements: [] });
  });
});

const PROFIT = ACCOUNTS['a P&L with sub-accounts, over two pages'].text;
const BALANCE = ACCOUNTS['a balance sheet with nested groups'].text;

describe('arithmetic is the judge', () => {
  const textOf = (name) => LISTINGS[name].text;
  test.each([
    [PROFIT, '$412,380.55', '$1,412,380.55', '“Total Income” is $1,412,380.55, but its lines add up to $412,380.55.'],
    [PROFIT, '$61,020.25', '$91,020.25', '“NET INCOME” is $91,020.25, which does not follow from the lines above it.'],
    [BALANCE, 'Total Liabilities|$92', 'Total Liabilities|$42', 'but liabilities and equity come to $68,450.10.'],
    [
      textOf('a bank’s debt schedule with wrapped titles'),
      '$64,200.25',
      '$4,200.25',
      'the lines add up to $171,450.25.',
    ],
    [textOf('an aging summary with empty buckets'), '5,250.50', '250.50', 'its buckets add up to $20,250.50.'],
    [textOf('a processor’s summary with counts'), '21,440.00', '31,440.00', 'chargebacks and fees are $21,440.00.'],
  ])('a changed figure is a doubt: %#', async (text, printed, changed, doubt) => {
    const { status, message } = await factsOf(reportCsv(text.replace(printed, changed)));
    expect([status, message]).toEqual(['needs_review', expect.stringContaining(doubt)]);
  });
});

test('each sheet of a workbook is a report, and a value names its sheet and row', async () => {
  const sheets = [PROFIT.replace('\n---', ''), BALANCE].join('\n---');
  const { financial_reports } = await factsOf(reportXlsx(sheets, { sheets: true }));
  expect(financial_reports.map(({ kind }) => kind)).toEqual(['profit_and_loss', 'balance_sheet']);
  expect(financial_reports[1].periods[0].sources.cash).toEqual({ sheet: 'Sheet2', row: 10, read_by: 'text' });
});

test.each(['0', ''])('totals that a workbook has yet to calculate (%j) are worked out', async (cached) => {
  const { text } = ACCOUNTS['a P&L of trading income, latest year first'];
  const uncalculated = text.replace(/^((?:Total|Gross|Net) [^|]*).*/gm, `$1|${cached}|${cached}`);
  const [report] = (await factsOf(reportXlsx(uncalculated))).financial_reports;
  expect(summaryOf(report)).toMatchObject({ fields: { revenue: 688_400, net_income: -12_300 }, doubts: [] });
  expect(report.periods[0].sources.revenue.read_by).toBe('computed');
});

test.each([
  ['(In millions, except shares, which are in thousands)', 1_000_000],
  ['Call (000) 000-0000', 1],
])('%s sets the scale', async (note, scale) => {
  const facts = await factsOf(reportCsv(`Income Statement\n${note}\nSales|90\nExpenses|70\nNet income|20`));
  expect(summaryOf(facts.financial_reports[0]).fields.revenue).toBe(90 * scale);
});

test('a report that cannot be read is not passed over beside one that can', async () => {
  const unnamed = BALANCE.replace(/TOTAL ASSETS|Total (?:Liabilities|Equity)|TOTAL LIABILITIES AND EQUITY/g, 'Sum');
  const { status, message } = await factsOf(reportPdf(`${PROFIT}\n---${unnamed}`));
  expect([status, message]).toEqual(['needs_review', expect.stringContaining('No total assets was found')]);
});

test.each([
  ['A/P Aging Summary', 'Vendor|Current|1 - 30|31 - 60|Total\nAcme|100.00|200.00||300.00\nTOTAL|100.00|200.00||300.00'],
  ['Projected Profit and Loss', 'Sales|100\nGross profit|60\nTotal Expenses|30\nNet income|30'],
  ['2027 Operating Budget', 'Sales|100\nGross profit|60\nTotal Expenses|30\nNet income|30'],
  ['Funding Offer', 'Funder: Swift\nFactor rate|1.4\nDaily payment|$450\nPayoff of current balance|$10,000'],
])('%s is none of the reports', async (title, text) => {
  expect((await factsOf(reportCsv(`${title}\n${text}`))).financial_reports ?? []).toEqual([]);
});

test('a scan is read, and its totals bear it out', async () => {
  const facts = await factsOf(scanPdf(await reportPdf(BALANCE, { size: 10 }), { dpi: 200, seed: 1 }));
  expect(summaryOf(facts.financial_reports[0])).toMatchObject({ fields: { total_assets: 118_450.1 }, doubts: [] });
  expect(facts.financial_reports[0].periods[0].sources.total_assets.read_by).toBe('ocr');
});

test.each([
  ['a report with no figures', 'Profit and Loss\nJanuary - December 2025\nIncome|to follow\nNet Income|to follow'],
  [
    'one loan’s payments',
    'Loan Schedule\nDate|Payment|Balance\n01/01/2026|500.00|9,500.00\n02/01/2026|500.00|9,000.00',
  ],
])('%s is stored, and says so', async (_, text) => {
  const facts = await factsOf(reportPdf(text));
  expect(facts).toMatchObject({ status: 'stored', statements: [], financial_reports: [] });
  expect(facts.message).toContain('No figures were read');
});

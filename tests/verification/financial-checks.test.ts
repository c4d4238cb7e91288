import { readFileSync } from 'node:fs';
import { read, utils } from '@e965/xlsx';
import { beforeAll, describe, expect, it } from 'vitest';
import { buildWorkbook } from '../../src/books/workbook/build-workbook.ts';
import { buildBook, prepareBook } from '../../src/underwriting/build-book.ts';
import { policySchema } from '../../src/underwriting/policy.ts';
import { formCorrectionProblem } from '../../src/underwriting/verification/forms.ts';
import { reportCsv } from '../forms/report-printer.ts';
import { COMPANY, drawTaxReturn } from '../forms/tax-forms.ts';
import { factsOf } from '../support/drawing.ts';
import { sample } from '../support/samples.ts';
import { application, DEBT_SCHEDULE, PROFIT_AND_LOSS } from './submission.ts';

const { files, truth } = sample();
let statements;
beforeAll(async () => {
  statements = await Promise.all(
    files.map(async (name) => ({ id: name, name, facts: await factsOf(readFileSync(name)) })),
  );
});

/** The sample's statements with these papers. Text is a report; a correction is `[field, value]` on the first. */
async function bookWith(papers, ...corrections) {
  const read = papers.map(async (paper, index) => ({
    id: `paper${index}`,
    name: `paper${index}`,
    facts: await factsOf(typeof paper === 'string' ? reportCsv(paper) : paper),
  }));
  const prepared = prepareBook([...statements, ...(await Promise.all(read))]);
  const build = (made) => buildBook(prepared, { corrections: made, policy: policySchema.parse({}) });
  const form_id = build([]).parsed.financial_reports[0]?.id;
  return build(
    corrections.map(([field, value], id) => ({
      id: `c${id}`,
      correction: { type: 'set_form_value', form_id, field, value },
    })),
  );
}

const checkOf = (book, name) => book.analytics.cross_checks.find(({ check }) => check === name);
const amountsOf = ({ values }) => values.map(({ amount }) => amount);
const yearOf = (year, revenue) =>
  `Profit and Loss\nJanuary - December ${year}\nSales|${revenue}\nTotal Expenses|400,000\nNet Income|${revenue - 400_000}`;

describe('a P&L', () => {
  it('is held against the bank over the same days, and both sides can be opened', async () => {
    expect(checkOf(await bookWith([PROFIT_AND_LOSS]), 'reported_revenue')).toMatchObject({
      result: 'agrees',
      values: [
        { amount: 300_000_00, source: { document_id: 'paper0', row: 6 } },
        { amount: Math.round(100 * truth.analytics.true_revenue), rows: { from: '2025-11-01', to: '2026-01-31' } },
      ],
    });
  });

  it('is compared by the months that the statements cover', async () => {
    const shifted = PROFIT_AND_LOSS.replace('Nov 2025|Dec 2025|Jan 2026', 'Oct 2025|Nov 2025|Dec 2025');
    const book = await bookWith([shifted]);
    const [november, december] = book.analytics.months.map((month) => month.true_revenue);
    expect(amountsOf(checkOf(book, 'reported_revenue'))).toEqual([200_000_00, november + december]);
  });

  it('is not compared with other months, but a wide gap is still said', async () => {
    expect(checkOf(await bookWith([yearOf(2024, 3_600_000)]), 'reported_revenue')).toMatchObject({
      result: 'not_available',
      message: expect.stringMatching(/cover none of the P&L’s period.* 3\.0 times/),
    });
  });

  it.each([
    [2024, 1_410_000, 'differs'],
    [2024, 420_000, 'agrees'],
    [2023, 420_000, 'not_available'],
  ])('of %i with %i against a return of 2024 with 412,000: %s', async (year, revenue, result) => {
    const taxReturn = drawTaxReturn('1065', 2024, { ...COMPANY, gross_receipts: '412,000' });
    const check = checkOf(await bookWith([yearOf(year, revenue), taxReturn]), 'reported_tax_receipts');
    expect([check.result, ...amountsOf(check)]).toEqual([result, revenue * 100, 412_000_00]);
  });

  it('gives margins, and cover of the payments that the bank shows', async () => {
    const { analytics } = await bookWith([PROFIT_AND_LOSS, DEBT_SCHEDULE]);
    const service = 3 * analytics.debt.monthly_payment;
    expect(analytics.financial_ratios.at(-1)).toMatchObject({
      gross_margin: 0.7,
      net_margin: 0.1,
      ebitda: 45_000_00,
      debt_service: service,
      debt_service_cover: expect.closeTo(45_000_00 / service, 3),
    });
  });
});

describe('a balance sheet', () => {
  const sheet = (day, cash) =>
    `Balance Sheet\nAs of ${day}\nCash|${cash}\nTotal Assets|${cash}\nTotal Liabilities|1000\nTotal Equity|${(cash - 1000).toFixed(2)}`;

  it('is held against the balance that day, or where the next statement opens', async () => {
    const [first, second] = (await bookWith([])).parsed.accounts[0].statements;
    const checks = [
      sheet('December 31, 2025', second.closing_balance / 100),
      sheet('October 31, 2025', 90_000),
      sheet('June 30, 2025', 5000),
    ];
    const { cross_checks } = (await bookWith(checks)).analytics;
    expect(cross_checks.map((check) => [check.result, amountsOf(check)[1]])).toEqual([
      ['agrees', second.closing_balance],
      ['differs', first.opening_balance],
      ['not_available', undefined],
    ]);
  });
});

describe('debts', () => {
  it('finds one that the schedule leaves out, and one that the bank does not pay', async () => {
    const book = await bookWith([
      DEBT_SCHEDULE.replace('Total|$21', 'Harbor Bank|$9,000.00|$410.00|Monthly\nTotal|$30'),
    ]);
    const { result, message, values } = checkOf(book, 'scheduled_debts');
    expect(result).toBe('differs');
    expect(message).toMatch(/1 debt that the schedule leaves out: Kapitus\..* 1 debt that these accounts do not pay/);
    expect(values[0].rows).toEqual({ position: book.parsed.positions.find(({ lender }) => lender === 'Kapitus').id });
    expect(values[1]).toMatchObject({ amount: 410_00, source: { document_id: 'paper0', row: 5 } });
  });

  it.each([
    ['$1,287.50', 'The schedule and the bank show the same debts.'],
    ['$600.00', 'Payments to Kapitus are higher than it says.'],
  ])('with both listed, and a weekly payment of %s', async (payment, message) => {
    const schedule = DEBT_SCHEDULE.replace('Total|$21', `Kapitus|$40,000.00|${payment}|Weekly\nTotal|$61`);
    expect(checkOf(await bookWith([schedule]), 'scheduled_debts').message).toBe(message);
  });

  it.each([
    [['No'], 'differs'],
    [['Yes'], 'agrees'],
    [['Yes', 'With whom: Kapitus'], 'differs'],
    [['Yes', 'With whom: Kapitus and Forward Financing'], 'agrees'],
    [['[ ] Yes [ ] No'], 'not_available'],
  ])('the application answers %j: %s', async (answer, result) => {
    expect(checkOf(await bookWith([application(...answer)]), 'declared_advances').result).toBe(result);
  });
});

it('holds a processor’s volume against card deposits of the same days', async () => {
  const { transactions } = (await bookWith([])).parsed;
  const december = transactions.filter(({ category, date }) => category === 'card_sales' && date.startsWith('2025-12'));
  const deposited = december.reduce((sum, { amount }) => sum + amount, 0);
  const statement = (month, cents) =>
    `Card Processing Statement\nStatement period: ${month}\nGross sales|${(cents / 100).toFixed(2)}`;
  const papers = [
    statement('December 2025', deposited * 1.03),
    statement('December 2025', deposited * 2),
    statement('May 2025', 100_00),
  ];
  const { cross_checks } = (await bookWith(papers)).analytics;
  expect(deposited).toBeGreaterThan(0);
  expect(cross_checks.map((check) => [check.result, amountsOf(check)[1]])).toEqual([
    ['agrees', deposited],
    ['differs', deposited],
    ['not_available', undefined],
  ]);
});

it.each([
  ['Acme Builders Inc', 'agrees'],
  ['Phantom Holdings', 'differs'],
])('looks for %s of the aging report among the payers: %s', async (customer, result) => {
  const rows = [3, 10, 17].map((day) => `2026-03-${String(day).padStart(2, '0')},ACH CREDIT ACME BUILDERS,900000.00`);
  const bank = Buffer.from(['Date,Description,Amount', ...rows].join('\n'));
  const aging = `A/R Aging Summary\nAs of March 31, 2026\nCustomer|Current|1 - 30|Total\n${customer}|700.00|300.00|1,000.00`;
  expect(checkOf(await bookWith([aging, bank]), 'aging_customers').result).toBe(result);
});

it('puts the checks in the workbook with their sources, and the reports by period', async () => {
  const { Sheets } = read(await buildWorkbook(await bookWith([PROFIT_AND_LOSS, DEBT_SCHEDULE]), { name: 'Deal' }));
  expect(utils.sheet_to_json(Sheets['Cross-checks'])[1]).toMatchObject({
    Result: 'Differs',
    Sources: 'the bank’s positions · paper1',
  });
  const revenue = utils.sheet_to_json(Sheets.Financials).filter(({ Figure }) => Figure === 'Revenue');
  expect(revenue.map(({ Amount }) => Amount)).toEqual([100_000, 110_000, 90_000, 300_000]);
});

describe('correcting a report', () => {
  const misread = PROFIT_AND_LOSS.replace(
    'Total Income|100,000.00|110,000.00|90,000.00|300',
    'Total Income|100,000.00|110,000.00|90,000.00|800',
  );
  const stateOf = ({ parsed }) => [
    parsed.financial_reports[0].fields.revenue,
    parsed.documents.find(({ id }) => id === 'paper0').status,
  ];

  it('adds it up again, whether the field or its line is set', async () => {
    expect(stateOf(await bookWith([misread]))).toEqual([800_000_00, 'needs_review']);
    expect(stateOf(await bookWith([misread], ['revenue', 300_000]))).toEqual([300_000_00, 'read']);
    expect(stateOf(await bookWith([misread], ['revenue', 1], ['lines.2.Total', 300_000]))).toEqual([
      300_000_00,
      'read',
    ]);
    expect(stateOf(await bookWith([PROFIT_AND_LOSS], ['revenue', 1]))).toEqual([1_00, 'needs_review']);
    expect(stateOf(await bookWith([misread], ['doubts', null]))).toEqual([800_000_00, 'read']);
  });

  it('takes a line that was missed', async () => {
    const book = await bookWith([DEBT_SCHEDULE], ['lines.2.label', 'Kapitus'], ['lines.2.balance', 40_000]);
    expect(checkOf(book, 'scheduled_debts').result).toBe('agrees');
  });

  it.each([
    ['total_assets', 5, 'This report has no field “total_assets”.'],
    ['lines.99.Total', 5, 'This report has no field “lines.99.Total”.'],
    ['revenue', 'lots', 'That is not a valid revenue.'],
    ['periods.0.end', '2025-02-30', 'That is not a valid end.'],
  ])('refuses %s = %s', async (field, value, problem) => {
    const { parsed } = await bookWith([PROFIT_AND_LOSS]);
    expect(formCorrectionProblem(parsed, { form_id: parsed.financial_reports[0].id, field, value })).toBe(problem);
  });
});

import { describe, expect, it } from 'vitest';
import { factsOf, pdfOfLines } from '../support/drawing.ts';
import { THREE_BUREAU_REPORT } from './papers.ts';

const reportsIn = async (...pages) => (await factsOf(pdfOfLines(...pages))).credit_reports;
const cells = (xs, ...texts) => texts.map((text, index) => [xs[index], text]);

const ACCOUNTS = [
  ['Cascade Auto Finance', 'Auto Loan', '$18,400', '$612', 'Current'],
  ['Harbor Card', 'Credit Card', '$3,000.50', '$90', '30 days late'],
  ['Lantern Store', 'Charge Card', '$0', '$0', 'Closed'],
];
const X = [40, 170, 270, 350, 460];
const LAYOUTS = {
  'a table': [
    cells(X, 'Creditor', 'Type', 'Balance', 'Monthly Payment', 'Status'),
    ...ACCOUNTS.map((account) => cells(X, ...account)),
    cells(X, 'Total', '', '$21,400.50', '$702'),
  ],
  'a table whose headings wrap': [
    cells(X, 'Creditor', 'Account', 'Current', 'Monthly', 'Account'),
    cells(X, 'Name', 'Type', 'Balance', 'Payment', 'Status'),
    ...ACCOUNTS.map((account) => cells(X, ...account)),
  ],
  'a table whose cells touch': [['Creditor', 'Type', 'Balance', 'Payment', 'Status'], ...ACCOUNTS].map((row) =>
    cells([40, 170, 270, 313, 460], ...row),
  ),
  'a table of each account’s own': ACCOUNTS.flatMap(([creditor, type, balance, payment, status]) => [
    creditor,
    cells(X, 'Date Opened', 'Account Type', 'Balance', 'Monthly Payment', 'Status'),
    cells(X, '04/11/2021', type, balance, payment, status),
  ]),
  'blocks under titles': ACCOUNTS.flatMap(([creditor, type, balance, payment, status], index) => [
    `${index + 1}. ${creditor}`,
    cells([50, 300], `Account Type: ${type}`, 'Date Opened: 04/11/2021'),
    cells([50, 300], `Current Balance: ${balance}`, 'High Balance: $22,000'),
    cells([50, 300], `Monthly Payment: ${payment}`, `Status: ${status}`),
  ]),
  'blocks of labels without colons': ACCOUNTS.flatMap(([creditor, type, balance, payment, status]) => [
    cells([40, 160, 320, 440], 'Account name', creditor, 'Balance', balance),
    cells([40, 160, 320, 440], 'Account type', type, 'Monthly payment', payment),
    cells([40, 160], 'Status', status),
  ]),
  'one line each': ACCOUNTS.map(
    ([creditor, type, balance, payment, status]) =>
      `- ${creditor} - Type: ${type}, Balance: ${balance}, Payment: ${payment}, Status: ${status}`,
  ),
};

describe('credit reports', () => {
  it.each(Object.entries(LAYOUTS))('reads accounts listed as %s', async (_, accounts) => {
    const top = [
      'Experian Credit Report',
      'Name: Rosa Okafor',
      'Report Date: March 18, 2026',
      'Your FICO Score 8 is 702 out of 850',
      'Accounts',
    ];
    const inquiries = [
      'Hard Inquiries',
      cells(X, 'Swift Advance', '02/02/2026'),
      cells(X, 'Harbor Card', '11/20/2025'),
      'Soft Inquiries',
      cells(X, 'Acme Insurance', '01/05/2026'),
    ];
    const [report] = await reportsIn([
      ...top,
      ...accounts,
      ...inquiries,
      'Public Records',
      'No bankruptcies, liens or judgments were found.',
    ]);
    expect(report).toMatchObject({
      bureau: 'Experian',
      doubts: [],
      sources: { total_balance: { read_by: 'computed' }, score: { page: 1 } },
    });
    expect(report.fields).toMatchObject({
      subject_name: 'Rosa Okafor',
      report_date: '2026-03-18',
      score: 702,
      tradeline_count: 3,
      total_balance: 2_140_050,
      total_monthly_payment: 70_200,
      inquiry_count: 2,
      public_record_count: 0,
    });
    expect(report.tradelines.map(({ creditor, type, status }) => [creditor, type, status])).toEqual(
      ACCOUNTS.map(([creditor, type, , , status]) => [creditor, type, status]),
    );
  });

  it('gives each bureau of a three-bureau report its own figures', async () => {
    const reports = await reportsIn(...THREE_BUREAU_REPORT);
    const figures = reports.map(({ bureau, fields: f }) => [
      bureau,
      f.score,
      f.tradeline_count,
      f.total_balance,
      f.total_monthly_payment,
      f.inquiry_count,
      f.public_record_count,
    ]);
    expect(figures).toEqual([
      ['TransUnion', 688, 2, 2_140_000, 70_200, 4, 0],
      ['Experian', 702, 3, 2_171_000, 72_700, 2, 1],
      ['Equifax', 695, 3, 2_116_000, 72_700, 3, 0],
    ]);
    expect(reports[1].tradelines.map(({ creditor, source }) => [creditor, source.page])).toEqual([
      ['CASCADE AUTO FINANCE', 1],
      ['HARBOR CARD', 2],
      ['LANTERN STORE', 2],
    ]);
    expect(reports.map(({ fields, doubts }) => [fields.ssn, doubts])).toEqual(Array(3).fill(['***-**-6789', []]));
  });

  it.each([
    ['on lines', ['Equifax FICO Score: 695', 'Experian FICO Score: 702', 'TransUnion FICO Score: 688']],
    [
      'in columns',
      [
        'Credit Scores',
        cells([100, 250, 400], 'Equifax', 'Experian', 'TransUnion'),
        cells([105, 255, 410], '695', '702', '688'),
      ],
    ],
  ])('shares a merged list of accounts among bureaus whose scores are %s', async (_, scores) => {
    const reports = await reportsIn(['Tri-Merge Credit Report', ...scores, 'Tradelines', ...LAYOUTS['a table']]);
    expect(
      reports.map(({ bureau, fields }) => [bureau, fields.score, fields.total_balance, fields.total_monthly_payment]),
    ).toEqual([
      ['Equifax', 695, 2_140_050, 70_200],
      ['Experian', 702, 2_140_050, 70_200],
      ['TransUnion', 688, 2_140_050, 70_200],
    ]);
  });

  it('leaves unknown what it cannot read in full', async () => {
    const [report] = await reportsIn([
      'Equifax Credit Report',
      'Credit Score Range: 300-850',
      'Total Accounts: 5',
      'Accounts',
      ...LAYOUTS['a table'],
    ]);
    expect(report.fields).toMatchObject({
      score: null,
      tradeline_count: 5,
      total_balance: null,
      inquiry_count: null,
      public_record_count: null,
    });
    expect(report.doubts).toEqual([
      'No score was found. Type it in from the page.',
      'The report counts 5 accounts, and 3 were read.',
    ]);
  });

  it('counts a public record once, however many dates it has', async () => {
    const record = ['Public Records', 'Chapter 7 Bankruptcy', 'Date Filed: 05/02/2019', 'Date Resolved: 09/12/2019'];
    const [report] = await reportsIn(['Equifax Credit Report', 'Credit Score: 580 (Fair)', ...record]);
    expect(report.fields).toMatchObject({ score: 580, public_record_count: 1 });
  });
});

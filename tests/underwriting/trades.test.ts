import { describe, expect, test } from 'vitest';
import { bookOf, dates, each, file, monthlyFiles, QUARTER, type Row, statement } from './books.ts';
import { BANKS } from './trades/banks.ts';
import { MERCHANTS } from './trades/merchants.ts';
import { trial } from './trades/simulate.ts';

describe.each(Object.entries(MERCHANTS))('the %s', (_trade, merchant) => {
  test.each(Object.entries(BANKS))('has every tag, position and count right at %s', (_name, bank) => {
    const { found, expected } = trial(merchant, bank);
    expect(found).toEqual(expected);
  });
});

const tagsOf = (rows: Row[]) => bookOf(monthlyFiles(rows)).parsed.transactions.map(({ tag }) => tag);

test.each([
  ['ACH Return Fee Square Capital', -35, 'nsf_fee'],
  ['Failed Payment Fee', -35, 'nsf_fee'],
  ['Dishonored Item Fee', -35, 'nsf_fee'],
  ['Bounce Protection Fee', -35, 'overdraft_fee'],
  ['Insufficient Funds Charge ACH Gusto (Paid)', -35, 'overdraft_fee'],
  ['Cash Mgmt Fee', -15, 'bank_fee'],
  ['Internal Transfer 9034', -500, 'internal_transfer'],
  ['Transfer to High Yield ••9034', -500, 'internal_transfer'],
  ['Transfer to Business Advantage Sav 9034', -500, 'internal_transfer'],
  ['Failed payment Kapitus', 389, 'returned_payment'],
  ['RETURN ITEM CREDIT-NSF NEB DEPT REVENUE', 389, 'returned_payment'],
  ['Visa Credit Staples', 45, 'refund'],
  ['Debit Card Credit Paypal *Ebay', 45, 'refund'],
  ['Share Dividend', 3.2, 'interest'],
  ['ACH Credit Summit Title Loan Closing Invoice', 4_500, 'revenue'],
  ['ACH Debit Texas IFTA Payment', -900, 'tax'],
  ['ACH Debit Square Inc Payr Dd', -900, 'payroll'],
  ['Card Purchase Chase Auto Parts', -300, 'expense'],
  ['ACH Debit SBA Towers Rent', -300, 'expense'],
  ['ACH Debit Plaza Bank Loan Pmt', -300, 'loan_payment'],
])('%s, of %d, is %s', (description, amount, tag) => {
  expect(tagsOf([['2026-02-10', description, amount]])).toEqual([tag]);
});

test('a bounced debit that calls itself a fee is a returned payment, not a refund', () => {
  const rows: Row[] = [
    ['2026-02-10', 'ACH DEBIT SUBSHACK FRANCH FEE', -650],
    ['2026-02-11', 'REVERSAL: SUBSHACK FRANCH FEE', 650],
  ];
  expect(bookOf(monthlyFiles(rows)).analytics.nsf_count).toBe(1);
});

test('a part return to a shop is a refund, not an NSF', () => {
  const rows: Row[] = [
    ['2026-02-10', 'DEBIT CARD PURCHASE STAPLES 00114', -90],
    ['2026-02-20', 'RETURN: STAPLES 00114', 25],
  ];
  expect(tagsOf(rows)).toEqual(['expense', 'refund']);
});

const MONTHLY = ['2026-01-15', '2026-02-17', '2026-03-16'];

test.each([
  ['ACH DEBIT TALLIS CREDIT PAYMENT', 1],
  ['ACH DEBIT RIVERTON FCU PAYMENT', 1],
  ['ACH DEBIT UPKEEP CAPITAL CITY ELEVATOR', 0],
])('%s, once a month, makes %d positions', (description, count) => {
  expect(bookOf(monthlyFiles(each(MONTHLY, description, -840))).parsed.positions).toHaveLength(count);
});

test.each([
  ['monthly', 'SBA LOAN PAYMENT', MONTHLY],
  ['weekly', 'KAPITUS ACH PMT', dates('2026-03-03', '2026-03-31', 7)],
])('payments that were refused keep a %s schedule', (frequency, description, days) => {
  const due = statement(...QUARTER, each(days, description, -731)).rows;
  const returned_items = due.filter((_row, index) => index % 2 === 1);
  const paid = each(
    days.filter((_day, index) => index % 2 === 0),
    description,
    -731,
  );
  const { positions } = bookOf([file('quarter.pdf', statement(...QUARTER, paid, { returned_items }))]).parsed;
  expect(positions).toMatchObject([{ frequency, missed_payment_dates: [] }]);
});

describe('at a bank that runs the entry into the name', () => {
  const weekly = dates('2026-01-06', '2026-03-31', 7);
  const usual = [
    ...each(MONTHLY, 'CCD DEBIT, IRS USATAXPYMT', -900),
    ...each(MONTHLY, 'CCD DEBIT, GUSTO PAYROLL', -2_900),
  ];

  test.each([
    ['CCD DEBIT, NORTHSIDE PARKING', 0],
    ['CCD DEBIT, MOTIVE GPS TRACK', 0],
    ['CCD DEBIT, HOLLAND WKLY DELIV', 0],
    ['CCD DEBIT, TRIM SHOP AD FUND', 0],
    ['CCD DEBIT, VALLEY ELECTRIC BANK DRAFT', 0],
    ['CCD DEBIT, HARBOR POINT ACH PMT', 1],
    ['CCD DEBIT, HARBOR LANE HL', 1],
    ['CCD DEBIT, HARBOR POINT 8005550142', 1],
    ['ACH DEBIT HARBOR POINT CCD 330960954', 1],
    ['PURCHASE NOVA MERCHANT CCD 330960954', 1],
  ])('%s, every week, makes %d positions', (description, count) => {
    const { positions } = bookOf(monthlyFiles([...usual, ...each(weekly, description, -642.18)])).parsed;
    expect(positions).toHaveLength(count);
  });
});

test('a retry keeps the rhythm of an unknown lender whose payment never posted', () => {
  const rows: Row[] = [
    ['2026-01-15', 'ACH DEBIT TALLIS BANK PAYMENT', -840],
    ['2026-02-20', 'ACH DEBIT TALLIS BANK RETRY PYMT', -840],
    ['2026-03-16', 'ACH DEBIT TALLIS BANK PAYMENT', -840],
  ];
  expect(bookOf(monthlyFiles(rows)).parsed.positions).toMatchObject([{ frequency: 'monthly', payment_count: 3 }]);
});

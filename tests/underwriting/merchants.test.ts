import { describe, expect, test } from 'vitest';
import { addDays, type CalendarDate } from '../../src/ledger/dates.ts';
import type { Tag } from '../../src/underwriting/book-data.ts';
import { BANK_STYLES, type BankStyle } from './bank-styles.ts';
import { bookOf, dates, HOLDER, monthlyFiles, QUARTER, type Row } from './books.ts';

const DAILY = dates(...QUARTER);
const WEEKLY = dates('2026-01-06', '2026-03-31', 7);
const MONTHLY = ['2026-01-15', '2026-02-17', '2026-03-16'];
const ONCE = ['2026-02-10'];
const varying = (base: number) => (index: number) => base + Math.sign(base) * (((index * 7919) % 9973) / 100);

type Amount = number | ((index: number) => number);
type Ach = [name: string, entry: string, days: string[], amount: Amount, tag: Tag];

const CUSTOMERS: Ach[] = [
  ['STRIPE', 'TRANSFER', DAILY, varying(4_000), 'revenue'],
  ['SHOPIFY', 'TRANSFER', WEEKLY, varying(900), 'revenue'],
  ['PAYPAL', 'TRANSFER', WEEKLY, varying(300), 'revenue'],
  ['VAGARO', 'TRANSFER', WEEKLY, varying(700), 'revenue'],
  ['AMERICAN EXPRESS', 'SETTLEMENT', WEEKLY, varying(2_500), 'revenue'],
  ['BANKCARD 1929', 'BTOT DEP', WEEKLY, varying(800), 'revenue'],
  ['MERCHANT SVCS', 'FUNDING', WEEKLY, varying(2_600), 'revenue'],
  ['DELTA DENTAL', 'HCCLAIMPMT', WEEKLY, varying(1_200), 'revenue'],
  ['CAPITAL GRILLE', 'CATERING', MONTHLY, varying(3_000), 'revenue'],
  ['ADVANCE AUTO PARTS', 'VENDOR PAY', ONCE, 5_200, 'revenue'],
  ['YMCA OF DAYTON', 'PAYABLES', MONTHLY, 2_400, 'revenue'],
  ['GUILD MORTGAGE', 'PAYMENT', ONCE, 2_950, 'revenue'],
  ['SUMMIT DENTAL', 'PAYMENT', ONCE, 9_000, 'revenue'],
  ['HOMESTEAD RETAIL', 'PAYMENT', MONTHLY, varying(2_100), 'revenue'],
  ['BIG HOMEWARE RETAIL', 'PAYMENT', MONTHLY, varying(1_100), 'revenue'],
  ['FIRST TITLE', 'INVOICE', ONCE, 7_700, 'revenue'],
  ['IRS TREAS 310', 'TAX REF', ONCE, 1_840, 'refund'],
];

const COSTS: Ach[] = [
  ['COMCAST', 'CABLE', MONTHLY, -189, 'expense'],
  ['FIRST CHOICE COFFEE', 'INVOICE', WEEKLY, -264, 'expense'],
  ['HALVORSEN BROS', 'STANDG ORD', WEEKLY, -815, 'expense'],
  ['QUILL & BIRCH', 'TOWEL SVC', WEEKLY, -320, 'expense'],
  ['NORDQUIST & SONS', 'KEG REFILL', WEEKLY, -640, 'expense'],
  ['CAPITAL LINEN', 'PAYMENT', WEEKLY, -410, 'expense'],
  ['ACUITY', 'INS PREM', WEEKLY, -742.18, 'expense'],
  ['FIRST INSURANCE FUNDING', 'PAYMENT', MONTHLY, -1_310, 'expense'],
  ['IPFS', 'PAYMENT', MONTHLY, -960, 'expense'],
  ['NEXTGEAR CAPITAL', 'FLOORPLAN', WEEKLY, varying(-2_000), 'expense'],
  ['WEX INC', 'FLEET DEBI', WEEKLY, varying(-900), 'expense'],
  ['OAKMONT HOLDINGS', 'RENT', MONTHLY, -4_200, 'expense'],
  ['CURRENT MEDIA', 'RELEASE', MONTHLY, -300, 'expense'],
  ['SUBSHACK', 'ROYALTY', WEEKLY, -600, 'expense'],
  ['CRESTVIEW HOA', 'MAINT FEE', MONTHLY, -150, 'expense'],
  ['CAPITAL ONE', 'CRCARDPMT', MONTHLY, -1_500, 'expense'],
  ['AMEX EPAYMENT', 'ACH PMT', MONTHLY, varying(-2_200), 'expense'],
  ['BANKCARD 1929', 'MTOT DISC', MONTHLY, varying(-310), 'expense'],
  ['MERCHANT SVCS', 'SERVICE FEE', MONTHLY, -45, 'expense'],
  ['SHOPIFY', 'BILLING', MONTHLY, -105, 'expense'],
  ['PAYPAL', 'INST XFER', MONTHLY, varying(-80), 'expense'],
  ['GUSTO', 'NET', WEEKLY, -5_200, 'payroll'],
  ['PAYCHEX TPS', 'TAXES', WEEKLY, -1_400, 'payroll'],
  ['INTUIT', 'PAYROLL', WEEKLY, varying(-2_000), 'payroll'],
  ['IRS', 'USATAXPYMT', MONTHLY, varying(-2_100), 'tax'],
  ['CA DEPT TAX FEE', 'CDTFA EPMT', MONTHLY, varying(-1_700), 'tax'],
  ['NYS DTF SALES', 'TAX PAYMNT', MONTHLY, varying(-700), 'tax'],
];

const AFTER_FUNDING = dates('2026-02-12', '2026-03-31');
const DEBTS: Ach[] = [
  ['FORWARD FINANCING', 'FF', DAILY, -389, 'loan_payment'],
  ['RAPIDFINANCE', 'ACH DEBIT', DAILY, -155.5, 'loan_payment'],
  ['RAPIDFINANCE', 'ACH DEBIT', dates('2026-02-25', '2026-03-31', 7), -990, 'loan_payment'],
  ['RAPIDFINANCE', 'FUNDING', ['2026-02-18'], 24_250, 'loan_disbursement'],
  ['SHOPIFY CAPITAL', 'REMIT', DAILY, varying(-120), 'loan_payment'],
  ['ORRERY LANE', 'ACH DEBIT', DAILY, -212.4, 'loan_payment'],
  ['MARROW POINT', 'ACH PMT', WEEKLY, -1_175, 'loan_payment'],
  ['SUMMIT STEEL CAPITAL', 'DAILY PMT', AFTER_FUNDING, -499, 'loan_payment'],
  ['SBA EIDL LOAN', 'PAYMENT', MONTHLY, -731, 'loan_payment'],
  ['DELAGELANDEN', 'DIRECT DEB', MONTHLY, -612.33, 'loan_payment'],
  ['PRAIRIE STATE BK', 'LOAN PMT', MONTHLY, -2_050, 'loan_payment'],
];

const EXPECTED_POSITIONS = [
  ['mca', 'daily', 389, DAILY.length - 1, 0],
  ['mca', 'daily', 155.5, DAILY.length, 0],
  ['mca', 'weekly', 990, 5, 24_250],
  ['mca', 'daily', -varying(-120)(DAILY.length - 1), DAILY.length, 0],
  ['mca', 'daily', 212.4, DAILY.length, 0],
  ['mca', 'weekly', 1_175, WEEKLY.length, 0],
  ['mca', 'daily', 499, AFTER_FUNDING.length, 48_500],
  ['sba', 'monthly', 731, 3, 0],
  ['lease', 'monthly', 612.33, 3, 0],
  ['term_loan', 'monthly', 2_050, 3, 0],
];

function merchant(style: BankStyle, achHolder: string): { row: Row; tag: Tag }[] {
  const rows: { row: Row; tag: Tag }[] = [];
  const add = (date: string, description: string, amount: number, tag: Tag) =>
    rows.push({ row: [date, description, amount], tag });
  const ach = (name: string, entry: string, amount: number) =>
    style.ach(
      name.slice(0, 16).trim(),
      entry,
      amount > 0,
      achHolder.slice(0, 22),
      String(40_000_000 + rows.length * 7),
    );
  for (const [name, entry, days, amount, tag] of [...CUSTOMERS, ...COSTS, ...DEBTS]) {
    for (const [index, date] of days.entries()) {
      const value = typeof amount === 'number' ? amount : amount(index);
      add(date, ach(name, entry, value), value, tag);
    }
  }

  const bounces = [
    ['FORWARD FINANCING', '2026-01-21', 389, null],
    ['ORRERY LANE', '2026-03-04', 212.4, 'loan_payment'],
    ['MARROW POINT', '2026-01-27', 1_175, 'loan_payment'],
    ['PRAIRIE STATE BK', '2026-02-17', 2_050, 'loan_payment'],
    ['HALVORSEN BROS', '2026-03-10', 815, 'expense'],
  ] as const;
  for (const [name, date, amount, retry] of bounces) {
    const later = (days: number) => addDays(date as CalendarDate, days);
    add(later(1), style.returned(name.slice(0, 16)), amount, 'returned_payment');
    add(later(1), style.nsfFee(name.slice(0, 16), amount.toFixed(2)), -35, 'nsf_fee');
    if (retry) add(later(2), ach(name, 'RETRY PYMT', -amount), -amount, retry);
  }

  add('2026-02-11', style.wireIn('SUMMIT STEEL CAPITAL LLC', 'CONTRACT 88120', achHolder), 48_500, 'loan_disbursement');
  add('2026-02-10', style.wireIn('CAPITAL MILLWORK SUPPLY CO', 'INV 2041', achHolder), 31_000, 'revenue');
  add('2026-03-27', style.wireIn('BRANDT GMBH', 'ORDER 77', achHolder), 12_000, 'revenue');
  for (const shop of [
    'CAPITAL GRILLE 8012',
    'ADVANCE AUTO PARTS #41',
    'DELTA AIR LINES',
    'PEETS COFFEE',
    'MCAFEE',
    'YELLOW TAXI',
  ]) {
    for (const [index, date] of WEEKLY.entries())
      add(date, style.card(shop), varying(-20)(index + shop.length), 'expense');
  }
  for (const date of dates(...QUARTER)) add(date, style.card('FACEBK ADS'), -75, 'expense');
  add('2026-02-03', style.cardRefund('ADVANCE AUTO PARTS #41'), 18.2, 'refund');
  add('2026-01-09', style.zelle('Rosa Delgado', true), 5_000, 'owner_contribution');
  add('2026-01-12', style.zelle('Hector Delgado', true), 650, 'revenue');
  add('2026-01-13', style.zelle('Personal Touch Cleaning', true), 275, 'revenue');
  add('2026-01-14', style.zelle('Ada Finch', false), -240, 'expense');
  for (const date of WEEKLY) add(date, style.zelle('ROSA M DELGADO', false), -1_000, 'owner_draw');
  for (const date of WEEKLY) add(date, style.transfer('7788', false), -500, 'internal_transfer');
  add('2026-03-02', style.transfer('7788', true), 6_000, 'internal_transfer');
  add('2026-03-03', style.deposit, 1_425, 'revenue');
  add('2026-03-06', style.bouncedDeposit, -1_425, 'returned_deposit');
  add('2026-03-06', style.bouncedDepositFee, -12, 'bank_fee');
  add('2026-03-18', style.overdraftFee('FORWARD FINANCIN'), -35, 'overdraft_fee');
  for (const date of MONTHLY) add(date, style.serviceFee, -25, 'bank_fee');
  return rows;
}

// A sole proprietor's ACH entries carry the owner's name where a company's carry its own.
describe.each([HOLDER.business, 'ROSA M DELGADO'])('a merchant full of traps, paid as %s', (achHolder) => {
  describe.each(Object.entries(BANK_STYLES))('in the style “%s”', (_, style) => {
    const rows = merchant(style, achHolder);
    const { parsed, analytics } = bookOf(monthlyFiles(rows.map(({ row }) => row)));

    test('every row has its tag', () => {
      const expected = new Map(
        rows.map(({ row: [date, description, amount], tag }) => [date + description + (amount > 0), tag]),
      );
      const wrong = parsed.transactions.filter(
        ({ date, description, amount, tag }) => expected.get(date + description + (amount > 0)) !== tag,
      );
      const kinds = wrong.map(({ description, tag }) => `${description.replace(/\d{5,}/g, '#')} → ${tag}`);
      expect([...new Set(kinds)]).toEqual([]);
    });

    test('every debt is found once, and nothing else', () => {
      const found = parsed.positions.map((each) => [
        each.type,
        each.frequency,
        (each.payment_amount ?? 0) / 100,
        each.payment_count,
        (each.total_disbursed ?? 0) / 100,
      ]);
      expect(found.map(String).sort()).toEqual(EXPECTED_POSITIONS.map(String).sort());
    });

    test('no payer is made up, and the other account is asked for', () => {
      expect(parsed.transactions.find(({ description }) => description === style.deposit)?.counterparty).toBeNull();
      expect(analytics.red_flags.map(({ title }) => title)).toContain('Ask for …7788');
    });

    test('each returned item counts once', () => {
      expect(analytics).toMatchObject({ nsf_count: 5, overdraft_count: 1 });
    });
  });
});

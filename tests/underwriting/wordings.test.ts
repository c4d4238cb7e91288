import { describe, expect, test } from 'vitest';
import { bookOf, dates, each, monthlyFiles, QUARTER, type Row } from './books.ts';

const tagOf = (description: string, amount: number, owner = 'ROSA M DELGADO') => {
  const holder = { business: 'MAPLE COURT LLC', people: [owner], address: null };
  return bookOf(monthlyFiles([['2026-01-14', description, amount]], ['2026-01'], { holder })).parsed.transactions[0]
    ?.tag;
};

test.each([
  ['CHECKCARD 0112 THE HOME DEPOT 6512', 45, 'refund'],
  ['POS CREDIT RESTAURANT DEPOT', 45, 'refund'],
  ['Debit Card Credit Square Inc Instant Transfer', 900, 'revenue'],
  ['ACH CREDIT CARECREDIT FUNDING', 7_500, 'revenue'],
  ['ACH CREDIT ALLY FINANCIAL CONTRACT', 21_000, 'revenue'],
  ['ACH CREDIT KAPITUS VENDOR PAY', 2_500, 'revenue'],
  ['INCOMING WIRE ADVANCE MACHINE CO', 5_900, 'revenue'],
  ['Zelle payment from JOE BANKS for "Return visit"; Conf# 5033', 200, 'revenue'],
  ['ACH CREDIT SQUARE INC SQ CAP1234', 9_000, 'loan_disbursement'],
  ['Online Transfer from Business Line xxxx1234', 9_000, 'loan_disbursement'],
  ['TRANSFER FROM SAVINGS TO COVER NSF', 500, 'internal_transfer'],
  ['EB to Savings # 0212342207 Ref# 000000 1587694', -500, 'internal_transfer'],
  ['Direct Withdrawal, Libertas FundingPayment', -900, 'loan_payment'],
  ['ACH DEBIT MUTUAL FEDERAL LOAN PMT', -900, 'loan_payment'],
  ['ACH DEBIT NATIONWIDE LEASI LEASE PMT', -900, 'loan_payment'],
  ['ACH DEBIT GATEWAY CENTER LEASE PMT', -4_400, 'expense'],
  ['ACH DEBIT IPFS LOAN PMT', -900, 'expense'],
  ['Returned Preauthorized Debit Fee', -30, 'nsf_fee'],
  ['VISA RETURN COSTCO', 45, 'refund'],
  ['WIRE TYPE:WIRE IN ORIG:ACME CORP ID:12 PMT DET:RETURN FREIGHT', 4_100, 'revenue'],
  ['ACH DEBIT KAPITUS PRENOTE', 0, 'expense'],
  ['ACH CREDIT MR COOPER LOSS DRAFT', 8_400, 'refund'],
  ['ACH DEBIT TALLIS NOTE PAYME', -900, 'loan_payment'],
  ['ACH DEBIT RYDER TRUCK LEAS', -900, 'loan_payment'],
  ['ACH DEBIT COMMUNITY BK LINE INT', -400, 'loan_payment'],
  ['Xfer to LN 1234', -900, 'loan_payment'],
  ['ACH DEBIT BITTY BAKES INVOICE', -900, 'expense'],
  ['ACH DEBIT STATE OF MI MIBUSTAX', -900, 'tax'],
  ['ACH ITEM RTN', 389, 'returned_payment'],
  ['Rtrn Depstd Itm # of Itm(s) 0001', -640, 'returned_deposit'],
  ['RETURN FEE', -35, 'nsf_fee'],
  ['O/D FEE', -35, 'overdraft_fee'],
  ["PRIOR MONTH'S SERVICE CHARGES", -15, 'bank_fee'],
  ['Savings interest for January', 4, 'interest'],
])('%s, of %d, is %s', (description, amount, tag) => {
  expect(tagOf(description, amount)).toBe(tag);
});

test.each([
  ['TOM BECKER', 'Zelle Payment From Thomas Becker 378955', 'owner_contribution'],
  ['SEAN MCALLISTER', 'ZELLE CREDIT PAY ID:CTI388 ORG ID:JPM NAME:SEAN MC ALLISTER', 'owner_contribution'],
  ['MARIA DE LA CRUZ', 'Zelle From Maria Delacruz', 'owner_contribution'],
  ['JUAN CARLOS MENDOZA RUIZ', 'Zelle From Juan C Mendoza 6917', 'owner_contribution'],
  ['JUAN CARLOS RUIZ', 'Zelle From Juan Carlos Gomez 6917', 'revenue'],
  ['GRACE E HOLLOWAY', 'P2P Credit GRACE ELLEN HOLLOWAY', 'owner_contribution'],
  ['GRACE E HOLLOWAY', 'Zelle From Mark G Holloway', 'revenue'],
  ['GRACE E HOLLOWAY', 'Zelle payment from DANA WU for "Class with Grace Holloway"', 'revenue'],
])('when the owner is %s, %s is %s', (owner, description, tag) => {
  expect(tagOf(description, 900, owner)).toBe(tag);
});

describe('a fixed debit to an unknown name', () => {
  const SCHEDULES = {
    daily: dates(...QUARTER),
    weekly: dates('2026-01-06', '2026-03-31', 7),
    monthly: ['2026-01-15', '2026-02-17', '2026-03-16'],
  };
  const outcome = (rows: Row[]) => {
    const { parsed, analytics } = bookOf(monthlyFiles(rows));
    if (parsed.positions.length > 0) return 'a position';
    return analytics.red_flags.some(({ code }) => code === 'possible_debt') ? 'a possible debt' : 'an expense';
  };

  test.each([
    ['MILL CREEK ACH PMT', 'weekly', 'a position'],
    ['COPPER FIELD CONTRACT', 'weekly', 'a position'],
    ['APEX MERCHANT SVCS PAYMENT', 'daily', 'a position'],
    ['BMO TRANSPORT FI CONTRACT', 'monthly', 'a position'],
    ['KIVA REPAYMENT', 'monthly', 'a position'],
    ['BLUE WATER PAYMENT', 'weekly', 'a possible debt'],
    ['PLAZA CAPITAL PAYMENT', 'weekly', 'a position'],
    ['CHTD COMPANY PAYMENT', 'monthly', 'a possible debt'],
    ['MILL CREEK DAIRY PAYMENT', 'weekly', 'an expense'],
    ['HALVORSEN STANDG ORD', 'weekly', 'an expense'],
    ['JOHN HANCOCK PAYMENT', 'weekly', 'an expense'],
    ['OAKMONT REALTY PAYMENT', 'monthly', 'an expense'],
    ['VERIZON PAYMENTS', 'monthly', 'an expense'],
  ] as const)('%s, %s, is %s', (entry, frequency, expected) => {
    expect(outcome(each(SCHEDULES[frequency], `ACH DEBIT ${entry}`, -733))).toBe(expected);
  });

  test.each([
    ['HALVORSEN', 'KEG PMT', 'a possible debt'],
    ['LARKSPUR SVC', 'PAYMENT', 'a position'],
    ['TALON BAY', 'TB PYMT', 'a position'],
  ])('%s, with the entry %s printed apart, is %s', (name, entry, expected) => {
    expect(outcome(each(SCHEDULES.weekly, `${name} DES:${entry} ID:4089985 CCD`, -733))).toBe(expected);
  });

  test('is only a possible debt when it is small and its entry says something else', () => {
    expect(outcome(each(SCHEDULES.daily, 'HALVORSEN DES:KOLACHES ID:4089985 CCD', -74))).toBe('a possible debt');
  });

  test('twice a week is a position with a lender’s name, and a possible debt without', () => {
    const days = [...SCHEDULES.weekly, ...dates('2026-01-08', '2026-03-31', 7)];
    const outcomes = ['ALDER CAPITAL', 'ALDER GROUP'].map((name) => outcome(each(days, `ACH DEBIT ${name}`, -733)));
    expect(outcomes).toEqual(['a position', 'a possible debt']);
  });

  test('even once is a possible debt, if the name is like a lender’s', () => {
    expect(outcome([['2026-03-16', 'ACH DEBIT ALDER CAPITAL', -733]])).toBe('a possible debt');
  });

  test('is judged without the words that its bank puts on every debit', () => {
    const payees = ['HALVORSEN KEGS', 'IRS USATAXPYMT', 'GUSTO PAYROLL', 'OAK PROPERTIES RENT', 'TALON BAY PAYMENT'];
    const rows = payees.flatMap((payee) => each(SCHEDULES.weekly, `OUTBOUND ACH PAYMENT ${payee}`, -733));
    expect(bookOf(monthlyFiles(rows)).parsed.positions).toMatchObject([{ lender: 'Talon Bay' }]);
  });
});

test.each([
  ['INCOMING WIRE KAPITUS', 'ACH DEBIT KAPITUS', 1_200, 'weekly', 520_000],
  ['INCOMING WIRE KAPITUS', 'ACH DEBIT KAPITUS', 250, 'daily', 525_000],
  ['LOAN PROCEEDS', 'LOAN PAYMENT', 900, 'monthly', 90_000],
])('after %s, a first %s of %d is taken as %s', (funding, payment, amount, frequency, monthly_payment) => {
  const rows: Row[] = [
    ['2026-03-24', funding, 30_000],
    ['2026-03-31', payment, -amount],
  ];
  expect(bookOf(monthlyFiles(rows)).parsed.positions).toMatchObject([{ frequency, monthly_payment }]);
});

test('a small credit from a supplier is a refund, and a large one is a sale', () => {
  const purchases = each(dates('2026-01-06', '2026-02-28', 7), 'Halvorsen', (index) => -100 - index);
  const tagOfCredit = (amount: number) =>
    bookOf(monthlyFiles([...purchases, ['2026-03-10', 'Halvorsen', amount]])).parsed.transactions.at(-1)?.tag;
  expect([40, 900].map(tagOfCredit)).toEqual(['refund', 'revenue']);
});

test('a return that names nobody belongs to the funder that tries again', () => {
  const { positions } = bookOf(
    monthlyFiles([
      ...each(dates(...QUARTER), 'ACH DEBIT CREDIBLY', -149),
      ...each(dates(...QUARTER), 'ACH DEBIT KAPITUS', -149),
      ['2026-02-05', 'RETURNED ITEM', 149],
      ['2026-02-09', 'ACH DEBIT KAPITUS RETRY PYMT', -149],
    ]),
  ).parsed;
  expect(positions.filter((each) => each.returned_payment_count > 0)).toMatchObject([{ lender: 'Kapitus' }]);
});

test('payees whose entry comes first, and is the same, stay apart', () => {
  const monthly = ['2026-01-15', '2026-02-17', '2026-03-16'];
  const rows = ['TALLIS', 'OSPREY'].flatMap((name) => each(monthly, `EQUIP PMT ${name} CCD 330960954`, -840));
  const { positions } = bookOf(monthlyFiles(rows)).parsed;
  expect(positions.map(({ lender }) => lender).sort()).toEqual(['Osprey', 'Tallis']);
});

test('a processor’s daily fees are no share of sales, whatever its name', () => {
  const fees = each(dates(...QUARTER), 'ACH DEBIT FIRST MERCHANT DISCOUNT', (index) => -40 - index);
  expect(bookOf(monthlyFiles(fees)).parsed.positions).toEqual([]);
});

test('a Monday’s return is of Friday’s debit, not of Monday’s', () => {
  const rows: Row[] = [...each(dates(...QUARTER), 'ACH DEBIT KAPITUS', -149), ['2026-02-09', 'RETURNED ITEM', 149]];
  const { transactions } = bookOf(monthlyFiles(rows)).parsed;
  expect(transactions.filter(({ paired_with }) => paired_with).map(({ date }) => date)).toEqual([
    '2026-02-06',
    '2026-02-09',
  ]);
});

test('a return that matches no debit is doubtful', () => {
  const { transactions } = bookOf(monthlyFiles([['2026-02-10', 'RETURN PATH INC PAYMENT', 7_500]])).parsed;
  expect(transactions).toMatchObject([{ doubtful: true, paired_with: null }]);
});

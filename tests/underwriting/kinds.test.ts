import { describe, expect, test } from 'vitest';
import { bookOf, dates, each, monthlyFiles, QUARTER, type Row, SALES } from './books.ts';

// One kind of row at a time, in a Book that is otherwise paid by card. The cases are model-written and model-labelled.

const SHOP = 'WILLOWMERE PET GROOMING LLC';
const WEEKLY = dates('2026-01-06', '2026-03-31', 7);
const MONTHLY = ['2026-01-15', '2026-02-17', '2026-03-16'];
const ach = (name: string, entry: string) =>
  `${name} DES:${entry} ID:40881207 INDN:WILLOWMERE PET GROOMIN CO ID:1400881207 CCD`;
const wire = (name: string, memo = '') =>
  `WIRE TYPE:WIRE IN DATE: 260210 TIME:1142 ET TRN:2026021000 ORIG:${name} ID:4410 SND BK:FIRST BANK PMT DET:${memo}`;
const once = (description: string, amount: number, date = '2026-02-10'): Row => [date, description, amount];

function outcome(rows: Row[], business = SHOP, policy = {}) {
  const holder = { business, people: [], address: null };
  const build = (own: Row[]) => bookOf(monthlyFiles([...SALES, ...own], undefined, { holder }), [], policy);
  const [{ analytics, parsed }, plain] = [build(rows), build([]).analytics];
  return {
    revenue: (analytics.true_revenue - plain.true_revenue) / 100,
    debt: analytics.debt_payments / 100,
    asks: analytics.questions.length > 0,
    nsf: analytics.nsf_count,
    positions: parsed.positions.length,
    flags: analytics.red_flags.map(({ code }) => code),
    names: [
      ...new Set(
        parsed.transactions
          .filter(({ description }) => !description.startsWith('STRIPE'))
          .map(({ counterparty }) => counterparty),
      ),
    ],
  };
}

describe('settled as not revenue', () => {
  test.each<[string, ...Row[]]>([
    ['a property closing', once(wire('ALDER TITLE AGENCY', 'NET PROCEEDS 9 OAK ST'), 96_210.4)],
    ['the sale of a van', once(wire('HOLT BROS INC', 'PURCHASE OF 2019 TRANSIT VAN'), 21_500)],
    ['a brokerage', once(ach('FID BKG SVC LLC', 'MONEYLINE'), 12_000)],
    ['a crypto exchange', once(ach('COINBASE INC', 'RTL-77Q1'), 4_812.33)],
    ['a veteran’s benefit', ...each(MONTHLY, ach('VACP TREAS 310', 'XXVA BENEF'), 1_890.2)],
    ['unemployment pay', ...each(WEEKLY, ach('NYS DOL UI DD', 'UI DD'), 441)],
    ['a grant', once(ach('CITY OF DAYTON', 'GRANT PMT'), 10_000)],
    ['an investment', once(wire('ODA FINCH', 'CAPITAL CONTRIBUTION'), 30_000)],
    ['a friend’s loan', once('Zelle payment from ODA FINCH for "pay me back in May"; Conf# a81kd02', 3_000)],
    ['a consumer loan', once(ach('UPSTART NETWORK', 'DEPOSIT'), 18_600)],
    ['cash on a card', once('CASH ADVANCE FROM CRD 4412', 4_000)],
    ['a line of credit', once('LOC ADVANCE 00441207', 9_000)],
    ['its own name at another bank', once(ach('WILLOWMERE PET G', 'SENDER'), 5_000)],
    ['its holding company', once(wire('WILLOWMERE PROPERTIES LLC'), 20_000)],
    ['a loss to its own building', once(ach('TRAVELERS', 'WATER DMG'), 14_220.18)],
    [
      'its own insurer',
      ...each(MONTHLY, ach('HISCOX INC', 'PREMIUM'), -210),
      once(ach('HISCOX INC', 'PAYMENT'), 6_400),
    ],
    ['a test of the account', once(ach('MELIO', 'ACCTVERIFY'), 0.31)],
    ['a fee given back', once('MONTHLY SERVICE FEE', -16), once('RELATIONSHIP PRICING', 16)],
    ['a part returned to a shop', once('MERCHANDISE RET HOLT HARDWARE 0233', 59.55)],
    [
      'its own name on an instant payment',
      once('REAL TIME PAYMENT CREDIT RECD FROM WILLOWMERE PET GROOMING LLC', 6_500),
    ],
    [
      'a person whom another row calls the owner',
      once('ZELLE FROM ODA FINCH OWNER CONTRIBUTION', 2_000),
      once('ZELLE FROM ODA FINCH', 3_000),
    ],
    [
      'a check that the bank paid twice',
      once('CHECK 7731', -4_188.2),
      once('CR ADJ DUP POST 7731', 4_188.2, '2026-02-12'),
    ],
    ['a credit on a credit union’s card', once('POS DEPOSIT HOLT HARDWARE', 126.4)],
    [
      'a funder giving back what it took in error',
      ...each(dates(...QUARTER), 'ACH DEBIT KAPITUS', -215),
      once('ACH CREDIT KAPITUS', 645),
    ],
    ['betting', once(ach('DRAFTKINGS', 'WITHDRAWAL'), 2_700)],
    [
      'a wire that came back',
      once('OUTGOING WIRE HOLT STEEL INC', -7_400),
      once(wire('FIRST BANK'), 7_365, '2026-02-12'),
    ],
    ['a deposit made twice', once('MOBILE DEPOSIT', 812.4), once('DEBIT ADJUSTMENT', -812.4, '2026-02-12')],
    [
      'an owner’s check that bounced',
      once('DEPOSIT OWNER CONTRIBUTION', 5_000),
      once('DEPOSITED ITEM RETURNED', -5_000, '2026-02-13'),
    ],
    [
      'a supplier’s own reversal',
      once(ach('HOLT SUPPLY', 'PAYMENT'), -640),
      once(ach('HOLT SUPPLY', 'REVERSAL'), 640, '2026-02-12'),
    ],
  ])('%s', (_, ...rows) => {
    expect(outcome(rows)).toMatchObject({ revenue: 0, asks: false, nsf: 0 });
  });

  test('an owner whose surname the business bears', () => {
    const rows = [once('ZELLE FROM INES OKAFOR', 4_000), ...each(MONTHLY, 'ZELLE TO INES OKAFOR', -1_500)];
    expect(outcome(rows, 'OKAFOR PET GROOMING LLC')).toMatchObject({ revenue: 0, asks: false });
    expect(outcome([once('ZELLE FROM INES OKAFOR', 85)], SHOP).revenue).toBe(85);
  });
});

describe('revenue that looks odd', () => {
  test.each<[string, string, Row]>([
    ['a big job', SHOP, once(wire('HOLT KENNELS INC', 'INV 2207'), 24_318.5)],
    ['an insurer paying a body shop', 'WILLOWMERE AUTO BODY', once(ach('GEICO', 'CLAIM PMT'), 3_918.44)],
    [
      'a title company paying a realtor',
      'WILLOWMERE REALTY',
      once(wire('ALDER TITLE AGENCY', 'COMMISSION 9 OAK ST'), 14_850),
    ],
    ['a government contract', SHOP, once(ach('DOD TREAS 310', 'VENDOR PAY'), 7_310.12)],
    ['a customer with Refund in its name', SHOP, once('ZELLE FROM HOLT TAX REFUND CENTER LLC INVOICE 93', 1_480.95)],
    ['a check deposited again', SHOP, once('REDEPOSIT OF RETURNED CHECK', 1_480)],
    ['a lender as a customer', SHOP, once(ach('ALDER FUNDING', 'INVOICE'), 2_450)],
  ])('%s is settled', (_, business, row) => {
    expect(outcome([row], business)).toMatchObject({ revenue: row[2], asks: false });
  });
});

describe('what the evidence leaves open is asked', () => {
  test.each<[string, number, ...Row[]]>([
    ['a large wire from a firm, with no memo', 41_318.2, once(wire('HOLT BROS INC'), 41_318.2)],
    ['a large round wire from a person', 0, once(wire('ODA FINCH'), 40_000)],
    ['a title company, with no memo', 0, once(wire('ALDER TITLE AGENCY'), 112_400)],
    ['a large plain deposit', 35_000, once('COUNTER CREDIT', 35_000)],
    ['a stranger on a rail that no customer uses', 1_204.5, once(ach('NORVANE', 'CREDIT'), 1_204.5)],
    ['wages from an employer', 0, ...each(dates('2026-01-09', '2026-03-31', 14), ach('HOLT BROS', 'PAYROLL'), 1_612.4)],
    ['a huge round payout from its processor', 45_000, once('STRIPE TRANSFER ST-Z9Y8X7', 45_000)],
    ['a round trip', 0, once(wire('HOLT BROS INC'), 9_000), once('OUTGOING WIRE HOLT BROS INC', -9_000, '2026-02-19')],
  ])('%s', (_, revenue, ...rows) => {
    expect(outcome(rows)).toMatchObject({ revenue, asks: true });
  });
});

describe('money from a name like the business’s', () => {
  const zelle = (name: string, amount: number) => once(`ZELLE FROM ${name}`, amount);
  // Or any Zelle payment would be asked about, as the only one.
  const customers = ['AL ROE', 'BEA LUND', 'CY MOSS', 'DI PARK'].flatMap((name) =>
    each(MONTHLY, `ZELLE FROM ${name}`, 612.5),
  );

  test.each<[string, string, Row, number, boolean]>([
    ['the person it is named after', 'ODA FINCH GROOMING', zelle('ODA FINCH', 312.5), 0, false],
    ['a round stake from that surname', 'FINCH GROOMING', zelle('ODA FINCH', 5_000), 0, true],
    ['an odd sum from that surname', 'FINCH GROOMING', zelle('ODA FINCH', 812.5), 812.5, true],
    ['a small sum from that surname', 'FINCH GROOMING', zelle('ODA FINCH', 85), 85, false],
    ['somebody named after its trade', 'FINCH PAINTING', zelle('ODA PAINTING', 812.5), 812.5, false],
  ])('%s', (_, business, row, revenue, asks) =>
    expect(outcome([...customers, row], business)).toMatchObject({ revenue: 12 * 612.5 + revenue, asks }),
  );
});

describe('a debt is a debt on any rail', () => {
  test.each([
    'OUTGOING WIRE ALDER FUNDING LLC',
    'ZELLE TO ALDER FUNDING LLC',
    'DEBIT CARD PURCHASE ALDER FUNDING NEW YORK NY',
    'CHECK 1044 ALDER FUNDING',
    'BILL PAY ALDER FUNDING',
    'OUTGOING WIRE ALDER MERCHANT FUNDING LLC',
    ach('ALDERGROVE LENDI', 'PAYROLL RP'),
    'ONDECK CAPITAL PAYMENT AND FEE',
    'ACH DEBIT MUTUAL ADVANCE PMT',
  ])('%s', (description) => {
    expect(outcome(each(WEEKLY, description, -1_200))).toMatchObject({ debt: WEEKLY.length * 1_200, positions: 1 });
  });

  test('and under the merchant’s trading name, which holds a goods word', () => {
    const rows = [
      ...each(dates(...QUARTER), 'ACH CORP DEBIT 2125550142 NORVANE ELM PET SUPPLY CUSTOMER ID 44107', -180),
      ...each(WEEKLY, 'DEPOSIT WORLDPAY ELM PET SUPPLY CUSTOMER ID 07712', (index) => 600 + index),
    ];
    expect(outcome(rows)).toMatchObject({ positions: 1, names: expect.arrayContaining(['Norvane']) });
  });

  test.each([
    'ZELLE TO ODA FINCH',
    ach('WAG N WASH', 'ROYALTY'),
    ach('ACORNS INVEST', 'TRANSFER'),
    ach('OHIO CHILD SUPP', 'PAYMENT'),
  ])('but %s is none', (description) =>
    expect(outcome(each(WEEKLY, description, -450))).toMatchObject({ debt: 0, asks: false }),
  );
});

test.each([
  ['RESTRAINING NOTICE INDEX 4471', 'levy'],
  ['LEGAL PROCESS DEBIT', 'levy'],
  ['NYS TAX COMPLIANCE LEVY E-4471', 'levy'],
  ['HOLD RESTRAINING NOTICE JUDGMENT CREDITOR', 'levy'],
  [ach('NORVANE DEBT ADV', 'PAYMENT'), 'debt_settlement'],
])('%s raises the flag %s', (description, flag) => {
  expect(outcome([once(description, -2_000)]).flags).toContain(flag);
});

test('a funder that calls itself merchant services is found by its payments', () => {
  const rows = [
    once(ach('ALDER MERCH SVCS', 'CREDIT'), 19_400, '2026-01-05'),
    ...each(WEEKLY, ach('ALDER MERCH SVCS', 'PAYMENT'), -900),
  ];
  expect(outcome(rows)).toMatchObject({ revenue: 0, positions: 1 });
});

test.each([
  ['PAYMENT', 1_902.66, 1],
  ['PAYMENT', 1_899, 0],
  ['LEASE', 7_200, 0],
  ['LEASE', 412.66, 1],
])('a monthly %s of %d to an unknown name makes %d positions, and a question', (entry, amount, positions) => {
  expect(outcome(each(MONTHLY, ach('NORVANE', entry), -amount))).toMatchObject({ positions, asks: true });
});

test('a credit line’s advance and payment are one position, however each is worded', () => {
  expect(
    outcome([once('ADVANCE FROM RLOC 4471', 14_000), once('AUTO PMT TO RLOC 4471', -486.2, '2026-03-10')]).positions,
  ).toBe(1);
});

test('a large deposit is flagged even when it is a true sale', () => {
  expect(outcome([once(wire('HOLT KENNELS INC', 'INV 2207'), 24_318.5)]).flags).toEqual(['large_deposit']);
});

test('the organisation’s own funder outweighs RENT and INVOICE, but not the bank’s word', () => {
  const rows = [
    ...each(MONTHLY, ach('NORVANE', 'RENT'), -900),
    once(ach('NORVANE', 'INVOICE'), -900),
    once('RETURNED ITEM NORVANE', 900, '2026-02-11'),
  ];
  const funders = [{ name: 'Norvane', type: 'lease' }];
  expect(outcome(rows, SHOP, { funders })).toMatchObject({ debt: 2_700, asks: false, nsf: 1 });
  expect(outcome(rows).debt).toBe(0);
});

test.each([
  ['REAL TIME TRANSFER RECD FROM ABA/121000248 FROM: HOLT BROS INC REF: 77A1', 900, 'Holt Bros'],
  ['EB From MMA 7731', 900, null],
  ['WIRE IN MTS NO. 260210004412 HOLT BROS INC', 900, 'Holt Bros'],
  ['ACH DEBIT CREDIT ONE BANK PAYMENT', -90, 'Credit One Bank'],
  ['Zelle From LUIS MCALLISTER booth rent', 225, 'Luis McAllister'],
  ['Purchase authorized on 02/08 Home Depot #4409 Provo UT S7831067 Card 2022', -90, 'The Home Depot'],
  ['CHECKCARD 0208 AMZN Mktp US WA 1555179922', -90, 'Amazon'],
])('%s, of %d, names %s', (description, amount, name) => {
  expect(outcome([once(description, amount)]).names).toEqual([name]);
});

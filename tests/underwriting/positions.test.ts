import { describe, expect, test } from 'vitest';
import { bookOf, dates, each, monthlyFiles, QUARTER, type Row, SALES } from './books.ts';

const book = (rows: Row[], policy = {}) => bookOf(monthlyFiles([...SALES, ...rows]), [], policy);
const positions = (rows: Row[], policy = {}) => book(rows, policy).parsed.positions;
const flags = (rows: Row[]) => book(rows).analytics.red_flags.map(({ code }) => code);
const DAILY = dates(...QUARTER);
const DEBIT = 'ACH DEBIT KAPITUS PMT';

describe('one funder, over time', () => {
  test('a lowered payment is one position with two schedules', () => {
    const rows = [
      ...each(dates('2026-01-01', '2026-02-13'), DEBIT, -400),
      ...each(dates('2026-02-17', '2026-03-31'), DEBIT, -250),
    ];
    expect(positions(rows)).toMatchObject([
      {
        payment_amount: 25_000,
        monthly_payment: 525_000,
        missed_payment_dates: [],
        schedules: [{ amount: 40_000 }, { amount: 25_000 }],
      },
    ]);
    expect(flags(rows)).toEqual(['lowered_payment']);
  });

  test('a move from daily to weekly is one position', () => {
    const rows = [
      ...each(dates('2026-01-01', '2026-02-13'), DEBIT, -400),
      ...each(dates('2026-02-20', '2026-03-31', 7), DEBIT, -2_000),
    ];
    expect(positions(rows)).toMatchObject([{ frequency: 'weekly', payment_amount: 200_000, missed_payment_dates: [] }]);
  });

  test('new money between two amounts is a renewal', () => {
    const [old, renewal, ...others] = positions([
      ...each(dates('2026-01-01', '2026-02-13'), DEBIT, -400),
      ['2026-02-13', 'INCOMING WIRE KAPITUS LLC', 18_000],
      ...each(dates('2026-02-17', '2026-03-31'), DEBIT, -640),
    ]);
    expect(others).toEqual([]);
    expect(old).toMatchObject({ status: 'renewed', estimated_balance: 0, total_disbursed: null });
    expect(renewal).toMatchObject({ status: 'active', renews_position_id: old?.id, total_disbursed: 1_800_000 });
    expect(renewal?.estimate_basis).toContain('rolled over');
  });

  test('two advances side by side stay apart, also when one is twice the other', () => {
    const found = positions([...each(DAILY, DEBIT, -200), ...each(dates('2026-03-16', '2026-03-31'), DEBIT, -400)]);
    expect(found.map(({ payment_amount, payment_count }) => [payment_amount, payment_count])).toEqual([
      [20_000, 61],
      [40_000, 12],
    ]);
  });

  test('two advances with the same payment are two positions', () => {
    const found = positions([...each(DAILY, DEBIT, -200), ...each(dates('2026-02-02', '2026-03-31'), DEBIT, -200)]);
    expect(found.map(({ payment_count, monthly_payment }) => [payment_count, monthly_payment])).toEqual([
      [61, 420_000],
      [41, 420_000],
    ]);
  });

  test('a lump sum or a remainder is a payoff; silence is a red flag', () => {
    const paying = each(dates('2026-01-01', '2026-02-13'), DEBIT, -400);
    const paidOff = { status: 'paid_off', payment_amount: 40_000 };
    expect(positions([...paying, ['2026-02-17', 'OUTGOING WIRE KAPITUS LLC', -9_100]])).toMatchObject([paidOff]);
    expect(positions([...paying, ['2026-02-17', DEBIT, -171.2]])).toMatchObject([paidOff]);
    expect(book(paying).analytics).toMatchObject({
      red_flags: [{ code: 'stopped_payments' }],
      debt: { monthly_payment: 0 },
    });
  });

  test('money with no new payment after it tops the debt up, unless it came in the last week and alone', () => {
    const disbursed = (...days: string[]) =>
      positions([...each(DAILY, DEBIT, -300), ...each(days, 'INCOMING WIRE KAPITUS', 10_000)]).map(
        ({ total_disbursed }) => total_disbursed,
      );
    expect(disbursed('2026-03-23')).toEqual([1_000_000]);
    expect(disbursed('2026-03-24')).toEqual([null, 1_000_000]);
    expect(disbursed('2026-03-20', '2026-03-27')).toEqual([2_000_000]);
  });

  test('a payment that goes back to its old amount after two changes is still one debt', () => {
    const spans: [string, string, number][] = [
      ['2026-01-01', '2026-01-23', -400],
      ['2026-01-26', '2026-02-13', -250],
      ['2026-02-17', '2026-03-06', -150],
      ['2026-03-09', '2026-03-31', -400],
    ];
    const rows = spans.flatMap(([from, to, amount]) => each(dates(from, to), DEBIT, amount));
    expect(positions(rows)).toMatchObject([{ payment_count: 61, monthly_payment: 840_000 }]);
  });

  test('an odd sum that goes on under a servicer’s name is one debt, and a round one is two', () => {
    const countsAt = (amount: number) =>
      positions([
        ...each(dates('2026-01-01', '2026-02-13'), DEBIT, amount),
        ...each(dates('2026-02-17', '2026-03-31'), 'ACH DEBIT CREDIBLY', amount),
      ]).map(({ payment_count }) => payment_count);
    expect([countsAt(-412.37), countsAt(-400)]).toEqual([[61], [30, 31]]);
  });

  test('a month costs the mean of a varying payment’s last sixty days, or an irregular one’s share of the statements', () => {
    const rising = each(dates('2026-01-06', '2026-03-31', 7), DEBIT, (index) => -(600 + 30 * index));
    // The last nine run from 720 to 960: 840 a week.
    expect(positions(rising)).toMatchObject([{ payment_varies: true, monthly_payment: 364_000 }]);
    const scattered = each(
      ['2026-01-06', '2026-01-09', '2026-01-20', '2026-03-27'],
      DEBIT,
      (index) => -(750 + 100 * index),
    );
    // 3,600 in 90 days.
    expect(positions(scattered)).toMatchObject([{ frequency: 'irregular', monthly_payment: 121_667 }]);
  });

  test('draws and changing payments on a line of credit are one position', () => {
    const rows: Row[] = [
      ['2026-01-05', 'FUNDBOX DRAW', 5_000],
      ...each(dates('2026-01-12', '2026-02-16', 7), 'FUNDBOX PMT', -450),
      ['2026-02-18', 'FUNDBOX DRAW', 4_000],
      ...each(dates('2026-02-23', '2026-03-31', 7), 'FUNDBOX PMT', -810),
    ];
    expect(positions(rows)).toMatchObject([
      { type: 'line_of_credit', total_disbursed: 900_000, payment_amount: 81_000 },
    ]);
  });
});

describe('debts side by side', () => {
  const summary = (rows: Row[]) => positions(rows).map(({ payment_count, total_paid }) => [payment_count, total_paid]);

  test('a fixed payment and a share of sales to one funder are two debts', () => {
    const shares = each(dates('2026-02-02', '2026-03-31'), DEBIT, (index) => -(101 + index));
    expect(summary([...each(DAILY, DEBIT, -300), ...shares])).toEqual([
      [61, 1_830_000],
      [41, 496_100],
    ]);
  });

  test('a doubled debit goes to the debt that it doubles, and a payoff to the one that it ends', () => {
    const rows: Row[] = [
      ...each(dates('2026-01-01', '2026-02-13'), DEBIT, -170),
      ['2026-02-17', DEBIT, -5_555],
      ...each(dates('2026-01-12', '2026-03-31'), DEBIT, -300),
      ['2026-02-03', DEBIT, -600],
    ];
    expect(summary(rows)).toEqual([
      [31, 1_065_500],
      [56, 1_710_000],
    ]);
  });

  test('two advances are a warning and three an alarm, and one that has stopped is not among them', () => {
    const stacking = (...funders: string[]) =>
      book([
        ...funders.flatMap((funder) => each(DAILY, `ACH DEBIT ${funder}`, -150)),
        ...each(dates('2026-01-01', '2026-02-13'), 'ACH DEBIT RAPID FINANCE', -90),
      ]).analytics.red_flags.find(({ code }) => code === 'stacking')?.severity;
    expect([
      stacking('KAPITUS'),
      stacking('KAPITUS', 'CREDIBLY'),
      stacking('KAPITUS', 'CREDIBLY', 'FORA FINANCIAL'),
    ]).toEqual([undefined, 'medium', 'high']);
  });

  test('the balances add up, and the last funding is the latest of any', () => {
    const rows: Row[] = [
      ['2026-01-30', 'INCOMING WIRE KAPITUS', 48_000],
      ...each(dates('2026-02-02', '2026-03-31'), DEBIT, -500),
      ['2026-01-29', 'INCOMING WIRE CREDIBLY', 9_600],
      ...each(dates('2026-02-03', '2026-03-31', 7), 'ACH DEBIT CREDIBLY', -600),
    ];
    // 50,000 and 10,000 before a fee of 4%, at 1.35, less 41 and 9 payments.
    const { debt, red_flags } = book(rows).analytics;
    expect(debt).toMatchObject({ estimated_balance: 4_700_000 + 810_000, last_funding_date: '2026-01-30' });
    // Sixty days before the end is recent, and sixty-one is not.
    expect(red_flags.filter(({ code }) => code === 'recent_funding')).toMatchObject([
      { title: 'Recent funding from Kapitus' },
    ]);
  });

  test.each([
    [10_000, 'paid_off'],
    [11_000, 'stopped'],
  ])('an advance of %i that ends after 12,000 is %s', (funded, status) => {
    const paying = each(dates('2026-01-05', '2026-02-17'), DEBIT, -400);
    expect(positions([['2026-01-02', 'INCOMING WIRE KAPITUS', funded], ...paying])).toMatchObject([
      { status, total_paid: 1_200_000 },
    ]);
  });

  test.each([
    ['2026-03-24', 'active'],
    ['2026-03-23', 'stopped'],
  ])('a daily debit last seen on %s is %s at the end of March', (last, status) => {
    expect(positions(each(dates('2026-01-01', last), DEBIT, -400))).toMatchObject([{ status }]);
  });
});

describe('missed and returned payments', () => {
  test('holidays are not missed, and a doubled debit makes up for a day', () => {
    const days = DAILY.filter((date) => !['2026-02-04', '2026-03-10', '2026-03-11'].includes(date));
    const [position] = positions([...each(days, DEBIT, -300), ['2026-03-11', DEBIT, -600]]);
    expect(position).toMatchObject({
      missed_payment_dates: ['2026-02-04'],
      payment_amount: 30_000,
      schedules: [{ amount: 30_000 }],
    });
  });

  test('a payment that the bank refused without posting it is returned, not missed', () => {
    const rows = each(
      dates('2026-01-01', '2026-01-31').filter((date) => date !== '2026-01-09'),
      DEBIT,
      -300,
    );
    const returned_items = [{ date: '2026-01-12', description: 'Kapitus', amount: 30_000, place: { page: 2 } }];
    const { parsed } = bookOf(monthlyFiles(rows, ['2026-01'], { returned_items }));
    expect(parsed.positions).toMatchObject([
      { returned_payment_count: 1, missed_payment_dates: [], payment_count: 19 },
    ]);
  });

  test('a skipped week is missed', () => {
    const days = dates('2026-01-06', '2026-03-31', 7).filter((date) => date !== '2026-02-10');
    expect(positions(each(days, DEBIT, -900))).toMatchObject([
      { frequency: 'weekly', missed_payment_dates: ['2026-02-10'] },
    ]);
  });

  test('days that no statement covers are not missed', () => {
    const [first, , third] = monthlyFiles(each(DAILY, DEBIT, -300));
    expect(bookOf([first, third]).parsed.positions).toMatchObject([{ frequency: 'daily', missed_payment_dates: [] }]);
  });

  test('a credit in the funder’s name for one payment is a return, not funding', () => {
    const { parsed, analytics } = book([...each(DAILY, DEBIT, -300), ['2026-02-05', 'ACH CREDIT KAPITUS', 300]]);
    expect(parsed.positions).toMatchObject([{ payment_count: 60, returned_payment_count: 1, disbursements: [] }]);
    expect(analytics).toMatchObject({ debt_payments: 60 * 30_000, nsf_count: 1 });
  });

  test('a monthly loan stays monthly when every payment bounces and is tried again', () => {
    const rows = ['2026-01', '2026-02', '2026-03'].flatMap((month): Row[] => [
      [`${month}-10`, 'SBA LOAN PAYMENT', -731],
      [`${month}-11`, 'RETURNED ITEM NSF', 731],
      [`${month}-13`, 'SBA LOAN RETRY PYMT', -731],
    ]);
    expect(positions(rows)).toMatchObject([{ frequency: 'monthly', payment_count: 3, returned_payment_count: 3 }]);
  });

  test('a funder’s own fee is neither a payment nor an NSF', () => {
    const { analytics } = book([...each(DAILY, DEBIT, -300), ['2026-02-05', 'ACH DEBIT KAPITUS NSF FEE', -35]]);
    expect(analytics).toMatchObject({ debt_payments: 61 * 30_000, nsf_count: 0 });
  });
});

describe('lenders that no registry knows', () => {
  const shareOfSales = each(
    dates('2026-01-08', '2026-03-31'),
    'ACH DEBIT TAMARACK HILL',
    (index) => -(150 + ((index * 37) % 400) / 10),
  );

  test('a share of sales is a debt once its funding is seen', () => {
    expect(positions(shareOfSales)).toEqual([]);
    const [position] = positions([['2026-01-07', 'INCOMING WIRE TAMARACK HILL LLC', 20_000], ...shareOfSales]);
    expect(position).toMatchObject({
      type: 'mca',
      frequency: 'daily',
      payment_varies: true,
      total_disbursed: 2_000_000,
    });
    expect(position?.monthly_payment).toBeGreaterThan(21 * 15_000);
    expect(position?.monthly_payment).toBeLessThan(21 * 19_000);
  });

  test('a funding in the last days is a position before its first payment', () => {
    const rows: Row[] = [['2026-03-30', 'INCOMING WIRE NORTHGATE CAPITAL LLC', 30_000]];
    expect(positions(rows)).toMatchObject([
      { status: 'active', payment_amount: null, payment_count: 0, estimated_balance: 4_218_750 },
    ]);
    expect(flags(rows)).toEqual(['recent_funding']);
  });

  test('its first payment joins it', () => {
    const rows: Row[] = [
      ['2026-03-20', 'INCOMING WIRE NORTHGATE FUNDING LLC', 30_000],
      ['2026-03-27', 'ACH DEBIT NORTHGATE PMT', -1_400],
    ];
    expect(positions(rows)).toMatchObject([{ payment_count: 1, total_disbursed: 3_000_000 }]);
  });

  test('funding under an affiliate’s name is matched by timing and size, and marked as doubtful', () => {
    const paying = each(dates('2026-02-11', '2026-03-31'), 'ACH DEBIT QRS GROUP PMT', -350);
    const { parsed } = book([['2026-02-10', 'INCOMING WIRE LANTERN ROW LLC', 30_000], ...paying]);
    expect(parsed.transactions.find(({ amount }) => amount === 3_000_000)).toMatchObject({
      tag: 'loan_disbursement',
      doubtful: true,
    });
    expect(
      positions([['2026-02-10', 'INCOMING WIRE LANTERN ROW LLC INV 118', 30_000], ...paying])[0]?.disbursements,
    ).toEqual([]);
  });

  test('a loan’s proceeds and payments meet under different wording', () => {
    const rows: Row[] = [
      ['2026-01-06', 'LOAN PROCEEDS MILLBROOK STATE BANK', 50_000],
      ...each(['2026-02-06', '2026-03-06'], 'ACH DEBIT MILLBROOK STATE LOAN PMT', -1_100),
    ];
    expect(positions(rows)).toMatchObject([{ type: 'term_loan', frequency: 'monthly', estimated_balance: 4_780_000 }]);
  });

  test('a customer who shares a word with a registered funder stays a customer', () => {
    const rows: Row[] = [
      ...each(DAILY, 'ACH DEBIT VELOCITY CAPITAL', -300),
      ['2026-02-03', 'ACH CREDIT VELOCITY SPORTS', 8_000],
    ];
    expect(positions(rows)).toMatchObject([{ lender: 'Velocity Capital', disbursements: [] }]);
  });
});

describe('the policy', () => {
  test('adds, replaces and removes funders', () => {
    const monthly = ['2026-01-15', '2026-02-17'];
    const rows = [
      ...each(monthly, 'ACH DEBIT ZED 44 HOLDCO', -800),
      ...each(monthly, DEBIT, -500),
      ...each(monthly, 'LENDR', -9),
    ];
    const funders = [
      { name: 'Zed Equipment', type: 'lease', aliases: ['zed 44'] },
      { name: 'Kapitus', type: 'term_loan' },
    ];
    const found = positions(rows, { funders, removed_funders: ['lendr'] }).map(
      ({ lender, type }) => `${lender} ${type}`,
    );
    expect(found.sort()).toEqual(['Kapitus term_loan', 'Zed Equipment lease']);
  });

  test('factoring is revenue and card payments are expenses, both listed, until their switches are turned', () => {
    const rows = [
      ...each(['2026-01-09', '2026-02-09'], 'ACH CREDIT RTS FINANCIAL', 6_000),
      ...each(['2026-01-20', '2026-02-20', '2026-03-20'], 'CAPITAL ONE CRCARDPMT', -700),
    ];
    const sales = book([]).analytics.true_revenue ?? 0;
    expect(book(rows).analytics).toMatchObject({
      true_revenue: sales + 1_200_000,
      debt_payments: 0,
      other_financing: [
        { type: 'factoring', name: 'RTS Financial', total: 1_200_000 },
        { type: 'card', name: 'Capital One', total: 210_000 },
      ],
    });
    expect(
      book(rows, { revenue: { factoring_is_revenue: false, card_payments_are_debt: true } }).analytics,
    ).toMatchObject({
      true_revenue: sales,
      debt_payments: 210_000,
      other_financing: [],
      loans_by_type: [{ type: 'factoring', total_disbursed: 1_200_000 }, { type: 'card' }],
    });
  });
});

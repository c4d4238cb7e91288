import { describe, expect, test } from 'vitest';
import { buildBook, prepareBook } from '../../src/underwriting/build-book.ts';
import {
  bookOf,
  dates,
  download,
  each,
  file,
  monthlyDeposits,
  monthlyFiles,
  optionsOf,
  type Row,
  statement,
} from './books.ts';

const january = (rows: Row[], options = {}) => file('jan.pdf', statement('2026-01-01', '2026-01-31', rows, options));

describe('balances', () => {
  const rows: Row[] = [
    ['2026-01-09', 'CHECK 101', -1_500],
    ['2026-01-12', 'DEPOSIT', 3_600],
  ];

  test('carry over weekends', () => {
    expect(bookOf([january(rows, { opening: 1_000 })]).analytics).toMatchObject({
      average_daily_balance: Math.round((8 * 100_000 - 3 * 50_000 + 20 * 310_000) / 31),
      days_negative: 3,
      longest_negative_run: 3,
      low_balance_days: 3,
      lowest_balance: -50_000,
    });
  });

  test('savings do not hide an overdrawn account', () => {
    const savings = file('sav.pdf', statement('2026-01-01', '2026-01-31', [], { account: { last4: '2222' } }));
    expect(bookOf([january(rows, { opening: 1_000 }), savings]).analytics).toMatchObject({
      days_negative: 3,
      low_balance_days: 0,
    });
  });

  test('a balance of nothing is not negative, one at the threshold is not low, and a run ends', () => {
    const days: Row[] = [
      ['2026-01-05', 'CHECK 1', -1_000],
      ['2026-01-06', 'CHECK 2', -10],
      ['2026-01-08', 'DEPOSIT', 10],
      ['2026-01-09', 'CHECK 3', -20],
      ['2026-01-12', 'DEPOSIT', 1_020],
    ];
    expect(bookOf([january(days, { opening: 1_000 })]).analytics).toMatchObject({
      days_negative: 5,
      longest_negative_run: 3,
      low_balance_days: 7,
    });
  });

  test('follow the printed ones past a gap in the rows, and the rows where none is printed', () => {
    const gapped = statement('2026-01-01', '2026-01-31', rows, { opening: 1_000, closing: 2_900 });
    gapped.rows[0].balance = -70_000;
    const { daily_balances } = bookOf([file('a.pdf', gapped)]).analytics;
    expect([8, 9, 12].map((day) => daily_balances[day - 1].balance)).toEqual([100_000, -70_000, 290_000]);
  });

  test('are worked back from a closing balance, and are unknown without any', () => {
    const known = bookOf([january(rows, { opening: 1_000 })]).analytics.average_daily_balance;
    expect(bookOf([january(rows, { opening: 1_000, opening_balance: null })]).analytics.average_daily_balance).toBe(
      known,
    );
    const { analytics } = bookOf([file('a.csv', download(rows))]);
    expect(analytics).toMatchObject({ total_deposits: 360_000, average_daily_balance: null, days_negative: null });
    expect(analytics.basis.left_out).toMatchObject([{ kind: 'balances' }]);
  });
});

describe('uneven coverage', () => {
  const checking = monthlyFiles(monthlyDeposits(30_000, 30_000, 30_000));

  test('each account is averaged over its own days, and an idle one does not spoil the months', () => {
    const savings = monthlyFiles([], ['2026-03'], { account: { last4: '2222', type: 'savings' }, opening: 5_000 });
    const { analytics, parsed } = bookOf([...checking, ...savings]);
    expect(analytics.average_daily_balance).toBe((bookOf(checking).analytics.average_daily_balance ?? 0) + 500_000);
    expect(analytics.monthly_average).toMatchObject({ months: 3, true_revenue: 3_000_000 });
    expect(parsed.warnings).toMatchObject([{ code: 'missing_period', account_id: 'acct_2222' }]);
  });

  test('a month without an account that earns is partial', () => {
    const second = monthlyFiles(monthlyDeposits(0, 0, 20_000), ['2026-03'], { account: { last4: '2222' } });
    const { analytics } = bookOf([...checking, ...second]);
    expect(analytics.months.map(({ coverage }) => coverage)).toEqual(['partial', 'partial', 'full']);
    expect(analytics.monthly_average.true_revenue).toBe(5_000_000);
  });

  test('an account that opened at zero misses nothing before it', () => {
    const opened = monthlyFiles(monthlyDeposits(0, 0, 30_000), ['2026-03'], { account: { last4: '2222' }, opening: 0 });
    expect(bookOf([...checking, ...opened]).analytics.monthly_average).toMatchObject({
      months: 3,
      true_revenue: 4_000_000,
    });
  });

  test('days that only an idle account covers are not days of low balance', () => {
    const savings = monthlyFiles([], undefined, { account: { last4: '2222', type: 'savings' }, opening: 50 });
    const { analytics } = bookOf([...checking.slice(1), ...savings]);
    expect(analytics).toMatchObject({ low_balance_days: 0, lowest_balance: 4_005_000 });
    expect(analytics.months[0]).toMatchObject({ average_daily_balance: null, days_negative: null });
  });

  test('savings do not stand in for a main account that shows no balance', () => {
    const savings = monthlyFiles([], undefined, { account: { last4: '2222', type: 'savings' } });
    const rows = download(monthlyDeposits(900, 900, 900), { account: { last4: '1111' } });
    expect(bookOf([file('a.csv', rows), ...savings]).analytics).toMatchObject({
      average_daily_balance: null,
      days_negative: null,
      longest_negative_run: null,
    });
  });

  test('a month without balances is left out of the mean of negative days, not counted as none', () => {
    const overdrawn = monthlyFiles([['2026-01-30', 'CHECK 1', -10_500]], ['2026-01']);
    const unknown = statement('2026-02-01', '2026-02-28', [['2026-02-09', 'DEPOSIT', 900]], {
      opening_balance: null,
      closing_balance: null,
    });
    expect(bookOf([...overdrawn, file('feb.pdf', unknown)]).analytics.monthly_average).toMatchObject({
      months: 2,
      days_negative: 2,
    });
  });

  test('partial months stay out of averages', () => {
    const cycle = statement('2026-01-08', '2026-03-10', monthlyDeposits(1_000, 30_000, 1_000));
    expect(bookOf([file('a.pdf', cycle)]).analytics).toMatchObject({
      true_revenue: 3_200_000,
      monthly_average: { months: 1, true_revenue: 3_000_000 },
      revenue_trend: { direction: null },
    });
  });
});

describe('returned items', () => {
  const memo = (date: string, amount: number) => ({
    date,
    description: 'Acme Supply',
    amount: amount * 100,
    place: { page: 2 },
  });
  const nsf = (rows: Row[], returned_items: object[] = []) =>
    bookOf([january(rows, { returned_items })]).analytics.nsf_count;
  const bounce: Row[] = [
    ['2026-01-09', 'ACME SUPPLY', -400],
    ['2026-01-12', 'RETURNED ITEM ACME SUPPLY', 400],
  ];
  const fee: Row = ['2026-01-12', 'NSF FEE', -35];

  test('count once, however they are shown', () => {
    const memos = [memo('2026-01-09', 400)];
    expect([nsf(bounce), nsf([fee]), nsf([], memos), nsf([fee], memos), nsf([...bounce, fee], memos)]).toEqual([
      1, 1, 1, 1, 1,
    ]);
  });

  test('a lumped fee stands for several', () => {
    expect(nsf([fee, ['2026-01-26', 'NSF FEE', -105]])).toBe(4);
  });

  test('a fee on the statement’s last day is for the item that came back weeks before', () => {
    expect(nsf([...bounce, ['2026-01-30', 'NSF FEE', -35]])).toBe(1);
  });

  test('a lumped overdraft fee stands for several', () => {
    const rows: Row[] = [fee, ['2026-01-20', 'OVERDRAFT PD', -105]];
    expect(bookOf([january(rows)]).analytics).toMatchObject({ nsf_count: 1, overdraft_count: 3 });
  });

  test('a fee that quotes another amount is another item, and one that quotes itself is not', () => {
    expect(nsf([...bounce, ['2026-01-12', 'RETURNED ITEM FEE FOR AN UNPAID $912.00 ITEM', -35]])).toBe(2);
    expect(nsf([...bounce, ['2026-01-12', 'RETURNED ITEM FEE 1 AT $35.00', -35]])).toBe(1);
  });

  test('a fee for a daily debit that never posted is that debt’s NSF, though the same amount was paid around it', () => {
    const paid = dates('2026-01-01', '2026-01-31').filter((date) => date !== '2026-01-14');
    const { analytics, parsed } = bookOf([
      january([...each(paid, 'ACH DEBIT KAPITUS', -79), ['2026-01-15', 'NSF Fee In the amount $79.00 KAPITUS', -30]]),
    ]);
    expect(analytics).toMatchObject({ nsf_count: 1, overdraft_count: 0 });
    expect(parsed.positions).toMatchObject([{ returned_payment_count: 1, missed_payment_dates: [] }]);
  });

  test('a stopped payment and a reversed purchase are not among them', () => {
    const rows: Row[] = [
      ['2026-01-09', 'ACME SUPPLY', -400],
      ['2026-01-12', 'STOP PAYMENT RETURN ACME SUPPLY', 400],
      ['2026-01-13', 'CARD PURCHASE STAPLES', -61],
      ['2026-01-14', 'REVERSAL STAPLES', 61],
    ];
    expect(bookOf([january(rows)]).analytics).toMatchObject({ nsf_count: 0, true_revenue: 0 });
  });

  test('a customer’s bounced check lowers revenue, and neither it nor its fee is the merchant’s NSF', () => {
    const { analytics, parsed } = bookOf([
      january([
        ['2026-01-05', 'DEPOSIT', 5_000],
        ['2026-01-06', 'DEPOSIT', 800],
        ['2026-01-09', 'DEPOSITED ITEM RETURNED NSF', -800],
        ['2026-01-09', 'RETURNED ITEM FEE', -12],
      ]),
    ]);
    expect(analytics).toMatchObject({ true_revenue: 500_000, total_deposits: 580_000, nsf_count: 0 });
    expect(parsed.transactions[2]?.paired_with).toBe(parsed.transactions[1]?.id);
  });

  test('only a fee for a paid item is an overdraft', () => {
    const rows: Row[] = [
      ['2026-01-09', 'CHECK 88', -912],
      ['2026-01-09', 'Insufficient Funds Fee For A $912.00 Item - Details: Check 88', -34],
      ['2026-01-14', 'EXTENDED OVERDRAFT FEE', -25],
      ['2026-01-15', 'OVERDRAFT PROTECTION TRANSFER FROM 4410', 500],
      ['2026-01-15', 'OVERDRAFT PROTECTION TRANSFER FEE', -10],
    ];
    expect(bookOf([january(rows)]).analytics).toMatchObject({ overdraft_count: 1, nsf_count: 0, true_revenue: 0 });
  });
});

describe('transfers', () => {
  const other = (rows: Row[]) =>
    file('other.pdf', statement('2026-01-01', '2026-01-31', rows, { account: { last4: '2222' } }));

  test('a plain deposit is a transfer when the other account says it sent it', () => {
    const book = bookOf([
      january([['2026-01-09', 'TRANSFER TO CHK 2222', -700]]),
      other([['2026-01-12', 'DEPOSIT', 700]]),
    ]);
    expect(book.analytics).toMatchObject({ true_revenue: 0, red_flags: [] });
  });

  test('an account may be named in words alone', () => {
    const rows: Row[] = [['2026-01-09', 'Online Transfer from GROWTH PLUS CHECKING', 700]];
    expect(bookOf([january(rows)]).analytics.true_revenue).toBe(0);
  });

  test('equal amounts alone are not one', () => {
    const book = bookOf([january([['2026-01-09', 'CHECK 12', -700]]), other([['2026-01-09', 'DEPOSIT', 700]])]);
    expect(book.analytics.true_revenue).toBe(70_000);
  });

  test('a bare deposit is the other side only on the same day, or within four if its account is named', () => {
    const revenue = (wording: string, day: string, description = 'DEPOSIT') =>
      bookOf([january([['2026-01-05', wording, -700]]), other([[`2026-01-${day}`, description, 700]])]).analytics
        .true_revenue;
    const [unnamed, named] = ['ONLINE TRANSFER TO SAVINGS', 'TRANSFER TO CHK 2222'];
    expect([revenue(unnamed, '05'), revenue(named, '09')]).toEqual([0, 0]);
    expect([
      revenue(unnamed, '06'),
      revenue(named, '10'),
      revenue('TRANSFER TO CHK 9999', '05'),
      revenue(named, '05', 'ACH CREDIT NORTHWIND TRADERS'),
    ]).toEqual([70_000, 70_000, 70_000, 70_000]);
  });

  test('nothing on a card is revenue', () => {
    const rows: Row[] = [
      ['2026-01-05', 'PAYMENT THANK YOU', 500],
      ['2026-01-06', 'NORTHWIND TRADERS', 80],
      ['2026-01-07', 'HOLT HARDWARE', -60],
      ['2026-01-30', 'INTEREST CHARGE ON PURCHASES', -12],
    ];
    const { parsed } = bookOf([january(rows, { account: { type: 'credit_card' } })]);
    expect(parsed.transactions.map(({ tag }) => tag)).toEqual(['internal_transfer', 'refund', 'expense', 'bank_fee']);
  });

  test('one to a loan or card in the Book is a payment on it', () => {
    const rows: Row[] = [
      ['2026-01-09', 'ONLINE TRANSFER TO XXXXXX7777', -500],
      ['2026-01-09', 'ONLINE TRANSFER TO XXXXXX8888', -90],
    ];
    const loan = january([], { account: { last4: '7777', type: 'loan' } });
    const card = january([], { account: { last4: '8888', type: 'credit_card' } });
    expect(bookOf([january(rows), loan, card]).analytics).toMatchObject({
      debt_payments: 50_000,
      other_financing: [{ type: 'card', total: 9_000 }],
    });
  });

  test('two transfers of one amount that name other accounts are no pair', () => {
    const { analytics } = bookOf([
      january([['2026-01-09', 'TRANSFER TO SAV 7777', -500]]),
      january([['2026-01-09', 'TRANSFER FROM CHK 8888', 500]], { account: { last4: '2222' } }),
    ]);
    expect(analytics.red_flags.map(({ title }) => title)).toEqual(['Ask for …7777', 'Ask for …8888']);
  });

  test('an account that was not supplied is asked for', () => {
    const book = bookOf([january([['2026-01-09', 'Online Transfer To Sav ...4821 Transaction#: 22311', -700]])]);
    expect(book.analytics.red_flags).toMatchObject([
      { title: 'Ask for …4821', transaction_ids: [book.parsed.transactions[0]?.id] },
    ]);
  });
});

test('troubling payees are flagged with their rows, and people who share their words are not', () => {
  const { analytics } = bookOf([
    january([
      ['2026-01-05', 'LEGAL ORDER TAX LEVY', -2_000],
      ['2026-01-06', 'CARD PURCHASE DRAFTKINGS', -200],
      ['2026-01-07', 'ACH DEBIT RAUCH MILLIKEN', -500],
      ['2026-01-08', 'ZELLE TO DAN LEVY', -50],
      ['2026-01-08', 'ACH DEBIT LEVY BROTHERS INVOICE', -90],
    ]),
  ]);
  const found = analytics.red_flags.map(({ code, transaction_ids }) => `${code} ${transaction_ids.length}`);
  expect(found).toEqual(['debt_settlement 1', 'levy 1', 'gambling 1']);
});

test('concentration joins cut names, and does not take a processor for one customer', () => {
  const { analytics } = bookOf([
    january([
      ['2026-01-05', 'STRIPE TRANSFER', 6_000],
      ['2026-01-06', 'NORTHWIND TRADER DES:PAYMENT ID:11', 1_000],
      ['2026-01-07', 'INCOMING WIRE NORTHWIND TRADERS INC', 2_000],
      ['2026-01-08', 'DEPOSIT', 1_000],
    ]),
  ]);
  expect(analytics.concentration).toMatchObject({ top_1: 0.3, processor_share: 0.6, unnamed_share: 0.1 });
  expect(analytics.counterparties.map(({ transaction_count }) => transaction_count)).toEqual([1, 2]);
});

test('payers are ranked by what they paid, and each party and tag has its totals', () => {
  const payers = ['ALDER', 'BIRCH', 'CEDAR', 'DOGWOOD', 'ELM', 'FIR'];
  const { analytics } = bookOf([
    january([
      ...payers.map(
        (name, index): Row => [
          '2026-01-05',
          `ACH CREDIT ${name} BUILDERS INVOICE`,
          [50, 300, 100, 200, 150, 199][index],
        ],
      ),
      ['2026-01-20', 'ACH CREDIT ALDER BUILDERS INVOICE', 1],
      ['2026-01-21', 'ACH DEBIT HOLT SUPPLY INVOICE', -410],
      ['2026-01-22', 'ACH DEBIT HOLT SUPPLY INVOICE', -15],
    ]),
  ]);
  expect(analytics.concentration).toMatchObject({
    top_payers: ['Birch', 'Dogwood', 'Fir', 'Elm', 'Cedar'].map((name) => `${name} Builders`),
    top_3: 0.699,
    top_5: 0.949,
  });
  expect([analytics.counterparties[0], analytics.counterparties.at(-1)]).toMatchObject([
    { tag: 'expense', total_in: 0, total_out: 42_500, revenue: 0, is_processor: false },
    { total_in: 5_100, total_out: 0, revenue_share: 0.051, first_date: '2026-01-05', last_date: '2026-01-20' },
  ]);
  expect(analytics).toMatchObject({
    net_cash_flow: 57_500,
    deposit_count: 7,
    withdrawal_count: 2,
    tag_totals: [
      { tag: 'revenue', direction: 'credit', count: 7, total: 100_000 },
      { tag: 'expense', direction: 'debit', count: 2, total: 42_500 },
    ],
  });
});

test('statements are out of date after 45 days, and unread files are an alarm', () => {
  const flags = (options: object, files = [january([])]) =>
    buildBook(prepareBook(files), { ...optionsOf(), ...options }).analytics.red_flags.map(
      ({ code, severity }) => `${severity} ${code}`,
    );
  expect([flags({ today: '2026-03-17' }), flags({ today: '2026-03-18' }, [])]).toEqual([[], []]);
  expect(flags({ today: '2026-03-18', unread: 1 })).toEqual(['high still_reading', 'medium out_of_date']);
});

test('the policy decides what counts as revenue', () => {
  const files = [
    january([
      ['2026-01-05', 'ZELLE FROM AL ROE', 100],
      ['2026-01-06', 'DEPOSIT', 2_000],
      ['2026-01-30', 'INTEREST PAID', 3],
    ]),
  ];
  const revenue = { excluded_categories: ['peer_to_peer'], included_tags: ['interest'] };
  expect(bookOf(files).analytics.true_revenue).toBe(210_000);
  expect(bookOf(files, [], { revenue }).analytics.true_revenue).toBe(200_300);
  expect(bookOf(files, [{ type: 'set_revenue', revenue }]).analytics.true_revenue).toBe(200_300);
});

test('a statement that does not add up marks the figures that rest on it, and no others', () => {
  const [first, second] = monthlyFiles(monthlyDeposits(100, 200));
  const broken = file(
    'mar.pdf',
    statement('2026-03-01', '2026-03-31', [['2026-03-09', 'KAPITUS', -50]], { opening: 10_300, closing: 9 }),
  );
  const { analytics, parsed } = bookOf([first, second, broken]);
  expect(analytics.months.map(({ unreconciled }) => unreconciled)).toEqual([false, false, true]);
  const marked = [
    analytics,
    analytics.monthly_average,
    analytics.counterparties[0],
    analytics.screening.rules[0],
    parsed.positions[0],
  ];
  expect(marked.map((each) => each?.unreconciled)).toEqual([true, true, true, true, true]);
  expect(analytics.red_flags.map(({ code }) => code)).toContain('unreconciled_statement');
});

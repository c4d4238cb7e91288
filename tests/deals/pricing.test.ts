import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { priceOffer } from '../../src/deals/offers/price-offer.ts';
import { isBankingDay, isWeekend } from '../../src/ledger/banking-calendar.ts';
import { addDays, addMonths, daysBetween } from '../../src/ledger/dates.ts';
import { policySchema } from '../../src/underwriting/policy.ts';
import { annualPercentageRate } from '../../src/underwriting/pricing/apr.ts';
import { offerTermsSchema } from '../../src/underwriting/pricing/terms.ts';
import { bookOf, dates, download, each, file, monthlyFiles, QUARTER, SALES } from '../underwriting/books.ts';

const TERMS = { amount: 40_000, factor_rate: 1.35, term_months: 6, funding_date: '2026-04-01' };
const price = (data, terms = {}, policy = {}) =>
  priceOffer({ data, policy: policySchema.parse(policy) }, offerTermsSchema.parse({ ...TERMS, ...terms }));
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const sum = (payments) => payments.reduce((total, { amount }) => total + amount, 0);

const indebted = bookOf(
  monthlyFiles([
    ...SALES,
    ['2026-01-05', 'INCOMING WIRE KAPITUS', 48_000],
    ...each(dates('2026-01-06', QUARTER[1]), 'ACH DEBIT KAPITUS', -350),
  ]),
);
const [kapitus] = indebted.parsed.positions;

describe('the APR', () => {
  const weekdays = times(175, (day) => addDays('2027-01-05', day)).filter((date) => !isWeekend(date));

  // The first four are the examples of Appendix J(c) of Regulation Z.
  test.each([
    ['(1)(i)', 5000, '1978-01-10', 'monthly', times(24, (at) => [addMonths('1978-02-10', at), 230]), 9.6857],
    ['(1)(ii)', 6000, '1978-02-10', 'monthly', times(36, (at) => [addMonths('1978-04-01', at), 200]), 11.8165],
    ['(1)(v)', 500, '1978-03-20', 'weekly', times(30, (at) => [addDays('1978-04-21', 7 * at), 17.6]), 14.9622],
    [
      '(3)(ii)',
      200,
      '1978-04-03',
      'biweekly',
      times(20, (at) => [addDays('1978-04-11', 14 * at), at < 19 ? 9.5 : 30]),
      12.2249,
    ],
    ['125 weekdays', 48_500, '2027-01-04', 'daily', weekdays.map((date) => [date, 540]), 146.9086],
  ])('of example %s', (_name, financed, funded, frequency, payments, percent) => {
    const schedule = payments.map(([date, amount]) => ({ date, amount: Math.round(amount * 100) }));
    expect(annualPercentageRate(financed * 100, funded, schedule, frequency) * 100).toBeCloseTo(percent, 4);
  });

  test.each([
    ['a month from the last day of one', '2026-01-31', '2026-02-28', 'monthly', 10_100, 0.12],
    ['fifteen days, across the end of a year', '2025-12-20', '2026-01-04', 'monthly', 10_100, 0.24],
    ['a day, for three times the money', '2026-01-05', '2026-01-06', 'daily', 30_000, 730],
  ])('of one payment after %s', (_, funded, date, frequency, amount, apr) => {
    expect(annualPercentageRate(10_000, funded, [{ date, amount }], frequency)).toBe(apr);
  });

  test('of an offer discounts its own schedule to the amount financed, fees out and payoffs in', () => {
    const offer = price(indebted, { amount: 80_000, fee_rate: 0.03, other_fees: 395, pays_off: [kapitus.id] });
    expect(offer.amount_financed).toBe(7_720_500);
    const discounted = offer.schedule.map(({ date, amount }) => ({
      amount: amount / (1 + offer.apr / 365) ** daysBetween('2026-04-01', date),
    }));
    expect(Math.abs(sum(discounted) - offer.amount_financed)).toBeLessThan(5);
    expect(price(indebted, { factor_rate: 1 }).apr).toBe(0);
  });
});

describe('an offer', () => {
  test('is paid on banking days, and a due date that is moved does not move the next', () => {
    const datesOf = (terms) => price(indebted, terms).schedule.map(({ date }) => date);
    expect(datesOf({ funding_date: '2026-11-24' }).slice(0, 3)).toEqual(['2026-11-25', '2026-11-27', '2026-11-30']);
    expect(datesOf({ funding_date: '2026-11-19', frequency: 'weekly' }).slice(0, 2)).toEqual([
      '2026-11-27',
      '2026-12-03',
    ]);
    expect(datesOf({ funding_date: '2025-12-31', frequency: 'monthly' }).slice(0, 3)).toEqual([
      '2026-02-02',
      '2026-03-02',
      '2026-03-31',
    ]);
    expect(datesOf({ frequency: 'biweekly', first_payment_date: '2026-04-06' }).slice(0, 2)).toEqual([
      '2026-04-06',
      '2026-04-20',
    ]);
  });

  test('has these figures, on 30,000 a month with 4,200 a month of debt', () => {
    const book = bookOf(
      monthlyFiles([
        ...each(['2026-01-09', '2026-02-09', '2026-03-09'], 'DEPOSIT', 30_000),
        ...each(dates(...QUARTER), 'ACH DEBIT KAPITUS', -200),
        ...each(dates('2026-01-01', '2026-02-06'), 'ACH DEBIT CREDIBLY', -90),
      ]),
    );
    const terms = { amount: 10_000, frequency: 'weekly', fee_rate: 0.025, other_fees: 100 };
    expect(price(book, terms)).toMatchObject({
      product: 'advance',
      fees: 35_000,
      finance_charge: 385_000,
      payment_count: 26,
      payment: 51_923,
      last_payment: 51_925,
      term_days: 182,
      monthly_payment: 225_000,
      existing_monthly_payment: 420_000,
      holdback: 0.075,
      existing_holdback: 0.14,
      total_holdback: 0.215,
      total_holdback_range: { low: 0.215, high: 0.215 },
      within_limit: true,
      max_amount: 1_466_600,
      outside_program: [],
    });
    const within = (max_holdback) => price(book, terms, { max_holdback });
    expect([within(0.215).within_limit, within(0.2149).within_limit, within(0.1).max_amount]).toEqual([true, false, 0]);
    // A term shorter than a month costs no more in one than all of its payments.
    expect(price(book, { amount: 1000, term_months: 0.5 })).toMatchObject({
      payment_count: 11,
      monthly_payment: 134_992,
    });
  });

  test('claims nothing that it cannot know: a payoff without an estimate, or holdback without a full month', () => {
    const book = bookOf([
      file('rows.csv', download(each(dates('2026-01-12', '2026-01-23'), 'ACH DEBIT KAPITUS', -200))),
    ]);
    expect(price(book, { pays_off: [book.parsed.positions[0].id] })).toMatchObject({
      payoffs: [{ amount: null, estimated: true }],
      net_after_payoffs: null,
      total_holdback: null,
      within_limit: null,
      max_amount: null,
      outside_program: [],
    });
  });

  test('of a term loan amortises', () => {
    const loan = {
      amount: 100_000,
      factor_rate: undefined,
      interest_rate: 0.12,
      term_months: 36,
      frequency: 'monthly',
    };
    const offer = price(indebted, loan);
    expect(offer).toMatchObject({ product: 'term_loan', payment: 332_143, payment_count: 36, factor_rate: null });
    const left = offer.schedule.reduce((balance, { amount }) => balance * 1.01 - amount, 10_000_000);
    expect(Math.abs(left)).toBeLessThan(1);
    expect(offer.apr).toBeCloseTo(0.12, 3);
    expect(price(indebted, { ...loan, amount: offer.max_amount / 100 }).within_limit).toBe(true);
    expect(price(indebted, { ...loan, amount: offer.max_amount / 100 + 5 }).within_limit).toBe(false);
  });

  test('takes any two of buy rate, commission and sell rate', () => {
    const expected = { factor_rate: 1.35, buy_rate: 1.25, commission: 400_000, payback: 5_400_000 };
    for (const rates of [
      { buy_rate: 1.25 },
      { commission_rate: 0.1 },
      { factor_rate: undefined, buy_rate: 1.25, commission_rate: 0.1 },
    ])
      expect(price(indebted, rates)).toMatchObject(expected);
  });

  test('nets its payoffs, and is refused when it cannot cover them', () => {
    const pays_off = [kapitus.id];
    expect(() => price(indebted, { amount: 30_000, pays_off })).toThrow(
      '$30,000.00 after fees cannot pay off an estimated $46,850.00',
    );
    expect(
      price(indebted, { amount: 30_000, fee_rate: 0.02, pays_off, payoff_amounts: { [kapitus.id]: 21_000 } }),
    ).toMatchObject({
      net_funding: 2_940_000,
      net_after_payoffs: 840_000,
      payoffs: [{ lender: 'Kapitus', amount: 2_100_000, estimated: false }],
    });
  });

  test.each([
    [{ factor_rate: undefined }, 'Give a factor rate'],
    [{ interest_rate: 0.2 }, 'Give a factor rate'],
    [{ buy_rate: 1.4 }, 'above the factor rate'],
    [{ buy_rate: 1.2, commission_rate: 0.1 }, 'do not add up'],
    [{ commission_rate: 0.36 }, 'more than the advance earns'],
    [{ pays_off: ['pos_gone'] }, 'no position pos_gone'],
    [{ payoff_amounts: { [kapitus.id]: 1 } }, 'not in pays_off'],
    [{ funding_date: '2100-01-01' }, '1970 to 2099'],
    [{ other_fees: 40_000 }, 'leave nothing'],
    [{ first_payment_date: '2026-04-01' }, 'must come after the funding'],
    [{ program: 'Gold' }, 'There is no program Gold'],
  ])('with %o is refused', (terms, message) => expect(() => price(indebted, terms)).toThrow(message));

  const loan = { factor_rate: undefined, interest_rate: 0.2 };
  test.each([
    ['min_amount', 40_000, 40_001, {}, 'amount of $40,000.00 is below the minimum of $40,001.00'],
    ['min_term_months', 6, 7, {}, 'term of 6 months is below the minimum of 7 months'],
    ['max_term_months', 6, 5, {}, 'term of 6 months is above the maximum of 5 months'],
    ['max_factor_rate', 1.35, 1.34, {}, 'factor rate of 1.35 is above the maximum of 1.34'],
    ['min_interest_rate', 0.2, 0.21, loan, 'interest rate of 20% is below the minimum of 21%'],
    ['max_commission_rate', 0.1, 0.09, { buy_rate: 1.25 }, 'commission of 10% is above the maximum of 9%'],
    ['max_fee_rate', 0.03, 0.029, { fee_rate: 0.02, other_fees: 400 }, 'fee of 3% is above the maximum of 2.9%'],
    [
      'max_apr',
      0.24,
      0.23,
      { factor_rate: 1.02, term_months: 1, frequency: 'monthly' },
      'APR of 24% is above the maximum of 23%',
    ],
  ])('keeps a %s of %d, and breaks one of %d', (bound, kept, broken, terms, message) => {
    const faults = (limit) =>
      price(indebted, terms, { pricing: { [bound]: limit } }).outside_program.filter(
        (each) => !each.includes('holdback'),
      );
    expect([faults(kept), faults(broken)]).toEqual([[], [`The ${message}.`]]);
  });

  test('says which of its program’s bounds it breaks', () => {
    const programs = [
      { name: 'Prime', max_holdback: 0.9, pricing: { max_amount: 25_000, min_buy_rate: 1.3, max_term_months: 6 } },
    ];
    expect(price(indebted, { program: 'Prime', commission_rate: 0.1 }, { programs }).outside_program).toEqual([
      'The amount of $40,000.00 is above the maximum of $25,000.00.',
      'The buy rate of 1.25 is below the minimum of 1.3.',
    ]);
    expect(price(indebted).outside_program).toEqual([
      expect.stringMatching(/^Total holdback .* over the limit of 25%/),
    ]);
  });
});

describe('the replay', () => {
  const days = times(90, (day) => addDays(QUARTER[0], day));

  /** Walks the quarter from the rows themselves, taking each payment on its day. */
  function walk(opening, rows, schedule, paidOff) {
    let [actual, replayed, lowest, short] = [opening * 100, opening * 100, Infinity, 0];
    for (const day of days) {
      for (const [date, description, amount] of rows) {
        if (date !== day) continue;
        actual += amount * 100;
        if (!(paidOff && description.includes('KAPITUS'))) replayed += amount * 100;
      }
      replayed -= sum(schedule.filter(({ date }) => date === day));
      lowest = Math.min(lowest, replayed);
      if (replayed < 0 && actual >= 0) short++;
    }
    return { days_short: short, lowest_balance: lowest };
  }

  test('agrees with a day-by-day loop, and its largest amount is the last that adds no day', () => {
    const row = fc.tuple(fc.constantFrom(...days), fc.integer({ min: -9000, max: 9000 }).filter(Boolean));
    const seen = { short: 0, clear: 0 };
    fc.assert(
      fc.property(
        fc.integer({ min: -2000, max: 90_000 }),
        fc.array(row, { maxLength: 25 }),
        fc.record({
          amount: fc.integer({ min: 1000, max: 90_000 }),
          term_months: fc.constantFrom(1, 2, 6, 18),
          frequency: fc.constantFrom('daily', 'weekly', 'biweekly', 'monthly'),
        }),
        fc.constantFrom({ factor_rate: 1.49 }, { factor_rate: undefined, interest_rate: 0.3 }),
        fc.boolean(),
        (opening, moves, size, rate, paidOff) => {
          const rows = [
            ...moves.map(([date, amount]) => [date, amount > 0 ? 'DEPOSIT' : 'CHECK', amount]),
            ...each(dates(...QUARTER), 'ACH DEBIT KAPITUS', -120),
          ];
          const book = bookOf(monthlyFiles(rows, undefined, { opening }));
          const { id } = book.parsed.positions.find(({ lender }) => lender === 'Kapitus');
          const terms = { ...size, ...rate, ...(paidOff && { pays_off: [id], payoff_amounts: { [id]: 0 } }) };
          const loop = (amount) => {
            const { schedule } = price(book, { ...terms, amount, funding_date: '2025-12-31' });
            expect(schedule.every(({ date }) => isBankingDay(date))).toBe(true);
            return walk(opening, rows, schedule, paidOff);
          };
          const { replay } = price(book, terms);
          expect(replay).toMatchObject(loop(size.amount));
          seen[replay.days_short > 0 ? 'short' : 'clear']++;
          const most = (replay.max_amount ?? 1e11) / 100;
          if (most >= 1) expect(loop(most).days_short).toBe(0);
          if (replay.max_amount !== null) expect(loop(most + 1).days_short).toBeGreaterThan(0);
        },
      ),
      { seed: 17, numRuns: 50 },
    );
    expect(Math.min(seen.short, seen.clear)).toBeGreaterThan(10);
  });

  test('names the first day that falls short, and a balance of nothing is not short', () => {
    const idle = bookOf(monthlyFiles([], ['2026-01'], { opening: 1000 }));
    // Funded on 31 December, it takes 500 each Wednesday.
    const terms = { amount: 13_000, factor_rate: 1, frequency: 'weekly' };
    expect(price(idle, terms).replay).toMatchObject({
      first_day_short: '2026-01-21',
      days_short: 11,
      days: 31,
      payment_count: 4,
      lowest_balance: -100_000,
      max_amount: 650_000,
    });
    expect(price(idle, { ...terms, frequency: 'monthly' }).replay).toMatchObject({
      days_short: null,
      payment_count: 0,
    });
  });

  test('of an account that was always overdrawn names no largest amount', () => {
    const overdrawn = bookOf(monthlyFiles([['2026-01-05', 'DEPOSIT', 10]], undefined, { opening: -500 }));
    expect(price(overdrawn).replay).toMatchObject({ days_short: 0, max_amount: null });
  });

  test('without balances is unknown, not zero', () => {
    const { replay } = price(bookOf([file('rows.csv', download(SALES))]));
    expect(replay).toMatchObject({ days_short: null, lowest_balance: null, max_amount: null });
  });
});

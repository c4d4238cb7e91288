import { describe, expect, test } from 'vitest';
import { priceOffer } from '../../src/deals/offers/price-offer.ts';
import { DEFAULT_POLICY } from '../../src/underwriting/policy.ts';
import { offerTermsSchema } from '../../src/underwriting/pricing/terms.ts';
import { bookOf, dates, each, monthlyDeposits, monthlyFiles, QUARTER } from './books.ts';

describe('deciding', () => {
  const files = monthlyFiles([
    ...monthlyDeposits(60_000, 50_000, 40_000),
    ...each(dates(...QUARTER), 'ACH DEBIT KAPITUS', -200),
    ...each(['2026-01-20', '2026-02-20', '2026-03-20'], 'ACME SUPPLY INVOICE', -43_900),
  ]);

  const screened = (book: typeof files, metric: string, comparison: string, threshold: number) =>
    bookOf(book, [], { buy_box: [{ metric, comparison, threshold }] }).analytics.screening.result;

  test('an advance with no payment yet can fail a limit on holdback, but never pass it', () => {
    const funded = monthlyFiles([
      ...monthlyDeposits(50_000, 50_000, 50_000),
      ...each(dates(...QUARTER), 'ACH DEBIT KAPITUS', -200),
      ['2026-03-30', 'INCOMING WIRE CREDIBLY', 90_000],
    ]);
    expect([0.05, 0.25].map((limit) => screened(funded, 'holdback', 'at_most', limit))).toEqual([
      'fail',
      'not_available',
    ]);
    const book = bookOf(funded);
    expect(book.analytics.basis.left_out).toMatchObject([{ message: expect.stringContaining('Credibly') }]);
    expect(book.analytics.debt.unpriced_positions).toBe(1);
    expect(book.analytics.debt.positions.map(({ holdback }) => holdback)).toEqual([0.084, null]);
    const terms = offerTermsSchema.parse({ amount: 10_000, factor_rate: 1.3, term_months: 6 });
    expect(priceOffer({ data: book, policy: DEFAULT_POLICY }, terms)).toMatchObject({
      within_limit: null,
      max_amount: null,
      unpriced_lenders: ['Credibly'],
    });
  });

  test('no funding in ninety days passes a wait of sixty, and says nothing of a longer one', () => {
    const results = [60, 120].map((days) => screened(files, 'days_since_funding', 'at_least', days));
    expect(results).toEqual(['pass', 'not_available']);
  });

  test('a business without debt passes a minimum of debt-service cover', () => {
    expect(screened(monthlyFiles(monthlyDeposits(9, 9, 9)), 'debt_service_coverage', 'at_least', 1.25)).toBe('pass');
  });

  test('deposits that name no payer do not pass a limit on the largest payer', () => {
    expect(screened(files, 'top_payer_share', 'at_most', 0.3)).toBe('not_available');
  });

  test('equal daily sales are steady, though March has more banking days than February', () => {
    const months = monthlyFiles(each(dates(...QUARTER), 'DEPOSIT', 2_000), ['2026-02', '2026-03']);
    expect(bookOf(months).analytics.revenue_trend).toMatchObject({ direction: 'steady', latest_change: 0.1579 });
  });

  test('trend, holdback and cover', () => {
    expect(bookOf(files).analytics).toMatchObject({
      revenue_trend: { direction: 'falling', monthly_change: -0.2, latest_change: -0.2727 },
      debt: { monthly_payment: 420_000, holdback: 0.084, operating_cash_flow: 1_830_000, debt_service_coverage: 1.5 },
      debt_to_income: 0.0813,
      red_flags: [{ code: 'falling_revenue' }],
    });
  });

  test('a buy box gives pass, fail or not available, with value and threshold', () => {
    const buy_box = [
      { metric: 'average_monthly_revenue', comparison: 'at_least', threshold: 50_000 },
      { metric: 'credit_score', comparison: 'at_least', threshold: 600 },
      { metric: 'holdback', comparison: 'at_most', threshold: 0.05 },
    ];
    const screening = (count: number) => bookOf(files, [], { buy_box: buy_box.slice(0, count) }).analytics.screening;
    expect([0, 1, 2, 3].map((count) => screening(count).result)).toEqual([
      'not_available',
      'pass',
      'not_available',
      'fail',
    ]);
    expect(screening(3).rules).toMatchObject([
      { result: 'pass', value: 50_000 },
      { result: 'not_available', value: null },
      { result: 'fail', message: 'Holdback: 8.4% is above the maximum of 5%.' },
    ]);
  });

  test('an offer’s payments add up to its payback, and its largest amount is at the limit', () => {
    const book = bookOf(files);
    const offer = (terms: object) =>
      priceOffer(
        { data: book, policy: DEFAULT_POLICY },
        offerTermsSchema.parse({ amount: 40_000, factor_rate: 1.35, term_months: 6, ...terms }),
      );
    const { payment, payment_count, last_payment, payback, max_amount } = offer({});
    expect(offer({})).toMatchObject({
      payment: 42_857,
      payment_count: 126,
      holdback: 0.18,
      total_holdback: 0.264,
      within_limit: false,
    });
    expect(payment * (payment_count - 1) + last_payment).toBe(payback);
    expect(offer({ amount: (max_amount ?? 0) / 100 }).within_limit).toBe(true);
    expect(offer({ amount: (max_amount ?? 0) / 100 + 5 }).within_limit).toBe(false);
    expect(offer({ pays_off: [book.parsed.positions[0]?.id] })).toMatchObject({
      total_holdback: 0.18,
      within_limit: true,
    });
  });
});

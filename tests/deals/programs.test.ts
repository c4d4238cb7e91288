import { describe, expect, test } from 'vitest';
import { screen } from '../../src/underwriting/analytics/screening.ts';
import { policySchema } from '../../src/underwriting/policy.ts';
import { fitPrograms, withHoldbackLimit } from '../../src/underwriting/programs.ts';
import { stateOf } from '../../src/underwriting/states.ts';
import { bookOf, dates, each, monthlyFiles, QUARTER, SALES } from '../underwriting/books.ts';

const noneOf = (metric, ...values) => ({ metric, comparison: 'at_most', threshold: 0, values });
const oneOf = (metric, ...values) => ({ metric, comparison: 'at_least', threshold: 1, values });
const business = { type: 'edit_business', address: '9 Bay St, Fresno, CA 93650', industry: 'Long-haul trucking' };

test.each([
  ['418 LARKIN AVE, COLUMBUS OH 43215', 'OH'],
  ['1 Main St\nCharleston, West Virginia 25301-1234, USA', 'WV'],
  ['7 Washington Ave, Albany, NY', 'NY'],
  ['12 ELM CT', null],
  ['3 KING ST W, TORONTO ON M5H 1A1', null],
  [null, null],
])('the state of %j is %s', (address, state) => expect(stateOf(address)).toBe(state));

test('a levy fails the starter buy box', () => {
  const screening = (rows) => bookOf(monthlyFiles([...SALES, ...rows])).analytics.screening;
  expect(screening([]).result).toBe('pass');
  const levied = screening([['2026-02-10', 'IRS TAX LEVY', -2400]]);
  expect(levied.rules.filter(({ result }) => result === 'fail')).toMatchObject([{ found: 'levy' }]);
});

test('a Book fits some programs, and is told why not the others', () => {
  const policy = policySchema.parse({
    programs: [
      { name: 'West', buy_box: [oneOf('state', 'CA', 'OR'), noneOf('tampering_risk', 'high')] },
      { name: 'East', buy_box: [noneOf('state', 'CA')] },
      { name: 'Retail', buy_box: [noneOf('industry', 'Restaurants', 'Trucks')] },
    ],
  });
  const fits = (corrections) => fitPrograms(bookOf(monthlyFiles(SALES), corrections), policy);
  expect(fits([business])).toMatchObject([
    { program: 'Default', result: 'pass' },
    { program: 'West', result: 'pass' },
    { program: 'East', result: 'fail', rules: [{ message: 'State: CA, which is not accepted.' }] },
    { program: 'Retail', result: 'fail', rules: [{ found: 'Long-haul trucking' }] },
  ]);
  expect(fits([]).map(({ result }) => result)).toEqual(['pass', 'not_available', 'not_available', 'not_available']);
});

test.each([
  [{ buy_box: [noneOf('red_flags')] }, 'name at least one'],
  [{ buy_box: [noneOf('state', 'Texas')] }, 'Texas is not one of'],
  [{ programs: [{ name: 'default' }] }, 'a name of its own'],
  [{ pricing: { min_term_months: 9, max_term_months: 5 } }, 'minimum term is above'],
  [{ pricing: { min_amount: 9, max_amount: 5 } }, 'minimum amount is above'],
])('%j is refused', (policy, message) => expect(() => policySchema.parse(policy)).toThrow(message));

test('a near miss is worded with the digits that tell it from a match', () => {
  const rows = [
    ...each(['2026-01-09', '2026-02-09', '2026-03-09'], 'DEPOSIT', 39_480),
    ...each(dates(...QUARTER), 'KAPITUS', -200),
  ];
  const buy_box = [{ metric: 'holdback', comparison: 'at_most', threshold: 0.106 }];
  expect(bookOf(monthlyFiles(rows), [], { buy_box }).analytics.screening.rules).toMatchObject([
    { requirement: 'at most 10.6%', found: '10.64%', result: 'fail' },
  ]);
});

describe('each rule reads its own figure', () => {
  const rows = [
    ['2026-01-02', 'CHECK 101', -10_500],
    ...each(['2026-01-05', '2026-01-12', '2026-01-20'], 'DEPOSIT', 10_000),
    ['2026-01-13', 'NSF FEE', -35],
    ['2026-02-02', 'INCOMING WIRE KAPITUS', 24_000],
    ...each(dates('2026-02-03', '2026-03-31', 7), 'ACH DEBIT KAPITUS', -900),
    ['2026-02-10', 'DEPOSIT', 12_000],
    ...each(['2026-01-15', '2026-02-17', '2026-03-16'], 'SBA LOAN PAYMENT', -600),
    ...each(['2026-03-09', '2026-03-23'], 'DEPOSIT', 9000),
  ];
  const files = monthlyFiles(rows);
  const ruleOn = (metric, corrections = [], from = files) =>
    bookOf(from, corrections, { buy_box: [{ metric, comparison: 'at_least', threshold: 0 }] }).analytics.screening
      .rules[0];

  test.each([
    ['average_monthly_revenue', 20_000],
    ['lowest_monthly_revenue', 12_000],
    ['average_monthly_deposits', 28_000],
    ['average_revenue_deposit_count', 2],
    ['fewest_revenue_deposits', 1],
    ['revenue_change', -0.3],
    ['days_negative', 3],
    ['most_negative_days', 3],
    ['low_balance_days', 3],
    ['nsf_count', 1],
    ['average_monthly_nsf_count', 0.33],
    ['overdraft_count', 0],
    ['debt_to_income', 0.165],
    ['holdback', 0.225],
    ['active_positions', 2],
    ['active_advances', 1],
    ['days_since_funding', 57],
    ['full_months', 3],
    ['unreconciled_statements', 0],
  ])('%s is %d', (metric, value) => expect(ruleOn(metric).value).toBe(value));

  test.each([
    ['2024-11-30', '2026-02', 14],
    ['2024-11-28', '2026-02', 15],
    ['2026-06-01', '2026-02', 0],
  ])('a business started on %s has, by the end of %s, %i months', (started_on, month, months) => {
    const started = [{ type: 'edit_business', started_on }];
    expect(ruleOn('months_in_business', started, monthlyFiles(rows, [month])).value).toBe(months);
  });

  test.each([
    'active_positions',
    'active_advances',
    'unreconciled_statements',
    'lowest_monthly_revenue',
    'months_in_business',
  ])('without statements, %s is not known', (metric) =>
    expect(ruleOn(metric, [], [])).toMatchObject({ value: null, result: 'not_available' }),
  );

  test('a missing month could hide a funding', () => {
    expect(ruleOn('days_since_funding', [], [files[0], files[2]]).value).toBeNull();
  });

  test('the credit score is the lowest of any person’s, and never the business’s', () => {
    const { parsed, analytics } = bookOf(files);
    const scores = [
      ['person', 700],
      ['business', 55],
      ['person', 640],
      ['person', null],
    ];
    const credit_reports = scores.map(([subject, score]) => ({ subject, fields: { score } }));
    const rule = { metric: 'credit_score', comparison: 'at_least', threshold: 641 };
    expect(screen([rule], analytics, { ...parsed, credit_reports }).rules).toMatchObject([
      { value: 640, result: 'fail' },
    ]);
  });
});

test('the lowest limit on holdback stands for both, and “no other debt” or a minimum is no such limit', () => {
  const rule = (threshold, comparison = 'at_most', metric = 'holdback') => ({ metric, comparison, threshold });
  const others = [rule(0), rule(1.5), rule(0.05, 'at_least'), rule(0.1, 'at_most', 'debt_to_income')];
  expect(withHoldbackLimit({ max_holdback: 0.3, buy_box: [rule(0.2), rule(1), ...others] })).toEqual({
    max_holdback: 0.2,
    buy_box: [rule(0.2), rule(0.2), ...others],
  });
});

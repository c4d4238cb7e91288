import { expect, test } from 'vitest';
import { policySchema } from '../../src/underwriting/policy.ts';
import { fitPrograms } from '../../src/underwriting/programs.ts';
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
  [{ pricing: { min_amount: 9, max_amount: 5 } }, 'above the most'],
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

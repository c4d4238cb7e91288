import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { addDays, type CalendarDate } from '../../src/ledger/dates.ts';
import { buildBook, prepareBook } from '../../src/underwriting/build-book.ts';
import { bookOf, dates, each, monthlyFiles, optionsOf, type Row, SALES } from './books.ts';

const atLeast = (threshold: number) => ({
  buy_box: [{ metric: 'average_monthly_revenue', comparison: 'at_least', threshold }],
});
const plain = bookOf(monthlyFiles(SALES)).analytics;
const monthly = plain.monthly_average.true_revenue / 100;
const wire = (name: string, amount: number): Row => ['2026-03-17', `INCOMING WIRE ${name} INC`, amount];

describe('a large wire with no memo', () => {
  const files = monthlyFiles([...SALES, wire('KESTREL BROS', 60_000.5)]);
  const { analytics } = bookOf(files, [], atLeast(monthly + 10_000));

  test('is a decisive question with a price', () => {
    expect(analytics.questions).toMatchObject([
      {
        text: 'Is the $60,000.50 from Kestrel Bros on Mar 17 a sale?',
        effect: 6_000_050,
        decisive: true,
        answers: [{ assumed: true }, { assumed: false }],
      },
    ]);
    expect(analytics.ranges.true_revenue).toEqual({ low: plain.true_revenue, high: analytics.true_revenue });
    expect(analytics.ranges.monthly_revenue.low).toBe(plain.monthly_average.true_revenue);
    expect(analytics.screening).toMatchObject({
      result: 'pass',
      settled: false,
      condition: 'if the $60,000.50 from Kestrel Bros on Mar 17 is a sale',
    });
  });

  test.each([
    [0, 'pass'],
    [1, 'fail'],
  ])('answer %d settles the screening as %s', (index, result) => {
    const answered = bookOf(
      files,
      analytics.questions[0].answers[index].corrections,
      atLeast(monthly + 10_000),
    ).analytics;
    expect(answered).toMatchObject({ questions: [], screening: { result, settled: true, condition: null } });
  });

  test('is not decisive where the rest passes without it', () => {
    expect(bookOf(files, [], atLeast(1_000)).analytics).toMatchObject({
      questions: [{ decisive: false }],
      screening: { settled: true },
    });
  });

  test('is decisive where a rule names the flag that it raises', () => {
    const buy_box = [{ metric: 'red_flags', comparison: 'at_most', threshold: 0, values: ['large_deposit'] }];
    expect(bookOf(files, [], { buy_box }).analytics.screening).toMatchObject({ result: 'fail', settled: false });
  });

  test('takes a model’s view as marked evidence, and stays open', () => {
    const [{ id: question_id, transaction_ids }] = analytics.questions;
    const model_views = [
      { question_id, transaction_ids, tag: 'owner_contribution', reason: 'No invoice is named', model: 'm' },
    ];
    const viewed = buildBook(prepareBook(files), { ...optionsOf(), model_views });
    expect(viewed.parsed.transactions.find(({ id }) => id === transaction_ids[0])).toMatchObject({
      tag: 'owner_contribution',
      tagged_by: 'model',
      rival_tag: 'revenue',
    });
    expect(viewed.analytics).toMatchObject({ ranges: analytics.ranges, questions: [{ id: question_id }] });
  });
});

test('questions that only together change the screening are all decisive, and a trifle beside a large one is not', () => {
  const decisive = (rows: Row[], threshold: number) =>
    bookOf(monthlyFiles([...SALES, ...rows]), [], atLeast(monthly + threshold)).analytics.questions.map(
      (each) => each.decisive,
    );
  expect(decisive([wire('KESTREL', 30_000.5), wire('OSPREY', 30_001.5)], 5_000)).toEqual([true, true]);
  expect(decisive([wire('KESTREL', 30_000.5), wire('OSPREY', 90.5)], 5_000)).toEqual([true, false]);
});

test('a possible debt is decisive if it would pass the limit on holdback', () => {
  const rows = each(dates('2026-01-06', '2026-03-31', 7), 'ACH DEBIT BLUE WATER PAYMENT', -2_500);
  const { analytics } = bookOf(monthlyFiles([...SALES, ...rows]));
  expect(analytics.questions).toMatchObject([
    { text: 'Are the 13 debits of $2,500 to Blue Water debt payments?', decisive: true },
  ]);
  expect(analytics.ranges.debt_payments).toEqual({ low: 0, high: 3_250_000 });
});

test.each([
  ['2026-05-15', []],
  ['2026-05-16', ['out_of_date']],
])('on %s, statements that end in March raise %j', (today, flags) => {
  const { analytics } = buildBook(prepareBook(monthlyFiles(SALES)), { ...optionsOf(), today });
  expect(analytics.red_flags.map(({ code }) => code)).toEqual(flags);
});

describe('in any Book', () => {
  const SETTINGS = { seed: 20_261_231, numRuns: 40 };
  const WORDS =
    `INCOMING WIRE|INCOMING WIRE ODA FINCH|ZELLE ODA FINCH|ACH ALDER CAPITAL|ACH BLUE WATER PAYMENT|ACH TALON BAY PAYMENT|DEPOSIT
    |RETURNED ITEM|RETURN PATH|ACH KESTREL TITLE|ACH HISCOX INS|TRANSFER|REVERSAL|ALDER FUNDING|DEPOSIT CORRECTION`.split(
      '|',
    );
  const stream = fc
    .tuple(
      fc.constantFrom(...WORDS),
      fc.nat(89),
      fc.constantFrom(1, 7, 30, 90, 90),
      fc.constantFrom(-9_000, -733, -150, 150, 733, 9_000, 25_000.4, 40_000),
    )
    .map(([words, day, step, amount]) =>
      each(dates(addDays('2026-01-01' as CalendarDate, day), '2026-03-31', step), words, amount),
    );
  const books = fc.tuple(fc.array(stream, { minLength: 2, maxLength: 6 }), fc.nat(25_000)).map(([streams, more]) => ({
    files: monthlyFiles([...SALES, ...streams.flat()]),
    policy: {
      buy_box: [...atLeast(monthly + more).buy_box, { metric: 'holdback', comparison: 'at_most', threshold: 0.25 }],
    },
  }));

  test('an answer never widens a range or moves a settled result, and the last leaves each range a point', () => {
    let answers = 0;
    fc.assert(
      fc.property(books, fc.infiniteStream(fc.nat()), ({ files, policy }, draws) => {
        const [prepared, corrections] = [prepareBook(files), []];
        let before = buildBook(prepared, optionsOf([], policy)).analytics;
        while (before.questions.length > 0) {
          const question = before.questions[draws.next().value % before.questions.length];
          corrections.push(...question.answers[draws.next().value % 2].corrections);
          const after = buildBook(prepared, optionsOf(corrections, policy)).analytics;
          expect(after.questions).toHaveLength(before.questions.length - 1);
          for (const [figure, { low, high }] of Object.entries(after.ranges)) {
            expect(low).toBeGreaterThanOrEqual(before.ranges[figure].low);
            expect(high).toBeLessThanOrEqual(before.ranges[figure].high);
          }
          if (!question.decisive) expect(after.screening.result).toBe(before.screening.result);
          before = after;
          answers++;
        }
        for (const figure of ['true_revenue', 'debt_payments'])
          expect(before.ranges[figure]).toEqual({ low: before[figure], high: before[figure] });
        expect(before.screening.settled).toBe(true);
      }),
      SETTINGS,
    );
    expect(answers).toBeGreaterThan(40);
  });

  test('the order of files changes no question', () => {
    fc.assert(
      fc.property(books, ({ files, policy }) => {
        expect(bookOf(files.toReversed(), [], policy).analytics).toEqual(bookOf(files, [], policy).analytics);
      }),
      { ...SETTINGS, numRuns: 10 },
    );
  });
});

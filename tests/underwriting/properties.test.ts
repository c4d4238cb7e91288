import fc from 'fast-check';
import { expect, test } from 'vitest';
import { total } from '../../src/common/arithmetic.ts';
import { addDays, type CalendarDate } from '../../src/ledger/dates.ts';
import { type BookData, bookDataSchema, tagFits, tagSchema } from '../../src/underwriting/book-data.ts';
import { buildBook, prepareBook } from '../../src/underwriting/build-book.ts';
import { bookOf, dates, download, each, file, monthlyFiles, optionsOf, QUARTER, type Row } from './books.ts';

const SETTINGS = { seed: 20_260_101, numRuns: 40 };
const WORDS =
  `DEPOSIT|STRIPE TRANSFER|ACH DEBIT KAPITUS|KAPITUS RETRY PYMT|RETURNED ITEM|NSF FEE|OVERDRAFT FEE|CHECK 12|GUSTO|
TRANSFER TO CHK 2222|TRANSFER FROM CHK 1111|ZELLE ROSA DELGADO|DEPOSITED ITEM RETURNED|WIRE IN ALDER FUNDING|ALDER PMT|LOAN PMT|`.split(
    '|',
  );

const row = fc
  .tuple(
    fc.nat(89),
    fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...WORDS) }, fc.string({ unit: 'grapheme' })),
    fc.oneof(
      fc.constantFrom(-200, 200, -35, 0, 9_000),
      fc.integer({ min: -900_000, max: 900_000 }).map((cents) => cents / 100),
    ),
  )
  .map(([day, description, amount]): Row => [addDays('2026-01-01' as CalendarDate, day), description, amount]);

const files = fc
  .record({
    first: fc.array(row, { maxLength: 60, size: 'max' }),
    second: fc.array(row, { maxLength: 30, size: 'max' }),
    months: fc.subarray(['2026-01', '2026-02', '2026-03']),
    repeat: fc.boolean(),
  })
  .map(({ first, second, months, repeat }) => {
    const rows = [...first, ...each(dates(...QUARTER, 7), 'ACH DEBIT KAPITUS', -200)];
    const csv = repeat ? [file('all.csv', download(rows))] : [];
    return [...monthlyFiles(rows), ...monthlyFiles(second, months, { account: { last4: '2222' } }), ...csv];
  });

/** Corrections are drawn as numbers, and aimed at whatever the Book turns out to hold. */
const draws = fc.array(fc.tuple(fc.nat(9), fc.nat(), fc.nat()), { maxLength: 6 });

function correctionsFor({ parsed }: BookData, drawn: number[][]): object[] {
  const pick = <Item>(items: readonly Item[], index = 0) => items[index % items.length] as Item;
  return drawn.map(([kind, a, b]) => {
    const { id, statement_id, date } = pick(parsed.transactions, a);
    const [position_id, otherId] = [a, b].map((index) => pick(parsed.positions, index).id);
    const transaction_ids = [id];
    return pick(
      [
        { type: 'retag', transaction_ids, tag: pick(tagSchema.options, b) },
        { type: 'retag', transaction_ids: parsed.transactions.map((each) => each.id), tag: pick(tagSchema.options, b) },
        { type: 'assign_position', transaction_ids, position_id: b % 3 ? position_id : null },
        { type: 'create_position', transaction_ids, lender: 'New', position_type: 'lease' },
        { type: 'merge_positions', position_ids: [position_id, otherId] },
        { type: 'exclude_position', position_id },
        { type: 'exclude_transactions', transaction_ids },
        { type: 'exclude_document', document_id: pick(parsed.documents, b).id },
        { type: 'fix_row', transaction_id: id, amount: (b % 2_000) - 1_000 },
        { type: 'add_row', statement_id, date, description: pick(WORDS, b), amount: -200 },
      ],
      kind,
    );
  });
}

const ADDITIVE = [
  'total_deposits',
  'total_withdrawals',
  'true_revenue',
  'debt_payments',
  'nsf_count',
  'overdraft_count',
] as const;

test('parts sum to totals, and every figure equals the rows that it opens', () => {
  fc.assert(
    fc.property(files, draws, (documents, drawn) => {
      const book = bookOf(documents, correctionsFor(bookOf(documents), drawn));
      const { analytics, parsed } = bookDataSchema.parse(book);
      const cells = analytics.months.flatMap(({ accounts }) => accounts);
      for (const key of ADDITIVE) {
        for (const parts of [analytics.accounts, analytics.statements, analytics.months, cells]) {
          expect(total(parts.map((part) => part[key] ?? 0))).toBe(analytics[key] ?? 0);
        }
      }
      const opened = (metric) =>
        total(parsed.transactions.filter((each) => each.counts_in.includes(metric)).map(({ amount }) => amount));
      expect(opened('total_deposits') + opened('total_withdrawals')).toBe(analytics.net_cash_flow);
      expect(opened('true_revenue')).toBe(analytics.true_revenue);
      expect(opened('debt_payments') + (analytics.debt_payments ?? 0)).toBe(0);
      expect(total(analytics.loans_by_type.map(({ total_paid }) => total_paid))).toBe(analytics.debt_payments);
      expect(parsed.transactions.filter(({ tag, amount }) => !tagFits(tag, amount))).toEqual([]);
      expect(new Set(parsed.transactions.map(({ id }) => id)).size).toBe(parsed.transactions.length);
    }),
    SETTINGS,
  );
});

test('the order of files is irrelevant', () => {
  const shuffled = files.chain((documents) =>
    fc.shuffledSubarray(documents, { minLength: documents.length }).map((order) => [documents, order]),
  );
  fc.assert(
    fc.property(shuffled, ([documents, order]) => {
      expect(bookOf(order)).toEqual(bookOf(documents));
    }),
    SETTINGS,
  );
});

test('supplying every file twice changes no figure', () => {
  fc.assert(
    fc.property(files, (documents) => {
      const copies = documents.map((each) => ({ ...each, id: `z${each.id}`, name: `z${each.name}` }));
      expect(bookOf([...documents, ...copies]).analytics.months).toEqual(bookOf(documents).analytics.months);
    }),
    SETTINGS,
  );
});

test('undo restores the Book, whatever was built in between', () => {
  fc.assert(
    fc.property(files, draws, (documents, drawn) => {
      const prepared = prepareBook(documents);
      const corrections = correctionsFor(buildBook(prepared, optionsOf()), drawn);
      buildBook(prepared, optionsOf(corrections));
      expect(buildBook(prepared, optionsOf(corrections.slice(0, -1)))).toEqual(
        bookOf(documents, corrections.slice(0, -1)),
      );
      expect(buildBook(prepared, optionsOf())).toEqual(bookOf(documents));
    }),
    SETTINGS,
  );
});

test('each statement’s last daily balance is its closing balance', () => {
  fc.assert(
    fc.property(files, (documents) => {
      const { parsed, analytics } = bookOf(documents);
      for (const { id, statements } of parsed.accounts) {
        for (const { period_end, closing_balance } of statements) {
          expect(analytics.daily_balances.find(({ date }) => date === period_end)?.accounts[id]).toBe(closing_balance);
        }
      }
    }),
    SETTINGS,
  );
});

import { describe, expect, test } from 'vitest';
import { emptyFacts } from '../../src/documents/facts/facts.ts';
import { buildBook, prepareBook } from '../../src/underwriting/build-book.ts';
import { merchantKeys } from '../../src/underwriting/merchant-keys.ts';
import {
  bookOf,
  dates,
  download,
  each,
  file,
  HOLDER,
  monthlyFiles,
  optionsOf,
  type Row,
  SALES,
  statement,
} from './books.ts';

const JANUARY: Row[] = [
  ['2026-01-05', 'DEPOSIT', 900],
  ['2026-01-12', 'PARKING', -12],
  ['2026-01-12', 'PARKING', -12],
  ['2026-01-20', 'ACME SUPPLY', -300],
  ['2026-01-28', 'DEPOSIT', 450],
];
const FEBRUARY: Row[] = [
  ['2026-02-03', 'DEPOSIT', 700],
  ['2026-02-20', 'ACME SUPPLY', -300],
];
const january = statement('2026-01-01', '2026-01-31', JANUARY);
const codes = (book) => book.parsed.warnings.map(({ code }) => code);

describe('the same days in two files', () => {
  test('a statement supplied twice counts once, and two identical payments both stay', () => {
    const book = bookOf([file('a.pdf', january), file('copy.pdf', january)]);
    expect(book.analytics).toMatchObject({ total_deposits: 135_000, total_withdrawals: 32_400 });
    expect(new Set(book.parsed.transactions.map(({ id }) => id)).size).toBe(5);
    expect(book.parsed.warnings).toMatchObject([{ code: 'duplicate_statement', document_ids: ['copy.pdf', 'a.pdf'] }]);
    expect(book.parsed.documents.map(({ status }) => status)).toEqual(['read', 'read']);
  });

  test('a CSV with no account number is known by its rows, and adds only the days that the PDF lacks', () => {
    const book = bookOf([file('a.csv', download([...JANUARY, ...FEBRUARY])), file('z.pdf', january)]);
    expect(book.parsed.accounts).toMatchObject([
      { last4: '1111', statements: [{ document_id: 'z.pdf' }, { document_id: 'a.csv', period_start: '2026-02-01' }] },
    ]);
    expect(book.analytics.total_deposits).toBe(205_000);
    expect(codes(book)).toEqual(['overlapping_statements']);
  });

  test('a download that ends in mid-day is completed by the next one', () => {
    const book = bookOf([file('a.csv', download(JANUARY.slice(0, 2))), file('b.csv', download(JANUARY.slice(1)))]);
    expect(book.parsed.transactions.map(({ amount }) => amount)).toEqual([90_000, -1_200, -1_200, -30_000, 45_000]);
  });

  test('the part of an export that is kept adds up by itself', () => {
    const long = statement('2025-12-01', '2026-02-28', [['2025-12-09', 'DEPOSIT', 1_000], ...JANUARY, ...FEBRUARY], {
      opening: 9_000,
      pages: [],
    });
    const book = bookOf([file('long.ofx', long), file('jan.pdf', january)]);
    const balances = book.parsed.accounts[0]?.statements.map((each) => [each.opening_balance, each.closing_balance]);
    expect(balances).toEqual([
      [900_000, 1_000_000],
      [1_000_000, 1_102_600],
      [1_102_600, 1_142_600],
    ]);
  });

  test('two versions of one month are not added together, and are flagged', () => {
    const altered = statement('2026-01-01', '2026-01-31', [...JANUARY, ['2026-01-15', 'DEPOSIT', 50_000]]);
    const files = [file('a.pdf', altered), file('b.pdf', january)];
    const book = bookOf(files);
    expect(book.parsed.transactions).toHaveLength(6);
    expect(book.analytics.red_flags).toMatchObject([{ code: 'conflicting_statements', severity: 'high' }]);
    expect(bookOf(files, [{ type: 'exclude_document', document_id: 'a.pdf' }]).analytics.total_deposits).toBe(135_000);
  });

  test('a reading that adds up wins over one that does not', () => {
    const misread = statement('2026-01-01', '2026-01-31', JANUARY.slice(1), { closing: 11_026 });
    const book = bookOf([file('a.pdf', misread), file('b.ofx', { ...january, pages: [] })]);
    expect(book.analytics).toMatchObject({ total_deposits: 135_000, unreconciled: false });
  });

  test('statements that share a boundary day both keep their rows', () => {
    const first = statement('2026-01-15', '2026-02-15', [['2026-02-15', 'DEPOSIT', 100]]);
    const second = statement('2026-02-15', '2026-03-15', [['2026-02-15', 'DEPOSIT', 100]], { opening: 10_100 });
    const book = bookOf([file('a.pdf', first), file('b.pdf', second)]);
    expect(book.analytics).toMatchObject({ total_deposits: 20_000, days_covered: 60 });
    expect(codes(book)).toEqual([]);
  });
});

describe('accounts', () => {
  test('sub-accounts that share a member number stay apart from month to month', () => {
    const member = (month: string, end: string) => [
      statement(`${month}-01`, end, [], { account: { name: 'Share 01', type: 'savings' }, opening: 5 }),
      statement(`${month}-01`, end, [], { account: { name: 'Share 09' }, opening: 700 }),
    ];
    const book = bookOf([
      file('jan.pdf', ...member('2026-01', '2026-01-31')),
      file('feb.pdf', ...member('2026-02', '2026-02-28')),
    ]);
    expect(book.parsed.accounts.map(({ id, statements }) => [id, statements.length])).toEqual([
      ['acct_1111', 2],
      ['acct_1111_2', 2],
    ]);
    expect(book.analytics.average_daily_balance).toBe(70_500);
  });

  test('two accounts in one file stay apart though their masked numbers, names and rows are alike', () => {
    const book = bookOf([file('a.pdf', january, statement('2026-01-01', '2026-01-31', JANUARY, { opening: 77 }))]);
    expect(book.parsed.accounts).toHaveLength(2);
    expect(book.analytics.total_deposits).toBe(270_000);
    expect(bookOf([file('a.pdf', january, january)]).analytics.total_deposits).toBe(135_000);
  });

  test('a file that holds two versions of one statement needs review', () => {
    const altered = statement('2026-01-01', '2026-01-31', JANUARY.slice(1));
    expect(bookOf([file('a.pdf', january, altered)]).parsed.documents).toMatchObject([{ status: 'needs_review' }]);
  });

  test('two downloads of different accounts over the same days are two accounts', () => {
    const other = JANUARY.map(([date, text, amount]): Row => [date, text, amount * 3]);
    expect(bookOf([file('a.csv', download(JANUARY)), file('b.csv', download(other))]).parsed.accounts).toHaveLength(2);
  });

  test('a download that follows the only account joins it, and the Book says so', () => {
    const book = bookOf([file('jan.pdf', january), file('feb.csv', download(FEBRUARY))]);
    expect(book.parsed.accounts).toHaveLength(1);
    expect(codes(book)).toEqual(['assumed_account']);
  });

  test('cards and other currencies are left out of the headline by name', () => {
    const card = statement('2026-01-01', '2026-01-31', [['2026-01-09', 'PAYMENT THANK YOU', 800]], {
      account: { last4: '2222', type: 'credit_card' },
    });
    const euros = statement('2026-01-01', '2026-01-31', [['2026-01-09', 'DEPOSIT', 60]], {
      account: { last4: '3333', currency: 'EUR' },
    });
    const { analytics } = bookOf([file('a.pdf', january, card, euros)]);
    expect(analytics.total_deposits).toBe(135_000);
    expect(analytics.basis.left_out.map(({ message }) => message)).toEqual([
      'Checking …3333 is in EUR, not USD.',
      'Card …2222 is a card or loan account.',
    ]);
    expect(bookOf([file('card.pdf', card)]).analytics).toMatchObject({ true_revenue: null, nsf_count: null });
  });
});

describe('continuity', () => {
  test('a missing month is reported, and its days are unknown', () => {
    const [first, , third] = monthlyFiles(SALES);
    const book = bookOf([first, third]);
    expect(book.parsed.warnings[0]?.message).toBe(
      'No statement covers Checking …1111 from Feb 1, 2026 to Feb 28, 2026. Ask for it.',
    );
    expect(book.analytics.months[1]).toMatchObject({ coverage: 'none', true_revenue: null, days_negative: null });
    expect(book.analytics.daily_balances.find(({ date }) => date === '2026-02-10')?.balance).toBeNull();
    expect(book.analytics).toMatchObject({ days_covered: 62, monthly_average: { months: 2 } });
    expect(book.parsed.documents.every(({ status }) => status === 'read')).toBe(true);
  });

  test('a closing balance that is not the next opening is reported', () => {
    const book = bookOf([
      file('a.pdf', january),
      file('b.pdf', statement('2026-02-01', '2026-02-28', FEBRUARY, { opening: 31_026 })),
    ]);
    expect(book.parsed.warnings).toMatchObject([
      { code: 'balance_break', message: expect.stringMatching(/\$11,026.00.*\$31,026.00/) },
    ]);
  });
});

describe('the merchant', () => {
  test('comes from the address block, with each owner once', () => {
    const holder = {
      business: 'ORSO INC DBA THE GREEN DOOR',
      people: ['Delgado, Rosa', 'ROSA M DELGADO'],
      address: null,
    };
    const { parsed } = bookOf([file('a.pdf', { ...january, holder })]);
    expect(parsed.business).toMatchObject({ name: 'ORSO INC', dba: 'THE GREEN DOOR' });
    expect(parsed.owners).toHaveLength(1);
  });

  test('somebody else’s statement is noticed', () => {
    const stranger = statement('2026-01-01', '2026-01-31', [], {
      account: { last4: '9' },
      holder: { ...HOLDER, business: 'OTHER CO' },
    });
    expect(codes(bookOf([file('a.pdf', january), file('b.pdf', stranger)]))).toEqual(['different_holders']);
  });

  test('is recognised in an earlier Book by name or account, but not by four digits alone', () => {
    const keysOf = (holder) => merchantKeys(bookOf([file('x.pdf', { ...january, holder })]).parsed);
    const earlier_books = [
      {
        id: 'same',
        name: 'March deal',
        keys: keysOf({ business: 'Capital City Tax and Payroll, Inc.', people: [], address: null }),
      },
      { id: 'renamed', name: 'Renamed', keys: keysOf({ ...HOLDER, business: 'NEW NAME LLC' }) },
      {
        id: 'stranger',
        name: 'Stranger',
        keys: keysOf({ business: 'OTHER CO', people: ['AL ROE'], address: '9 OAK' }),
      },
    ];
    const book = buildBook(prepareBook([file('a.pdf', january)]), { ...optionsOf(), earlier_books });
    expect(book.analytics.red_flags).toMatchObject([{ code: 'submitted_before', book_ids: ['same', 'renamed'] }]);
  });
});

test('a Book with nothing readable knows nothing, and says what it left out', () => {
  const { analytics } = bookOf([{ id: 'd', name: 'x.pdf', facts: emptyFacts('pdf', 'failed', 'Damaged.') }]);
  expect(analytics).toMatchObject({
    total_deposits: null,
    average_daily_balance: null,
    days_negative: null,
    months: [],
  });
  expect(analytics.screening.result).toBe('not_available');
  expect(analytics.basis.left_out).toMatchObject([{ kind: 'document', id: 'd' }]);
});

test('of two downloads of the same days, the one with balances is used', () => {
  const rows = each(dates('2026-01-05', '2026-01-09'), 'DEPOSIT', 100);
  const withBalances = download(rows.slice(1));
  for (const [index, row] of withBalances.rows.entries()) row.balance = 20_000 + index * 10_000;
  const { analytics } = bookOf([file('a.csv', download(rows)), file('b.csv', withBalances)]);
  expect(analytics).toMatchObject({ total_deposits: 50_000, average_daily_balance: 35_000 });
});

import { describe, expect, test } from 'vitest';
import type { BookData } from '../../src/underwriting/book-data.ts';
import { withReach } from '../../src/underwriting/correcting/follow-streams.ts';
import { correctionProblem } from '../../src/underwriting/correction-problem.ts';
import { correctionSchema } from '../../src/underwriting/corrections.ts';
import { ruleFromTransaction } from '../../src/underwriting/saved-rules.ts';
import {
  bookOf,
  dates,
  download,
  each,
  file,
  HOLDER,
  monthlyFiles,
  QUARTER,
  type Row,
  SALES,
  statement,
} from './books.ts';

const ROWS: Row[] = [
  ...SALES,
  ...each(dates(...QUARTER), 'ACH DEBIT KAPITUS', -200),
  ['2026-02-05', 'RETURNED ITEM KAPITUS', 200],
  ...each(dates('2026-01-06', '2026-03-31', 7), 'ACH DEBIT CREDIBLY', -900),
  ...each(['2026-01-15', '2026-02-17', '2026-03-16'], 'ACH DEBIT OSPREY 88213', -1_000),
  ['2026-02-10', 'ZELLE FROM PAT KIM', 4_000],
];
const files = monthlyFiles(ROWS);
const before = bookOf(files);
const ids = (words: string, book: BookData = before) =>
  book.parsed.transactions.filter(({ description }) => description.includes(words)).map(({ id }) => id);
const position = (lender: string, book: BookData = before) =>
  book.parsed.positions.find((each) => each.lender === lender);
const change = (metric: 'true_revenue' | 'debt_payments' | 'total_deposits', corrections: object[]) =>
  (bookOf(files, corrections).analytics[metric] ?? 0) - (before.analytics[metric] ?? 0);

describe('tags', () => {
  const retag = { type: 'retag', transaction_ids: ids('PAT KIM'), tag: 'owner_contribution' };

  test('a re-tag moves the figures, and a later one overrules it', () => {
    expect(change('true_revenue', [retag])).toBe(-400_000);
    expect(change('true_revenue', [retag, { ...retag, tag: 'revenue' }])).toBe(0);
  });

  test('a model never overrules a person', () => {
    const suggestion = { ...retag, tag: 'revenue', suggested_by_model: true };
    expect(change('true_revenue', [retag, suggestion])).toBe(-400_000);
  });

  test('re-tagging one side of a transfer parts the two, and leaves the other in doubt', () => {
    const accounts = [
      ...monthlyFiles([['2026-01-09', 'TRANSFER TO CHK 2222', -500]]),
      ...monthlyFiles([['2026-01-09', 'DEPOSIT', 500]], undefined, { account: { last4: '2222' } }),
    ];
    const transaction_ids = ids('DEPOSIT', bookOf(accounts));
    expect(bookOf(accounts, [{ type: 'retag', transaction_ids, tag: 'revenue' }]).parsed.transactions).toMatchObject([
      { tag: 'internal_transfer', paired_with: null, doubtful: true },
      { tag: 'revenue', paired_with: null },
    ]);
  });

  test('a return that is re-tagged no longer cancels its payment', () => {
    const book = bookOf(files, [{ type: 'retag', transaction_ids: ids('RETURNED'), tag: 'loan_disbursement' }]);
    expect(book.parsed.transactions.filter(({ paired_with }) => paired_with)).toEqual([]);
    expect(position('Kapitus', book)).toMatchObject({ payment_count: 61, returned_payment_count: 0 });
  });

  test('excluding a payment that came back takes its return along', () => {
    const payment = before.parsed.transactions.find(({ tag }) => tag === 'returned_payment')?.paired_with;
    expect(change('debt_payments', [{ type: 'exclude_transactions', transaction_ids: [payment] }])).toBe(0);
  });

  test('a payment that is tagged as one again returns to its position, though that was renamed', () => {
    const transaction_ids = ids('CREDIBLY').slice(0, 1);
    const book = bookOf(files, [
      { type: 'edit_position', position_id: position('Credibly')?.id, lender: 'Retail Capital' },
      { type: 'retag', transaction_ids, tag: 'expense' },
      { type: 'retag', transaction_ids, tag: 'loan_payment' },
    ]);
    expect(position('Retail Capital', book)?.total_paid).toBe(position('Credibly')?.total_paid);
  });

  test('a row cannot be moved out of its statement', () => {
    const fix = correctionSchema.parse({ type: 'fix_row', transaction_id: ids('PAT KIM')[0], date: '2025-02-10' });
    expect(correctionProblem(before, fix)).toContain('Feb 1, 2026 to Feb 28, 2026');
  });

  test('a possible debt is flagged until a person says what it is', () => {
    const flagged = (...corrections: object[]) =>
      bookOf(files, corrections).analytics.red_flags.filter(({ code }) => code === 'possible_debt');
    const confirm = { type: 'retag', transaction_ids: ids('OSPREY'), tag: 'expense' };
    expect(flagged()).toMatchObject([{ title: 'Possible debt to Osprey', transaction_ids: ids('OSPREY') }]);
    expect(flagged({ ...confirm, suggested_by_model: true })).toHaveLength(1);
    expect([flagged(confirm), flagged({ ...confirm, tag: 'loan_payment' })]).toEqual([[], []]);
  });

  test('naming an owner re-tags that person’s money', () => {
    expect(change('true_revenue', [{ type: 'set_owners', owners: [{ name: 'Pat Kim' }] }])).toBe(-400_000);
  });

  test('rows tagged as loan payments get a position', () => {
    const book = bookOf(files, [{ type: 'retag', transaction_ids: ids('OSPREY'), tag: 'loan_payment' }]);
    expect(position('Osprey', book)).toMatchObject({
      type: 'term_loan',
      frequency: 'monthly',
      total_paid: 300_000,
      found_by: 'person',
    });
  });

  test('payments tagged as expenses take their return out of debt with them', () => {
    const book = bookOf(files, [{ type: 'retag', transaction_ids: ids('DEBIT KAPITUS'), tag: 'expense' }]);
    expect(book.parsed.positions).toHaveLength(1);
    expect(book.analytics.debt_payments).toBe(position('Credibly')?.total_paid);
  });

  test('a saved rule holds only for its direction and whole words, and the last one that matches wins', () => {
    const rule = { match: 'description', text: 'pat kim', direction: 'credit', tag: 'refund' };
    const tagUnder = (...rules: object[]) =>
      bookOf(files, [], { rules }).parsed.transactions.find(({ id }) => id === ids('PAT KIM')[0])?.tag;
    expect([
      tagUnder(rule, { ...rule, tag: 'owner_contribution' }),
      tagUnder({ ...rule, text: 'pat ki' }),
      tagUnder({ ...rule, direction: 'debit', tag: 'payroll' }),
      tagUnder({ ...rule, match: 'counterparty', text: 'kim' }),
    ]).toEqual(['owner_contribution', 'revenue', 'revenue', 'revenue']);
  });

  test('a saved rule tags a later Book', () => {
    const create = {
      type: 'create_position',
      transaction_ids: ids('OSPREY'),
      lender: 'Osprey Leasing',
      position_type: 'lease',
    };
    const corrected = bookOf(files, [create]);
    const row = corrected.parsed.transactions.find(({ id }) => id === ids('OSPREY')[0]);
    const rule = ruleFromTransaction(row, position('Osprey Leasing', corrected) ?? null);
    const later = bookOf(monthlyFiles([['2026-01-20', 'OSPREY DES:PMT ID:99120', -640]]), [], { rules: [rule] });
    expect(later.parsed.transactions).toMatchObject([{ tag: 'loan_payment', tagged_by: 'saved_rule' }]);
    expect(later.parsed.positions).toMatchObject([{ lender: 'Osprey Leasing', type: 'lease' }]);
  });
});

describe('positions', () => {
  const [kapitus, credibly] = [position('Kapitus')?.id, position('Credibly')?.id];

  test('assigning a deposit makes it a disbursement', () => {
    const book = bookOf(files, [{ type: 'assign_position', transaction_ids: ids('PAT KIM'), position_id: kapitus }]);
    expect(position('Kapitus', book)?.total_disbursed).toBe(400_000);
    expect(book.analytics.true_revenue).toBe((before.analytics.true_revenue ?? 0) - 400_000);
  });

  test('merged positions keep both schedules and the whole monthly cost', () => {
    const merge = { type: 'merge_positions', position_ids: [kapitus, credibly] };
    const book = bookOf(files, [merge, { type: 'edit_position', position_id: credibly, lender: 'Both' }]);
    expect(book.parsed.positions).toMatchObject([{ id: kapitus, lender: 'Both', schedules: [{}, {}] }]);
    expect(book.analytics.debt.monthly_payment).toBe(before.analytics.debt.monthly_payment);
  });

  test('an excluded position is listed but not counted', () => {
    const book = bookOf(files, [{ type: 'exclude_position', position_id: kapitus }]);
    expect(position('Kapitus', book)?.excluded).toBe(true);
    expect(book.analytics).toMatchObject({
      debt_payments: position('Credibly')?.total_paid,
      total_withdrawals: before.analytics.total_withdrawals,
      basis: { left_out: [{ kind: 'position' }] },
    });
  });
});

describe('a correction that cannot apply', () => {
  const [kapitus, credibly] = [position('Kapitus')?.id, position('Credibly')?.id];
  const statement_id = before.parsed.accounts[0]?.statements[1]?.id;
  const added = { type: 'add_row', statement_id, description: 'CHECK 9', amount: -5 };
  const period = { type: 'fix_statement', statement_id };

  test.each([
    [{ type: 'retag', transaction_ids: ids('PAT KIM'), tag: 'payroll' }, 'is a credit, so it cannot be payroll'],
    [{ type: 'retag', transaction_ids: ids('OSPREY'), tag: 'revenue' }, 'is a debit, so it cannot be revenue'],
    [{ type: 'merge_positions', position_ids: [kapitus, 'pos_gone'] }, 'no position pos_gone'],
    [{ type: 'merge_positions', position_ids: [kapitus, kapitus] }, 'two different positions'],
    [{ type: 'merge_positions', position_ids: [kapitus, credibly] }, null],
    [{ ...added, date: '2026-01-31' }, 'within the statement'],
    [{ ...added, date: '2026-02-01' }, null],
    [{ ...added, date: '2026-02-28' }, null],
    [{ ...added, date: '2026-03-01' }, 'within the statement'],
    [{ ...period, period_start: '2026-03-01' }, 'end before it starts'],
    [{ ...period, period_start: '2016-01-01' }, 'ten years'],
    [{ ...period, period_start: '2026-02-28' }, 'None of the statement’s rows'],
    [{ ...period, period_end: '2026-02-02' }, null],
  ])('case %#', (correction, problem) => {
    expect(correctionProblem(before, correctionSchema.parse(correction))).toEqual(
      problem && expect.stringContaining(problem),
    );
  });

  test('is a merger of debts in two currencies', () => {
    const euros = monthlyFiles(each(dates(...QUARTER), 'ACH DEBIT FORA FINANCIAL', -70), undefined, {
      account: { last4: '2222', currency: 'EUR' },
    });
    const book = bookOf([...files, ...euros]);
    const position_ids = book.parsed.positions.map(({ id }) => id);
    expect(correctionProblem(book, { type: 'merge_positions', position_ids })).toContain('different currencies');
  });
});

describe('surviving change', () => {
  test('corrections outlive the arrival of an earlier month', () => {
    const later = bookOf(files.slice(1));
    const corrections = [
      { type: 'retag', transaction_ids: ids('PAT KIM', later), tag: 'refund' },
      { type: 'edit_position', position_id: position('Kapitus', later)?.id, lender: 'Renamed' },
    ];
    const book = bookOf(files, corrections);
    expect(book.parsed.corrections.map(({ status }) => status)).toEqual(['applied', 'applied']);
    expect(position('Renamed', book)?.payment_count).toBe(60);
  });

  test('corrections to a download outlive the PDF that replaces it', () => {
    const csv = file('a.csv', download(ROWS));
    const retag = { type: 'retag', transaction_ids: ids('PAT KIM', bookOf([csv])), tag: 'refund' };
    expect(bookOf([csv, ...files], [retag]).analytics.true_revenue).toBe(
      (before.analytics.true_revenue ?? 0) - 400_000,
    );
  });

  test('a correction that loses its rows is listed', () => {
    const corrections = [
      { type: 'retag', transaction_ids: ids('PAT KIM'), tag: 'refund' },
      { type: 'retag', transaction_ids: ids('OSPREY'), tag: 'payroll' },
      { type: 'exclude_document', document_id: files[1]?.id },
    ];
    expect(bookOf(files.slice(0, 1), corrections).parsed.corrections).toMatchObject([
      { status: 'lost', description: 'Tagged 1 transaction as refund' },
      { status: 'partly_applied', message: expect.stringContaining('2 rows of 3') },
      { status: 'lost' },
    ]);
  });
});

describe('exclusions', () => {
  test('an excluded document leaves its rows visible and its month unknown', () => {
    const { parsed, analytics } = bookOf(files, [{ type: 'exclude_document', document_id: files[1]?.id }]);
    expect(parsed.transactions.filter(({ excluded }) => excluded).every(({ date }) => date.startsWith('2026-02'))).toBe(
      true,
    );
    expect(parsed.transactions).toHaveLength(ROWS.length);
    expect(analytics.months.map(({ coverage }) => coverage)).toEqual(['full', 'none', 'full']);
    expect(analytics.nsf_count).toBe(0);
  });

  test('an excluded account leaves every figure', () => {
    const other = monthlyFiles(SALES, undefined, { account: { last4: '2222' } });
    const { analytics } = bookOf([...files, ...other], [{ type: 'exclude_account', account_id: 'acct_2222' }]);
    expect({ ...analytics, basis: null }).toEqual({ ...before.analytics, basis: null });
  });

  test('excluding somebody else’s account ends the warnings about it, and only those', () => {
    const heldBy = (business: string, last4: string) =>
      monthlyFiles([], ['2026-01', '2026-03'], { account: { last4 }, holder: { ...HOLDER, business } });
    const exclude = [{ type: 'exclude_account', account_id: 'acct_2222' }];
    const { parsed } = bookOf([...files, ...heldBy('ALDER DENTAL', '2222')], exclude);
    expect(parsed).toMatchObject({ accounts: [{ excluded: false }, { excluded: true }], warnings: [] });
    const { warnings } = bookOf(
      [...files, ...heldBy('ALDER DENTAL', '2222'), ...heldBy('BIRCH TOWING', '3333')],
      exclude,
    ).parsed;
    expect(warnings).toMatchObject([
      { code: 'missing_period', account_id: 'acct_3333', document_ids: ['2026-01-3333.pdf', '2026-03-3333.pdf'] },
      { code: 'different_holders', message: expect.not.stringContaining('ALDER') },
    ]);
  });

  test('an excluded statement is asked for again', () => {
    const { warnings } = bookOf(files, [{ type: 'exclude_document', document_id: files[1]?.id }]).parsed;
    expect(warnings).toMatchObject([{ missing: { start: '2026-02-01', end: '2026-02-28' } }]);
  });

  test('an excluded row still moved the balance', () => {
    const exclude = [{ type: 'exclude_transactions', transaction_ids: ids('PAT KIM') }];
    expect(change('total_deposits', exclude)).toBe(-400_000);
    expect(bookOf(files, exclude).analytics.average_daily_balance).toBe(before.analytics.average_daily_balance);
  });
});

describe('misread statements', () => {
  const rows: Row[] = [
    ['2026-01-05', 'DEPOSIT', 100],
    ['2026-01-09', 'DEPOSIT', 300],
  ];
  const misread = [file('scan.pdf', statement('2026-01-01', '2026-01-31', rows, { closing: 10_900 }))];
  const { parsed } = bookOf(misread);
  const [transaction_id, statement_id] = [parsed.transactions[1]?.id, parsed.transactions[1]?.statement_id];

  test.each([
    { type: 'fix_row', transaction_id, amount: 800 },
    { type: 'add_row', statement_id, date: '2026-01-07', description: 'DEPOSIT', amount: 500 },
    { type: 'fix_balances', statement_id, closing_balance: 10_400 },
  ])('$type reconciles the statement again', (correction) => {
    const book = bookOf(misread, [correction]);
    expect(book.parsed.accounts[0]?.statements).toMatchObject([
      { reconciled: true, discrepancy: 0, corrected: true, gaps: [] },
    ]);
    expect(book.parsed.documents).toMatchObject([{ status: 'read', message: null }]);
    expect(book.analytics.unreconciled).toBe(false);
    expect(ids('DEPOSIT', book)).toContain(transaction_id);
  });

  test('a fix that leaves a gap says how large it is', () => {
    const book = bookOf(misread, [{ type: 'remove_row', transaction_id }]);
    expect(book.parsed.documents).toMatchObject([
      { status: 'needs_review', message: expect.stringContaining('$800.00') },
    ]);
  });

  test('a fix that breaks a sound statement sends it to review', () => {
    const book = bookOf(files, [{ type: 'fix_row', transaction_id: ids('PAT KIM')[0], amount: 40_000 }]);
    expect(book.parsed.documents.map(({ status }) => status)).toEqual(['read', 'needs_review', 'read']);
  });

  test('a person’s check settles the doubts that it names, and never a gap', () => {
    const doubts = ['Is it 2/8 or 2/18?', 'Is it 1/5 or 1/6?'];
    const statusAfter = (checked: string[], closing = 10_400) =>
      bookOf(
        [file('scan.pdf', statement('2026-01-01', '2026-01-31', rows, { closing, doubts }))],
        [{ type: 'confirm_statement', statement_id, doubts: checked }],
      ).parsed.documents[0];
    expect(statusAfter(doubts)).toMatchObject({ status: 'read', message: null });
    expect(statusAfter(doubts.slice(0, 1))).toMatchObject({ status: 'needs_review', message: doubts[1] });
    expect(statusAfter(doubts, 10_900)?.status).toBe('needs_review');
  });

  test('a missing page stays a gap', () => {
    const gaps = [{ check: 'missing_page' as const, message: 'Page 2 is missing.', place: null }];
    const torn = [file('scan.pdf', statement('2026-01-01', '2026-01-31', rows, { closing: 10_900, gaps }))];
    expect(bookOf(torn, [{ type: 'fix_row', transaction_id, amount: 800 }]).parsed.documents[0]?.status).toBe(
      'needs_review',
    );
  });
});

test.each([
  [{ type: 'retag', transaction_ids: ids('PAT KIM'), tag: 'payroll' }, /is a credit, so it cannot be payroll/],
  [{ type: 'retag', transaction_ids: ['tx_gone'], tag: 'revenue' }, /no transaction tx_gone/],
  [{ type: 'assign_position', transaction_ids: ids('OSPREY'), position_id: 'pos_gone' }, /no position pos_gone/],
  [
    {
      type: 'add_row',
      statement_id: before.parsed.transactions[0]?.statement_id,
      date: '2026-05-01',
      description: '',
      amount: 1,
    },
    /within the statement/,
  ],
])('a correction that cannot apply is refused with its cause: %#', (correction, cause) => {
  expect(correctionProblem(before, correctionSchema.parse(correction))).toMatch(cause);
});

describe('a correction of a whole stream', () => {
  const early = bookOf(files.slice(0, 2));
  const later = (correction: object) =>
    bookOf(files, [withReach(early.parsed.transactions, correctionSchema.parse(correction))]);

  test('takes in the next month’s debits of a position made by hand', () => {
    const book = later({
      type: 'create_position',
      transaction_ids: ids('OSPREY', early),
      lender: 'Osprey',
      position_type: 'lease',
    });
    expect(position('Osprey', book)).toMatchObject({ status: 'active', payment_count: 3 });
    expect(book.parsed.corrections[0]?.description).toBe(
      'Created a position for Osprey from 2 transactions. It applies to later rows of the same party too',
    );
  });

  test('keeps them out of debt once they are marked as none', () => {
    expect(
      position(
        'Credibly',
        later({ type: 'assign_position', transaction_ids: ids('CREDIBLY', early), position_id: null }),
      ),
    ).toBeUndefined();
  });

  test.each([
    ['of one row', { transaction_ids: ids('CREDIBLY', early).slice(0, 1) }, 12],
    ['that says so', { transaction_ids: ids('CREDIBLY', early), covers: 'rows' }, 5],
  ])('but one %s stays with its rows', (_, chosen, left) => {
    expect(position('Credibly', later({ type: 'retag', tag: 'expense', ...chosen }))?.payment_count).toBe(left);
  });

  test('of one amount leaves the party’s other debt alone', () => {
    const both = monthlyFiles([200, 450].flatMap((amount) => each(dates(...QUARTER), 'ACH DEBIT KAPITUS', -amount)));
    const { transactions } = bookOf(both.slice(0, 1)).parsed;
    const transaction_ids = transactions.filter(({ amount }) => amount === -20_000).map(({ id }) => id);
    const correction = withReach(transactions, { type: 'retag', transaction_ids, tag: 'expense' });
    expect(bookOf(both, [correction]).parsed.positions).toMatchObject([{ payment_amount: 45_000, payment_count: 61 }]);
  });
});

test.each([200, 350])('two merged daily advances, of 200 and %d, show their combined payment', (second) => {
  const both = monthlyFiles([
    ...each(dates(...QUARTER), 'ACH DEBIT KAPITUS', -200),
    ...each(dates(...QUARTER), 'ACH DEBIT CREDIBLY', -second),
  ]);
  const position_ids = bookOf(both).parsed.positions.map(({ id }) => id);
  expect(bookOf(both, [{ type: 'merge_positions', position_ids }]).parsed.positions).toMatchObject([
    { payment_amount: (200 + second) * 100, monthly_payment: (200 + second) * 2_100 },
  ]);
});

test('merging an active position into an excluded one does not hide it', () => {
  const position_ids = [position('Kapitus')?.id, position('Credibly')?.id];
  const corrections = [
    { type: 'exclude_position', position_id: position_ids[0] },
    { type: 'merge_positions', position_ids },
  ];
  expect(bookOf(files, corrections).analytics.debt.active_positions).toBe(1);
});

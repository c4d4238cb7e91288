import { emptyFacts } from '../../src/documents/facts/facts.ts';
import { blankStatement, exportRow, finishStatement } from '../../src/documents/statements/exports/statement.ts';
import { toCents } from '../../src/ledger/money.ts';
import { buildBook, prepareBook } from '../../src/underwriting/build-book.ts';
import { correctionSchema } from '../../src/underwriting/corrections.ts';
import { policySchema } from '../../src/underwriting/policy.ts';
import { sample } from '../support/samples.ts';

const { truth } = sample();
const MONTHS = truth.accounts[0].statements;

export const AWKWARD_TEXT = ['=SUM(1,2)', '+1 555 0100', '-2+3', '@HOME', '#REF!', 'A*B? <&> "Q"', '東京商事'];

function document(month, account = {}) {
  const statement = finishStatement({
    ...blankStatement({ last4: '4906', currency: 'USD', ...account }),
    holder: { business: 'Ember & Olive Kitchen LLC', people: [], address: null },
    period_start: month.period_start,
    period_end: month.period_end,
    opening_balance: toCents(month.opening_balance),
    closing_balance: toCents(month.closing_balance),
    rows: month.transactions.map((row, at) => exportRow(at + 2, row.date, row.description, toCents(row.amount))),
  });
  const facts = { ...emptyFacts('csv', 'read', null), kind: 'bank_statement' as const, statements: [statement] };
  return { id: `${statement.account.last4}-${month.period_start}`, name: `${month.period_start}.csv`, facts };
}

function build(documents, corrections: object[], policy = {}) {
  const recorded = corrections.map((one, at) => ({ id: String(at), correction: correctionSchema.parse(one) }));
  return buildBook(prepareBook(documents), { corrections: recorded, policy: policySchema.parse(policy) });
}

export const emptyBook = () => build([], []);

/** The sample restaurant's three months. */
export const plainBook = (corrections: object[] = []) =>
  build(
    MONTHS.map((month) => document(month)),
    corrections,
  );

/** A missing month, a statement that does not add up, a card, another currency, exclusions and a policy. */
export function awkwardBook() {
  const [november, , january] = MONTHS;
  const rows = (amount: number) => AWKWARD_TEXT.map((description) => ({ date: '2026-01-20', description, amount }));
  const other = { ...january, opening_balance: 0, closing_balance: 70, transactions: rows(10) };
  const extra = [
    { date: '2026-01-21', description: 'INTEREST PAYMENT', amount: 3.21 },
    { date: '2026-01-22', description: 'INCOMING WIRE ACME', amount: 700 },
    { date: '2026-01-23', description: 'DEPOSITED ITEM RETURNED', amount: -55 },
    { date: '2026-01-26', description: 'OVERDRAFT FEE', amount: -102 },
    { date: '2026-01-27', description: 'OVERDRAFT FEE', amount: 0 },
  ];
  const documents = [
    document(november),
    document({ ...january, transactions: [...january.transactions, ...rows(11), ...extra] }),
    document(other, { last4: '1111', type: 'credit_card' }),
    document(other, { last4: '2222', currency: 'EUR' }),
  ];
  const policy = { revenue: { excluded_categories: ['wire'], included_tags: ['interest'] } };
  const { transactions, positions } = build(documents, [], policy).parsed;
  const exclusions = [
    { type: 'exclude_transactions', transaction_ids: [transactions.find((row) => row.tag === 'revenue')?.id] },
    { type: 'exclude_position', position_id: positions[0]?.id },
  ];
  return build(documents, exclusions, policy);
}

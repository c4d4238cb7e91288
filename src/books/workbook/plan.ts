import type { BookData } from '../../underwriting/book-data.ts';
import { type Addresses, addresses } from './list-sheet.ts';

const TRANSACTION_KEYS = [
  'date',
  'account',
  'description',
  'amount',
  'tag',
  'category',
  'counterparty',
  'position',
  'counted',
  'true_revenue',
  'debt_payment',
  'balance',
  'statement',
  'reason',
  'source',
  'fee_count',
  'party_number',
] as const;
const MONTH_KEYS = [
  'month',
  'coverage',
  'deposits',
  'withdrawals',
  'net',
  'true_revenue',
  'revenue_deposits',
  'debt_payments',
  'debt_to_income',
  'average_balance',
  'lowest_balance',
  'days_negative',
  'nsf',
  'overdrafts',
  'statement',
] as const;
const POSITION_KEYS = [
  'number',
  'lender',
  'type',
  'status',
  'frequency',
  'payment',
  'monthly',
  'holdback',
  'payments',
  'paid',
  'funded',
  'first',
  'last',
  'returned',
  'missed',
  'balance',
  'statement',
] as const;

export type TransactionKey = (typeof TRANSACTION_KEYS)[number];

/** Each row adds several sums over all transactions, which Excel must redo on every edit. */
const MOST_COUNTERPARTIES = 300;

/** The Book, and the addresses by which its sheets refer to each other. */
export interface Plan {
  book: BookData;
  transactions: Addresses<TransactionKey>;
  months: Addresses<(typeof MONTH_KEYS)[number]>;
  positions: Addresses<(typeof POSITION_KEYS)[number]>;
  /** Formulas match on numbers, because a criterion treats `*`, `?` and `<` in a name as operators. */
  positionNumbers: Map<string | null, number>;
  partyNumbers: Map<string | null, number>;
}

export function planWorkbook(book: BookData): Plan {
  const { parsed, analytics } = book;
  const parties = analytics.counterparties.slice(0, MOST_COUNTERPARTIES);
  return {
    book,
    transactions: addresses('Transactions', TRANSACTION_KEYS, parsed.transactions.length),
    months: addresses('Months', MONTH_KEYS, analytics.months.length),
    positions: addresses('Positions', POSITION_KEYS, parsed.positions.length),
    positionNumbers: new Map(parsed.positions.map((position, index) => [position.id, index + 1])),
    partyNumbers: new Map(parties.map((party, index) => [party.name, index + 1])),
  };
}

/** A column of the transactions sheet, and what its cell must match, in formula syntax. */
export type Criterion = [TransactionKey, string];

export const COUNTED: Criterion = ['counted', '"Yes"'];
export const CREDITS: Criterion = ['amount', '">0"'];
export const DEBITS: Criterion = ['amount', '"<0"'];

function conditions({ transactions }: Plan, criteria: Criterion[]): string {
  return criteria.map(([key, test]) => `${transactions.range(key)},${test}`).join(',');
}

export function sumWhere(plan: Plan, key: TransactionKey, ...criteria: Criterion[]): string {
  return `SUMIFS(${plan.transactions.range(key)},${conditions(plan, criteria)})`;
}

export function countWhere(plan: Plan, ...criteria: Criterion[]): string {
  return `COUNTIFS(${conditions(plan, criteria)})`;
}

type RowFigure =
  | 'total_deposits'
  | 'total_withdrawals'
  | 'true_revenue'
  | 'debt_payments'
  | 'revenue_deposit_count'
  | 'overdraft_count';

/** The figures that follow from the rows, over the whole Book or a part of it. */
export function figureFormulas(plan: Plan, ...within: Criterion[]): Record<RowFigure, string> {
  return {
    total_deposits: sumWhere(plan, 'amount', COUNTED, CREDITS, ...within),
    total_withdrawals: `-${sumWhere(plan, 'amount', COUNTED, DEBITS, ...within)}`,
    true_revenue: sumWhere(plan, 'true_revenue', COUNTED, ...within),
    debt_payments: sumWhere(plan, 'debt_payment', COUNTED, ...within),
    revenue_deposit_count: countWhere(plan, ['true_revenue', '">0"'], ...within),
    overdraft_count: sumWhere(plan, 'fee_count', COUNTED, ['tag', '"overdraft_fee"'], ...within),
  };
}

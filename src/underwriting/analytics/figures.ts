import { mean, ratioOf, total } from '../../common/arithmetic.ts';
import { groupBy, unique } from '../../common/collections.ts';
import { type Cents, cents, roundToCents } from '../../ledger/money.ts';
import type { Figures } from '../schema/figures.ts';
import type { ReturnedItem, Transaction } from '../schema/ledger.ts';
import type { AccountDay } from './balances.ts';
import type { Scope } from './scope.ts';

/** Some part of the Book: a statement, an account, a month, or all of it. Nothing in it is excluded. */
export interface Slice {
  rows: readonly Transaction[];
  returnedItems: readonly ReturnedItem[];
  days: readonly AccountDay[];
  /** Where it joins several accounts: those that the business runs on. */
  mainAccountIds?: ReadonlySet<string>;
}

export type Measure = (slice: Slice) => Figures;

const UNKNOWN_FLOWS = {
  total_deposits: null,
  total_withdrawals: null,
  net_cash_flow: null,
  true_revenue: null,
  deposit_count: null,
  revenue_deposit_count: null,
  withdrawal_count: null,
  nsf_count: null,
  overdraft_count: null,
  debt_payments: null,
  debt_to_income: null,
};

/** Every set of figures comes from this one function, which is why the parts add up to the whole. */
export function measurer(scope: Scope, lowBalance: Cents): Measure {
  return (slice) => {
    const { rows, days } = slice;
    const isKnown = rows.length + days.length + slice.returnedItems.length > 0;
    return {
      ...(isKnown ? flowsOf(slice, scope) : UNKNOWN_FLOWS),
      ...balancesOf(slice, lowBalance),
      days_covered: new Set(days.map(({ day }) => day)).size,
      unreconciled: days.some((day) => day.unreconciled) || scope.restsOnUnreconciled(rows),
    };
  };
}

function flowsOf({ rows, returnedItems }: Slice, scope: Scope): Pick<Figures, keyof typeof UNKNOWN_FLOWS> {
  const sums = { deposits: 0, withdrawals: 0, revenue: 0, debt: 0 };
  const counts = { deposits: 0, withdrawals: 0, revenue: 0, overdrafts: 0 };
  for (const row of rows) {
    const { amount } = row;
    if (amount > 0) {
      sums.deposits += amount;
      counts.deposits++;
    } else if (amount < 0) {
      sums.withdrawals -= amount;
      counts.withdrawals++;
    }
    if (scope.affectsRevenue(row)) {
      sums.revenue += amount;
      if (amount > 0) counts.revenue++;
    }
    if (scope.affectsDebt(row)) sums.debt -= amount;
    if (row.tag === 'overdraft_fee') counts.overdrafts += scope.feesIn(row);
  }
  return {
    total_deposits: cents(sums.deposits),
    total_withdrawals: cents(sums.withdrawals),
    net_cash_flow: cents(sums.deposits - sums.withdrawals),
    true_revenue: cents(sums.revenue),
    deposit_count: counts.deposits,
    revenue_deposit_count: counts.revenue,
    withdrawal_count: counts.withdrawals,
    nsf_count: returnedItems.length,
    overdraft_count: counts.overdrafts,
    debt_payments: cents(sums.debt),
    debt_to_income: ratioOf(sums.debt, sums.revenue),
  };
}

type BalanceFigures = Pick<Figures, 'average_daily_balance' | 'lowest_balance' | 'days_negative' | 'low_balance_days'>;

function balancesOf({ days, mainAccountIds }: Slice, lowBalance: Cents): BalanceFigures {
  const known = days.filter((day): day is AccountDay & { balance: Cents } => day.balance !== null);
  // An idle savings account alone says nothing of how much money the business had.
  const telling = known.filter(({ account_id }) => mainAccountIds?.has(account_id) ?? true);
  if (telling.length === 0)
    return { average_daily_balance: null, lowest_balance: null, days_negative: null, low_balance_days: null };
  const accounts = [...groupBy(known, ({ account_id }) => account_id).values()];
  const combined = new Map<number, number>();
  for (const { day, balance } of known) combined.set(day, (combined.get(day) ?? 0) + balance);
  const totals = unique(telling.map(({ day }) => day)).map((day) => combined.get(day) ?? 0);
  return {
    average_daily_balance: roundToCents(total(accounts.map((own) => mean(own.map(({ balance }) => balance)) ?? 0))),
    lowest_balance: cents(totals.reduce((lowest, each) => Math.min(lowest, each))),
    days_negative: new Set(known.filter(({ balance }) => balance < 0).map(({ day }) => day)).size,
    low_balance_days: totals.filter((each) => each < lowBalance).length,
  };
}

import { total } from '../../common/arithmetic.ts';
import { dayNumber, fromDayNumber } from '../../ledger/dates.ts';
import { type Cents, cents } from '../../ledger/money.ts';
import { daysOf } from '../periods.ts';
import type { DailyBalance } from '../schema/figures.ts';
import type { Statement, Transaction } from '../schema/ledger.ts';

/** One account on one covered day. */
export interface AccountDay {
  account_id: string;
  day: number;
  /** Null when the statement prints no balance at all. */
  balance: Cents | null;
  unreconciled: boolean;
}

/** Carries the balance over every calendar day of a statement. Excluded rows moved money too, so they count here. */
export function statementDays(account_id: string, statement: Statement, rows: readonly Transaction[]): AccountDay[] {
  const unreconciled = statement.reconciled === false;
  const days = daysOf(statement);
  let balance = openingOf(statement, rows);
  let next = 0;
  return days.map((day, index) => {
    const date = fromDayNumber(day);
    const isLast = index === days.length - 1;
    for (let row = rows[next]; row && (isLast || row.date <= date); row = rows[++next]) {
      // Past a gap in the rows, the bank's printed balance is nearer the truth than our sum.
      if (unreconciled && row.balance !== null) balance = row.balance;
      else if (balance !== null) balance += row.amount;
    }
    return { account_id, day, balance: balance === null ? null : cents(balance), unreconciled };
  });
}

function openingOf({ opening_balance, closing_balance }: Statement, rows: readonly Transaction[]): number | null {
  if (opening_balance !== null) return opening_balance;
  const sumTo = (end: number): number => total(rows.slice(0, end).map(({ amount }) => amount));
  if (closing_balance !== null) return closing_balance - sumTo(rows.length);
  const printed = rows.findIndex(({ balance }) => balance !== null);
  return printed < 0 ? null : (rows[printed]?.balance ?? 0) - sumTo(printed + 1);
}

/** Where two statements share a day, the later one knows how it ended. */
export function joinDays(statements: readonly AccountDay[][]): AccountDay[] {
  const byDay = new Map<number, AccountDay>();
  for (const each of statements.flat()) if (each.balance !== null || !byDay.has(each.day)) byDay.set(each.day, each);
  return [...byDay.values()].sort((a, b) => a.day - b.day);
}

export function dailyBalances(
  days: readonly AccountDay[],
  period: Pick<Statement, 'period_start' | 'period_end'>,
): DailyBalance[] {
  const series = daysOf(period).map(
    (day): DailyBalance => ({ date: fromDayNumber(day), balance: null, accounts: {}, unreconciled: false }),
  );
  const first = period.period_start ? dayNumber(period.period_start) : 0;
  for (const { account_id, day, balance, unreconciled } of days) {
    const point = series[day - first];
    if (!point || balance === null) continue;
    point.balance = cents((point.balance ?? 0) + balance);
    point.accounts[account_id] = balance;
    point.unreconciled ||= unreconciled;
  }
  return series;
}

export function longestNegativeRun(series: readonly DailyBalance[]): number | null {
  if (series.every(({ balance }) => balance === null)) return null;
  let [longest, run] = [0, 0];
  for (const { accounts } of series) {
    run = Object.values(accounts).some((balance) => balance < 0) ? run + 1 : 0;
    longest = Math.max(longest, run);
  }
  return longest;
}

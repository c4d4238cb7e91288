import { mean, ratioOf, rounded, total } from '../../common/arithmetic.ts';
import { groupBy } from '../../common/collections.ts';
import {
  addDays,
  type CalendarDate,
  dayNumber,
  firstOfMonth,
  fromDayNumber,
  lastOfMonth,
  monthOf,
} from '../../ledger/dates.ts';
import { type Cents, roundToCents } from '../../ledger/money.ts';
import { dayRange, isBankingDayNumber } from '../periods.ts';
import type { RevenueTrend } from '../schema/analytics.ts';
import type { Coverage, Figures, MonthFigures, MonthlyAverage } from '../schema/figures.ts';
import type { Account } from '../schema/ledger.ts';
import type { Measure, Slice } from './figures.ts';
import { includedStatements } from './scope.ts';

export interface MeasuredAccount {
  account: Account;
  slice: Slice;
  figures: Figures;
}

const MINOR_SHARE = 0.02;

/** The accounts that bring in more than a trifle of the revenue. A month still counts as full without the others. */
export function mainAccounts(accounts: readonly MeasuredAccount[]): Set<string> {
  const dailyRevenue = ({ figures }: MeasuredAccount): number =>
    Math.max(0, figures.true_revenue ?? 0) / (figures.days_covered || 1);
  const least = MINOR_SHARE * total(accounts.map(dailyRevenue));
  return new Set(accounts.filter((each) => dailyRevenue(each) >= least).map(({ account }) => account.id));
}

export function monthlyFigures(accounts: readonly MeasuredAccount[], measure: Measure): MonthFigures[] {
  const mainAccountIds = mainAccounts(accounts);
  const columns = accounts.map((each) => ({
    account: each.account,
    sliceOf: splitByMonth(each.slice),
    matters: mainAccountIds.has(each.account.id),
  }));

  return monthStarts(accounts.map(({ slice }) => slice)).map((start) => {
    const month = monthOf(start);
    const due = bankingDaysOf(start);
    const cells = columns.map(({ account, sliceOf, matters }) => {
      const slice = sliceOf(month);
      const covered = new Set(slice.days.map(({ day }) => day));
      const uncovered = due.filter((day) => !covered.has(day));
      const coverage: Coverage =
        uncovered.length === 0 ? 'full' : covered.size + slice.rows.length > 0 ? 'partial' : 'none';
      return { account, slice, coverage, uncovered, isComplete: !matters || uncovered.every(wasClosedTest(account)) };
    });
    const someAccountCovers = (day: number): boolean => cells.some(({ uncovered }) => !uncovered.includes(day));
    const isFull = cells.every(({ isComplete }) => isComplete) && due.every(someAccountCovers);
    return {
      month,
      coverage: isFull ? 'full' : cells.every(({ coverage }) => coverage === 'none') ? 'none' : 'partial',
      ...measure({ ...joinSlices(cells.map(({ slice }) => slice)), mainAccountIds }),
      accounts: cells.map(({ account, slice, coverage }) => ({
        account_id: account.id,
        coverage,
        closing_balance: slice.days.at(-1)?.balance ?? null,
        ...measure(slice),
      })),
    };
  });
}

export function joinSlices(slices: readonly Slice[]): Slice {
  const join = <Item>(lists: (readonly Item[])[]): Item[] => ([] as Item[]).concat(...lists);
  return {
    rows: join(slices.map(({ rows }) => rows)),
    returnedItems: join(slices.map(({ returnedItems }) => returnedItems)),
    days: join(slices.map(({ days }) => days)),
  };
}

/** Nothing is missing before an account opens at zero, or after it closes at zero. */
function wasClosedTest(account: Account): (day: number) => boolean {
  const statements = includedStatements(account);
  const [first, last] = [statements[0], statements.at(-1)];
  const opened = first?.opening_balance === 0 && first.period_start ? dayNumber(first.period_start) : -Infinity;
  const closed = last?.closing_balance === 0 && last.period_end ? dayNumber(last.period_end) : Infinity;
  return (day) => day < opened || day > closed;
}

function splitByMonth(slice: Slice): (month: string) => Slice {
  const rows = groupBy(slice.rows, ({ date }) => monthOf(date));
  const items = groupBy(slice.returnedItems, ({ date }) => monthOf(date));
  const days = groupBy(slice.days, ({ day }) => monthOf(fromDayNumber(day)));
  return (month) => ({
    rows: rows.get(month) ?? [],
    returnedItems: items.get(month) ?? [],
    days: days.get(month) ?? [],
  });
}

function monthStarts(slices: readonly Slice[]): CalendarDate[] {
  const ends = slices.flatMap(({ rows, returnedItems, days }) =>
    [0, -1].flatMap((end) => {
      const day = days.at(end)?.day;
      return [rows.at(end)?.date, returnedItems.at(end)?.date, day === undefined ? day : fromDayNumber(day)];
    }),
  );
  const dates = ends.filter((date) => date !== undefined).sort();
  const [first, last] = [dates[0], dates.at(-1)];
  if (!first || !last) return [];
  const starts: CalendarDate[] = [];
  for (let start = firstOfMonth(first); start <= last; start = addDays(lastOfMonth(start), 1)) starts.push(start);
  return starts;
}

export function fullMonths(months: readonly MonthFigures[]): MonthFigures[] {
  return months.filter(({ coverage }) => coverage === 'full');
}

export function monthlyAverage(months: readonly MonthFigures[]): MonthlyAverage {
  const full = fullMonths(months);
  const average = (key: Exclude<keyof Figures, 'unreconciled'>): number | null =>
    mean(full.map((month) => month[key]).filter((value) => value !== null));
  const money = (value: number | null): Cents | null => (value === null ? null : roundToCents(value));
  const count = (value: number | null): number | null => (value === null ? null : rounded(value, 2));
  return {
    months: full.length,
    total_deposits: money(average('total_deposits')),
    total_withdrawals: money(average('total_withdrawals')),
    true_revenue: money(average('true_revenue')),
    debt_payments: money(average('debt_payments')),
    revenue_deposit_count: count(average('revenue_deposit_count')),
    nsf_count: count(average('nsf_count')),
    days_negative: count(average('days_negative')),
    unreconciled: full.some(({ unreconciled }) => unreconciled),
  };
}

const STEADY_CHANGE = 0.05;

export function revenueTrend(months: readonly MonthFigures[]): RevenueTrend {
  const points = months.flatMap(({ month, coverage, true_revenue }, x) =>
    coverage === 'full' ? [{ x, y: true_revenue ?? 0, days: bankingDaysOf(`${month}-01` as CalendarDate).length }] : [],
  );
  const latest = points.at(-1);
  if (!latest || points.length < 2) return { direction: null, monthly_change: null, latest_change: null };

  const change = relativeSlope(points);
  // A month has 19 to 23 banking days, so a move counts only if revenue for each of them makes it too.
  const changes = [change ?? 0, relativeSlope(points.map(({ x, y, days }) => ({ x, y: y / days }))) ?? 0];
  const moving =
    Math.min(...changes) >= STEADY_CHANGE ? 'rising' : Math.max(...changes) <= -STEADY_CHANGE ? 'falling' : 'steady';
  const before = mean(points.slice(0, -1).map(({ y }) => y)) ?? 0;
  return {
    direction: change === null ? null : moving,
    monthly_change: change,
    latest_change: ratioOf(latest.y - before, before),
  };
}

/** The slope of the best straight line, as a share of the mean. */
function relativeSlope(points: readonly { x: number; y: number }[]): number | null {
  const [meanX, meanY] = [mean(points.map(({ x }) => x)) ?? 0, mean(points.map(({ y }) => y)) ?? 0];
  const slope =
    total(points.map(({ x, y }) => (x - meanX) * (y - meanY))) / total(points.map(({ x }) => (x - meanX) ** 2));
  return ratioOf(slope, meanY);
}

function bankingDaysOf(monthStart: CalendarDate): number[] {
  return dayRange(dayNumber(monthStart), dayNumber(lastOfMonth(monthStart))).filter(isBankingDayNumber);
}

import { ratioOf, total } from '../../common/arithmetic.ts';
import { byId, groupBy, unique } from '../../common/collections.ts';
import { monthOf } from '../../ledger/dates.ts';
import { type Cents, cents } from '../../ledger/money.ts';
import { concentrationOf } from '../analytics/counterparties.ts';
import { debtLoad, operatingCashFlow } from '../analytics/debt.ts';
import { monthlyAverage, revenueTrend } from '../analytics/months.ts';
import { redFlags } from '../analytics/red-flags.ts';
import { type Scope, scopeOf } from '../analytics/scope.ts';
import type { Screened } from '../analytics/screening.ts';
import type { Parsed } from '../book-data.ts';
import { Draft, indexRows } from '../correcting/draft.ts';
import { editTags } from '../correcting/edit-tags.ts';
import type { Policy, RevenuePolicy } from '../policy.ts';
import { summarisePositions } from '../positions/summarise.ts';
import type { Figures } from '../schema/figures.ts';
import type { Transaction } from '../schema/ledger.ts';
import type { Position } from '../schema/positions.ts';
import type { RedFlag } from '../schema/screening.ts';
import type { Doubt, Side } from './doubts.ts';

// Building the whole Book again for each mix of answers would cost too much. So each answer is applied, by the same
// code as a person's, to just the rows that it can touch, and the differences are added to the figures.

/** What one answer would change. */
export interface Shift {
  counterparty: string | null;
  /** As they would be. */
  rows: readonly Transaction[];
  flows: { month: string; revenue: number; deposits: number; debt: number }[];
  cashFlow: number;
  positions: { before: readonly Position[]; after: readonly Position[] };
}

export function shiftFinder(parsed: Parsed, revenue: RevenuePolicy): (doubt: Doubt, side: Side) => Shift {
  const linked = parsed.transactions.filter(({ position_id, paired_with }) => position_id || paired_with);
  const [linkedById, byPosition] = [byId(linked), groupBy(linked, ({ position_id }) => position_id)];
  const byParty = groupBy(linked, ({ counterparty }) => counterparty);

  return ({ id, rows: doubted, corrections }, side) => {
    const counterparty = doubted[0]?.counterparty ?? null;
    const related = [...doubted, ...(counterparty === null ? [] : (byParty.get(counterparty) ?? []))];
    const positionIds = new Set(related.map(({ position_id }) => position_id));
    const before = parsed.positions.filter((position) => positionIds.has(position.id));
    const rows = unique([
      ...before.flatMap((position) => byPosition.get(position.id) ?? []),
      ...doubted.flatMap((row) => [row, linkedById.get(row.paired_with ?? '') ?? row]),
    ]).sort((a, b) => a.date.localeCompare(b.date));

    const seeds = before.map((position) => ({ ...position, status: null }));
    const draft = new Draft({ transactions: rows, positions: seeds }, indexRows(rows, new Map()));
    editTags(
      draft,
      corrections[side].map((correction) => ({ id, correction })),
    );
    const { transactions } = draft;
    const untouched = transactions.every((row, index) => row.position_id === rows[index]?.position_id);
    const after = untouched ? before : summarisePositions(draft.positions.values(), { ...parsed, transactions });

    const was = measure(rows, scopeOf({ ...parsed, transactions: rows, positions: before }, revenue), -1);
    const now = measure(transactions, scopeOf({ ...parsed, transactions, positions: after }, revenue), 1);
    return {
      counterparty,
      rows: transactions,
      flows: [...was.flows, ...now.flows],
      cashFlow: was.cashFlow + now.cashFlow,
      positions: { before, after },
    };
  };
}

function measure(all: readonly Transaction[], scope: Scope, sign: 1 | -1): Pick<Shift, 'flows' | 'cashFlow'> {
  const rows = all.filter(scope.inHeadline);
  const sum = (own: readonly Transaction[]): number => sign * total(own.map(({ amount }) => amount));
  const flows = [...groupBy(rows, ({ date }) => monthOf(date))].map(([month, own]) => {
    const sales = own.filter(scope.affectsRevenue);
    const deposits = sign * sales.filter(({ amount }) => amount > 0).length;
    return { month, revenue: sum(sales), deposits, debt: -sum(own.filter(scope.affectsDebt)) };
  });
  return { flows, cashFlow: sign * operatingCashFlow(rows, scope) };
}

export function changeIn(figure: 'revenue' | 'debt', { flows }: Shift): number {
  return total(flows.map((flow) => flow[figure]));
}

/** The figures that the screening reads, as they would be after these answers. */
export function shifted(analytics: Screened, scope: Scope, shifts: readonly Shift[]): Screened {
  const flows = shifts.flatMap((shift) => shift.flows);
  const flowsByMonth = groupBy(flows, ({ month }) => month);
  const months = analytics.months.map((month) => withFlows(month, flowsByMonth.get(month.month) ?? []));
  const whole = withFlows(analytics, flows);
  const monthly_average = monthlyAverage(months);

  const positions = positionsAfter(scope.positions, shifts).filter(({ excluded }) => !excluded);
  const cashFlow = plus(analytics.debt.operating_cash_flow, total(shifts.map((shift) => shift.cashFlow)));

  const gains = new Map(shifts.map((shift) => [shift.counterparty, changeIn('revenue', shift)]));
  const counterparties = analytics.counterparties.map((party) =>
    gains.has(party.name) ? { ...party, revenue: cents(party.revenue + (gains.get(party.name) ?? 0)) } : party,
  );
  return {
    ...whole,
    months,
    monthly_average,
    revenue_trend: revenueTrend(months),
    concentration: concentrationOf(counterparties, whole.true_revenue),
    debt: debtLoad(positions, cashFlow, whole, monthly_average.true_revenue),
  };
}

function positionsAfter(positions: readonly Position[], shifts: readonly Shift[]): Position[] {
  const replaced = new Set(shifts.flatMap((shift) => shift.positions.before));
  return unique([
    ...positions.filter((each) => !replaced.has(each)),
    ...shifts.flatMap((shift) => shift.positions.after),
  ]);
}

/** Flags come from all the rows, so this costs far more than the figures do. */
export function flagsAfter(book: Parsed, analytics: Screened, policy: Policy, shifts: readonly Shift[]): RedFlag[] {
  const changed = byId(shifts.flatMap(({ rows }) => rows));
  const transactions = book.transactions.map((row) => changed.get(row.id) ?? row);
  const parsed = { ...book, transactions, positions: positionsAfter(book.positions, shifts) };
  const [scope, rows] = [scopeOf(parsed, analytics.basis.revenue), transactions.filter(({ excluded }) => !excluded)];
  const outOfDate = analytics.red_flags.filter(({ code }) => code === 'out_of_date');
  return [...redFlags({ parsed, policy, scope, analytics, rows, today: undefined }), ...outOfDate];
}

function withFlows<Part extends Figures>(figures: Part, flows: Shift['flows']): Part {
  const sum = (key: 'revenue' | 'deposits' | 'debt'): number => total(flows.map((flow) => flow[key]));
  const true_revenue = plus(figures.true_revenue, sum('revenue'));
  const debt_payments = plus(figures.debt_payments, sum('debt'));
  const revenue_deposit_count = plus(figures.revenue_deposit_count, sum('deposits'));
  const debt_to_income = ratioOf(debt_payments, true_revenue);
  return { ...figures, true_revenue, debt_payments, revenue_deposit_count, debt_to_income };
}

function plus(value: number | null, change: number): Cents | null {
  return value === null ? null : cents(value + change);
}

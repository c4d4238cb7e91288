import { ratioOf, total } from '../../common/arithmetic.ts';
import { best, compareText, groupBy } from '../../common/collections.ts';
import { absolute, cents, sumOf } from '../../ledger/money.ts';
import type { Concentration, Counterparty, TagTotal } from '../schema/analytics.ts';
import type { Transaction } from '../schema/ledger.ts';
import { type Category, CREDIT_TAGS, DEBIT_TAGS, type Direction, directionOf, type Tag } from '../schema/tags.ts';
import type { Scope } from './scope.ts';

const MANY_CUSTOMERS: ReadonlySet<Category> = new Set(['card_sales', 'marketplace', 'factoring']);

/** Rows are oldest first. */
export function clusterCounterparties(
  rows: readonly Transaction[],
  scope: Scope,
  revenue: number | null,
): Counterparty[] {
  const clusters: Counterparty[] = [];
  for (const [name, own] of groupBy(rows, ({ counterparty }) => counterparty)) {
    if (name !== null) clusters.push(clusterOf(name, own, scope, revenue));
  }
  const turnover = ({ total_in, total_out }: Counterparty): number => total_in + total_out;
  return clusters.sort((a, b) => turnover(b) - turnover(a) || compareText(a.name, b.name));
}

function clusterOf(name: string, rows: readonly Transaction[], scope: Scope, allRevenue: number | null): Counterparty {
  const byTag = new Map<Tag, number>();
  let [received, paid, revenue] = [0, 0, 0];
  for (const row of rows) {
    if (row.amount > 0) received += row.amount;
    else paid -= row.amount;
    if (scope.affectsRevenue(row)) revenue += row.amount;
    byTag.set(row.tag, (byTag.get(row.tag) ?? 0) + Math.abs(row.amount));
  }
  const [first, last] = [rows[0], rows.at(-1)] as [Transaction, Transaction];
  return {
    name,
    tag: best(byTag, ([, amount]) => amount)?.[0] ?? first.tag,
    transaction_count: rows.length,
    total_in: cents(received),
    total_out: cents(paid),
    revenue: cents(revenue),
    revenue_share: ratioOf(revenue, allRevenue),
    is_processor: received > 0 && rows.some(({ category }) => MANY_CUSTOMERS.has(category)),
    first_date: first.date,
    last_date: last.date,
    unreconciled: scope.restsOnUnreconciled(rows),
  };
}

export function concentrationOf(counterparties: readonly Counterparty[], revenue: number | null): Concentration {
  const revenueOf = (parties: readonly Counterparty[]): number => total(parties.map((party) => party.revenue));
  const payers = counterparties
    .filter((party) => party.revenue > 0 && !party.is_processor)
    .sort((a, b) => b.revenue - a.revenue);
  const top = (count: number): number | null => ratioOf(revenueOf(payers.slice(0, count)), revenue);
  return {
    top_payers: payers.slice(0, 5).map(({ name }) => name),
    top_1: top(1),
    top_3: top(3),
    top_5: top(5),
    processor_share: ratioOf(revenueOf(counterparties.filter(({ is_processor }) => is_processor)), revenue),
    unnamed_share: ratioOf((revenue ?? 0) - revenueOf(counterparties), revenue),
  };
}

export function tagTotals(rows: readonly Transaction[]): TagTotal[] {
  const byTag = groupBy(rows, ({ tag }) => tag);
  const totals = (direction: Direction, tags: readonly Tag[]): TagTotal[] =>
    tags.flatMap((tag) => {
      const own = (byTag.get(tag) ?? []).filter(({ amount }) => amount !== 0 && directionOf(amount) === direction);
      return own.length > 0
        ? [{ tag, direction, count: own.length, total: absolute(sumOf(own, ({ amount }) => amount)) }]
        : [];
    });
  return [...totals('credit', CREDIT_TAGS), ...totals('debit', DEBIT_TAGS)];
}

import { ratioOf } from '../../common/arithmetic.ts';
import { groupBy } from '../../common/collections.ts';
import { absolute, type Cents, cents, sumOf, ZERO } from '../../ledger/money.ts';
import type { Debt, LoanSummary, OtherFinancing } from '../schema/analytics.ts';
import type { Figures } from '../schema/figures.ts';
import type { Transaction } from '../schema/ledger.ts';
import { type Position, positionTypeSchema } from '../schema/positions.ts';
import type { Tag } from '../schema/tags.ts';
import { hasUnknownCost, type Scope } from './scope.ts';

const OPERATING: ReadonlySet<Tag> = new Set([
  'refund',
  'expense',
  'payroll',
  'tax',
  'nsf_fee',
  'overdraft_fee',
  'bank_fee',
]);

function isActive({ status }: Position): boolean {
  return status === 'active';
}

function monthlyCost(positions: readonly Position[]): Cents {
  return sumOf(positions.filter(isActive), ({ monthly_payment }) => monthly_payment ?? ZERO);
}

export function debtLoad(
  positions: readonly Position[],
  cashFlow: Cents | null,
  figures: Figures,
  monthlyRevenue: Cents | null,
): Debt {
  const active = positions.filter(isActive);
  const estimates = active.map(({ estimated_balance }) => estimated_balance).filter((balance) => balance !== null);
  const fundings = positions.flatMap(({ type, disbursements }) => (type === 'factoring' ? [] : disbursements));
  return {
    active_positions: active.length,
    active_advances: active.filter(({ type }) => type === 'mca').length,
    monthly_payment: monthlyCost(active),
    holdback: ratioOf(monthlyCost(active), monthlyRevenue),
    unpriced_positions: active.filter(hasUnknownCost).length,
    estimated_balance: estimates.length > 0 ? sumOf(estimates, (balance) => balance) : null,
    last_funding_date:
      fundings
        .map(({ date }) => date)
        .sort()
        .at(-1) ?? null,
    operating_cash_flow: cashFlow,
    debt_service_coverage: ratioOf(cashFlow, figures.debt_payments),
    positions: positions.map((position) => ({
      position_id: position.id,
      holdback: hasUnknownCost(position) ? null : ratioOf(monthlyCost([position]), monthlyRevenue),
      paid_share: ratioOf(position.total_paid, figures.true_revenue),
    })),
  };
}

export function operatingCashFlow(rows: readonly Transaction[], scope: Scope): Cents {
  let flow = 0;
  for (const row of rows) {
    const undoesACost = row.tag === 'returned_payment' && row.position_id === null;
    if (undoesACost || OPERATING.has(row.tag) || scope.affectsRevenue(row)) flow += row.amount;
  }
  return cents(flow);
}

export function loansByType({ positions }: Scope): LoanSummary[] {
  return positionTypeSchema.options.flatMap((type) => {
    const own = positions.filter((position) => position.type === type);
    if (own.length === 0) return [];
    return {
      type,
      position_ids: own.map(({ id }) => id),
      active_count: own.filter(isActive).length,
      total_disbursed: sumOf(own, ({ total_disbursed }) => total_disbursed ?? ZERO),
      total_paid: sumOf(own, ({ total_paid }) => total_paid),
      monthly_payment: monthlyCost(own),
      unreconciled: own.some(({ unreconciled }) => unreconciled),
    };
  });
}

export function otherFinancing(rows: readonly Transaction[], scope: Scope): OtherFinancing[] {
  const kinds = [
    { type: 'factoring', tag: 'revenue', category: 'factoring' },
    { type: 'card', tag: 'expense', category: 'card_payment' },
  ] as const;
  return kinds.flatMap(({ type, tag, category }) => {
    const matching = rows.filter((row) => row.category === category && row.tag === tag);
    return [...groupBy(matching, ({ counterparty }) => counterparty ?? 'Unnamed')].map(([name, own]) => ({
      type,
      name,
      total: absolute(sumOf(own, ({ amount }) => amount)),
      transaction_ids: own.map(({ id }) => id),
      unreconciled: scope.restsOnUnreconciled(own),
    }));
  });
}

import type { WriteSheet } from 'hucre';

import type { Position } from '../../underwriting/book-data.ts';
import { type Content, liveMoney, liveRatio, mark, money, serial } from './cells.ts';
import { listSheet } from './list-sheet.ts';
import { monthlyAverage } from './months-sheet.ts';
import { type Plan, sumWhere } from './plan.ts';
import { inWords, positionStatus } from './wording.ts';

export function positionsSheet(plan: Plan): WriteSheet {
  const { parsed, analytics } = plan.book;
  const weights = new Map(analytics.debt.positions.map((weight) => [weight.position_id, weight.holdback]));
  const outside = new Set(
    parsed.transactions
      .filter(
        (row) =>
          /loan_payment|returned_payment/.test(row.tag) && !row.excluded && !row.counts_in.includes('debt_payments'),
      )
      .map((row) => row.position_id),
  );
  // The debt column is zero on rows outside the headline figures, so such a position keeps its stated total.
  const paid = (position: Position, number: string): Content =>
    outside.has(position.id)
      ? money(position.total_paid)
      : liveMoney(sumWhere(plan, 'debt_payment', ['position', number]), position.total_paid);
  const holdback = (monthly: string, cached: number | null): Content =>
    cached === null ? null : liveRatio(monthly, `ROUND(${monthlyAverage(plan, 'true_revenue')},2)`, cached);
  const isActive = (position: Position): boolean => position.status === 'active' && weights.has(position.id);

  return listSheet(
    plan.positions,
    parsed.positions,
    {
      number: { heading: 'No.', width: 6, format: 'count', content: (one) => plan.positionNumbers.get(one.id) ?? '' },
      lender: {
        heading: 'Lender',
        width: 32,
        format: 'text',
        content: (one) => (one.currency === analytics.basis.currency ? one.lender : `${one.lender} (${one.currency})`),
        total: () => 'Active positions',
      },
      type: { heading: 'Type', width: 14, format: 'text', content: (one) => inWords(one.type) },
      status: { heading: 'Status', width: 11, format: 'text', content: positionStatus },
      frequency: { heading: 'Frequency', width: 13, format: 'text', content: (one) => inWords(one.frequency) },
      payment: { heading: 'Latest payment', width: 13, format: 'money', content: (one) => money(one.payment_amount) },
      monthly: {
        heading: 'Monthly cost',
        width: 13,
        format: 'money',
        content: (one) => (isActive(one) ? money(one.monthly_payment) : ''),
        total: () => liveMoney(`SUM(${plan.positions.range('monthly')})`, analytics.debt.monthly_payment),
      },
      holdback: {
        heading: 'Share of revenue',
        width: 11,
        format: 'ratio',
        content: (one, beside) => (isActive(one) ? holdback(beside('monthly'), weights.get(one.id) ?? null) : ''),
        total: (beside) => holdback(beside('monthly'), analytics.debt.holdback),
      },
      payments: { heading: 'Payments', width: 11, format: 'count', content: (one) => one.payment_count },
      paid: {
        heading: 'Paid, net of returns',
        width: 14,
        format: 'money',
        content: (one, beside) => paid(one, beside('number')),
      },
      funded: { heading: 'Funded', width: 14, format: 'money', content: (one) => money(one.total_disbursed) },
      first: {
        heading: 'First payment',
        width: 13,
        format: 'date',
        content: (one) => serial(one.first_payment_date) ?? '',
      },
      last: {
        heading: 'Last payment',
        width: 13,
        format: 'date',
        content: (one) => serial(one.last_payment_date) ?? '',
      },
      returned: { heading: 'Returned', width: 10, format: 'count', content: (one) => one.returned_payment_count },
      missed: { heading: 'Missed', width: 9, format: 'count', content: (one) => one.missed_payment_dates.length },
      balance: {
        heading: 'Estimated balance',
        width: 14,
        format: 'money',
        content: (one) => money(one.estimated_balance),
      },
      statement: {
        heading: 'Note',
        width: 15,
        format: 'text',
        content: (one) => mark(one.unreconciled),
        total: () => mark(analytics.unreconciled),
      },
    },
    'No debts were found in the statements.',
  );
}

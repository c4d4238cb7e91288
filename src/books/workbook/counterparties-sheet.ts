import type { WriteSheet } from 'hucre';
import { ratioOf } from '../../common/arithmetic.ts';
import { type Cents, subtract, sumOf, ZERO } from '../../ledger/money.ts';
import type { Counterparty } from '../../underwriting/book-data.ts';
import { liveMoney, liveRatio, mark, serial } from './cells.ts';
import { addresses, listSheet } from './list-sheet.ts';
import { figureFormulas, type Plan } from './plan.ts';
import { inWords } from './wording.ts';

type Line = Pick<Counterparty, 'name' | 'total_in' | 'total_out' | 'revenue' | 'unreconciled'> &
  Partial<Counterparty> & { number: number };

const KEYS = ['name', 'tag', 'rows', 'in', 'out', 'revenue', 'share', 'first', 'last', 'note'] as const;

export function counterpartiesSheet(plan: Plan): WriteSheet {
  const { analytics } = plan.book;
  const lines = linesOf(plan);
  const at = addresses('Counterparties', KEYS, lines.length);
  const sums = (line: Line): ReturnType<typeof figureFormulas> =>
    figureFormulas(plan, ['party_number', String(line.number)]);
  return listSheet(
    at,
    lines,
    {
      name: { heading: 'Counterparty', width: 40, format: 'text', content: (line) => line.name, total: () => 'All' },
      tag: { heading: 'Mainly', width: 20, format: 'text', content: (line) => inWords(line.tag ?? '') },
      rows: { heading: 'Rows', width: 8, format: 'count', content: (line) => line.transaction_count ?? '' },
      in: {
        heading: 'Received',
        width: 15,
        format: 'sparse_money',
        content: (line) => liveMoney(sums(line).total_deposits, line.total_in),
        total: () => liveMoney(`SUM(${at.range('in')})`, analytics.total_deposits),
      },
      out: {
        heading: 'Paid',
        width: 15,
        format: 'sparse_money',
        content: (line) => liveMoney(sums(line).total_withdrawals, line.total_out),
        total: () => liveMoney(`SUM(${at.range('out')})`, analytics.total_withdrawals),
      },
      revenue: {
        heading: 'True revenue',
        width: 15,
        format: 'sparse_money',
        content: (line) => liveMoney(sums(line).true_revenue, line.revenue),
        total: () => liveMoney(`SUM(${at.range('revenue')})`, analytics.true_revenue),
      },
      share: {
        heading: 'Share of revenue',
        width: 11,
        format: 'ratio',
        content: (line, beside) =>
          liveRatio(beside('revenue'), at.cell('revenue', lines.length), ratioOf(line.revenue, analytics.true_revenue)),
      },
      first: { heading: 'First', width: 13, format: 'date', content: (line) => serial(line.first_date ?? null) ?? '' },
      last: { heading: 'Last', width: 13, format: 'date', content: (line) => serial(line.last_date ?? null) ?? '' },
      note: {
        heading: 'Note',
        width: 15,
        format: 'text',
        content: (line) => mark(line.unreconciled),
        total: () => mark(analytics.unreconciled),
      },
    },
    'No transactions count toward the figures.',
  );
}

/** The largest counterparties, then one line for the rest, so that the sheet adds up to the Book. */
function linesOf({ book: { analytics }, partyNumbers }: Plan): Line[] {
  if (analytics.total_deposits === null) return [];
  const named = analytics.counterparties
    .slice(0, partyNumbers.size)
    .map((party, index) => ({ ...party, number: index + 1 }));
  const rest = (whole: Cents | null, key: 'total_in' | 'total_out' | 'revenue'): Cents =>
    subtract(
      whole ?? ZERO,
      sumOf(named, (line) => line[key]),
    );
  const others = {
    number: 0,
    name: 'Others, and rows that name nobody',
    total_in: rest(analytics.total_deposits, 'total_in'),
    total_out: rest(analytics.total_withdrawals, 'total_out'),
    revenue: rest(analytics.true_revenue, 'revenue'),
    unreconciled: analytics.unreconciled,
  };
  return [...named, others];
}

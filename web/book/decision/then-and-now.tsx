import clsx from 'clsx';
import type { ReactNode } from 'react';
import { formatMoney, formatNumber, formatPercent, labelOf } from '../../ui/format.ts';
import { Table } from '../../ui/layout.tsx';
import type { Decision } from './use-deal.ts';

type Figures = Decision['figures'];
export interface Compared {
  at_decision: Figures;
  now: Figures;
}

const FIGURES: [string, (figures: Figures) => string][] = [
  ['True revenue', (figures) => formatMoney(figures.true_revenue, figures.currency)],
  ['True revenue a month', (figures) => formatMoney(figures.average_monthly_revenue, figures.currency)],
  ['Average daily balance', (figures) => formatMoney(figures.average_daily_balance, figures.currency)],
  ['Days negative', (figures) => formatNumber(figures.days_negative)],
  ['NSF items', (figures) => formatNumber(figures.nsf_count)],
  ['Debt to income', (figures) => formatPercent(figures.debt_to_income, 2)],
  ['Active positions', (figures) => formatNumber(figures.active_positions)],
  ['Buy box', (figures) => labelOf(figures.screening) + (figures.condition ? ', unsettled' : '')],
];

export function figuresCompared({ at_decision, now }: Compared): { label: string; was: string; is: string }[] {
  return FIGURES.map(([label, show]) => ({ label, was: show(at_decision), is: show(now) }));
}

export function ThenAndNow({ label, compared }: { label: string; compared: Compared }): ReactNode {
  return (
    <Table label={label}>
      <thead>
        <tr>
          <td />
          <th className="figure">Then</th>
          <th className="figure">Now</th>
        </tr>
      </thead>
      <tbody className="[&_:is(th,td)]:py-1.5">
        {figuresCompared(compared).map(({ label: figure, was, is }) => (
          <tr key={figure}>
            <th scope="row" className="font-normal text-muted-foreground">
              {figure}
            </th>
            <td className="figure">{was}</td>
            <td className={clsx('figure', was === is ? 'text-muted-foreground' : 'font-semibold')}>{is}</td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

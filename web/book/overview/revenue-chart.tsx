import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, ResponsiveContainer, Tooltip, XAxis, YAxis } from 'recharts';
import { formatMoney, formatMonth } from '../../ui/format.ts';
import { useBook } from '../book-context.ts';
import { AXIS, GRID, MARGIN, TOOLTIP } from './chart-style.ts';

const SERIES = [
  { metric: 'total_deposits', label: 'Deposits', colour: 'var(--color-chart-2)' },
  { metric: 'true_revenue', label: 'True revenue', colour: 'var(--color-chart-1)' },
  { metric: 'debt_payments', label: 'Debt payments', colour: 'var(--color-chart-3)' },
];
const COVERAGE_NOTES = { full: '', partial: ' (part)', none: ' (missing)' };

export default function RevenueChart(): ReactNode {
  const { data, currency, showRows } = useBook();
  const months = data.analytics.months.map((month) => ({
    ...month,
    label: formatMonth(month.month) + COVERAGE_NOTES[month.coverage],
  }));
  if (months.length === 0) return <p className="m-auto text-sm text-muted-foreground">There are no statements yet.</p>;
  return (
    <>
      <ResponsiveContainer className="min-h-0 flex-1">
        <BarChart
          data={months}
          margin={MARGIN}
          barGap={2}
          aria-label="Deposits, true revenue and debt payments by month"
        >
          <CartesianGrid {...GRID} />
          <XAxis {...AXIS} dataKey="label" />
          <YAxis {...AXIS} width="auto" tickFormatter={(amount: number) => formatMoney(amount, currency, 'compact')} />
          <Tooltip
            {...TOOLTIP}
            cursor={{ fill: 'var(--color-muted)' }}
            formatter={(amount) => formatMoney(Number(amount), currency)}
          />
          {SERIES.map(({ metric, label, colour }) => (
            <Bar
              key={metric}
              name={label}
              dataKey={metric}
              fill={colour}
              radius={[2, 2, 0, 0]}
              maxBarSize={26}
              cursor="pointer"
              isAnimationActive={false}
              onClick={({ payload }) => showRows({ metric, period: payload.month })}
            />
          ))}
        </BarChart>
      </ResponsiveContainer>
      <ul className="flex justify-center gap-4 text-muted-foreground">
        {SERIES.map(({ label, colour }) => (
          <li key={label} className="flex items-center gap-1.5">
            <span className="size-2 rounded-xs" style={{ background: colour }} />
            {label}
          </li>
        ))}
      </ul>
    </>
  );
}

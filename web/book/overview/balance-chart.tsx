import type { ReactNode } from 'react';
import { Area, AreaChart, CartesianGrid, ReferenceLine, ResponsiveContainer, Tooltip, XAxis, YAxis } from 'recharts';
import { formatDate, formatDay, formatMoney } from '../../ui/format.ts';
import { useBook } from '../book-context.ts';
import { AXIS, GRID, MARGIN, TOOLTIP } from './chart-style.ts';

export default function BalanceChart(): ReactNode {
  const { data, currency, showRows } = useBook();
  const days = data.analytics.daily_balances;
  if (days.every(({ balance }) => balance === null))
    return <p className="m-auto text-sm text-muted-foreground">The documents print no balance.</p>;
  return (
    <ResponsiveContainer>
      <AreaChart
        data={days}
        margin={MARGIN}
        aria-label="End-of-day balance"
        style={{ cursor: 'pointer' }}
        onClick={({ activeLabel }) => activeLabel && showRows({ period: String(activeLabel) })}
      >
        <CartesianGrid {...GRID} />
        <XAxis {...AXIS} dataKey="date" tickFormatter={formatDay} minTickGap={36} />
        <YAxis {...AXIS} width="auto" tickFormatter={(amount: number) => formatMoney(amount, currency, 'compact')} />
        <Tooltip
          {...TOOLTIP}
          labelFormatter={(date) => formatDate(String(date))}
          formatter={(amount) => formatMoney(Number(amount), currency)}
        />
        <Area
          name="Balance"
          dataKey="balance"
          type="stepAfter"
          stroke="var(--color-chart-1)"
          strokeWidth={1.5}
          fill="var(--color-chart-1)"
          fillOpacity={0.12}
          isAnimationActive={false}
        />
        {days.some(({ balance }) => balance !== null && balance < 0) && (
          <ReferenceLine y={0} stroke="var(--color-danger)" strokeDasharray="3 3" />
        )}
      </AreaChart>
    </ResponsiveContainer>
  );
}

import type { ReactNode } from 'react';
import {
  Area,
  AreaChart,
  CartesianGrid,
  Legend,
  ReferenceLine,
  ResponsiveContainer,
  Tooltip,
  XAxis,
  YAxis,
} from 'recharts';
import { formatDate, formatDay, formatMoney } from '../../ui/format.ts';
import { useBook } from '../book-context.ts';
import { AXIS, GRID, MARGIN, TOOLTIP } from './chart-style.ts';

interface Day {
  date: string;
  balance: number | null;
  replayed?: number | null;
}

function shortDay({ cx, cy, payload: day }: { cx?: number; cy?: number; payload?: Day }): ReactNode {
  const isNewlyShort = day && (day.balance ?? -1) >= 0 && (day.replayed ?? 0) < 0;
  return <circle key={day?.date} cx={cx} cy={cy} r={isNewlyShort ? 2 : 0} fill="var(--color-danger)" />;
}

/** With an offer's `replayed` balances, it also draws those and marks each day that they leave short. */
export default function BalanceChart({
  replayed,
}: {
  replayed?: { date: string; actual: number | null; replayed: number | null }[];
}): ReactNode {
  const { data, currency, showRows } = useBook();
  const days: Day[] =
    replayed?.map(({ actual, ...day }) => ({ ...day, balance: actual })) ?? data.analytics.daily_balances;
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
        {replayed && (
          <Area
            name="With the offer"
            dataKey="replayed"
            type="stepAfter"
            stroke="var(--color-chart-3)"
            strokeWidth={1.5}
            fill="none"
            dot={shortDay}
            isAnimationActive={false}
          />
        )}
        {replayed && <Legend iconType="plainline" labelStyle={{ color: 'var(--color-muted-foreground)' }} />}
        {days.some((day) => Math.min(day.balance ?? 0, day.replayed ?? 0) < 0) && (
          <ReferenceLine y={0} stroke="var(--color-danger)" strokeDasharray="3 3" />
        )}
      </AreaChart>
    </ResponsiveContainer>
  );
}

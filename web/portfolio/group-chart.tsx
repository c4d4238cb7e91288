import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, ResponsiveContainer, Tooltip, XAxis, YAxis } from 'recharts';
import { AXIS, GRID, MARGIN, TOOLTIP } from '../book/overview/chart-style.ts';
import { Card } from '../ui/layout.tsx';
import type { Group } from './measures.ts';

export interface Series {
  name: string;
  read(group: Group): number | null;
  colour?: string;
}

interface GroupChartProps {
  title: string;
  groups: Group[];
  /** Several are stacked. */
  series: Series[];
  format(value: number): string;
  /** It counts deals. */
  whole?: boolean;
}

const LONGEST_LABEL = 14;
const shorten = (label: string): string =>
  label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL - 1)}…` : label;

export function GroupChart({ title, groups, series, format, whole }: GroupChartProps): ReactNode {
  const legend = series.map(({ name, colour }) => (
    <span key={name} className="flex items-center gap-1.5 text-xs text-muted-foreground">
      <span className="size-2 rounded-xs" style={{ background: colour }} />
      {name}
    </span>
  ));
  return (
    <Card title={title} actions={series.length > 1 && legend}>
      <div className="h-48 text-xs">
        <ResponsiveContainer>
          <BarChart data={groups} margin={MARGIN} aria-label={title}>
            <CartesianGrid {...GRID} />
            <XAxis {...AXIS} dataKey="label" tickFormatter={shorten} />
            <YAxis {...AXIS} width="auto" allowDecimals={!whole} tickFormatter={(value: number) => format(value)} />
            <Tooltip
              {...TOOLTIP}
              cursor={{ fill: 'var(--color-muted)' }}
              formatter={(value) => format(Number(value))}
            />
            {series.map(({ name, read, colour = 'var(--color-chart-1)' }) => (
              <Bar
                key={name}
                name={name}
                dataKey={read}
                stackId="all"
                fill={colour}
                maxBarSize={36}
                isAnimationActive={false}
              />
            ))}
          </BarChart>
        </ResponsiveContainer>
      </div>
    </Card>
  );
}

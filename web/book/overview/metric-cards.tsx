import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Analytics } from '../../api/types.ts';
import { formatMoney, formatNumber, formatPercent, plural } from '../../ui/format.ts';
import { Unreconciled } from '../../ui/unreconciled.tsx';
import { useBook } from '../book-context.ts';
import { type Metric, useEvidence } from './evidence.tsx';

interface MetricCard {
  metric: Metric;
  label: string;
  value: string;
  note: string;
  /** What open questions could make of it. */
  range?: string | null;
  alarming?: boolean;
}

function cardsOf(figures: Analytics): MetricCard[] {
  const { basis, monthly_average: average, revenue_trend: trend } = figures;
  const exact = (amount: number | null): string => formatMoney(amount, basis.currency);
  const whole = (amount: number | null): string => formatMoney(amount, basis.currency, 'whole');
  const monthly = (amount: number | null): string =>
    amount === null ? 'No full month to average' : `${whole(amount)} a month`;
  const range = ({ low, high }: Analytics['ranges']['true_revenue']): string | null =>
    low === high ? null : `Could be ${whole(low)} to ${whole(high)}`;
  const counted = (
    metric: 'days_negative' | 'nsf_count' | 'overdraft_count',
    label: string,
    note: string,
  ): MetricCard => {
    const count = figures[metric];
    return {
      metric,
      label,
      value: formatNumber(count),
      note: count === null ? 'Not known' : note,
      alarming: Boolean(count),
    };
  };
  const lowDays = `${plural(figures.low_balance_days ?? 0, 'day')} under ${formatMoney(basis.low_balance_threshold, basis.currency, 'compact')}`;
  return [
    {
      metric: 'true_revenue',
      label: 'True revenue',
      value: exact(figures.true_revenue),
      note: [monthly(average.true_revenue), trend.direction].filter(Boolean).join(' · '),
      range: range(figures.ranges.true_revenue),
    },
    {
      metric: 'average_daily_balance',
      label: 'Average daily balance',
      value: exact(figures.average_daily_balance),
      note:
        figures.lowest_balance === null
          ? 'No balance is printed'
          : `Lowest ${whole(figures.lowest_balance)}${figures.low_balance_days ? ` · ${lowDays}` : ''}`,
      alarming: (figures.average_daily_balance ?? 0) < 0,
    },
    {
      metric: 'total_deposits',
      label: 'Total deposits',
      value: exact(figures.total_deposits),
      note: monthly(average.total_deposits),
    },
    {
      metric: 'total_withdrawals',
      label: 'Total withdrawals',
      value: exact(figures.total_withdrawals),
      note: monthly(average.total_withdrawals),
    },
    {
      metric: 'debt_payments',
      label: 'Debt to income',
      value: formatPercent(figures.debt_to_income),
      note: `${exact(figures.debt_payments)} paid`,
      range: range(figures.ranges.debt_payments),
    },
    counted(
      'days_negative',
      'Negative days',
      figures.days_negative
        ? `${basis.account_ids.length > 1 ? 'Any account · up' : 'Up'} to ${formatNumber(figures.longest_negative_run)} in a row`
        : 'Never below zero',
    ),
    counted(
      'nsf_count',
      'Returned items (NSF)',
      average.nsf_count === null ? 'Returned unpaid' : `${formatNumber(average.nsf_count, 1)} a month`,
    ),
    counted('overdraft_count', 'Overdrafts', 'Fees for items that were paid'),
  ];
}

export function MetricCards(): ReactNode {
  const { analytics } = useBook().data;
  const { open, dialog } = useEvidence();
  return (
    <section
      aria-label="Key figures"
      className="grid grid-cols-2 gap-px overflow-hidden rounded-lg border bg-border md:grid-cols-4"
    >
      {cardsOf(analytics).map(({ metric, label, value, note, range, alarming }) => (
        <button
          key={metric}
          type="button"
          onClick={() => open(metric)}
          className="group flex min-w-0 flex-col gap-0.5 bg-card px-4 py-3 text-left -outline-offset-2 hover:bg-background"
        >
          <span className="flex items-center justify-between text-muted-foreground">
            {label}
            <ChevronRight className="size-3.5 shrink-0 opacity-40 group-hover:opacity-100" />
          </span>
          <span
            className={clsx(
              'text-lg font-semibold tracking-tight tabular-nums wrap-anywhere lg:text-[1.375rem]',
              alarming && 'text-danger',
            )}
          >
            {value}
            <Unreconciled when={analytics.unreconciled} />
          </span>
          <span className="text-xs text-muted-foreground">{note}</span>
          {range && <span className="text-xs font-medium text-warning">{range}</span>}
        </button>
      ))}
      {dialog}
    </section>
  );
}

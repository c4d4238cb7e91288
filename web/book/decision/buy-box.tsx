import type { MetricUnit } from '@server/underwriting/book-data';
import type { ReactNode } from 'react';
import { formatMoney, formatNumber, UNKNOWN } from '../../ui/format.ts';
import { Card } from '../../ui/layout.tsx';
import { Unreconciled } from '../../ui/unreconciled.tsx';
import { useBook } from '../book-context.ts';
import { ResultBadge } from '../statuses.tsx';

/** With every digit that the rule compared, so that a near miss never looks like a match. */
function formatMetric(value: number | null, unit: MetricUnit, currency: string): string {
  if (value === null) return UNKNOWN;
  if (unit === 'money') return formatMoney(value, currency, Number.isInteger(value) ? 'whole' : 'exact');
  if (unit === 'ratio') return `${formatNumber(value * 100)}%`;
  return formatNumber(value, 4) + (unit === 'multiple' ? '×' : '');
}

export function BuyBox({ actions }: { actions?: ReactNode }): ReactNode {
  const { data, currency } = useBook();
  const { result, rules } = data.analytics.screening;
  if (rules.length === 0)
    return <Card title="Buy box" description="The organisation has no rules." actions={actions} />;
  return (
    <Card
      title="Buy box"
      flush
      actions={
        <>
          {actions}
          <ResultBadge result={result} />
        </>
      }
    >
      <ul className="divide-y">
        {rules.map(({ label, unit, comparison, threshold, value, result, unreconciled }) => (
          <li key={`${label} ${comparison} ${threshold}`} className="flex items-center gap-3 px-4 py-1.5">
            <div className="min-w-0 flex-1">
              {label}
              <div className="text-xs text-muted-foreground">
                {comparison === 'at_least' ? 'At least' : 'At most'} {formatMetric(threshold, unit, currency)}
              </div>
            </div>
            <span className="figure font-medium">
              {formatMetric(value, unit, currency)}
              <Unreconciled when={unreconciled} />
            </span>
            <span className="flex min-w-14 justify-end">
              <ResultBadge result={result} />
            </span>
          </li>
        ))}
      </ul>
    </Card>
  );
}

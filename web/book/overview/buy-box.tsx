import type { ScreeningMetric } from '@server/underwriting/book-data';
import type { ReactNode } from 'react';
import { labelOf, UNKNOWN } from '../../ui/format.ts';
import { Card } from '../../ui/layout.tsx';
import { Unreconciled } from '../../ui/unreconciled.tsx';
import { useBook } from '../book-context.ts';
import { ResultBadge } from '../statuses.tsx';
import { type Metric, useEvidence } from './evidence.tsx';

const EVIDENCE: Partial<Record<ScreeningMetric, Metric>> = {
  average_monthly_revenue: 'true_revenue',
  lowest_monthly_revenue: 'true_revenue',
  average_revenue_deposit_count: 'true_revenue',
  fewest_revenue_deposits: 'true_revenue',
  average_monthly_deposits: 'total_deposits',
  average_daily_balance: 'average_daily_balance',
  low_balance_days: 'average_daily_balance',
  days_negative: 'days_negative',
  most_negative_days: 'days_negative',
  nsf_count: 'nsf_count',
  average_monthly_nsf_count: 'nsf_count',
  overdraft_count: 'overdraft_count',
  debt_to_income: 'debt_payments',
  holdback: 'debt_payments',
  active_positions: 'debt_payments',
  active_advances: 'debt_payments',
};

const WORST_FIRST = ['fail', 'not_available', 'pass'];

const whole = (text: string): string => text.replace(/\.00$/, '');

export function BuyBox({ actions }: { actions?: ReactNode }): ReactNode {
  const { data } = useBook();
  const { result, rules, settled, condition } = data.analytics.screening;
  const { open, dialog } = useEvidence();
  function shownValue({ metric, found }: Pick<(typeof rules)[number], 'metric' | 'found'>): ReactNode {
    const [text, evidence] = [whole(found ?? UNKNOWN), EVIDENCE[metric]];
    if (!evidence || found === null) return text;
    return (
      <button type="button" className="min-w-6 text-right hover:underline" onClick={() => open(evidence)}>
        {text}
      </button>
    );
  }
  if (rules.length === 0)
    return <Card title="Buy box" description="The organisation has no rules." actions={actions} />;
  return (
    <Card
      title="Buy box"
      description={condition && `${labelOf(result)}, ${condition}.`}
      anchor="buy-box"
      className="computed"
      flush
      actions={
        <>
          {actions}
          <ResultBadge result={result} settled={settled} />
        </>
      }
    >
      <ul className="divide-y">
        {rules
          .toSorted((a, b) => WORST_FIRST.indexOf(a.result) - WORST_FIRST.indexOf(b.result))
          .map(({ metric, label, requirement, found, result, unreconciled }) => (
            <li key={`${label} ${requirement}`} className="flex items-center gap-3 px-4 py-1.5">
              <div className="min-w-0 flex-1">
                {label}
                <div className="text-xs text-muted-foreground first-letter:uppercase">{whole(requirement)}</div>
              </div>
              <span className="figure font-medium">
                {shownValue({ metric, found })}
                <Unreconciled when={unreconciled} />
              </span>
              <span className="flex min-w-14 justify-end">
                <ResultBadge result={result} />
              </span>
            </li>
          ))}
      </ul>
      {dialog}
    </Card>
  );
}

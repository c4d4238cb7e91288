import type { ReactNode } from 'react';
import type { BookData } from '../../api/types.ts';
import { DialogButton } from '../../ui/dialog.tsx';
import { formatMoney, labelOf } from '../../ui/format.ts';
import { Card } from '../../ui/layout.tsx';
import { Unreconciled } from '../../ui/unreconciled.tsx';
import { useBook } from '../book-context.ts';
import { RevenueDialog } from '../corrections/revenue-dialog.tsx';
import { type RowFilter, sumOf } from '../transactions/row-filter.ts';

interface Step {
  label: string;
  amount: number | null;
  filter: RowFilter;
  isTotal?: boolean;
}

/** What is taken from the deposits, by tag. Made from the rows' own `counts_in`, so it holds under any policy. */
function deductions({ parsed }: BookData): Step[] {
  const amounts = new Map<string, number[]>();
  for (const { tag, amount, counts_in } of parsed.transactions) {
    const isRevenue = counts_in.includes('true_revenue');
    if (amount > 0 ? isRevenue || !counts_in.includes('total_deposits') : !isRevenue) continue;
    if (!amounts.has(tag)) amounts.set(tag, []);
    amounts.get(tag)?.push(-Math.abs(amount));
  }
  return [...amounts]
    .map(([tag, own]) => ({
      label: tag === 'revenue' ? 'Revenue that the policy leaves out' : labelOf(tag),
      amount: sumOf(own),
      filter: tag === 'returned_deposit' ? { tag, metric: 'true_revenue' } : { tag, only: 'not_revenue' },
    }))
    .sort((a, b) => a.amount - b.amount);
}

export function RevenueBridge(): ReactNode {
  const { data, currency, canEdit, showRows } = useBook();
  const { total_deposits, true_revenue, unreconciled } = data.analytics;
  const steps: Step[] = [
    { label: 'Total deposits', amount: total_deposits, filter: { metric: 'total_deposits' }, isTotal: true },
    ...deductions(data),
    { label: 'True revenue', amount: true_revenue, filter: { metric: 'true_revenue' }, isTotal: true },
  ];
  const edit = canEdit && (
    <DialogButton size="sm" variant="ghost" dialog={(close) => <RevenueDialog onClose={close} />}>
      What counts
    </DialogButton>
  );
  return (
    <Card title="From deposits to revenue" flush actions={edit}>
      <div className="py-1.5">
        {steps.map(({ label, amount, filter, isTotal }) => (
          <button
            key={label}
            type="button"
            onClick={() => showRows(filter)}
            className={`flex w-full justify-between gap-3 px-4 py-1 text-left -outline-offset-2 hover:bg-background ${isTotal ? 'font-medium' : 'text-muted-foreground'}`}
          >
            {label}
            <span className="figure">
              {formatMoney(amount, currency)}
              <Unreconciled when={unreconciled} />
            </span>
          </button>
        ))}
      </div>
    </Card>
  );
}

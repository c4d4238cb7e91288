import { type ReactNode, useMemo } from 'react';
import type { Transaction } from '../../api/types.ts';
import { formatMoney, plural } from '../../ui/format.ts';
import { Unreconciled } from '../../ui/unreconciled.tsx';
import { type RowContext, useRowContext } from './row-cells.tsx';

interface Total {
  inCents: number;
  outCents: number;
  unreconciled: boolean;
}

function totalsByCurrency(rows: Transaction[], { accounts, unreconciled }: RowContext): Map<string, Total> {
  const totals = new Map<string, Total>();
  for (const { account_id, statement_id, amount, excluded } of rows) {
    if (excluded) continue;
    const currency = accounts.get(account_id)?.currency ?? '';
    const total = totals.get(currency) ?? { inCents: 0, outCents: 0, unreconciled: false };
    total[amount > 0 ? 'inCents' : 'outCents'] += Math.round(Math.abs(amount) * 100);
    total.unreconciled ||= unreconciled.has(statement_id);
    totals.set(currency, total);
  }
  return totals;
}

/** Adds up the listed rows, so that the figure which opened them can be checked. */
export function Totals({ rows }: { rows: Transaction[] }): ReactNode {
  const context = useRowContext();
  const totals = useMemo(() => [...totalsByCurrency(rows, context)], [rows, context]);
  const excluded = useMemo(() => rows.filter((row) => row.excluded).length, [rows]);
  return (
    <p
      role="status"
      aria-label="Totals"
      className="computed mr-auto flex flex-wrap gap-x-4 text-muted-foreground tabular-nums"
    >
      <span>
        {plural(rows.length, 'row')}
        {excluded > 0 && `, ${excluded} excluded and not added`}
      </span>
      {totals.map(([currency, { inCents, outCents, unreconciled }]) => (
        <span key={currency} className="flex flex-wrap gap-x-4">
          <span>In {formatMoney(inCents / 100, currency)}</span>
          <span>Out {formatMoney(outCents / 100, currency)}</span>
          <span className="font-semibold text-foreground">
            Net {formatMoney((inCents - outCents) / 100, currency)}
            <Unreconciled when={unreconciled} />
          </span>
        </span>
      ))}
    </p>
  );
}

// biome-ignore-all lint/a11y/useSemanticElements lint/a11y/useFocusableInteractive: cells of a virtual grid, which holds the focus itself

import clsx from 'clsx';
import { memo, type ReactNode, useMemo } from 'react';
import type { Account, Parsed } from '../../api/types.ts';
import { Badge } from '../../ui/badge.tsx';
import { formatDate, formatDay, formatMoney, labelOf } from '../../ui/format.ts';
import { Unreconciled } from '../../ui/unreconciled.tsx';
import { useBook } from '../book-context.ts';
import type { ShownRow } from '../corrections/under-way.ts';
import { ReadByBadge, TagBadge } from '../statuses.tsx';
import { signalsOn } from './row-places.ts';

/** Columns drop out as the grid narrows. */
export const COLUMN_CLASSES = {
  date: 'w-12 shrink-0 @2xl:w-22',
  description: 'flex min-w-0 flex-1 items-center gap-1.5',
  counterparty: 'w-48 shrink-0 truncate @max-4xl:hidden',
  account: 'w-32 shrink-0 truncate @max-6xl:hidden',
  tag: 'w-34 shrink-0 @max-lg:hidden',
  amount: 'figure min-w-22 shrink-0 @2xl:min-w-28',
  balance: 'figure w-28 shrink-0 @max-5xl:hidden',
};

export interface RowContext {
  accounts: Map<string, Account>;
  /** Ids of statements. */
  unreconciled: Set<string>;
  /** Columns that would say nothing in this Book. */
  omitted: string[];
  tampering: Parsed['tampering'];
}

export function useRowContext(): RowContext {
  const { accounts, transactions, tampering } = useBook().data.parsed;
  return useMemo(() => {
    const broken = accounts.flatMap(({ statements }) => statements).filter(({ reconciled }) => reconciled === false);
    return {
      accounts: new Map(accounts.map((account) => [account.id, account])),
      tampering,
      unreconciled: new Set(broken.map(({ id }) => id)),
      omitted: [
        accounts.length > 1 ? [] : 'account',
        transactions.some(({ balance }) => balance !== null) ? [] : 'balance',
      ].flat(),
    };
  }, [accounts, transactions, tampering]);
}

export const RowCells = memo(({ row, context }: { row: ShownRow; context: RowContext }): ReactNode => {
  const { label, currency } = context.accounts.get(row.account_id) ?? {};
  const quiet = 'text-muted-foreground';
  return (
    <>
      <span role="gridcell" className={clsx(COLUMN_CLASSES.date, quiet, 'whitespace-nowrap')}>
        <span className="@max-2xl:hidden">{formatDate(row.date)}</span>
        <span className="@2xl:hidden">{formatDay(row.date)}</span>
      </span>
      <span role="gridcell" className={COLUMN_CLASSES.description}>
        <span title={row.description} className={clsx('truncate', row.excluded && `${quiet} line-through`)}>
          {row.description}
          {/* What the columns that have dropped out would say. */}
          <span className={clsx('block truncate text-[0.6875rem]/3 @4xl:hidden', quiet)}>
            <span className="mr-2 font-medium @lg:hidden">{labelOf(row.tag)}</span>
            {row.counterparty}
          </span>
        </span>
        {row.excluded && <Badge>Excluded</Badge>}
        <ReadByBadge row={row} />
        {signalsOn(row, context.tampering).length > 0 && (
          <Badge tone="danger" title="A sign of tampering points at this row">
            Suspect
          </Badge>
        )}
      </span>
      <span role="gridcell" className={clsx(COLUMN_CLASSES.counterparty, quiet)}>
        {row.counterparty}
      </span>
      {!context.omitted.includes('account') && (
        <span role="gridcell" className={clsx(COLUMN_CLASSES.account, quiet)}>
          {label}
        </span>
      )}
      <span role="gridcell" className={COLUMN_CLASSES.tag}>
        <TagBadge tag={row.tag} doubtful={row.doubtful} saving={row.saving} />
      </span>
      <span role="gridcell" className={clsx(COLUMN_CLASSES.amount, row.amount > 0 && 'font-medium text-positive')}>
        {formatMoney(row.amount, currency)}
        <Unreconciled when={context.unreconciled.has(row.statement_id)} />
      </span>
      {!context.omitted.includes('balance') && (
        <span role="gridcell" className={clsx(COLUMN_CLASSES.balance, (row.balance ?? 0) < 0 ? 'text-danger' : quiet)}>
          {row.balance !== null && formatMoney(row.balance, currency)}
        </span>
      )}
    </>
  );
});

import { Pencil } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Source, Transaction } from '../../api/types.ts';
import { Button } from '../../ui/button.tsx';
import { formatDay, formatMoney } from '../../ui/format.ts';
import { ScrollRegion } from '../../ui/layout.tsx';
import { useVisibleRows } from '../../ui/visible-rows.ts';
import { useBook } from '../book-context.ts';
import { FixRowDialog } from '../corrections/ledger-dialogs.tsx';
import { ReadByBadge } from '../statuses.tsx';

const ROW_HEIGHT = 32;

interface StatementRowsProps {
  rows: Transaction[];
  /** The index of the row that the viewer shows, or -1. */
  current: number;
  currency: string;
  onShow(source: Source): void;
}

export function StatementRows({ rows, current, currency, onShow }: StatementRowsProps): ReactNode {
  const { canEdit } = useBook();
  const scroller = useRef<HTMLElement>(null);
  const [fixing, setFixing] = useState<Transaction>();
  const { indexes, totalHeight, reveal } = useVisibleRows(scroller, { count: rows.length, height: ROW_HEIGHT });
  useEffect(() => {
    if (current >= 0) reveal(current);
  }, [current, reveal]);

  const hasBalances = rows.some(({ balance }) => balance !== null);

  function fix(row: Transaction): void {
    onShow(row.source);
    setFixing(row);
  }

  return (
    <ScrollRegion ref={scroller} label="Rows as read" className="min-h-64 flex-1 border-t max-lg:max-h-80">
      <ul className="relative" style={{ height: totalHeight }}>
        {indexes.map((index) => {
          const row = rows[index] as Transaction;
          return (
            <li
              key={row.id}
              aria-current={index === current}
              style={{ top: index * ROW_HEIGHT }}
              className="absolute inset-x-0 flex h-8 items-center border-b pr-2 hover:bg-background aria-[current=true]:bg-warning-soft"
            >
              <button
                type="button"
                onClick={() => onShow(row.source)}
                className="flex h-full min-w-0 flex-1 items-center gap-3 pr-2 pl-4 text-left -outline-offset-2 sm:pl-6"
              >
                <span className="w-12 shrink-0 whitespace-nowrap text-muted-foreground">{formatDay(row.date)}</span>
                <span className="min-w-0 flex-1 truncate">{row.description}</span>
                <ReadByBadge row={row} />
                <span className={row.amount > 0 ? 'figure min-w-20 text-positive' : 'figure min-w-20'}>
                  {formatMoney(row.amount, currency)}
                </span>
                {hasBalances && (
                  <span className="figure w-24 text-muted-foreground max-sm:hidden">
                    {row.balance !== null && formatMoney(row.balance, currency)}
                  </span>
                )}
              </button>
              {canEdit && (
                <Button
                  variant="ghost"
                  size="icon"
                  icon={Pencil}
                  aria-label={`Fix ${row.description}`}
                  onClick={() => fix(row)}
                />
              )}
            </li>
          );
        })}
      </ul>
      {fixing && <FixRowDialog row={fixing} onClose={() => setFixing(undefined)} />}
    </ScrollRegion>
  );
}

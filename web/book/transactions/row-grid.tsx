// biome-ignore-all lint/a11y/useSemanticElements lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: a table cannot place its rows freely, and the grid holds the focus and the keys for them
import clsx from 'clsx';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { type KeyboardEvent, type MouseEvent, type ReactNode, type RefObject, useEffect } from 'react';
import type { Transaction } from '../../api/types.ts';
import { labelOf } from '../../ui/format.ts';
import { useVisibleRows } from '../../ui/visible-rows.ts';
import { useBook } from '../book-context.ts';
import { COLUMN_CLASSES, RowCells, useRowContext } from './row-cells.tsx';
import type { RowOrder } from './row-order.ts';
import type { Selection } from './use-selection.ts';

const ROW_HEIGHT = 36;
const PAGE = 15;
const SORTABLE = ['date', 'description', 'counterparty', 'tag', 'amount'];

interface RowGridProps {
  scroller: RefObject<HTMLDivElement | null>;
  rows: Transaction[];
  /** When it changes, the grid returns to its top. */
  view: string;
  order: RowOrder;
  selection: Selection;
  onOrder(order: RowOrder): void;
  onPanel(open: boolean): void;
}

export function RowGrid({ scroller, rows, view, order, selection, onOrder, onPanel }: RowGridProps): ReactNode {
  const { canEdit } = useBook();
  const context = useRowContext();

  const visible = useVisibleRows(scroller, { count: rows.length, height: ROW_HEIGHT, header: ROW_HEIGHT });
  const { cursor, current } = selection;
  useEffect(() => {
    if (view) scroller.current?.scrollTo({ top: 0 });
  }, [view, scroller]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget) return;
    const key = (event.ctrlKey || event.metaKey ? 'Mod+' : '') + event.key.toLowerCase();
    const moves: Record<string, number> = {
      arrowdown: cursor + 1,
      j: cursor + 1,
      arrowup: cursor - 1,
      k: cursor - 1,
      pagedown: cursor + PAGE,
      pageup: cursor - PAGE,
      home: 0,
      end: rows.length - 1,
    };
    const target = moves[key];
    if (target !== undefined) {
      selection.moveTo(target, canEdit && event.shiftKey);
      visible.reveal(target);
    } else if (key === 'enter') {
      selection.moveTo(cursor);
      onPanel(true);
    } else if (key === 'escape') {
      selection.clear();
      onPanel(false);
    } else if (canEdit && (key === ' ' || key === 'x')) selection.toggle(cursor);
    else if (canEdit && key === 'Mod+a') selection.chooseAll();
    else return;
    event.preventDefault();
  }

  function onRowClick(event: MouseEvent, index: number): void {
    scroller.current?.focus({ preventScroll: true });
    const ticks = event.target instanceof Element && event.target.closest('[data-tick]');
    if (canEdit && event.shiftKey) selection.moveTo(index, true);
    else if (canEdit && (ticks || event.ctrlKey || event.metaKey)) selection.toggle(index);
    else {
      selection.moveTo(index);
      onPanel(true);
    }
  }

  const line = 'flex h-9 items-center gap-3 border-b px-4 @2xl:px-6';
  const cursorDrawn = visible.indexes.includes(cursor);
  return (
    <div
      ref={scroller}
      role="grid"
      tabIndex={0}
      aria-label="Transactions"
      aria-rowcount={rows.length + 1}
      aria-multiselectable={canEdit}
      aria-activedescendant={cursorDrawn ? current?.id : undefined}
      onKeyDown={onKeyDown}
      className="min-h-0 flex-1 overflow-y-auto -outline-offset-1 focus-visible:outline-1"
    >
      <div
        role="row"
        aria-rowindex={1}
        className={clsx(line, 'sticky top-0 z-10 bg-card text-xs font-medium text-muted-foreground')}
      >
        {canEdit && (
          <span role="columnheader" className="flex">
            <input
              type="checkbox"
              aria-label="Select all"
              className="size-4 accent-primary"
              checked={selection.chosen.length === rows.length}
              onChange={({ target }) => (target.checked ? selection.chooseAll() : selection.clear())}
            />
          </span>
        )}
        {Object.entries(COLUMN_CLASSES)
          .filter(([column]) => !context.omitted.includes(column))
          .map(([column, className]) => (
            <Heading key={column} column={column} className={className} order={order} onOrder={onOrder} />
          ))}
      </div>
      <div role="rowgroup" className="relative" style={{ height: visible.totalHeight }}>
        {visible.indexes.map((index) => {
          const row = rows[index] as Transaction;
          return (
            <div
              key={row.id}
              id={row.id}
              role="row"
              aria-rowindex={index + 2}
              aria-selected={canEdit ? selection.has(row) : undefined}
              onClick={(event) => onRowClick(event, index)}
              style={{ top: index * ROW_HEIGHT }}
              className={clsx(
                line,
                'absolute inset-x-0 cursor-pointer select-none hover:bg-background aria-selected:bg-primary-soft',
                index === cursor && 'bg-muted shadow-[inset_3px_0_var(--color-primary)]',
              )}
            >
              {canEdit && (
                <span role="gridcell" data-tick className="-m-2 flex p-2">
                  <input
                    type="checkbox"
                    aria-label="Select"
                    tabIndex={-1}
                    readOnly
                    checked={selection.has(row)}
                    className="size-4 accent-primary"
                  />
                </span>
              )}
              <RowCells row={row} context={context} />
            </div>
          );
        })}
      </div>
    </div>
  );
}

function Heading({
  column,
  className,
  order,
  onOrder,
}: Pick<RowGridProps, 'order' | 'onOrder'> & { column: string; className: string }): ReactNode {
  const sorted = order.by === column;
  const Arrow = order.descending ? ArrowDown : ArrowUp;
  const direction = order.descending ? 'descending' : 'ascending';
  return (
    <span role="columnheader" aria-sort={sorted ? direction : undefined} className={className}>
      {SORTABLE.includes(column) ? (
        <button
          type="button"
          className="inline-flex h-6 items-center gap-1 hover:text-foreground"
          onClick={() =>
            onOrder({ by: column as RowOrder['by'], descending: sorted ? !order.descending : column === 'amount' })
          }
        >
          {labelOf(column)}
          {sorted && <Arrow className="size-3" />}
        </button>
      ) : (
        labelOf(column)
      )}
    </span>
  );
}

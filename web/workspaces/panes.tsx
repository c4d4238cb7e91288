import { useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { ArrowLeft } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { Button } from '../ui/button.tsx';

interface PanesProps {
  list: ReactNode;
  /** Something is chosen, so a narrow screen shows it in place of the list. */
  open: boolean;
  onBack(): void;
  children: ReactNode;
}

/** A list beside the thing that is chosen in it. */
export function Panes({ list, open, onBack, children }: PanesProps): ReactNode {
  return (
    <div className="flex min-h-0 flex-1 bg-card">
      <div
        className={clsx(
          'flex min-w-0 flex-col max-md:flex-1 md:w-72 md:shrink-0 md:border-r xl:w-88',
          open && 'max-md:hidden',
        )}
      >
        {list}
      </div>
      <div className={clsx('flex min-w-0 flex-1 flex-col', !open && 'max-md:hidden')}>
        <div className="border-b px-2 py-1 md:hidden">
          <Button variant="ghost" icon={ArrowLeft} onClick={onBack}>
            Back
          </Button>
        </div>
        {children}
      </div>
    </div>
  );
}

interface RowsProps<Item> {
  label: string;
  items: Item[];
  keyOf(item: Item): string;
  height: number;
  /** The index of the item to keep in sight. */
  shown?: number;
  children(item: Item): ReactNode;
}

/** A list that may hold thousands, of which only those in sight are drawn. */
export function Rows<Item>({ label, items, keyOf, height, shown = -1, children }: RowsProps<Item>): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => height,
    overscan: 20,
  });
  useEffect(() => {
    if (shown >= 0) rows.scrollToIndex(shown);
  }, [rows, shown]);
  return (
    <div ref={scroller} className="min-h-0 flex-1 overflow-y-auto p-1.5">
      <ul aria-label={label} className="relative" style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => {
          const item = items[index] as Item;
          return (
            <li key={keyOf(item)} className="absolute inset-x-0 flex" style={{ top: start, height }}>
              {children(item)}
            </li>
          );
        })}
      </ul>
    </div>
  );
}

export function rowClass(chosen: boolean): string {
  return clsx('flex min-w-0 flex-1 items-center gap-2 rounded-md', chosen ? 'bg-primary-soft' : 'hover:bg-muted');
}

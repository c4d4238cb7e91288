import clsx from 'clsx';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import { ScrollRegion } from '../ui/layout.tsx';
import { useVisibleRows } from '../ui/visible-rows.ts';

const ROW_HEIGHT = 24;
const MAX_COLUMNS = 100;

interface CellGridProps {
  label: string;
  /** Rows of one cell are drawn as lines of text. */
  rows: string[][];
  /** Counted from 1. */
  highlightedRow?: number;
}

/** Numbered rows of text, of which only those in view are drawn. */
export function CellGrid({ label, rows, highlightedRow }: CellGridProps): ReactNode {
  const scroller = useRef<HTMLElement>(null);
  const widths = useMemo(() => columnWidths(rows), [rows]);
  const { indexes, totalHeight, reveal } = useVisibleRows(scroller, { count: rows.length, height: ROW_HEIGHT });
  useEffect(() => {
    if (highlightedRow) reveal(highlightedRow - 1, 'center');
  }, [reveal, highlightedRow]);

  const isTable = widths.length > 1;
  return (
    <ScrollRegion ref={scroller} label={label} className="min-h-0 flex-1 font-mono text-xs">
      <div className="relative" style={{ height: totalHeight }}>
        {indexes.map((index) => (
          <div
            key={index}
            aria-current={index + 1 === highlightedRow}
            className={clsx(
              'absolute flex min-w-full leading-6 aria-[current=true]:bg-warning-soft',
              isTable && 'border-b',
            )}
            style={{ top: index * ROW_HEIGHT, height: ROW_HEIGHT }}
          >
            <span className="sticky left-0 w-14 shrink-0 bg-muted pr-2 text-right text-muted-foreground select-none">
              {index + 1}
            </span>
            {widths.map((width, column) => (
              <span
                // biome-ignore lint/suspicious/noArrayIndexKey: a column has nothing but its place
                key={column}
                title={isTable ? rows[index]?.[column] : undefined}
                className={clsx('box-content shrink-0 px-2', isTable ? 'truncate border-r' : 'whitespace-pre')}
                style={isTable ? { width: `${width}ch` } : undefined}
              >
                {rows[index]?.[column]}
              </span>
            ))}
          </div>
        ))}
      </div>
    </ScrollRegion>
  );
}

function columnWidths(rows: string[][]): number[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.slice(0, MAX_COLUMNS).entries()) {
      widths[column] = Math.min(48, Math.max(widths[column] ?? 3, cell.length + 1));
    }
  }
  return widths;
}

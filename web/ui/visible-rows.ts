import { useVirtualizer } from '@tanstack/react-virtual';
import { type RefObject, useCallback } from 'react';

interface RowLayout {
  count: number;
  height: number;
  /** The height of a sticky heading above the rows. */
  header?: number;
}

interface VisibleRows {
  indexes: number[];
  totalHeight: number;
  /** By default, scrolls no further than it must to show this row. */
  reveal(index: number, align?: 'auto' | 'center'): void;
}

/** Which of many equally tall rows to draw. */
export function useVisibleRows(
  scroller: RefObject<HTMLElement | null>,
  { count, height, header = 0 }: RowLayout,
): VisibleRows {
  const list = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => height,
    scrollMargin: header,
    scrollPaddingStart: header,
    overscan: 8,
  });
  return {
    indexes: list.getVirtualItems().map(({ index }) => index),
    totalHeight: count * height,
    reveal: useCallback((index, align = 'auto') => list.scrollToIndex(index, { align }), [list]),
  };
}

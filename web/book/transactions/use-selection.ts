import { useMemo, useState } from 'react';
import type { Transaction } from '../../api/types.ts';

export interface Selection {
  /** Where the keyboard is; -1 before it is anywhere. */
  cursor: number;
  current: Transaction | undefined;
  /** The ticked rows among those listed, so that a change never reaches a row that a filter hides. */
  chosen: Transaction[];
  has(row: Transaction): boolean;
  /** With `extend`, also ticks every row on the way. */
  moveTo(index: number, extend?: boolean): void;
  toggle(index: number): void;
  chooseAll(): void;
  clear(): void;
}

/** It starts afresh when `view` changes, as it does with the filter. */
export function useSelection(rows: Transaction[], view: string): Selection {
  const [ids, setIds] = useState<ReadonlySet<string>>(new Set());
  const [place, setPlace] = useState<{ id?: string; index: number }>({ index: -1 });
  const [lastView, setLastView] = useState(view);
  if (view !== lastView) {
    setLastView(view);
    setIds(new Set());
    setPlace({ index: -1 });
  }
  const chosen = useMemo(() => (ids.size > 0 ? rows.filter(({ id }) => ids.has(id)) : []), [rows, ids]);
  // A row that a new tag takes out of the list leaves the cursor on the row that takes its place.
  const cursor = useMemo(() => {
    if (place.index < 0 || rows[place.index]?.id === place.id) return place.index;
    const moved = rows.findIndex(({ id }) => id === place.id);
    return moved >= 0 ? moved : Math.min(place.index, rows.length - 1);
  }, [rows, place]);

  function moveTo(wanted: number, extend = false): void {
    const index = Math.max(0, Math.min(rows.length - 1, wanted));
    setPlace({ id: rows[index]?.id, index });
    if (!extend) return;
    const from = cursor < 0 ? index : cursor;
    const passed = rows.slice(Math.min(from, index), Math.max(from, index) + 1);
    setIds(new Set([...ids, ...passed.map(({ id }) => id)]));
  }

  function toggle(index: number): void {
    const row = rows[index];
    if (!row) return;
    const next = new Set(ids);
    if (!next.delete(row.id)) next.add(row.id);
    setIds(next);
    moveTo(index);
  }

  return {
    cursor,
    current: rows[cursor],
    chosen,
    has: ({ id }) => ids.has(id),
    moveTo,
    toggle,
    chooseAll: () => setIds(new Set(rows.map(({ id }) => id))),
    clear: () => setIds(new Set()),
  };
}

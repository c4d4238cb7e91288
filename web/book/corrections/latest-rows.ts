import { useMemo } from 'react';
import type { Transaction } from '../../api/types.ts';
import { useBook } from '../book-context.ts';
import { withNewTags } from './under-way.ts';

export type SomeRows = [Transaction, ...Transaction[]];

/** The rows that a dialog was opened for, with what has been done to them since. */
export function useLatestRows(rows: SomeRows): SomeRows {
  const { data, underWay } = useBook();
  const latest = useMemo(() => new Map(data.parsed.transactions.map((row) => [row.id, row])), [data]);
  const found = rows.map((row) => latest.get(row.id) ?? row);
  return withNewTags(found, underWay) as SomeRows;
}

/** The value that they share, or else how many have each. */
export function tally(rows: Transaction[], describe: (row: Transaction) => string | null | undefined): string {
  const counts = new Map<string, number>();
  for (const row of rows) {
    const value = describe(row) ?? 'none';
    counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  return [...counts].map(([value, count]) => (counts.size > 1 ? `${value} (${count})` : value)).join(', ');
}

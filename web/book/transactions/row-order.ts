import type { Transaction } from '../../api/types.ts';

export interface RowOrder {
  by: 'date' | 'description' | 'counterparty' | 'tag' | 'amount';
  descending: boolean;
}

const { compare } = new Intl.Collator('en', { sensitivity: 'base' });

/** The rows arrive in posting order, which is the order by date. */
export function sortRows(rows: Transaction[], { by, descending }: RowOrder): Transaction[] {
  const sorted =
    by === 'date'
      ? rows
      : rows.toSorted(by === 'amount' ? (a, b) => a.amount - b.amount : (a, b) => compare(a[by] ?? '', b[by] ?? ''));
  return descending ? sorted.toReversed() : sorted;
}

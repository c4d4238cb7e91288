import { best } from '../../../common/collections.ts';
import { type Cents, MAX_CENTS, toCents } from '../../../ledger/money.ts';
import type { SheetValue } from '../../sources/sheets/sheet.ts';
import type { DecimalMark } from '../../values/money.ts';
import { parseAmount } from '../../values/money.ts';

/** Empty, or a placeholder that stands for nothing. */
export function isBlank(cell: SheetValue | undefined): boolean {
  return cell === undefined || (typeof cell === 'string' && /^([-–—*$€£\s]*|n\/?a|null|none)$/i.test(cell));
}

export function amountOf(cell: SheetValue | undefined, mark: DecimalMark = '.'): Cents | null {
  if (typeof cell !== 'number') return cell ? parseAmount(cell, mark) : null;
  return Math.abs(cell) * 100 <= MAX_CENTS ? toCents(cell) : null;
}

export function countOf<Item>(items: readonly Item[], test: (item: Item) => boolean): number {
  return items.reduce((count, item) => count + Number(test(item)), 0);
}

export function commonest<Value>(values: readonly Value[]): Value | undefined {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return best([...counts], ([, count]) => count)?.[0];
}

import type { CalendarDate } from '../../../ledger/dates.ts';
import type { Entry } from '../../tables/transactions/entries.ts';
import type { Table } from '../../tables/transactions/find-tables.ts';
import type { Direction } from '../../values/lexicon/directions.ts';
import type { MoneyToken } from '../../values/tokenize.ts';

/** A printed row with its day. */
export interface Row {
  entry: Entry;
  table: Table;
  date: CalendarDate;
  /** Its date is missing or does not exist, so it stands on the statement's last day. */
  isDateless: boolean;
  magnitude: number;
  /** Its own, or that of its twin in a list of checks. */
  checkNumber: string | null;
  /** The balance printed for it, on its line or on one of its own below. */
  balance: MoneyToken | null;
  /** Why it is set aside unless the arithmetic asks for it. */
  aside: 'repeat' | 'memo' | 'stray' | 'summary' | null;
}

/** The direction that a row's column or heading names. */
export function sideOf({ entry, table }: Row, isDebt: boolean): Direction | null {
  if (entry.column === 'in') return 1;
  if (entry.column === 'out' || entry.column === 'fee') return -1;
  if (entry.column !== 'amount') return null;
  if (table.role === 'checks') return -1;
  const direction = table.section?.direction ?? null;
  if (direction === 'payments') return isDebt ? 1 : -1;
  return direction;
}

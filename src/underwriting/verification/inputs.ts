import type { Source } from '../../documents/facts/source.ts';
import type { CalendarDate } from '../../ledger/dates.ts';
import type { Cents } from '../../ledger/money.ts';

// The little that verification needs to know of a Book. The Book's own types satisfy these.

export interface TaggedTransaction {
  date: CalendarDate;
  description: string;
  amount: Cents;
  tag: string;
  counterparty: string | null;
  excluded: boolean;
  source: Source | null;
}

export interface HeldAccount {
  excluded: boolean;
  holder: { business: string | null; people: readonly string[]; address: string | null };
}

export interface MonthOfRevenue {
  /** `YYYY-MM`. */
  month: string;
  true_revenue: Cents;
}

import type { LedgerRow } from '../assembly/ledger.ts';
import type { Transaction } from '../schema/ledger.ts';
import type { Position, PositionType } from '../schema/positions.ts';
import type { Category, Tag } from '../schema/tags.ts';
import type { Wording } from './wording.ts';

export interface Lender {
  name: string;
  /** Null when only the pattern of payments can tell. */
  type: PositionType | null;
  found_by: Position['found_by'];
  reason: string;
}

export interface Verdict {
  tag: Tag;
  category: Category;
  reason: string;
  /** Replaces the party that the wording names. */
  counterparty?: string | null;
  lender?: Lender;
  doubtful?: boolean;
  /** No rule knew the row, so a pair or a pattern may yet explain it. */
  fallback?: boolean;
  tagged_by?: Transaction['tagged_by'];
}

/** A row while it is being tagged. */
export interface Entry {
  row: LedgerRow;
  day: number;
  onDepositAccount: boolean;
  wording: Wording;
  verdict: Verdict;
  pair: Entry | null;
}

import type { LedgerRow } from '../assembly/ledger.ts';
import type { Position, PositionType } from '../schema/positions.ts';
import type { Category, Tag } from '../schema/tags.ts';
import type { Wording } from './parse/wording.ts';

/**
 * A row with no evidence is a sale or a cost, with the weight `presumed`. A tag is settled once it leads by `likely`.
 * So a hint against the presumption leaves a question, `likely` overturns it but leaves one too, and `strong` settles.
 */
export const WEIGHTS = {
  hint: 2,
  presumed: 3,
  likely: 4,
  /** The most that overturns the presumption and still leaves a question. */
  probable: 6,
  strong: 7,
  certain: 12,
  conclusive: 20,
  /** The organisation's own funder, which outweighs all that its rows may say. */
  registered: 40,
  /** What the bank says of a row outweighs what the row quotes: a funder's returned debit is no funding. */
  banksWord: 80,
  saved: 200,
} as const;

/** Clues from different sources add up. Of those from one source only the weightiest counts, as synonyms prove no more. */
export type Source =
  | 'presumption'
  | 'words'
  | 'name'
  | 'entry'
  | 'cadence'
  | 'amount'
  | 'size'
  | 'opposite_rows'
  | 'party'
  | 'trade'
  | 'papers'
  | 'saved_rule'
  | 'model';

export interface Lender {
  name: string;
  /** Null when only the pattern of payments can tell. */
  type: PositionType | null;
  found_by: Position['found_by'];
  reason: string;
}

export interface Clue {
  source: Source;
  tag: Tag;
  weight: number;
  reason: string;
  category?: Category;
  /** Replaces the party that the wording names. */
  counterparty?: string | null;
  lender?: Lender;
  /** It can raise a question, but never decide one. */
  isSuspicion?: boolean;
}

/** A row while evidence on it is gathered. Clues are only ever added. */
export interface Entry {
  readonly row: LedgerRow;
  readonly day: number;
  readonly onDepositAccount: boolean;
  readonly wording: Wording;
  /** Shared between rows that have the same, so it is replaced and never changed. */
  clues: readonly Clue[];
  /** The row that this one cancels or is cancelled by. */
  pair: Entry | null;
}

export function addClue(entries: Iterable<Entry>, clue: Clue): void {
  const longer = new Map<readonly Clue[], readonly Clue[]>();
  for (const entry of entries) {
    const clues = longer.get(entry.clues) ?? [...entry.clues, clue];
    longer.set(entry.clues, clues);
    entry.clues = clues;
  }
}

/** No clue of this weight says what the row is. */
export function hasNothingAsWeighty({ clues }: Entry, weight: number): boolean {
  return clues.every((clue) => clue.weight < weight || clue.isSuspicion);
}

export function isUnexplained(entry: Entry): boolean {
  return entry.onDepositAccount && hasNothingAsWeighty(entry, WEIGHTS.strong);
}

import { type Direction, opposite } from '../../values/lexicon/directions.ts';
import type { MoneyToken } from '../../values/tokenize.ts';
import type { Row } from './rows.ts';

/** What a statement leaves unsaid about its signs. */
export interface Convention {
  minusMeans: Direction;
  /** Balances are printed as what the holder owes. */
  owed: boolean;
}

/** What gave a row its direction, from the firmest to the weakest. */
export type Basis = 'mark' | 'column' | 'heading' | 'contrast' | 'words' | 'guess';

/** Rows that are printed alike, and so stand or fall together. */
export interface Group extends Pick<Row, 'table' | 'aside'> {
  postings: Posting[];
  basis: Basis;
  /** Its rows take their date from a row above. */
  undated: boolean;
  included: boolean;
  flipped: boolean;
}

/** A row as one reading has it. */
export interface Posting {
  row: Row;
  group: Group;
  direction: Direction;
  /** Nothing printed beside it gives its direction, so it may differ from the rest of its group. */
  free: boolean;
  /** Its own words hint at the direction that it started with. */
  hinted: boolean;
  /** The printed balances before and after it agree with it. */
  proven: boolean;
}

export function amountOf(posting: Posting): number {
  return posting.direction * posting.row.magnitude;
}

export function netOf(postings: Posting[]): number {
  return postings.reduce((sum, posting) => sum + amountOf(posting), 0);
}

export function isIncluded({ group }: Posting): boolean {
  return group.included;
}

export function sumOfIncluded(postings: Posting[]): number {
  return postings.reduce((sum, posting) => (posting.group.included ? sum + amountOf(posting) : sum), 0);
}

/** A printed balance as the holder's: negative when it is owed. */
export function signedBalance({ money }: MoneyToken, owed: boolean): number {
  const isNegative = money.mark === 'debit' || (money.mark !== 'credit' && (money.mark === 'minus') !== owed);
  return isNegative ? 0 - money.magnitude : money.magnitude;
}

export function flip(group: Group): void {
  group.flipped = !group.flipped;
  for (const posting of group.postings) posting.direction = opposite(posting.direction);
}

export function groupsOf(postings: Posting[]): Group[] {
  return [...new Set(postings.map((posting) => posting.group))];
}

/** Where every dated row has a balance and no undated line has one, those lines may only break a row down. */
export function mayBeDetails({ undated, table }: Group): boolean {
  const amounts = table.entries.filter(({ amount }) => amount);
  return (
    undated &&
    amounts.filter(({ hasOwnDate }) => hasOwnDate).length > 2 &&
    amounts.every(({ hasOwnDate, balance }) => hasOwnDate === (balance !== null))
  );
}

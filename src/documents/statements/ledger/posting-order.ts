import { groupBy } from '../../../common/collections.ts';
import { amountOf, type Posting, signedBalance } from './postings.ts';

/** A way in which printed rows may have been posted. */
export interface Order {
  name: string;
  arrange(printed: Posting[]): Posting[];
  /** A balance holds for the end of its day, whichever of the day's rows it stands on. */
  perDay: boolean;
}

const BY_DATE: Order = { name: 'by date', arrange: (printed) => byDate(alongDates(printed)), perDay: false };

/** The likeliest first. */
export const ORDERS: Record<'withBalances' | 'withoutBalances', Order[]> = {
  withoutBalances: [BY_DATE],
  withBalances: [
    { name: 'as printed, from the oldest', arrange: alongDates, perDay: false },
    { name: 'in reverse date order', arrange: (printed) => alongDates(printed).toReversed(), perDay: false },
    BY_DATE,
    {
      name: 'by date, each day backwards',
      arrange: (printed) => byDate(alongDates(printed).toReversed()),
      perDay: false,
    },
    { name: 'along their balances', arrange: alongBalances, perDay: false },
    { ...BY_DATE, name: 'by date, with a balance for each day', perDay: true },
  ],
};

export function byDate(postings: Posting[]): Posting[] {
  return postings.toSorted((a, b) => (a.row.date < b.row.date ? -1 : Number(a.row.date > b.row.date)));
}

/** As printed, or backwards where the newest row comes first. */
function alongDates(printed: Posting[]): Posting[] {
  let trend = 0;
  let before = printed[0]?.row;
  for (const { row } of printed) {
    if (before?.table === row.table && before.date !== row.date && !row.aside) trend += row.date > before.date ? 1 : -1;
    before = row;
  }
  return trend < 0 ? printed.toReversed() : printed;
}

/** Rows that were sorted after their balances were worked out still form a chain, each starting where one ends. */
function alongBalances(printed: Posting[]): Posting[] {
  const after = ({ row }: Posting): number => (row.balance ? signedBalance(row.balance, false) : Number.NaN);
  const before = (posting: Posting): number => after(posting) - amountOf(posting);
  const startingAt = groupBy(printed, before);
  const ends = new Set(printed.map(after));
  const chain: Posting[] = [];
  let next = printed.find((posting) => !ends.has(before(posting)));
  for (; next && chain.length < printed.length; next = startingAt.get(after(next))?.shift()) chain.push(next);
  return new Set(chain).size === printed.length ? chain : printed;
}

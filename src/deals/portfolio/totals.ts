import type { BookRow } from '../../books/book-row.ts';
import type { Db } from '../../platform/database/tables.ts';
import { lockOrganisation } from '../../platform/settings.ts';
import { MINUTE } from '../../platform/time.ts';
import type { DealStanding } from '../standing.ts';

// The Portfolio reads running totals, so that it costs the same for any number of deals. Each deal's share of them is
// kept, to be taken out again when the deal changes or is deleted.

export type Dimension = 'all' | 'month' | 'broker' | 'program' | 'trade';
export type Counts = Record<string, number>;

interface Entry {
  /** '' where it is not known. */
  groups: Record<Dimension, string>;
  counts: Counts;
}

declare module '../../platform/database/tables.ts' {
  interface Tables {
    /** Outlives its Book until the deletion is heard of. */
    portfolio_entries: { book_id: string; organisation_id: string; entry: string };
    portfolio_totals: { organisation_id: string; dimension: Dimension; name: string; decided: number; counts: string };
  }
}

/** Followed by a currency: amounts in two of them are never added. */
export const AMOUNT_IN = 'amount in ';

/** Brings the totals up to date with one deal. It is null once the deal is reopened or deleted. */
export async function recount(
  trx: Db,
  { id, organisation_id }: Pick<BookRow, 'id' | 'organisation_id'>,
  deal: DealStanding | null,
): Promise<void> {
  const entry = deal ? JSON.stringify(entryOf(deal)) : undefined;
  const stored = async (): Promise<string | undefined> =>
    (await trx.selectFrom('portfolio_entries').select('entry').where('book_id', '=', id).executeTakeFirst())?.entry;
  if (entry === (await stored())) return;

  await lockOrganisation(trx, organisation_id);
  const earlier = await stored();
  await trx.deleteFrom('portfolio_entries').where('book_id', '=', id).execute();
  if (earlier) await addToTotals(trx, organisation_id, JSON.parse(earlier), -1);
  if (!entry) return;
  await trx.insertInto('portfolio_entries').values({ book_id: id, organisation_id, entry }).execute();
  await addToTotals(trx, organisation_id, JSON.parse(entry), 1);
}

function entryOf({ book, first, latest, turning, offer, outcome }: DealStanding): Entry {
  const isFunded = book.deal_status === 'funded';
  const trade = latest.trade?.trim().toLowerCase() ?? '';
  const waited = Math.round((Date.parse(first.created_at) - Date.parse(book.created_at)) / MINUTE);
  return {
    groups: {
      all: '',
      month: turning.created_at.slice(0, 7),
      broker: book.broker ?? '',
      program: latest.program,
      trade: trade.charAt(0).toUpperCase() + trade.slice(1),
    },
    counts: {
      decided: 1,
      [latest.deal_status === 'declined' ? 'declined' : 'approved']: 1,
      ...(isFunded && { funded: 1 }),
      ...(isFunded && (offer ? { [AMOUNT_IN + offer.currency]: offer.amount } : { funded_without_offer: 1 })),
      ...(isFunded && outcome && { [outcome.outcome]: 1 }),
      // A record made at an upgrade does not know when it was decided.
      ...(!first.at_upgrade && { timed: 1, minutes: waited }),
    },
  };
}

async function addToTotals(trx: Db, organisation_id: string, { groups, counts }: Entry, sign: 1 | -1): Promise<void> {
  for (const [dimension, name] of Object.entries(groups) as [Dimension, string][]) {
    const key = { organisation_id, dimension, name };
    const row = await trx
      .deleteFrom('portfolio_totals')
      .where((total) => total.and(key))
      .returning('counts')
      .executeTakeFirst();
    const sums: Counts = JSON.parse(row?.counts ?? '{}');
    for (const [counter, count] of Object.entries(counts)) sums[counter] = (sums[counter] ?? 0) + sign * count;
    if (!sums.decided) continue;
    await trx
      .insertInto('portfolio_totals')
      .values({ ...key, decided: sums.decided, counts: JSON.stringify(sums) })
      .execute();
  }
}

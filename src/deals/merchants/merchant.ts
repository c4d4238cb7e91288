import { z } from 'zod';
import { type BookRow, findBook } from '../../books/book-row.ts';
import { keyFiguresOf } from '../../books/listing/key-figures.ts';
import { loadBook } from '../../books/load-book.ts';
import { dealStatusSchema, keyFiguresSchema } from '../../books/schemas.ts';
import { snapshotFigures } from '../../books/snapshots.ts';
import { organisationName } from '../../identity/organisations.ts';
import type { Platform } from '../../platform/platform.ts';
import { type BookData, earlierSubmissionSchema } from '../../underwriting/book-data.ts';
import { type DealStanding, dealStanding } from '../standing.ts';
import { carriable } from './carry-over.ts';
import { ownAdvance, ownAdvanceSchema } from './own-advance.ts';

const comparisonSchema = z.object({
  book_id: z.string(),
  name: z.string(),
  deal_status: dealStatusSchema,
  decided_at: z.string(),
  at_decision: keyFiguresSchema,
  now: keyFiguresSchema,
  own_advance: ownAdvanceSchema.nullable().describe('Null unless it was funded'),
});

export const merchantSchema = z.object({
  earlier: z.array(earlierSubmissionSchema).describe('The merchant’s earlier Books, newest first'),
  last_deal: comparisonSchema.nullable().describe('The last that was funded, or else decided, against this Book'),
  can_carry_over: z.int().describe('Corrections of owners and streams that earlier Books have and this one lacks'),
});
export type Merchant = z.infer<typeof merchantSchema>;

export async function viewMerchant(platform: Platform, book: BookRow): Promise<Merchant> {
  const { data } = await loadBook(platform, book);
  const earlier = data.parsed.earlier_submissions;
  const decided: DealStanding[] = [];
  for (const { book_id } of earlier) {
    const other = await findBook(platform.db, book.organisation_id, book_id);
    const deal = other && (await dealStanding(platform.db, other));
    if (deal) decided.push(deal);
  }
  const last = decided.find((deal) => deal.book.deal_status === 'funded') ?? decided[0];
  const can_carry_over = (await carriable(platform, book, earlier)).length;
  return { earlier, can_carry_over, last_deal: last ? await compare(platform, last, data) : null };
}

async function compare(
  platform: Platform,
  { book, latest, offer }: DealStanding,
  now: BookData,
): Promise<z.infer<typeof comparisonSchema>> {
  const isFunded = book.deal_status === 'funded';
  return {
    book_id: book.id,
    name: book.name,
    deal_status: latest.deal_status,
    decided_at: latest.created_at,
    at_decision: await snapshotFigures(platform, book, latest.snapshot_id),
    now: keyFiguresOf(now),
    own_advance: isFunded ? ownAdvance(now, offer, await organisationName(platform.db, book.organisation_id)) : null,
  };
}

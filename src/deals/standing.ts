import type { BookRow } from '../books/book-row.ts';
import type { Db } from '../platform/database/tables.ts';
import { decisionRows } from './decisions/decisions.ts';
import type { DecisionRow } from './decisions/tables.ts';
import { getOffer, type SavedOffer } from './offers/offers.ts';
import { listOutcomes, type Outcome } from './outcomes.ts';

/** Where a decided deal stands. */
export interface DealStanding {
  book: BookRow;
  first: DecisionRow;
  latest: DecisionRow;
  /** The one that gave the deal its status. Deciding the same again does not move the day on which that happened. */
  turning: DecisionRow;
  offer: SavedOffer | null;
  outcome: Outcome | null;
}

/** Null while the deal is open, or if it was withdrawn before any decision. */
export async function dealStanding(db: Db, book: BookRow): Promise<DealStanding | null> {
  if (book.deal_status === 'new' || book.deal_status === 'in_review') return null;
  const decisions = await decisionRows(db, book);
  const [first, latest] = [decisions[0], decisions.at(-1)];
  if (!first || !latest) return null;
  const offer = latest.offer_id ? await getOffer(db, book, latest.offer_id) : null;
  const outcome = book.deal_status === 'funded' ? (await listOutcomes(db, book)).at(-1) : null;
  const turning = decisions[decisions.findLastIndex(({ deal_status }) => deal_status !== latest.deal_status) + 1];
  return { book, first, latest, turning: turning ?? latest, offer, outcome: outcome ?? null };
}

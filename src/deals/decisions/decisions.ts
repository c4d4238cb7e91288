import type { BookRow } from '../../books/book-row.ts';
import type { LoadedBook } from '../../books/load-book.ts';
import { readSnapshot, snapshotFigures } from '../../books/snapshots.ts';
import type { Db } from '../../platform/database/tables.ts';
import { notFound } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import { listOffers } from '../offers/offers.ts';
import type { Decision } from './schemas.ts';
import type { DecisionRow } from './tables.ts';

/** Oldest first. */
export function decisionRows(db: Db, { id }: Pick<BookRow, 'id'>): Promise<DecisionRow[]> {
  return db.selectFrom('decisions').selectAll().where('book_id', '=', id).orderBy('position').execute();
}

/** Oldest first. */
export async function listDecisions(platform: Platform, book: BookRow): Promise<Decision[]> {
  const rows = await decisionRows(platform.db, book);
  const offers = rows.some(({ offer_id }) => offer_id) ? await listOffers(platform.db, book) : [];
  const decisions: Decision[] = [];
  for (const row of rows) {
    const { id, deal_status, decided_by, seconded_by, reason, notes, program, product_version } = row;
    decisions.push({
      id,
      deal_status,
      decided_at: row.created_at,
      decided_by,
      seconded_by,
      reason,
      decline_reasons: JSON.parse(row.decline_reasons),
      exceptions: JSON.parse(row.exceptions),
      notes,
      program,
      offer: offers.find((offer) => offer.id === row.offer_id) ?? null,
      figures: await snapshotFigures(platform, book, row.snapshot_id),
      product_version,
      at_upgrade: row.at_upgrade === 1,
      in_force: row.snapshot_id === book.snapshot_id,
    });
  }
  return decisions;
}

/** Null while the deal is open or withdrawn. */
export async function standingDecision(platform: Platform, book: BookRow): Promise<Decision | null> {
  if (!book.snapshot_id) return null;
  return (await listDecisions(platform, book)).find(({ in_force }) => in_force) ?? null;
}

/** The Book's data and the policy, as they stood. */
export async function decidedBook(platform: Platform, book: BookRow, decisionId: string): Promise<LoadedBook> {
  const row = (await decisionRows(platform.db, book)).find(({ id }) => id === decisionId);
  if (!row) throw notFound('decision');
  return readSnapshot(platform, book, row.snapshot_id);
}

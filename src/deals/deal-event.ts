import type { BookRow } from '../books/book-row.ts';
import type { Db } from '../platform/database/tables.ts';
import { notFound } from '../platform/errors.ts';
import { type OutboxEvent, publishEvent } from '../platform/outbox.ts';
import type { Platform } from '../platform/platform.ts';
import { timestamp } from '../platform/time.ts';

/** Changes to a deal take turns, and count as use of its Book, which retention goes by. */
export function lockDeal(trx: Db, { id }: Pick<BookRow, 'id'>): Promise<BookRow> {
  const touched = trx.updateTable('books').set({ updated_at: timestamp() }).where('id', '=', id);
  return touched.returningAll().executeTakeFirstOrThrow(() => notFound('Book'));
}

export function announce(
  platform: Platform,
  trx: Db,
  { id, organisation_id }: Pick<BookRow, 'id' | 'organisation_id'>,
  type: OutboxEvent['type'],
  ids?: OutboxEvent['ids'],
): Promise<void> {
  return publishEvent(platform, trx, { type, organisation_id, subject: id, ids });
}

import type { Db } from '../platform/database/tables.ts';
import { notFound } from '../platform/errors.ts';
import { publishEvent } from '../platform/outbox.ts';
import type { Platform } from '../platform/platform.ts';
import { timestamp } from '../platform/time.ts';
import type { BookRow } from './tables.ts';

export type { BookRow };

/** The one way to a Book from an id that a caller sent: functions that take the row trust it. */
export async function getBook(db: Db, organisationId: string, id: string): Promise<BookRow> {
  const book = await findBook(db, organisationId, id);
  if (!book) throw notFound('Book');
  return book;
}

export function findBook(db: Db, organisationId: string, id: string): Promise<BookRow | undefined> {
  return db
    .selectFrom('books')
    .selectAll()
    .where('organisation_id', '=', organisationId)
    .where('id', '=', id)
    .executeTakeFirst();
}

/** Changes what a Book's figures rest on. Such changes take turns, and each raises the revision and an event. */
export function changeBook<Result>(
  platform: Platform,
  book: BookRow,
  change: (trx: Db, changed: BookRow) => Promise<Result>,
): Promise<Result> {
  return platform.transaction(async (trx) => {
    const changed = await trx
      .updateTable('books')
      .set((row) => ({ revision: row('revision', '+', 1), updated_at: timestamp() }))
      .where('id', '=', book.id)
      .returningAll()
      .executeTakeFirstOrThrow(() => notFound('Book'));
    const result = await change(trx, changed);
    await publishEvent(platform, trx, {
      type: 'book.changed',
      organisation_id: book.organisation_id,
      subject: book.id,
    });
    return result;
  });
}

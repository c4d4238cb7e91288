import type { BookRow } from '../books/tables.ts';
import type { Db } from '../platform/database/tables.ts';
import { notFound } from '../platform/errors.ts';
import { timestamp } from '../platform/time.ts';

/** For work on a deal that no figure rests on: it counts as a change for retention, and such changes take turns. */
export function touchBook(trx: Db, { id }: Pick<BookRow, 'id'>, columns: { notes?: string } = {}): Promise<BookRow> {
  return trx
    .updateTable('books')
    .set({ ...columns, updated_at: timestamp() })
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirstOrThrow(() => notFound('Book'));
}

/** Call it after `touchBook`. */
export async function nextPosition(trx: Db, table: 'comments' | 'stips', book: BookRow): Promise<number> {
  const own = trx.selectFrom(table).select('position').where('book_id', '=', book.id);
  return ((await own.orderBy('position', 'desc').limit(1).executeTakeFirst())?.position ?? 0) + 1;
}

import type { BookRow } from '../books/tables.ts';
import type { Db } from '../platform/database/tables.ts';

/** Call it after `lockDeal`. */
export async function nextPosition(trx: Db, table: 'comments' | 'stips', book: BookRow): Promise<number> {
  const own = trx.selectFrom(table).select('position').where('book_id', '=', book.id);
  return ((await own.orderBy('position', 'desc').limit(1).executeTakeFirst())?.position ?? 0) + 1;
}

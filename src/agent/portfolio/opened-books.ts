import type { BookRow } from '../../books/book-row.ts';
import type { Db } from '../../platform/database/tables.ts';
import { timestamp } from '../../platform/time.ts';
import type { ChatRow } from '../tables.ts';

export const BOOKS_FOLDER = '/tmp/books';
/** Each is loaded again at every turn, so that it is never out of date. */
export const MOST_OPEN_BOOKS = 20;

/** The Books whose files a portfolio chat holds: those that it opened last. */
export async function openedBooks(db: Db, chat: ChatRow): Promise<BookRow[]> {
  if (!chat.portfolio) return [];
  const opened = db.selectFrom('chat_books').innerJoin('books', 'books.id', 'book_id').where('chat_id', '=', chat.id);
  return opened.selectAll('books').orderBy('opened_at', 'desc').limit(MOST_OPEN_BOOKS).execute();
}

export async function markOpened(db: Db, chat: ChatRow, book: BookRow): Promise<void> {
  const opened_at = timestamp();
  await db
    .insertInto('chat_books')
    .values({ chat_id: chat.id, book_id: book.id, opened_at })
    .onConflict((conflict) => conflict.columns(['chat_id', 'book_id']).doUpdateSet({ opened_at }))
    .execute();
}

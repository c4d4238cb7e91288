import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { bookStatus } from '../../books/books.ts';
import { indexBook, indexedVersion, requestIndexing } from '../../books/listing/index-book.ts';
import { isSlowToLoad } from '../../books/load-book.ts';
import type { BookStatus, KeyFigures } from '../../books/schemas.ts';
import type { BookRow } from '../../books/tables.ts';
import { ageingDay } from '../../books/today.ts';
import type { Cents } from '../../ledger/money.ts';
import type { Db } from '../../platform/database/tables.ts';
import type { Platform } from '../../platform/platform.ts';
import { isOutOfDate } from '../../underwriting/analytics/red-flags.ts';

/** No Book has this revision, so one that is given it is ranked again. */
export const UNRANKED = -1;

export interface BookFigures {
  book: BookRow;
  status: BookStatus;
  document_count: number;
  figures: KeyFigures | null;
  amount_asked: Cents | null;
}

/** What the queue shows of each of these Books. */
export async function figuresOf(platform: Platform, books: BookRow[], ofRules: string): Promise<BookFigures[]> {
  const counts = await documentCounts(platform.db, books);
  const found: BookFigures[] = [];
  for (const book of books) {
    const { total = 0, awaited = 0 } = counts.get(book.id) ?? {};
    const status = bookStatus(total, awaited);
    const figures =
      recordedFigures(book) ?? (status === 'ready' ? await currentFigures(platform, book, ofRules) : null);
    const amount_asked = book.amount_asked ?? figures?.amount_requested ?? null;
    found.push({ book, status, document_count: total, figures, amount_asked });
  }
  return found;
}

async function documentCounts(db: Db, books: BookRow[]): Promise<Map<string, { total: number; awaited: number }>> {
  if (books.length === 0) return new Map();
  const rows = await db
    .selectFrom('documents')
    .select(({ fn }) => [
      'book_id',
      fn.countAll<number>().as('total'),
      fn.count<number>('awaited_reading').as('awaited'),
    ])
    .where(
      'book_id',
      'in',
      books.map(({ id }) => id),
    )
    .groupBy('book_id')
    .execute();
  return new Map(rows.map((row) => [row.book_id, row]));
}

/** A decided deal keeps these whatever becomes of its files and the policy, so they are never computed again. */
function recordedFigures({ snapshot_id, key_figures }: BookRow): KeyFigures | null {
  const figures: KeyFigures | null = snapshot_id && key_figures ? JSON.parse(key_figures) : null;
  return figures?.true_revenue === null ? null : figures;
}

/** Never stale: figures stored before a correction, or under another policy or release, are computed again. A long Book has none meanwhile. */
async function currentFigures(platform: Platform, book: BookRow, ofRules: string): Promise<KeyFigures | null> {
  const stored: KeyFigures | null = JSON.parse(book.key_figures ?? 'null');
  if (stored && book.indexed_version === indexedVersion(book, ofRules)) {
    // A rule may fail statements that have gone out of date since.
    if (!isOutOfDate(stored.current_to ?? null, ageingDay(book.id))) return stored;
    await platform.db.updateTable('books').set({ ranked_revision: UNRANKED }).where('id', '=', book.id).execute();
  }
  if (await isSlowToLoad(platform.db, book)) {
    await requestIndexing(platform, platform.db, book);
    return null;
  }
  await yieldToOthers();
  return indexBook(platform, book).catch((error: unknown) => {
    platform.log.error({ error, book: book.id }, 'a Book’s figures could not be computed for the list');
    return null;
  });
}

import { type BookRow, findBook } from '../../books/book-row.ts';
import { nameOf } from '../../books/listing/index-book.ts';
import { keyFiguresOf } from '../../books/listing/key-figures.ts';
import { loadBook, rulesVersion } from '../../books/load-book.ts';
import { readPolicy } from '../../books/policy.ts';
import { listDecisions } from '../../deals/decisions/decisions.ts';
import { listOffers } from '../../deals/offers/offers.ts';
import { listOutcomes } from '../../deals/outcomes.ts';
import type { Db } from '../../platform/database/tables.ts';
import { sha256 } from '../../platform/ids.ts';
import type { Platform } from '../../platform/platform.ts';
import { PORTFOLIO_COLUMNS, PORTFOLIO_TABLES } from './tables.ts';

/** A Book's rows of the portfolio file, as one line of JSON, and what they were computed from. */
export interface Entry {
  version: string;
  entry: string;
}

/** Of all that entries rest on besides their Books. */
export async function portfolioRules(platform: Platform, organisationId: string): Promise<string> {
  const policy = await readPolicy(platform, organisationId);
  return sha256(rulesVersion(policy) + JSON.stringify(PORTFOLIO_COLUMNS)).slice(0, 12);
}

/** Work on a deal leaves its revision alone, but not its time. */
export function versionOf({ revision, updated_at }: Pick<BookRow, 'revision' | 'updated_at'>, rules: string): string {
  return `${revision} ${updated_at} ${rules}`;
}

export async function storedEntries(db: Db, bookIds: string[]): Promise<Map<string, Entry>> {
  const rows = await db.selectFrom('portfolio_rows').selectAll().where('book_id', 'in', bookIds).execute();
  return new Map(rows.map((row) => [row.book_id, row]));
}

/** Computes and stores it. Null if the Book is gone. */
export async function renewEntry(
  platform: Platform,
  organisationId: string,
  bookId: string,
  rules: string,
): Promise<Entry | null> {
  const { db } = platform;
  const book = await findBook(db, organisationId, bookId);
  if (!book) return null;
  const { data } = await loadBook(platform, book);
  const deal = {
    ...data,
    book: { ...book, name: nameOf(book, keyFiguresOf(data)) },
    offers: await listOffers(db, book),
    decisions: await listDecisions(platform, book),
    outcomes: await listOutcomes(db, book),
  };
  const tables = Object.entries(PORTFOLIO_TABLES).map(([name, { rowsOf }]) => [name, rowsOf(deal)]);
  const renewed = { version: versionOf(book, rules), entry: JSON.stringify([book.id, Object.fromEntries(tables)]) };
  await db
    .insertInto('portfolio_rows')
    .values({ book_id: book.id, ...renewed })
    .onConflict((conflict) => conflict.column('book_id').doUpdateSet(renewed))
    .execute()
    .catch(async (error: unknown) => {
      if (await findBook(db, organisationId, bookId)) throw error;
    });
  return renewed;
}

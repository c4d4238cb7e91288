import type { Background } from '../../platform/background.ts';
import type { Db } from '../../platform/database/tables.ts';
import { jobHandler } from '../../platform/jobs/job.ts';
import type { Subscriber } from '../../platform/outbox.ts';
import type { Platform } from '../../platform/platform.ts';
import { cleanText, MAX_NAME_LENGTH } from '../../platform/text.ts';
import type { BookData } from '../../underwriting/book-data.ts';
import { merchantKeys } from '../../underwriting/merchant-keys.ts';
import { addBookJob, bookJob, onBook } from '../book-job.ts';
import { storedDocuments } from '../documents.ts';
import { loadBook, rulesVersion } from '../load-book.ts';
import { type KeyFigures, UNTITLED } from '../schemas.ts';
import { snapshotFigures } from '../snapshots.ts';
import type { BookRow } from '../tables.ts';
import { keyFiguresOf } from './key-figures.ts';
import { replaceTerms } from './search-terms.ts';

const indexBookJob = bookJob('index-book');

/** Indexes a Book after each change, once its documents are read. */
export function indexingBackground({ platform }: { platform: Platform }): Background {
  const handler = jobHandler({
    kind: indexBookJob,
    // A long Book takes a minute, and others should be indexed meanwhile.
    concurrency: 3,
    maxAttempts: 5,
    run: onBook(platform, async (book) => {
      const documents = await storedDocuments(platform.db, book);
      if (documents.every((document) => !document.awaited_reading)) await indexBook(platform, book);
    }),
  });
  const onChange: Subscriber = async (trx, { type, organisation_id, subject: book_id }) => {
    if (type === 'book.changed') await requestIndexing(platform, trx, { organisation_id, id: book_id });
  };
  return { jobs: [handler], subscribers: [onChange] };
}

export function requestIndexing(
  platform: Platform,
  db: Db,
  book: Pick<BookRow, 'organisation_id' | 'id'>,
): Promise<void> {
  return addBookJob(platform, db, indexBookJob, book);
}

/** Stores what the list shows of a Book and what finds it, so that neither needs the Book's data. */
export async function indexBook(platform: Platform, book: BookRow): Promise<KeyFigures> {
  const { data, policy } = await loadBook(platform, book);
  const figures = book.snapshot_id ? await snapshotFigures(platform, book, book.snapshot_id) : keyFiguresOf(data);
  await platform.transaction(async (trx) => {
    const current = await trx
      .updateTable('books')
      .set({ key_figures: JSON.stringify(figures), indexed_version: indexedVersion(book, rulesVersion(policy)) })
      .where('id', '=', book.id)
      .where('revision', '=', book.revision)
      .returningAll()
      .executeTakeFirst();
    if (!current) return;
    const name = nameOf(current, figures);
    if (name !== current.name) {
      await trx.updateTable('books').set({ name, named_after_business: 1 }).where('id', '=', book.id).execute();
    }
    await replaceTerms(trx, current, [name, ...namesIn(data)], merchantKeys(data.parsed));
  });
  return figures;
}

export function isUnnamed({ name, named_after_business }: BookRow): boolean {
  return name === UNTITLED || named_after_business === 1;
}

/** A Book that nobody has named takes its business's name, for as long as its documents show that business. */
export function nameOf(book: BookRow, figures: KeyFigures | null): string {
  if (!figures || !isUnnamed(book)) return book.name;
  return figures.business ? cleanText(figures.business.slice(0, MAX_NAME_LENGTH)) : UNTITLED;
}

export function indexedVersion({ revision }: Pick<BookRow, 'revision'>, ofRules: string): string {
  return `${revision}-${ofRules}`;
}

function namesIn({ parsed: { business, owners, accounts } }: BookData): string[] {
  const names = [business.name, business.dba, ...owners.map(({ name }) => name), ...accounts.map(({ last4 }) => last4)];
  return names.filter((name) => name !== null);
}

import { isDeepStrictEqual } from 'node:util';
import { sql } from 'kysely';
import { LRUCache } from 'lru-cache';
import { unpackedLength } from '../documents/facts/packed-facts.ts';
import type { Db } from '../platform/database/tables.ts';
import { sha256 } from '../platform/ids.ts';
import { packageVersion } from '../platform/package-path.ts';
import type { Platform } from '../platform/platform.ts';
import { HOUR } from '../platform/time.ts';
import { isOutOfDate } from '../underwriting/analytics/red-flags.ts';
import type { BookData } from '../underwriting/book-data.ts';
import type { BuildOptions } from '../underwriting/build-book.ts';
import type { Correction, RecordedCorrection } from '../underwriting/corrections.ts';
import { type EarlierBook, merchantKeys } from '../underwriting/merchant-keys.ts';
import type { Policy } from '../underwriting/policy.ts';
import { RULES_VERSION } from '../underwriting/rulebook/lists.ts';
import type { StoredFacts } from './data/computations.ts';
import { computeBookData } from './data/compute.ts';
import { merchantTerm } from './listing/search-terms.ts';
import { readPolicy } from './policy.ts';
import { storedResearch } from './research/stored-research.ts';
import { isSample } from './sample-ids.ts';
import type { BookRow } from './tables.ts';
import { storedViews } from './tagging/stored-views.ts';
import { ageingDay } from './today.ts';

/** Shared between callers: treat it as read-only. */
export interface LoadedBook {
  data: BookData;
  policy: Policy;
  /** Differs whenever the data may. */
  version: string;
}

type Remembered = LoadedBook & { options: BuildOptions };

/** About 10,000 rows. */
const SLOW_FACTS_BYTES = 1_500_000;
const RELEASE = packageVersion();
const TRANSACTIONS_REMEMBERED = 200_000;
const remembered = new LRUCache<string, Remembered>({
  maxSize: TRANSACTIONS_REMEMBERED,
  // The longest Book leaves room for ordinary ones, or opening any of them would push it out.
  sizeCalculation: ({ data }) => Math.min(TRANSACTIONS_REMEMBERED * 0.75, 500 + data.parsed.transactions.length),
  ttl: HOUR,
  ttlAutopurge: true,
});
const loading = new Map<string, Promise<Remembered>>();

/** The Book's data, in cents. None of it is stored: it follows from what was read, the corrections and the policy. */
export async function loadBook(platform: Platform, book: BookRow): Promise<Remembered> {
  const policy = await readPolicy(platform, book.organisation_id);
  const last = remembered.get(book.id);
  const earlier = last ? await earlierBooks(platform.db, book, last.data) : [];
  const version = versionOf(book, policy, earlier, last?.data);
  if (last?.version === version) return last;

  // A change brings the page, the index and the connectors here at the same moment.
  const key = `${book.id} ${version}`;
  const loaded = loading.get(key) ?? build(platform.db, book, policy, earlier).finally(() => loading.delete(key));
  loading.set(key, loaded);
  return loaded;
}

/** The data as it would be after these corrections. Nothing is stored. */
export async function previewCorrections(
  platform: Platform,
  book: BookRow,
  corrections: Correction[],
): Promise<BookData> {
  const { data, options } = await loadBook(platform, book);
  const proposed = corrections.map((correction, index) => ({ id: `proposed_${index}`, correction }));
  return computeBookData(
    (await storedFacts(platform.db, book)).documents,
    {
      ...options,
      corrections: [...options.corrections, ...proposed],
    },
    data,
  );
}

/** Whether loading it may take seconds, so that a caller who only wants a glance should not wait. */
export async function isSlowToLoad(db: Db, { id }: BookRow): Promise<boolean> {
  const sizes = [sql<string>`substr(facts, 1, 40)`.as('start'), sql<number>`octet_length(facts)`.as('length')] as const;
  const read = db.selectFrom('documents').select(sizes).where('book_id', '=', id).where('reading', 'is not', null);
  const rows = await read.execute();
  return rows.reduce((total, { start, length }) => total + unpackedLength(start, length), 0) > SLOW_FACTS_BYTES;
}

export function forgetLoadedBook(id: string): void {
  remembered.delete(id);
}

/** Of all that a Book's figures rest on besides the Book. A new release may tag the same rows better. */
export function rulesVersion(policy: Policy): string {
  return sha256(RELEASE + RULES_VERSION + JSON.stringify(policy)).slice(0, 16);
}

function versionOf(
  { id, revision }: BookRow,
  policy: Policy,
  earlier: EarlierBook[],
  data: BookData | undefined,
): string {
  const outOfDate = isOutOfDate(data?.analytics.basis.period_end ?? null, ageingDay(id));
  return `${revision}-${rulesVersion(policy)}-${sha256(JSON.stringify([earlier, outOfDate])).slice(0, 8)}`;
}

async function build(db: Db, book: BookRow, policy: Policy, earlierGuess: EarlierBook[]): Promise<Remembered> {
  const { documents, unread } = await storedFacts(db, book);
  const inputs = {
    unread,
    corrections: await activeCorrections(db, book),
    policy,
    web_research: await storedResearch(db, book.id),
    model_views: await storedViews(db, book.id),
    today: ageingDay(book.id),
  };
  const first = await computeBookData(
    documents,
    { ...inputs, earlier_books: earlierGuess },
    remembered.get(book.id)?.data,
  );
  // Which Books are of the same merchant is known only once the merchant is.
  const earlier = await earlierBooks(db, book, first);
  const options = { ...inputs, earlier_books: earlier };
  const data = isDeepStrictEqual(earlier, earlierGuess) ? first : await computeBookData(documents, options, first);

  const loaded = { data, policy, version: versionOf(book, policy, earlier, data), options };
  remembered.set(book.id, loaded);
  return loaded;
}

async function storedFacts(db: Db, book: BookRow): Promise<{ documents: StoredFacts[]; unread: number }> {
  const own = db.selectFrom('documents').select(['id', 'name', 'reading', 'facts']).where('book_id', '=', book.id);
  const rows = await own.orderBy('position').execute();
  const documents = rows.filter((row): row is StoredFacts => row.reading !== null);
  return { documents, unread: rows.length - documents.length };
}

async function activeCorrections(db: Db, book: BookRow): Promise<RecordedCorrection[]> {
  const all = db.selectFrom('corrections').select(['id', 'correction']).where('book_id', '=', book.id);
  const rows = await all.where('undone_at', 'is', null).orderBy('position').execute();
  return rows.map(({ id, correction }) => ({ id, correction: JSON.parse(correction) }));
}

async function earlierBooks(db: Db, book: BookRow, { parsed }: BookData): Promise<EarlierBook[]> {
  const keyByTerm = new Map(merchantKeys(parsed).map((key) => [merchantTerm(key), key]));
  if (keyByTerm.size === 0) return [];
  const rows = await db
    .selectFrom('book_terms')
    .innerJoin('books', 'books.id', 'book_terms.book_id')
    .select(['books.id', 'books.name', 'books.deal_history as history', 'term'])
    .where('book_terms.organisation_id', '=', book.organisation_id)
    .where('term', 'in', [...keyByTerm.keys()])
    .where('book_created_at', '<', book.created_at)
    .orderBy('book_created_at', 'desc')
    .orderBy('term')
    .limit(50)
    .execute();
  const books = new Map(rows.map(({ id, name, history }) => [id, { id, name, history, keys: [] as string[] }]));
  for (const { id, term } of rows) books.get(id)?.keys.push(keyByTerm.get(term) ?? '');
  // A real merchant may have a sample's name.
  return [...books.values()].filter(({ id }) => isSample(id) === isSample(book.id));
}

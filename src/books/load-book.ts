import { LRUCache } from 'lru-cache';
import { documentFactsSchema } from '../documents/facts.ts';
import type { Db } from '../platform/database/tables.ts';
import { sha256 } from '../platform/ids.ts';
import type { Platform } from '../platform/platform.ts';
import type { BookData } from '../underwriting/book-data.ts';
import { buildBook, prepareBook } from '../underwriting/build-book.ts';
import type { Correction, RecordedCorrection } from '../underwriting/corrections.ts';
import { merchantKeys } from '../underwriting/merchant-keys.ts';
import type { Policy } from '../underwriting/policy.ts';
import { readPolicy } from './policy.ts';
import { storedResearch } from './research/stored-research.ts';
import { merchantTerm } from './search-terms.ts';
import type { BookRow } from './tables.ts';

/** Shared between callers: treat it as read-only. */
export interface LoadedBook {
  data: BookData;
  policy: Policy;
  /** Differs whenever the data may. */
  version: string;
}

type Prepared = ReturnType<typeof prepareBook>;
type Inputs = Parameters<typeof buildBook>[1];

interface Remembered extends LoadedBook {
  readings: string;
  prepared: Prepared;
  inputs: Inputs;
}

const TRANSACTIONS_REMEMBERED = 300_000;
const remembered = new LRUCache<string, Remembered>({
  maxSize: TRANSACTIONS_REMEMBERED,
  sizeCalculation: ({ data }) => Math.min(TRANSACTIONS_REMEMBERED, 500 + data.parsed.transactions.length),
  ttl: 3_600_000,
  ttlAutopurge: true,
});

/** The Book's data, in cents. Nothing of it is stored: it is computed from what was read, the corrections and the policy. */
export function loadBook(platform: Platform, book: BookRow): Promise<LoadedBook> {
  return load(platform, book);
}

/** The data as it would be after these corrections. Nothing is stored. */
export async function previewCorrections(
  platform: Platform,
  book: BookRow,
  corrections: Correction[],
): Promise<BookData> {
  const { prepared, inputs } = await load(platform, book);
  const proposed = corrections.map((correction, index) => ({ id: `proposed_${index}`, correction }));
  return buildBook(prepared, { ...inputs, corrections: [...inputs.corrections, ...proposed] });
}

export function forgetLoadedBook(id: string): void {
  remembered.delete(id);
}

export function policyVersion(policy: Policy): string {
  return sha256(JSON.stringify(policy)).slice(0, 16);
}

async function load(platform: Platform, book: BookRow): Promise<Remembered> {
  const { db } = platform;
  const policy = await readPolicy(platform, book.organisation_id);
  const earlier = remembered.get(book.id);
  const versionWith = (others: unknown): string =>
    `${book.revision}-${policyVersion(policy)}-${sha256(JSON.stringify(others)).slice(0, 8)}`;
  if (earlier && earlier.version === versionWith(await earlierBooks(db, book, earlier.data))) return earlier;

  const { readings, prepared } = await prepare(db, book, earlier);
  const inputs = {
    corrections: await activeCorrections(db, book),
    policy,
    web_research: await storedResearch(db, book.id),
    earlier_books: earlier?.inputs.earlier_books ?? [],
  };
  let data = buildBook(prepared, inputs);
  // Which Books are of the same merchant is known only once the merchant is.
  const matches = await earlierBooks(db, book, data);
  if (JSON.stringify(matches) !== JSON.stringify(inputs.earlier_books)) {
    inputs.earlier_books = matches;
    data = buildBook(prepared, inputs);
  }
  const loaded = { data, policy, version: versionWith(matches), readings, prepared, inputs };
  remembered.set(book.id, loaded);
  return loaded;
}

/** Parsing the facts and assembling the ledger is the costly part, so it is kept while the readings stay the same. */
async function prepare(
  db: Db,
  book: BookRow,
  earlier?: Remembered,
): Promise<Pick<Remembered, 'readings' | 'prepared'>> {
  const documents = db
    .selectFrom('documents')
    .where('book_id', '=', book.id)
    .where('reading', 'is not', null)
    .orderBy('position');
  const readingsOf = (rows: { reading: string | null }[]): string => rows.map((row) => row.reading).join();
  if (earlier && earlier.readings === readingsOf(await documents.select('reading').execute())) return earlier;
  const rows = await documents.select(['id', 'name', 'reading', 'facts']).execute();
  const parsed = rows.map(({ id, name, facts }) => ({
    id,
    name,
    facts: documentFactsSchema.parse(JSON.parse(facts ?? '')),
  }));
  return { readings: readingsOf(rows), prepared: prepareBook(parsed) };
}

async function activeCorrections(db: Db, book: BookRow): Promise<RecordedCorrection[]> {
  const all = db.selectFrom('corrections').select(['id', 'correction']).where('book_id', '=', book.id);
  const rows = await all.where('undone_at', 'is', null).orderBy('position').execute();
  return rows.map(({ id, correction }) => ({ id, correction: JSON.parse(correction) }));
}

async function earlierBooks(
  db: Db,
  book: BookRow,
  { parsed }: BookData,
): Promise<NonNullable<Inputs['earlier_books']>> {
  const keyByTerm = new Map(merchantKeys(parsed).map((key) => [merchantTerm(key), key]));
  if (keyByTerm.size === 0) return [];
  const rows = await db
    .selectFrom('book_terms')
    .innerJoin('books', 'books.id', 'book_terms.book_id')
    .select(['books.id', 'books.name', 'term'])
    .where('book_terms.organisation_id', '=', book.organisation_id)
    .where('term', 'in', [...keyByTerm.keys()])
    .where('book_created_at', '<', book.created_at)
    .orderBy('book_created_at', 'desc')
    .orderBy('term')
    .limit(50)
    .execute();
  const books = new Map(rows.map(({ id, name }) => [id, { id, name, keys: [] as string[] }]));
  for (const { id, term } of rows) books.get(id)?.keys.push(keyByTerm.get(term) ?? '');
  return [...books.values()];
}

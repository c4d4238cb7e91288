import { LRUCache } from 'lru-cache';
import { unpackedLength, unpackFacts } from '../../documents/facts/packed-facts.ts';
import { HOUR } from '../../platform/time.ts';
import type { BookData } from '../../underwriting/book-data.ts';
import { type BuildOptions, buildBook, type PreparedBook, prepareBook } from '../../underwriting/build-book.ts';

// The work that grows with a Book. It runs as it is or on a thread: see compute.ts.

export interface StoredFacts {
  id: string;
  name: string;
  /** Names one reading of the document, and so its facts. */
  reading: string;
  /** As `packFacts` gives them. */
  facts: string;
}

const FACTS_REMEMBERED_BYTES = 64 * 1024 * 1024;

/** Parsing the facts and assembling the ledger is the costly part, so it is kept while the readings stay the same. */
const prepared = new LRUCache<string, PreparedBook>({ maxSize: FACTS_REMEMBERED_BYTES, ttl: HOUR, ttlAutopurge: true });

export interface BookTask {
  documents: StoredFacts[];
  options: BuildOptions;
}

export function bookData({ documents, options }: BookTask): BookData {
  const key = documents.map(({ reading }) => reading).join();
  const book =
    prepared.get(key) ?? prepareBook(documents.map(({ id, name, facts }) => ({ id, name, facts: unpackFacts(facts) })));
  prepared.set(key, book, { size: Math.min(FACTS_REMEMBERED_BYTES, 50_000 + sizeOfFacts(documents)) });
  return buildBook(book, options);
}

export function sizeOfFacts(documents: StoredFacts[]): number {
  return documents.reduce((total, { facts }) => total + unpackedLength(facts), 0);
}

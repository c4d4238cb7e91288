import { Piscina } from 'piscina';
import { packagePath } from '../platform/package-path.ts';
import { MINUTE } from '../platform/time.ts';
import type { BookData } from '../underwriting/book-data.ts';
import type { BuildOptions } from '../underwriting/build-book.ts';
import { bookData, bookParts, type StoredFacts, sizeOfFacts, workbook } from './computations.ts';
import { joinData, partsOf } from './data-parts.ts';

// An ordinary Book takes milliseconds. A large one goes to a thread, so that other requests are answered meanwhile.
const LARGE_FACTS_BYTES = 750_000;
const LARGE_WORKBOOK_ROWS = 2000;

/** One thread, so that it always has what it prepared. It starts on first need and ends when idle. */
const thread = new Piscina({
  filename: packagePath('dist/books/computations.js'),
  minThreads: 0,
  maxThreads: 1,
  idleTimeout: 10 * MINUTE,
  atomics: 'disabled',
});

/** Rows that are as they were in `last` are not copied from the thread again. */
export async function computeBookData(
  documents: StoredFacts[],
  options: BuildOptions,
  last?: BookData,
): Promise<BookData> {
  const task = { documents, options };
  if (sizeOfFacts(documents) <= LARGE_FACTS_BYTES) return bookData(task);
  const held = partsOf(last?.parsed.transactions ?? []);
  return joinData(await thread.run({ ...task, held: [...held.keys()] }, { name: bookParts.name }), held);
}

export function computeWorkbook(data: BookData, name: string): Promise<Uint8Array> {
  const task = { data, name };
  return data.parsed.transactions.length > LARGE_WORKBOOK_ROWS
    ? thread.run(task, { name: workbook.name })
    : workbook(task);
}

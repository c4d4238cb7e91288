import { PassThrough } from 'node:stream';
import { workMemory } from '../../platform/memory.ts';
import { packagePath } from '../../platform/package-path.ts';
import { createThreadPool } from '../../platform/threads/thread-pool.ts';
import { MINUTE } from '../../platform/time.ts';
import type { BookData } from '../../underwriting/book-data.ts';
import type { BuildOptions } from '../../underwriting/build-book.ts';
import { bookData, type StoredFacts, sizeOfFacts } from './computations.ts';
import type { ComputeTask, SentData } from './compute-thread.ts';
import { joinData, partsOf } from './data-parts.ts';
import { fromLines } from './data-transfer.ts';

// An ordinary Book takes milliseconds. A large one goes to a thread, so that other requests are answered meanwhile.
const LARGE_FACTS_BYTES = 750_000;
/** Memory for each byte of a Book's facts, as measured. */
const MEMORY_FOR_FACTS = 16;

/** One thread, so that it always has what it prepared. */
const thread = createThreadPool<ComputeTask, string>({
  script: packagePath('dist/books/data/compute-thread.js'),
  size: 1,
  idleMs: 10 * MINUTE,
  stallMs: 30 * MINUTE,
  heapMb: 4096,
});

/** Rows that are as they were in `last` are not copied from the thread again. */
export async function computeBookData(
  documents: StoredFacts[],
  options: BuildOptions,
  last?: BookData,
): Promise<BookData> {
  const size = sizeOfFacts(documents);
  if (size <= LARGE_FACTS_BYTES) return bookData({ documents, options });

  const held = partsOf(last?.parsed.transactions ?? []);
  const task = { documents, options, held: [...held.keys()] };
  const lines = new PassThrough({ objectMode: true });
  const compute = (): Promise<unknown> => thread.run(task, { onReport: (line) => lines.write(line) });
  const [{ parts, rows, ...data }] = await Promise.all([
    fromLines<SentData>(lines),
    workMemory.admit(MEMORY_FOR_FACTS * size, compute).finally(() => lines.end()),
  ]);
  const sent = parts.map(({ digest, count }) => ({
    digest,
    transactions: count === null ? null : rows.splice(0, count),
  }));
  return joinData({ ...data, parts: sent }, held);
}

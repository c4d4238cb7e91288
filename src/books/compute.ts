import { setImmediate as letOthersRun } from 'node:timers/promises';
import { workMemory } from '../platform/memory.ts';
import { packagePath } from '../platform/package-path.ts';
import { createThreadPool } from '../platform/threads/thread-pool.ts';
import { MINUTE } from '../platform/time.ts';
import type { BookData, Transaction } from '../underwriting/book-data.ts';
import type { BuildOptions } from '../underwriting/build-book.ts';
import { bookData, type StoredFacts, sizeOfFacts } from './computations.ts';
import type { ComputeTask, SentPart } from './compute-thread.ts';
import { type DataParts, joinData, partsOf } from './data-parts.ts';

// An ordinary Book takes milliseconds. A large one goes to a thread, so that other requests are answered meanwhile.
const LARGE_FACTS_BYTES = 750_000;
/** Memory for each byte of a Book's facts, as measured. */
const MEMORY_FOR_FACTS = 12;

/** One thread, so that it always has what it prepared. */
const thread = createThreadPool<ComputeTask, SentPart>({
  script: packagePath('dist/books/compute-thread.js'),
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

  const parts = new Map(partsOf(last?.parsed.transactions ?? []));
  const share = textSharer();
  let received = Promise.resolve();
  const onReport = ({ digest, json }: SentPart): void => {
    received = received.then(async () => {
      await letOthersRun();
      parts.set(digest, (JSON.parse(json) as Transaction[]).map(share));
    });
  };
  const task = { documents, options, held: [...parts.keys()] };
  const data = await workMemory.admit(MEMORY_FOR_FACTS * size, () => thread.run(task, { onReport }));
  await received;
  return joinData(data as DataParts, parts);
}

/** Parsing gives each row its own copy of what thousands of rows say alike, which would double their size. */
function textSharer(): (row: Transaction) => Transaction {
  const texts = new Map<string | null, string | null>();
  const shared = <Text extends string | null>(text: Text): Text => {
    if (!texts.has(text)) texts.set(text, text);
    return texts.get(text) as Text;
  };
  return (row) => {
    row.account_id = shared(row.account_id);
    row.statement_id = shared(row.statement_id);
    row.tag = shared(row.tag);
    row.tag_reason = shared(row.tag_reason);
    row.category = shared(row.category);
    row.counterparty = shared(row.counterparty);
    row.source.document_id = shared(row.source.document_id);
    return row;
  };
}

import { MEGABYTE } from '../platform/memory.ts';
import { serveTasks } from '../platform/threads/serve-tasks.ts';
import { type BookTask, bookData } from './computations.ts';
import { type DataParts, splitData } from './data-parts.ts';

export type ComputeTask = BookTask & { held: string[] };

/** The transactions of one part, as JSON. */
export interface SentPart {
  digest: string;
  json: string;
}

// The rows go ahead, a part at a time: one message of them all would take the server seconds to receive.
serveTasks<ComputeTask, SentPart>(
  (task, { report }): DataParts => {
    const { parts, ...data } = splitData(bookData(task), task.held);
    for (const { digest, transactions } of parts)
      if (transactions) report({ digest, json: JSON.stringify(transactions) });
    return { ...data, parts: parts.map(({ digest }) => ({ digest, transactions: null })) };
  },
  // A Book of 100,000 rows stays prepared, for quick corrections.
  { keptBytes: 512 * MEGABYTE },
);

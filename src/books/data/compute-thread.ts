import { MEGABYTE } from '../../platform/memory.ts';
import { serveTasks } from '../../platform/threads/serve-tasks.ts';
import type { Transaction } from '../../underwriting/book-data.ts';
import { type BookTask, bookData } from './computations.ts';
import { type DataParts, splitData } from './data-parts.ts';
import { toLines } from './data-transfer.ts';

export type ComputeTask = BookTask & { held: string[] };

/** The data without its rows, and then the rows of those parts that the server lacks, as one list. */
export interface SentData extends Omit<DataParts, 'parts'> {
  parts: { digest: string; count: number | null }[];
  rows: Transaction[];
}

serveTasks<ComputeTask, string>(
  (task, { report }) => {
    const { parts, ...data } = splitData(bookData(task), task.held);
    const sent: SentData = {
      ...data,
      parts: parts.map(({ digest, transactions }) => ({ digest, count: transactions?.length ?? null })),
      rows: parts.flatMap(({ transactions }) => transactions ?? []),
    };
    for (const line of toLines(sent)) report(line);
  },
  // A Book of 100,000 rows stays prepared, for quick corrections.
  { keptBytes: 512 * MEGABYTE },
);

import { z } from 'zod';
import { sha256 } from '../../platform/ids.ts';
import {
  type BookData,
  bookDataSchema,
  parsedSchema,
  type Transaction,
  transactionSchema,
} from '../../underwriting/book-data.ts';

// A re-tag changes a few rows of a Book that may hold 100,000. So the rows travel in parts, from the thread to the
// server and on to the page, and a part that the other side holds is only named. A digest is of the content, so any
// server can answer, and none has to remember what it sent.

const LEAST_ROWS_IN_A_PART = 256;
/** So that the digests of them all fit in an address. */
const MOST_PARTS = 128;

export const dataPartsSchema = bookDataSchema.extend({
  parsed: parsedSchema.omit({ transactions: true }),
  parts: z
    .array(
      z.object({
        digest: z.string().describe('Differs whenever its transactions do'),
        transactions: z.array(transactionSchema).nullable().describe('Null if the caller holds them'),
      }),
    )
    .describe('Joined in order, they are `parsed.transactions`'),
});
export type DataParts = z.infer<typeof dataPartsSchema>;

/** By digest, in order. */
type Parts = Map<string, Transaction[]>;

const known = new WeakMap<Transaction[], Parts>();

export function partsOf(transactions: Transaction[]): Parts {
  const parts = known.get(transactions) ?? cut(transactions);
  known.set(transactions, parts);
  return parts;
}

export function splitData({ parsed: { transactions, ...parsed }, analytics }: BookData, held: string[]): DataParts {
  const parts = [...partsOf(transactions)].map(([digest, rows]) => ({
    digest,
    transactions: held.includes(digest) ? null : rows,
  }));
  return { parsed, analytics, parts };
}

export function joinData({ parsed, analytics, parts: sent }: DataParts, held: Parts): BookData {
  const parts = new Map(sent.map(({ digest, transactions }) => [digest, transactions ?? held.get(digest) ?? []]));
  const transactions = [...parts.values()].flat();
  known.set(transactions, parts);
  return { parsed: { ...parsed, transactions }, analytics };
}

/** Loaded data never changes, and every turn of a Book's chat asks. */
const digests = new WeakMap<BookData, string>();

/** Differs whenever the data does, and only then. */
export function digestOf(data: BookData): string {
  const digest =
    digests.get(data) ??
    sha256(JSON.stringify(splitData(data, [...partsOf(data.parsed.transactions).keys()]))).slice(0, 32);
  digests.set(data, digest);
  return digest;
}

function cut(transactions: Transaction[]): Parts {
  let size = LEAST_ROWS_IN_A_PART;
  while (size * MOST_PARTS < transactions.length) size *= 2;
  const parts: Parts = new Map();
  for (let start = 0; start < transactions.length; start += size) {
    const rows = transactions.slice(start, start + size);
    parts.set(sha256(JSON.stringify(rows)).slice(0, 16), rows);
  }
  return parts;
}

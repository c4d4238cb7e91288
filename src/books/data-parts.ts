import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import { sha256 } from '../platform/ids.ts';
import { type BookData, bookDataSchema, parsedSchema, transactionSchema } from '../underwriting/book-data.ts';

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
type DataParts = z.infer<typeof dataPartsSchema>;

/**
 * The Book's data without the runs of transactions that the caller already holds, so that a re-tag does not send a
 * large Book again. The digests are of the content, so any server can answer and none has to remember.
 */
export async function dataParts({ parsed, analytics }: BookData, held: string[]): Promise<DataParts> {
  const { transactions, ...rest } = parsed;
  let size = LEAST_ROWS_IN_A_PART;
  while (size * MOST_PARTS < transactions.length) size *= 2;

  const parts: DataParts['parts'] = [];
  for (let start = 0; start < transactions.length; start += size) {
    const rows = transactions.slice(start, start + size);
    const digest = sha256(JSON.stringify(rows)).slice(0, 16);
    parts.push({ digest, transactions: held.includes(digest) ? null : rows });
    // Other requests are answered meanwhile.
    await setImmediate();
  }
  return { parsed: rest, analytics, parts };
}

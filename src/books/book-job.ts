import { z } from 'zod';
import type { Db } from '../platform/database/tables.ts';
import type { JobKind } from '../platform/jobs/job.ts';
import type { Platform } from '../platform/platform.ts';
import { findBook } from './book-row.ts';
import type { BookRow } from './tables.ts';

const payloadSchema = z.object({ organisation_id: z.string(), book_id: z.string() });
type Payload = z.infer<typeof payloadSchema>;

/** Work on one Book. */
export function bookJob(name: string): JobKind<Payload> {
  return { name, payload: payloadSchema };
}

/** A Book's jobs of one kind run one at a time, and a new one replaces one that is still waiting. */
export function addBookJob(
  { jobs }: Platform,
  db: Db,
  kind: JobKind<Payload>,
  { organisation_id, id }: Pick<BookRow, 'organisation_id' | 'id'>,
): Promise<void> {
  return jobs.add(db, kind, { organisationId: organisation_id, key: id, payload: { organisation_id, book_id: id } });
}

/** A step of a job, which is skipped if the Book has been deleted since. */
export function onBook<Context>(
  platform: Platform,
  act: (book: BookRow, context: Context) => Promise<unknown>,
): (payload: Payload, context: Context) => Promise<void> {
  return async ({ organisation_id, book_id }, context) => {
    const book = await findBook(platform.db, organisation_id, book_id);
    if (book) await act(book, context);
  };
}

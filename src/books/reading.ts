import type { Updateable } from 'kysely';
import { z } from 'zod';
import { readUnlocking } from '../documents/envelopes/passwords.ts';
import { type DocumentFacts, emptyFacts, type ReadOptions } from '../documents/facts.ts';
import type { ReaderPool } from '../documents/pool/reader-pool.ts';
import { READER_VERSION } from '../documents/reader-version.ts';
import type { Db, Tables } from '../platform/database/tables.ts';
import { newId } from '../platform/ids.ts';
import { type JobHandler, type JobKind, jobHandler } from '../platform/jobs/job.ts';
import type { Platform } from '../platform/platform.ts';
import { HOUR, SECOND } from '../platform/time.ts';
import { changeBook, findBook } from './book-row.ts';
import {
  announceIfRead,
  documentFile,
  progressKey,
  readOptionsOf,
  type StoredDocument,
  storedDocuments,
} from './documents.ts';
import { finishWithModel } from './finish-with-model.ts';
import { outcomeSchema } from './schemas.ts';
import type { BookRow } from './tables.ts';

const readingSchema = z.object({ organisation_id: z.string(), book_id: z.string(), reading: z.string() });
type Reading = z.infer<typeof readingSchema>;

const readDocumentJob: JobKind<Reading> = { name: 'read-document', payload: readingSchema };

const GAVE_UP =
  'The server could not read this file, though it tried several times. It is stored: choose Read again, or see the server’s log.';

/** The earlier facts stay in use until the new ones arrive. Call it inside `changeBook`. */
export async function requestReading(platform: Platform, trx: Db, book: BookRow, documentId: string): Promise<void> {
  const payload = { organisation_id: book.organisation_id, book_id: book.id, reading: newId('reading') };
  await trx.updateTable('documents').set({ awaited_reading: payload.reading }).where('id', '=', documentId).execute();
  await platform.jobs.add(trx, readDocumentJob, { organisationId: book.organisation_id, key: documentId, payload });
}

/** An option that is left out stays as it was; null clears it. */
export function readAgain(
  platform: Platform,
  book: BookRow,
  document: StoredDocument,
  changes: { [Key in keyof ReadOptions]: ReadOptions[Key] | null },
): Promise<void> {
  const merged = Object.entries({ ...readOptionsOf(platform, document), ...changes }).filter(
    ([, value]) => value !== null,
  );
  const options = platform.secrets.encrypt(JSON.stringify(Object.fromEntries(merged)));
  return changeBook(platform, book, async (trx) => {
    await trx.updateTable('documents').set({ options }).where('id', '=', document.id).execute();
    await requestReading(platform, trx, book, document.id);
  });
}

export function readingHandler(platform: Platform, readers: ReaderPool): JobHandler {
  return jobHandler({
    kind: readDocumentJob,
    concurrency: 4,
    maxAttempts: 11,
    run: (reading, { signal }) =>
      finishReading(platform, reading, (document) => readFacts(platform, readers, document, signal)),
    giveUp: (reading) => finishReading(platform, reading, async () => emptyFacts('other', 'failed', GAVE_UP)),
  });
}

export async function readFacts(
  platform: Platform,
  readers: ReaderPool,
  document: StoredDocument,
  signal: AbortSignal,
): Promise<DocumentFacts> {
  const file = await documentFile(platform, document);
  const given = readOptionsOf(platform, document);
  const { facts, options } = await readUnlocking(given, (tried) =>
    readers.read(file, tried, { signal, progress: progressReporter(platform, document) }),
  );
  if (options !== given) await keepOptions(platform, document, options);
  return finishWithModel(platform, document.organisation_id, facts, {
    readers,
    file,
    password: options.password,
    signal,
  });
}

async function finishReading(
  platform: Platform,
  { organisation_id, book_id, reading }: Reading,
  read: (document: StoredDocument) => Promise<DocumentFacts>,
): Promise<void> {
  const book = await findBook(platform.db, organisation_id, book_id);
  if (!book) return;
  // It is not there if it was deleted, asked for again, or finished by an earlier attempt.
  const document = (await storedDocuments(platform.db, book)).find((each) => each.awaited_reading === reading);
  if (document) await storeFacts(platform, book, reading, await read(document));
}

export function columnsOfFacts(reading: string, facts: DocumentFacts): Updateable<Tables['documents']> {
  return {
    awaited_reading: null,
    reading,
    outcome: JSON.stringify(outcomeSchema.parse(facts)),
    facts: JSON.stringify(facts),
    reader_version: READER_VERSION,
    proposed_facts: null,
  };
}

function storeFacts(platform: Platform, book: BookRow, reading: string, facts: DocumentFacts): Promise<void> {
  const read = columnsOfFacts(reading, facts);
  return changeBook(platform, book, async (trx) => {
    const update = trx
      .updateTable('documents')
      .set(read)
      .where('book_id', '=', book.id)
      .where('awaited_reading', '=', reading);
    if (await update.returning('id').executeTakeFirst()) await announceIfRead(platform, trx, book);
  });
}

/** The password that opened a file is needed again to show its pages. A person's later choice stands. */
async function keepOptions({ db, secrets }: Platform, document: StoredDocument, options: ReadOptions): Promise<void> {
  const update = db.updateTable('documents').set({ options: secrets.encrypt(JSON.stringify(options)) });
  await update.where('id', '=', document.id).where('awaited_reading', '=', document.awaited_reading).execute();
}

function progressReporter({ cache, log }: Platform, document: StoredDocument): (done: number, total: number) => void {
  let reportedAt = Date.now();
  return (done, total) => {
    if (Date.now() - reportedAt < SECOND / 2) return;
    reportedAt = Date.now();
    cache
      .set(progressKey(document), JSON.stringify({ done, total }), HOUR)
      .catch((error: unknown) => log.debug({ error }, 'progress was not stored'));
  };
}

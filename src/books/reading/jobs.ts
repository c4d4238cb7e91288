import { z } from 'zod';
import type { ScanRequest } from '../../documents/pool/protocol.ts';
import { SMALL_FILE_BYTES } from '../../documents/pool/reader-pool.ts';
import type { Db } from '../../platform/database/tables.ts';
import { newId } from '../../platform/ids.ts';
import type { JobKind } from '../../platform/jobs/job.ts';
import { cancelJobs } from '../../platform/jobs/job-table.ts';
import type { Platform } from '../../platform/platform.ts';
import type { DocumentRow } from '../tables.ts';

// A reading job never runs OCR. It asks for the pages that it lacks, each run of them is a job of its own, and the last
// run to finish asks for the reading again. Every job's group is its Book, and its key begins with its document's id.

declare module '../../platform/database/tables.ts' {
  interface Tables {
    /** The pages that OCR is to read for a document, kept until it is read. `words` is encrypted, and null until then. */
    scanned_pages: { document_id: string; page: number; words: string | null };
  }
}

const readingSchema = z.object({ organisation_id: z.string(), book_id: z.string(), reading: z.string() });
export type ReadingJob = z.infer<typeof readingSchema>;

const runSchema = readingSchema
  .omit({ reading: true })
  .extend({ document_id: z.string(), pages: z.array(z.int()), care: z.enum(['quick', 'close']) });
export type RunJob = z.infer<typeof runSchema>;

export const readSmallFile: JobKind<ReadingJob> = { name: 'read-document', payload: readingSchema };
export const readLargeFile: JobKind<ReadingJob> = { name: 'read-large-document', payload: readingSchema };
export const scanPages: JobKind<RunJob> = { name: 'scan-pages', payload: runSchema };

/** Enough to repay starting the OCR engine, and few enough that the next Book's turn comes within seconds. */
const PAGES_IN_A_RUN = 6;

type Document = Pick<DocumentRow, 'id' | 'organisation_id' | 'book_id' | 'size'>;

/** The earlier facts stay in use until the new ones arrive. Call it inside `changeBook`. */
export async function requestReading(platform: Platform, trx: Db, documentId: string): Promise<void> {
  const reading = newId('reading');
  const document = await trx
    .updateTable('documents')
    .set({ awaited_reading: reading })
    .where('id', '=', documentId)
    .returning(['id', 'organisation_id', 'book_id', 'size'])
    .executeTakeFirst();
  if (document) await addReadingJob(platform, trx, document, reading);
}

export function addReadingJob({ jobs }: Platform, trx: Db, document: Document, reading: string): Promise<void> {
  const { id, organisation_id, book_id, size } = document;
  return jobs.add(trx, size <= SMALL_FILE_BYTES ? readSmallFile : readLargeFile, {
    organisationId: organisation_id,
    groupId: book_id,
    key: id,
    size,
    payload: { organisation_id, book_id, reading },
  });
}

export async function addRunJobs(
  { jobs }: Platform,
  trx: Db,
  document: Document,
  { pages: wanted, care }: ScanRequest,
): Promise<void> {
  const { id: document_id, organisation_id, book_id } = document;
  for (let start = 0; start < wanted.length; start += PAGES_IN_A_RUN) {
    const pages = wanted.slice(start, start + PAGES_IN_A_RUN);
    await jobs.add(trx, scanPages, {
      organisationId: organisation_id,
      groupId: book_id,
      key: `${document_id} ${pages[0]}`,
      size: pages.length,
      payload: { organisation_id, book_id, document_id, pages, care },
    });
  }
}

/** Ends whatever is being done to read the document, and drops the pages read so far. */
export async function cancelReading(trx: Db, { id, book_id }: Document): Promise<void> {
  await cancelJobs(trx, book_id, id);
  await trx.deleteFrom('scanned_pages').where('document_id', '=', id).execute();
}

export function documentIdOf(job: { key: string }): string {
  return job.key.split(' ')[0] ?? '';
}

import { z } from 'zod';
import { type BookRow, findBook } from '../../books/book-row.ts';
import { storedDocuments } from '../../books/documents.ts';
import { currentWorkbook } from '../../books/workbook/spreadsheet.ts';
import type { Background } from '../../platform/background.ts';
import type { Db } from '../../platform/database/tables.ts';
import { AppError } from '../../platform/errors.ts';
import { newId } from '../../platform/ids.ts';
import { type JobKind, jobHandler } from '../../platform/jobs/job.ts';
import type { Subscriber } from '../../platform/outbox.ts';
import type { Platform } from '../../platform/platform.ts';
import { cleanText } from '../../platform/text.ts';
import { timestamp } from '../../platform/time.ts';
import type { SalesforceLinkRow } from '../tables.ts';
import { fieldValues, type MappedValues, mappedValues } from './fields.ts';
import { sendWorkbook } from './files.ts';
import { subjectOf } from './metrics.ts';
import { connectedOrg } from './org.ts';

/** It names the Book and holds no figures: whenever it runs, it sends the Book as it is then. */
const syncJob: JobKind<{ book_id: string }> = { name: 'salesforce-sync', payload: z.object({ book_id: z.string() }) };

/** For one Book, or for all of an organisation's. A Book that is not linked is passed over. */
export async function requestSync(
  { jobs }: Platform,
  trx: Db,
  which: { book_id: string } | { organisation_id: string },
): Promise<void> {
  const links = await trx
    .updateTable('salesforce_links')
    .set({ request: newId('sync'), status: 'pending', error: null })
    .where((link) => link.and(which))
    .returning(['organisation_id', 'book_id'])
    .execute();
  for (const { organisation_id, book_id } of links) {
    await jobs.add(trx, syncJob, { organisationId: organisation_id, key: book_id, payload: { book_id } });
  }
}

export function findLink(db: Db, bookId: string): Promise<SalesforceLinkRow | undefined> {
  return db.selectFrom('salesforce_links').selectAll().where('book_id', '=', bookId).executeTakeFirst();
}

export function salesforceBackground(platform: Platform): Background {
  const handler = jobHandler({
    kind: syncJob,
    concurrency: 2,
    maxAttempts: Number.POSITIVE_INFINITY,
    run: ({ book_id }) => sync(platform, book_id),
  });
  const onChange: Subscriber = async (trx, { type, subject }) => {
    if (type === 'book.changed') await requestSync(platform, trx, { book_id: subject });
  };
  return { jobs: [handler], subscribers: [onChange] };
}

async function sync(platform: Platform, bookId: string): Promise<void> {
  const { db } = platform;
  const link = await findLink(db, bookId);
  if (!link) return;
  // Figures from half of the statements would mislead. Each finished reading asks again.
  if ((await storedDocuments(db, { id: bookId })).some(({ awaited_reading }) => awaited_reading)) return;
  const book = await findBook(db, link.organisation_id, bookId);
  if (!book) return;

  const report = db.updateTable('salesforce_links').where('id', '=', link.id).where('request', '=', link.request);
  try {
    await push(platform, link, book);
    await report
      .set({ status: 'synced', error: null, synced_at: timestamp(), synced_revision: book.revision })
      .execute();
  } catch (error) {
    const isFinal = error instanceof AppError && error.code !== 'unavailable';
    const message = error instanceof AppError ? cleanText(error.message) : 'The server failed; its log has the cause.';
    await report.set({ status: isFinal ? 'failed' : 'retrying', error: message }).execute();
    if (!isFinal) throw error;
  }
}

async function push(platform: Platform, link: SalesforceLinkRow, book: BookRow): Promise<void> {
  const { org, mapping } = await connectedOrg(platform, book.organisation_id);
  if (link.url !== org.connection.url || link.object !== mapping.object) {
    throw new AppError(
      'conflict',
      'Settings now name another Salesforce org or object. Unlink, and link a record there.',
    );
  }
  const own = platform.db.updateTable('salesforce_links').where('id', '=', link.id);
  if (mapping.fields.length > 0) {
    // Described each time, since an admin may have changed a field's type since it was mapped.
    const described = await org.describe(link.object);
    const subject = await subjectOf(platform, book);
    const sent: MappedValues | null = JSON.parse(link.sent_values ?? 'null');
    // 0.1.0 wrote every field, and kept no note of it.
    const wrote = (field: string): boolean => (sent ? (sent[field] ?? null) !== null : link.synced_at !== null);
    const values = fieldValues(mapping, described, subject, wrote);
    await org.call((client) => client.update(link.object, { ...values, Id: link.record_id }));
    await own.set({ sent_values: JSON.stringify(mappedValues(mapping, subject)) }).execute();
  }
  if (!mapping.send_workbook || (await storedDocuments(platform.db, book)).length === 0) return;
  const workbook = await currentWorkbook(platform, book);
  if (workbook.id === link.workbook_key) return;
  const bytes = await platform.blobs.get(workbook.blob_key);
  await sendWorkbook(org, link.record_id, book.id, { name: workbook.name, bytes });
  await own.set({ workbook_key: workbook.id }).execute();
}

import { z } from 'zod';
import type { BookRow } from '../../books/book-row.ts';
import { deleteBook } from '../../books/books.ts';
import { newRow } from '../../platform/database/new-row.ts';
import type { Db } from '../../platform/database/tables.ts';
import { AppError } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import { createBookOfFiles } from '../book-of-files.ts';
import type { SalesforceLinkRow } from '../tables.ts';
import { mappedValues } from './fields.ts';
import { downloadFiles } from './files.ts';
import { subjectOf } from './metrics.ts';
import { connectedOrg, type Org } from './org.ts';
import { getRecord } from './records.ts';
import { type Mapping, readSalesforceSettings } from './settings.ts';
import { findLink, requestSync } from './sync.ts';

export const syncStateSchema = z.object({
  connected: z.boolean().describe('Whether the organisation has connected Salesforce'),
  link: z
    .object({
      record_id: z.string(),
      record_name: z.string(),
      record_url: z.string(),
      status: z
        .enum(['pending', 'synced', 'retrying', 'failed'])
        .describe('A failed one waits for a change or a person'),
      error: z.string().nullable(),
      synced_at: z.string().nullable(),
    })
    .nullable(),
});
type SyncState = z.infer<typeof syncStateSchema>;

type Target = Pick<SalesforceLinkRow, 'organisation_id' | 'url' | 'object' | 'record_id' | 'record_name'>;

export async function syncState(platform: Platform, book: BookRow): Promise<SyncState> {
  const { connection, mapping } = await readSalesforceSettings(platform, book.organisation_id);
  const connected = connection !== null;
  const link = await findLink(platform.db, book.id);
  if (!link) return { connected, link: null };
  const { url, object, record_id, record_name, error, synced_at } = link;
  const status =
    link.status === 'synced' && (await hasFallenBehind(platform, link, book, mapping)) ? 'pending' : link.status;
  const record_url = `${url}/lightning/r/${object}/${record_id}/view`;
  return { connected, link: { record_id, record_name, record_url, status, error, synced_at } };
}

/** Figures also move with no event of their Book's, as at an upgrade. Whoever notices asks for the sync. */
async function hasFallenBehind(
  platform: Platform,
  link: SalesforceLinkRow,
  book: BookRow,
  mapping: Mapping,
): Promise<boolean> {
  // A change shows at once, before the outbox has passed it on.
  if ((link.synced_revision ?? -1) < book.revision) return true;
  if (mapping.fields.length === 0) return false;
  if (JSON.stringify(mappedValues(mapping, await subjectOf(platform, book))) === link.sent_values) return false;
  await platform.transaction((trx) => requestSync(platform, trx, { book_id: book.id }));
  return true;
}

export async function linkBook(platform: Platform, book: BookRow, recordId: string): Promise<void> {
  const { target } = await findTarget(platform, book.organisation_id, recordId);
  await saveLink(platform, book, target);
}

/** The record keeps what it was last sent. */
export async function unlinkBook(db: Db, book: BookRow): Promise<void> {
  await db.deleteFrom('salesforce_links').where('book_id', '=', book.id).execute();
}

export async function createBookOfRecord(
  platform: Platform,
  organisationId: string,
  recordId: string,
): Promise<BookRow> {
  const { org, target } = await findTarget(platform, organisationId, recordId);
  await assertUnlinked(platform.db, target);
  const files = await downloadFiles(org, target.record_id);
  const book = await createBookOfFiles(platform, organisationId, target.record_name, files);
  await saveLink(platform, book, target).catch(async (error: unknown) => {
    await deleteBook(platform, book);
    throw error;
  });
  return book;
}

async function findTarget(
  platform: Platform,
  organisation_id: string,
  id: string,
): Promise<{ org: Org; target: Target }> {
  const { org, mapping } = await connectedOrg(platform, organisation_id);
  const record = await getRecord(org, mapping.object, id);
  const place = { organisation_id, url: org.connection.url, object: mapping.object };
  return { org, target: { ...place, record_id: record.id, record_name: record.name } };
}

function saveLink(platform: Platform, book: BookRow, target: Target): Promise<void> {
  return platform.transaction(async (trx) => {
    await unlinkBook(trx, book);
    await assertUnlinked(trx, target);
    await trx
      .insertInto('salesforce_links')
      .values({
        ...newRow('link', book.organisation_id),
        ...target,
        book_id: book.id,
        request: '',
        sent_values: '{}',
        status: 'pending',
      })
      .execute();
    await requestSync(platform, trx, { book_id: book.id });
  });
}

/** Two Books would take turns to overwrite the record's figures. */
async function assertUnlinked(db: Db, { organisation_id, url, record_id, record_name }: Target): Promise<void> {
  const other = await db
    .selectFrom('salesforce_links as link')
    .innerJoin('books', 'books.id', 'link.book_id')
    .select('books.name')
    .where((row) => row.and({ 'link.organisation_id': organisation_id, url, record_id }))
    .executeTakeFirst();
  if (other)
    throw new AppError('conflict', `${record_name} is linked to the Book ${other.name}. Unlink it there first.`);
}

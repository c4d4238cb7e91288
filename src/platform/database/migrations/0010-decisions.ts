import { type Kysely, sql } from 'kysely';
import { newId } from '../../ids.ts';
import { timestamp } from '../../time.ts';
import { createIndex, type MigratingDb, organisationTable, ownedBy, primaryKey, required } from '../columns.ts';

export async function up(db: MigratingDb): Promise<void> {
  await organisationTable(db, 'snapshots')
    .addColumn('book_id', 'text', ownedBy('books'))
    .addColumn('key_figures', 'text')
    .addColumn('blob_key', 'text')
    .execute();
  await createIndex(db, 'snapshots', 'book_id');
  await db.schema.alterTable('books').addColumn('snapshot_id', 'text').execute();
  await db.schema.alterTable('books').addColumn('deal_history', 'text').execute();

  await organisationTable(db, 'offers')
    .addColumn('book_id', 'text', ownedBy('books'))
    .addColumn('number', 'integer', required)
    .addColumn('created_by', 'text', required)
    .addColumn('terms', 'text', required)
    .addColumn('priced', 'text', required)
    .addColumn('business', 'text', required)
    .addColumn('expires_on', 'text')
    .addColumn('sent_at', 'text')
    .addColumn('withdrawn_at', 'text')
    .execute();
  await createIndex(db, 'offers', 'book_id');

  await organisationTable(db, 'decisions')
    .addColumn('book_id', 'text', ownedBy('books'))
    .addColumn('position', 'integer', required)
    .addColumn('deal_status', 'text', required)
    .addColumn('decided_by', 'text')
    .addColumn('seconded_by', 'text')
    .addColumn('reason', 'text')
    .addColumn('decline_reasons', 'text', required)
    .addColumn('exceptions', 'text', required)
    .addColumn('notes', 'text', required)
    .addColumn('program', 'text', required)
    .addColumn('trade', 'text')
    .addColumn('offer_id', 'text')
    .addColumn('snapshot_id', 'text', required)
    .addColumn('product_version', 'text', required)
    .addColumn('at_upgrade', 'integer', required)
    .execute();
  await createIndex(db, 'decisions', 'book_id');

  await db.schema
    .createTable('approval_requests')
    .addColumn('book_id', 'text', (column) => ownedBy('books')(column).primaryKey())
    .addColumn('created_at', 'text', required)
    .addColumn('person_id', 'text', required)
    .addColumn('person_name', 'text', required)
    .addColumn('request', 'text', required)
    .addColumn('digest', 'text', required)
    .execute();

  await organisationTable(db, 'outcomes')
    .addColumn('book_id', 'text', ownedBy('books'))
    .addColumn('position', 'integer', required)
    .addColumn('outcome', 'text', required)
    .addColumn('as_of', 'text', required)
    .addColumn('note', 'text')
    .addColumn('recorded_by', 'text', required)
    .execute();
  await createIndex(db, 'outcomes', 'book_id');

  await db.schema
    .createTable('portfolio_entries')
    .addColumn('book_id', 'text', primaryKey)
    .addColumn('organisation_id', 'text', ownedBy('organisations'))
    .addColumn('entry', 'text', required)
    .execute();
  await db.schema
    .createTable('portfolio_totals')
    .addColumn('organisation_id', 'text', ownedBy('organisations'))
    .addColumn('dimension', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('decided', 'integer', required)
    .addColumn('counts', 'text', required)
    .addPrimaryKeyConstraint('portfolio_totals_key', ['organisation_id', 'dimension', 'name'])
    .execute();
  await createIndex(db, 'portfolio_totals', 'organisation_id', 'dimension', 'decided');

  await recordClosedDeals(db as Kysely<Record<string, Record<string, string | number | null>>>);
}

/** The first release kept only a decided deal's key figures. A job adds the rest of the data, as it now reads. */
async function recordClosedDeals(db: Kysely<Record<string, Record<string, string | number | null>>>): Promise<void> {
  const closed = db.selectFrom('books').selectAll().where('deal_status', 'in', ['approved', 'declined', 'funded']);
  for (const book of await closed.execute()) {
    const { id: book_id, organisation_id, deal_status, notes, key_figures } = book;
    const snapshot_id = newId('snapshot');
    const owner = { organisation_id, book_id, created_at: book.updated_at };
    await db
      .insertInto('snapshots')
      .values({ id: snapshot_id, ...owner, key_figures })
      .execute();
    await db
      .insertInto('decisions')
      .values({
        id: newId('decision'),
        ...owner,
        position: 1,
        deal_status,
        decline_reasons: deal_status === 'declined' ? book.decline_reasons : '[]',
        exceptions: '[]',
        notes,
        program: 'Default',
        snapshot_id,
        product_version: '0.1.0',
        at_upgrade: 1,
      })
      .execute();
    // A workbook that was built from the same figures stays the deal's own.
    const isWorkbookCurrent = String(book.workbook_version).startsWith(`${book.indexed_version}-`);
    await db
      .updateTable('books')
      .set({ snapshot_id, workbook_version: isWorkbookCurrent ? snapshot_id : sql`null` })
      .where('id', '=', String(book_id))
      .execute();
    const job = newId('job');
    await db
      .insertInto('jobs')
      .values({
        id: job,
        organisation_id,
        kind: 'complete-record',
        key: job,
        payload: JSON.stringify({ organisation_id, book_id }),
        status: 'waiting',
        attempts: 0,
        due_at: timestamp(),
      })
      .execute();
  }
}

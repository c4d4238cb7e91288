import { createIndex, type MigratingDb, organisationTable, ownedBy, required } from '../columns.ts';

export async function up(db: MigratingDb): Promise<void> {
  await organisationTable(db, 'stips')
    .addColumn('book_id', 'text', ownedBy('books'))
    .addColumn('position', 'integer', required)
    .addColumn('text', 'text', required)
    .addColumn('need', 'text')
    .addColumn('status', 'text')
    .addColumn('set_by', 'text')
    .addColumn('asked_at', 'text')
    .execute();
  await createIndex(db, 'stips', 'book_id');

  await organisationTable(db, 'letters')
    .addColumn('book_id', 'text', ownedBy('books'))
    .addColumn('kind', 'text', required)
    .addColumn('recipients', 'text', required)
    .addColumn('subject', 'text', required)
    .addColumn('body', 'text', required)
    .addColumn('grounds', 'text', required)
    .addColumn('status', 'text', required)
    .addColumn('error', 'text')
    .addColumn('message_id', 'text')
    .addColumn('sent_by', 'text')
    .addColumn('sent_at', 'text')
    .execute();
  await createIndex(db, 'letters', 'book_id');
  await createIndex(db, 'letters', 'organisation_id', 'message_id');
  await createIndex(db, 'letters', 'organisation_id', 'kind', 'created_at');
}

import { createIndex, type MigratingDb, organisationTable, ownedBy, required } from '../columns.ts';

export async function up(db: MigratingDb): Promise<void> {
  await organisationTable(db, 'mailboxes')
    .addColumn('account', 'text', required)
    .addColumn('secret', 'text')
    .addColumn('watched_since', 'text', required)
    .addColumn('uid_validity', 'text')
    .addColumn('last_uid', 'bigint')
    .addColumn('checked_at', 'text')
    .addColumn('error', 'text')
    .addUniqueConstraint('one_mailbox_each', ['organisation_id'])
    .execute();

  await db.schema
    .createTable('seen_mail')
    .addColumn('organisation_id', 'text', ownedBy('organisations'))
    .addColumn('fingerprint', 'text', required)
    .addPrimaryKeyConstraint('seen_mail_key', ['organisation_id', 'fingerprint'])
    .execute();

  await organisationTable(db, 'mail')
    .addColumn('book_id', 'text', (column) => column.references('books.id').onDelete('cascade'))
    .addColumn('status', 'text', required)
    .addColumn('reason', 'text')
    .addColumn('message_id', 'text')
    .addColumn('thread', 'text', required)
    .addColumn('sender', 'text', required)
    .addColumn('subject', 'text', required)
    .addColumn('excerpt', 'text', required)
    .addColumn('attachments', 'text', required)
    .addColumn('asset_key', 'text')
    .execute();
  await createIndex(db, 'mail', 'book_id');
  await createIndex(db, 'mail', 'organisation_id', 'message_id');
  await createIndex(db, 'mail', 'organisation_id', 'status', 'created_at', 'id');
}

import { createIndex, type MigratingDb, organisationTable, ownedBy, required } from '../columns.ts';

export async function up(db: MigratingDb): Promise<void> {
  await organisationTable(db, 'gmail_accounts')
    .addColumn('member_id', 'text', (column) => ownedBy('members')(column).unique())
    .addColumn('email', 'text', required)
    .addColumn('tokens', 'text')
    .execute();

  await organisationTable(db, 'salesforce_links')
    .addColumn('book_id', 'text', (column) => ownedBy('books')(column).unique())
    .addColumn('url', 'text', required)
    .addColumn('object', 'text', required)
    .addColumn('record_id', 'text', required)
    .addColumn('record_name', 'text', required)
    .addColumn('request', 'text', required)
    .addColumn('status', 'text', required)
    .addColumn('error', 'text')
    .addColumn('synced_at', 'text')
    .addColumn('synced_revision', 'integer')
    .addColumn('workbook_key', 'text')
    .addUniqueConstraint('salesforce_links_one_per_record', ['organisation_id', 'url', 'record_id'])
    .execute();

  await organisationTable(db, 'embeds')
    .addColumn('book_id', 'text', ownedBy('books'))
    .addColumn('token_hash', 'text', (column) => column.notNull().unique())
    .addColumn('origins', 'text', required)
    .addColumn('created_by', 'text', required)
    .addColumn('expires_at', 'text')
    .addColumn('last_used_at', 'text')
    .execute();
  await createIndex(db, 'embeds', 'book_id');

  await organisationTable(db, 'webhooks')
    .addColumn('url', 'text', required)
    .addColumn('events', 'text', required)
    .addColumn('allow_private', 'integer', required)
    .addColumn('secret', 'text', required)
    .execute();
  await createIndex(db, 'webhooks', 'organisation_id');

  await organisationTable(db, 'webhook_deliveries')
    .addColumn('webhook_id', 'text', ownedBy('webhooks'))
    .addColumn('event', 'text', required)
    .addColumn('status', 'text', required)
    .addColumn('attempts', 'integer', required)
    .addColumn('error', 'text')
    .execute();
  await createIndex(db, 'webhook_deliveries', 'webhook_id', 'created_at');
}

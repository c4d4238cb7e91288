import { createIndex, type MigratingDb, ownedBy, primaryKey, required } from '../columns.ts';

export async function up(db: MigratingDb): Promise<void> {
  await db.schema
    .createTable('installation')
    .addColumn('name', 'text', primaryKey)
    .addColumn('value', 'text', required)
    .execute();

  await db.schema
    .createTable('organisations')
    .addColumn('id', 'text', primaryKey)
    .addColumn('name', 'text', required)
    .addColumn('created_at', 'text', required)
    .execute();

  await db.schema
    .createTable('settings')
    .addColumn('organisation_id', 'text', ownedBy('organisations'))
    .addColumn('name', 'text', required)
    .addColumn('value', 'text', required)
    .addPrimaryKeyConstraint('settings_key', ['organisation_id', 'name'])
    .execute();

  await db.schema
    .createTable('cache_entries')
    .addColumn('key', 'text', primaryKey)
    .addColumn('value', 'text', required)
    .addColumn('expires_at', 'text', required)
    .execute();
  await createIndex(db, 'cache_entries', 'expires_at');

  await db.schema
    .createTable('jobs')
    .addColumn('id', 'text', primaryKey)
    .addColumn('organisation_id', 'text', (column) => column.references('organisations.id').onDelete('cascade'))
    .addColumn('kind', 'text', required)
    .addColumn('key', 'text', required)
    .addColumn('payload', 'text', required)
    .addColumn('status', 'text', required)
    .addColumn('attempts', 'integer', required)
    .addColumn('due_at', 'text', required)
    .addColumn('preferred_worker', 'text')
    .addUniqueConstraint('jobs_one_per_key_and_status', ['kind', 'key', 'status'])
    .execute();
  await createIndex(db, 'jobs', 'kind', 'due_at');
}

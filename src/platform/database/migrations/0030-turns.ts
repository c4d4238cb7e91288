import { createIndex, type MigratingDb, ownedBy, primaryKey, required } from '../columns.ts';

export async function up(db: MigratingDb): Promise<void> {
  await db.schema.alterTable('jobs').addColumn('group_id', 'text').execute();
  await db.schema.alterTable('jobs').addColumn('size', 'bigint').execute();
  await createIndex(db, 'jobs', 'group_id');

  await db.schema
    .createTable('job_turns')
    .addColumn('id', 'text', primaryKey)
    .addColumn('taken_at', 'double precision', required)
    .execute();

  await db.schema
    .createTable('scanned_pages')
    .addColumn('document_id', 'text', ownedBy('documents'))
    .addColumn('page', 'integer', required)
    .addColumn('words', 'text')
    .addPrimaryKeyConstraint('scanned_pages_key', ['document_id', 'page'])
    .execute();
}

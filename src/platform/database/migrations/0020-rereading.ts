import { type MigratingDb, ownedBy } from '../columns.ts';

export async function up(db: MigratingDb): Promise<void> {
  await db.schema
    .alterTable('documents')
    .addColumn('reader_version', 'integer', (column) => column.notNull().defaultTo(1))
    .execute();
  await db.schema.alterTable('documents').addColumn('proposed_facts', 'text').execute();
  await db.schema
    .createTable('rereadings')
    .addColumn('book_id', 'text', (column) => ownedBy('books')(column).primaryKey())
    .addColumn('organisation_id', 'text', ownedBy('organisations'))
    .addColumn('book_revision', 'integer')
    .addColumn('preview', 'text')
    .execute();
}

import { type MigratingDb, ownedBy, required } from '../columns.ts';

export async function up(db: MigratingDb): Promise<void> {
  await db.schema
    .createTable('research')
    .addColumn('book_id', 'text', (column) => ownedBy('books')(column).primaryKey())
    .addColumn('organisation_id', 'text', ownedBy('organisations'))
    .addColumn('status', 'text', required)
    .addColumn('message', 'text')
    .addColumn('result', 'text')
    .execute();
}

import { type MigratingDb, ownedBy, required } from '../columns.ts';

export async function up(db: MigratingDb): Promise<void> {
  await db.schema
    .createTable('model_views')
    .addColumn('book_id', 'text', ownedBy('books'))
    .addColumn('question_id', 'text', required)
    .addColumn('organisation_id', 'text', ownedBy('organisations'))
    .addColumn('view', 'text')
    .addPrimaryKeyConstraint('model_views_key', ['book_id', 'question_id'])
    .execute();
}

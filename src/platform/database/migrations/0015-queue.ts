import { sql } from 'kysely';
import { createIndex, type MigratingDb, organisationTable, ownedBy, required } from '../columns.ts';

export async function up(db: MigratingDb): Promise<void> {
  const books = db.schema.alterTable('books');
  for (const name of ['assignee_id', 'broker', 'broker_email', 'verdict', 'ranked_under']) {
    await books.addColumn(name, 'text').execute();
  }
  await books.addColumn('amount_asked', 'bigint').execute();
  await books.addColumn('ranked_revision', 'integer', (column) => column.notNull().defaultTo(0)).execute();
  for (const name of ['rank_asked', 'rank_revenue', 'rank_questions']) {
    await books.addColumn(name, 'bigint', (column) => column.notNull().defaultTo(-1)).execute();
    await createIndex(db, 'books', 'organisation_id', name, 'id');
  }
  for (const name of ['assignee_id', 'broker', 'verdict']) {
    await createIndex(db, 'books', 'organisation_id', name, 'created_at', 'id');
  }
  await createIndex(db, 'books', 'organisation_id', 'ranked_under');
  await sql`create index books_to_rank on books (organisation_id, ranked_revision) where ranked_revision <> revision`.execute(
    db,
  );

  await organisationTable(db, 'queue_views')
    .addColumn('owner_id', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('shared', 'integer', required)
    .addColumn('filter', 'text', required)
    .execute();
  await createIndex(db, 'queue_views', 'organisation_id');

  await organisationTable(db, 'comments')
    .addColumn('book_id', 'text', ownedBy('books'))
    .addColumn('position', 'integer', required)
    .addColumn('author_id', 'text')
    .addColumn('author_name', 'text')
    .addColumn('text', 'text', required)
    .addColumn('edited_at', 'text')
    .addColumn('replaced_at', 'text')
    .execute();
  await createIndex(db, 'comments', 'book_id');
  await sql`
    insert into comments (id, organisation_id, created_at, book_id, position, text)
    select replace(id, 'book_', 'comment_'), organisation_id, updated_at, id, 1, notes from books where trim(notes) <> ''
  `.execute(db);
}

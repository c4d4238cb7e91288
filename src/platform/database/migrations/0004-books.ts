import { createIndex, type MigratingDb, organisationTable, ownedBy, required } from '../columns.ts';

export async function up(db: MigratingDb): Promise<void> {
  await organisationTable(db, 'books')
    .addColumn('updated_at', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('deal_status', 'text', required)
    .addColumn('notes', 'text', required)
    .addColumn('decline_reasons', 'text', required)
    .addColumn('revision', 'integer', required)
    .addColumn('key_figures', 'text')
    .addColumn('indexed_version', 'text')
    .addColumn('workbook_key', 'text')
    .addColumn('workbook_version', 'text')
    .execute();
  await createIndex(db, 'books', 'organisation_id', 'created_at', 'id');
  await createIndex(db, 'books', 'organisation_id', 'deal_status', 'created_at', 'id');

  await organisationTable(db, 'documents')
    .addColumn('book_id', 'text', ownedBy('books'))
    .addColumn('position', 'integer', required)
    .addColumn('name', 'text', required)
    .addColumn('asset_key', 'text', required)
    .addColumn('sha256', 'text', required)
    .addColumn('size', 'bigint', required)
    .addColumn('options', 'text')
    .addColumn('awaited_reading', 'text')
    .addColumn('reading', 'text')
    .addColumn('outcome', 'text')
    .addColumn('facts', 'text')
    .execute();
  await createIndex(db, 'documents', 'book_id');

  await organisationTable(db, 'corrections')
    .addColumn('book_id', 'text', ownedBy('books'))
    .addColumn('position', 'integer', required)
    .addColumn('correction', 'text', required)
    .addColumn('made_by', 'text', required)
    .addColumn('undone_at', 'text')
    .addColumn('undone_by', 'text')
    .execute();
  await createIndex(db, 'corrections', 'book_id');

  await db.schema
    .createTable('book_terms')
    .addColumn('organisation_id', 'text', ownedBy('organisations'))
    .addColumn('book_id', 'text', ownedBy('books'))
    .addColumn('book_created_at', 'text', required)
    .addColumn('term', 'text', required)
    .addPrimaryKeyConstraint('book_terms_key', ['book_id', 'term'])
    .execute();
  await createIndex(db, 'book_terms', 'organisation_id', 'term', 'book_created_at', 'book_id');
}

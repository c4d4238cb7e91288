import { createIndex, type MigratingDb, ownedBy, required } from '../columns.ts';

export async function up(db: MigratingDb): Promise<void> {
  const chats = db.schema.alterTable('chats');
  await chats.addColumn('portfolio', 'integer', (column) => column.notNull().defaultTo(0)).execute();
  await chats.addColumn('playbook', 'text').execute();
  await db.schema.alterTable('chat_proposals').addColumn('deal_change', 'text').execute();

  await db.schema
    .createTable('chat_books')
    .addColumn('chat_id', 'text', ownedBy('chats'))
    .addColumn('book_id', 'text', ownedBy('books'))
    .addColumn('opened_at', 'text', required)
    .addPrimaryKeyConstraint('chat_books_key', ['chat_id', 'book_id'])
    .execute();
  await createIndex(db, 'chat_books', 'book_id');

  await db.schema
    .createTable('portfolio_rows')
    .addColumn('book_id', 'text', (column) => ownedBy('books')(column).primaryKey())
    .addColumn('version', 'text', required)
    .addColumn('entry', 'text', required)
    .execute();
  await createIndex(db, 'books', 'organisation_id', 'updated_at');
}

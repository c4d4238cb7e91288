import { createIndex, type MigratingDb, organisationTable, ownedBy, required } from '../columns.ts';

export async function up(db: MigratingDb): Promise<void> {
  await createUsage(db);
  await createChats(db);
  await createTurns(db);
  await createBelongings(db);
}

async function createUsage(db: MigratingDb): Promise<void> {
  await db.schema
    .createTable('model_usage')
    .addColumn('organisation_id', 'text', ownedBy('organisations'))
    .addColumn('month', 'text', required)
    .addColumn('model', 'text', required)
    .addColumn('purpose', 'text', required)
    .addColumn('calls', 'integer', required)
    .addColumn('input_tokens', 'bigint', required)
    .addColumn('cached_tokens', 'bigint', required)
    .addColumn('output_tokens', 'bigint', required)
    .addColumn('cost', 'double precision')
    .addPrimaryKeyConstraint('model_usage_key', ['organisation_id', 'month', 'model', 'purpose'])
    .execute();
}

async function createChats(db: MigratingDb): Promise<void> {
  await organisationTable(db, 'chats')
    .addColumn('updated_at', 'text', required)
    .addColumn('created_by', 'text', required)
    .addColumn('title', 'text')
    .addColumn('book_id', 'text')
    .addColumn('workspace_id', 'text')
    .addColumn('model', 'text')
    .addColumn('sensitive', 'integer', required)
    .addColumn('network_opened', 'integer', required)
    .addColumn('worker_id', 'text')
    .execute();
  await createIndex(db, 'chats', 'organisation_id', 'updated_at', 'id');
  await createIndex(db, 'chats', 'book_id');
}

async function createTurns(db: MigratingDb): Promise<void> {
  await organisationTable(db, 'chat_turns')
    .addColumn('chat_id', 'text', ownedBy('chats'))
    .addColumn('position', 'integer', required)
    .addColumn('status', 'text', required)
    .addColumn('stop_requested', 'integer', required)
    .addColumn('sender', 'text', required)
    .addColumn('text', 'text', required)
    .addColumn('attachments', 'text', required)
    .addColumn('facts', 'text')
    .addColumn('outcome', 'text')
    .addColumn('search_text', 'text', required)
    .execute();
  await createIndex(db, 'chat_turns', 'chat_id', 'status', 'position');

  await db.schema
    .createTable('chat_parts')
    .addColumn('turn_id', 'text', ownedBy('chat_turns'))
    .addColumn('position', 'integer', required)
    .addColumn('part', 'text', required)
    .addPrimaryKeyConstraint('chat_parts_key', ['turn_id', 'position'])
    .execute();

  await db.schema
    .createTable('chat_entries')
    .addColumn('chat_id', 'text', ownedBy('chats'))
    .addColumn('position', 'integer', required)
    .addColumn('turn_id', 'text', ownedBy('chat_turns'))
    .addColumn('kind', 'text', required)
    .addColumn('entry', 'text', required)
    .addPrimaryKeyConstraint('chat_entries_key', ['chat_id', 'position'])
    .execute();
  await createIndex(db, 'chat_entries', 'turn_id');
  await createIndex(db, 'chat_entries', 'chat_id', 'kind', 'position');
}

async function createBelongings(db: MigratingDb): Promise<void> {
  await organisationTable(db, 'chat_attachments')
    .addColumn('chat_id', 'text', ownedBy('chats'))
    .addColumn('name', 'text', required)
    .addColumn('asset_key', 'text', required)
    .addColumn('sha256', 'text', required)
    .addColumn('size', 'bigint', required)
    .addColumn('sensitive', 'integer')
    .execute();
  await createIndex(db, 'chat_attachments', 'chat_id');

  await organisationTable(db, 'chat_proposals')
    .addColumn('chat_id', 'text', ownedBy('chats'))
    .addColumn('reason', 'text', required)
    .addColumn('corrections', 'text', required)
    .addColumn('review', 'text', required)
    .addColumn('status', 'text', required)
    .addColumn('decided_by', 'text')
    .execute();
  await createIndex(db, 'chat_proposals', 'chat_id');

  await db.schema
    .createTable('chat_whiteboards')
    .addColumn('chat_id', 'text', (column) => ownedBy('chats')(column).primaryKey())
    .addColumn('content', 'text', required)
    .addColumn('revision', 'integer', required)
    .addColumn('edited_by', 'text')
    .addColumn('notified_id', 'text')
    .addColumn('content_before', 'text')
    .execute();
  await createIndex(db, 'chat_whiteboards', 'notified_id');

  await db.schema
    .createTable('chat_connectors')
    .addColumn('chat_id', 'text', ownedBy('chats'))
    .addColumn('person_id', 'text', required)
    .addColumn('connector', 'text', required)
    .addPrimaryKeyConstraint('chat_connectors_key', ['chat_id', 'person_id', 'connector'])
    .execute();
}

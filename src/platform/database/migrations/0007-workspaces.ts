import { createIndex, type MigratingDb, organisationTable, ownedBy, primaryKey, required } from '../columns.ts';

export async function up(db: MigratingDb): Promise<void> {
  await organisationTable(db, 'workspaces')
    .addColumn('updated_at', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('version', 'integer', required)
    .execute();
  await createIndex(db, 'workspaces', 'organisation_id');

  await db.schema
    .createTable('workspace_versions')
    .addColumn('workspace_id', 'text', ownedBy('workspaces'))
    .addColumn('number', 'integer', required)
    .addColumn('created_at', 'text', required)
    .addColumn('author', 'text', required)
    .addColumn('message', 'text', required)
    .addColumn('change_count', 'integer', required)
    .addPrimaryKeyConstraint('workspace_versions_key', ['workspace_id', 'number'])
    .execute();

  await db.schema
    .createTable('workspace_entries')
    .addColumn('workspace_id', 'text', ownedBy('workspaces'))
    .addColumn('path', 'text', required)
    .addColumn('added_in', 'integer', required)
    .addColumn('removed_in', 'integer')
    .addColumn('content', 'text', required)
    .addColumn('md5', 'text', required)
    .addColumn('size', 'bigint', required)
    .addPrimaryKeyConstraint('workspace_entries_key', ['workspace_id', 'path', 'added_in'])
    .execute();

  await db.schema
    .createTable('workspace_changes')
    .addColumn('workspace_id', 'text', ownedBy('workspaces'))
    .addColumn('person_id', 'text', required)
    .addColumn('path', 'text', required)
    .addColumn('content', 'text')
    .addColumn('md5', 'text', required)
    .addColumn('size', 'bigint', required)
    .addColumn('base', 'text')
    .addColumn('by_agent', 'integer', required)
    .addPrimaryKeyConstraint('workspace_changes_key', ['workspace_id', 'person_id', 'path'])
    .execute();

  await db.schema
    .createTable('workspace_contents')
    .addColumn('id', 'text', primaryKey)
    .addColumn('workspace_id', 'text', ownedBy('workspaces'))
    .addColumn('sha256', 'text', required)
    .addColumn('stored_at', 'text', required)
    .addColumn('indexed', 'integer', required)
    .addColumn('words', 'text', required)
    .execute();
  await createIndex(db, 'workspace_contents', 'workspace_id', 'indexed');

  await db.schema
    .createTable('parsed_files')
    .addColumn('organisation_id', 'text', ownedBy('organisations'))
    .addColumn('sha256', 'text', required)
    .addColumn('owner_id', 'text', required)
    .addColumn('asset_id', 'text', (column) => column.references('assets.id').onDelete('cascade'))
    .addColumn('content_id', 'text', (column) => column.references('workspace_contents.id').onDelete('cascade'))
    .addColumn('problem', 'text')
    .addColumn('markdown', 'text', required)
    .addPrimaryKeyConstraint('parsed_files_key', ['organisation_id', 'sha256', 'owner_id'])
    .execute();
  await createIndex(db, 'parsed_files', 'owner_id');
  await createIndex(db, 'parsed_files', 'asset_id');
  await createIndex(db, 'parsed_files', 'content_id');
}

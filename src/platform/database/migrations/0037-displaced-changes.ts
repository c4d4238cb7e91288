import { type MigratingDb, ownedBy, required } from '../columns.ts';

export async function up(db: MigratingDb): Promise<void> {
  await db.schema
    .createTable('workspace_displaced')
    .addColumn('workspace_id', 'text', ownedBy('workspaces'))
    .addColumn('person_id', 'text', required)
    .addColumn('path', 'text', required)
    .addColumn('content', 'text')
    .addColumn('md5', 'text', required)
    .addColumn('size', 'bigint', required)
    .addColumn('base', 'text')
    .addColumn('by_agent', 'integer', required)
    .addPrimaryKeyConstraint('workspace_displaced_key', ['workspace_id', 'person_id', 'path'])
    .execute();
}

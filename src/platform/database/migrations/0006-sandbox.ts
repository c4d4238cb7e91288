import { type MigratingDb, organisationTable, ownedBy, required } from '../columns.ts';

export async function up(db: MigratingDb): Promise<void> {
  await organisationTable(db, 'sandboxes').addColumn('holder', 'text').addColumn('unsaved', 'text', required).execute();

  await db.schema
    .createTable('sandbox_files')
    .addColumn('sandbox_id', 'text', ownedBy('sandboxes'))
    .addColumn('path', 'text', required)
    .addColumn('entry', 'text', required)
    .addPrimaryKeyConstraint('sandbox_files_key', ['sandbox_id', 'path'])
    .execute();

  await db.schema
    .createTable('sandbox_hosts')
    .addColumn('sandbox_id', 'text', ownedBy('sandboxes'))
    .addColumn('host', 'text', required)
    .addColumn('port', 'integer', required)
    .addColumn('allowed', 'integer', required)
    .addColumn('requests', 'integer', required)
    .addColumn('last_at', 'text', required)
    .addPrimaryKeyConstraint('sandbox_hosts_key', ['sandbox_id', 'host', 'port', 'allowed'])
    .execute();
}

import { createIndex, type MigratingDb, organisationTable, required } from '../columns.ts';

export async function up(db: MigratingDb): Promise<void> {
  await organisationTable(db, 'assets')
    .addColumn('owner_id', 'text', required)
    .addColumn('blob_key', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('content_type', 'text', required)
    .addColumn('size', 'bigint', required)
    .addColumn('is_grant', 'integer', required)
    .addColumn('expires_at', 'text')
    .execute();
  await createIndex(db, 'assets', 'owner_id');
  await createIndex(db, 'assets', 'blob_key');
}

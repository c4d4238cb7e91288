import type { MigratingDb } from '../columns.ts';

export async function up(db: MigratingDb): Promise<void> {
  await db.schema.alterTable('salesforce_links').addColumn('sent_values', 'text').execute();
}

import type { MigratingDb } from '../columns.ts';

export async function up(db: MigratingDb): Promise<void> {
  await db.schema.alterTable('audit_entries').addColumn('target_name', 'text').execute();
  await db.schema.alterTable('audit_entries').addColumn('changes', 'text').execute();
}

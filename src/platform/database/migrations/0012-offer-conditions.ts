import type { MigratingDb } from '../columns.ts';

export async function up(db: MigratingDb): Promise<void> {
  await db.schema
    .alterTable('offers')
    .addColumn('conditions', 'text', (column) => column.notNull().defaultTo('{}'))
    .execute();
}

import type { ColumnDefinitionBuilder, CreateTableBuilder, Kysely } from 'kysely';

/** A migration sees no table types: they describe today's schema, not the one that it meets. */
export type MigratingDb = Kysely<unknown>;

export function required(column: ColumnDefinitionBuilder): ColumnDefinitionBuilder {
  return column.notNull();
}

export function primaryKey(column: ColumnDefinitionBuilder): ColumnDefinitionBuilder {
  return column.notNull().primaryKey();
}

/** The row goes when its owner does. */
export function ownedBy(table: string): (column: ColumnDefinitionBuilder) => ColumnDefinitionBuilder {
  return (column) => column.notNull().references(`${table}.id`).onDelete('cascade');
}

/** Starts a table with what most have: `id`, `organisation_id` and `created_at`. */
export function organisationTable(db: MigratingDb, name: string): CreateTableBuilder<string, string> {
  return db.schema
    .createTable(name)
    .addColumn('id', 'text', primaryKey)
    .addColumn('organisation_id', 'text', ownedBy('organisations'))
    .addColumn('created_at', 'text', required);
}

export async function createIndex(db: MigratingDb, table: string, ...columns: string[]): Promise<void> {
  await db.schema
    .createIndex(`${table}_by_${columns.join('_')}`)
    .on(table)
    .columns(columns)
    .execute();
}

import { sql } from 'kysely';
import type { MigratingDb } from '../columns.ts';

export async function up(db: MigratingDb): Promise<void> {
  await db.schema.alterTable('books').addColumn('named_after_business', 'integer').execute();
  await db.schema.alterTable('invitations').addColumn('invited_by', 'text').execute();
  await db.schema.alterTable('embeds').addColumn('creator_id', 'text').execute();

  await sql`
    update invitations set invited_by = (
      select min(actor_id) from audit_entries
      where audit_entries.organisation_id = invitations.organisation_id
        and action = 'invitations.create' and target = invitations.id
    )`.execute(db);
  await sql`
    update embeds set creator_id = (
      select min(actor_id) from audit_entries
      where audit_entries.organisation_id = embeds.organisation_id
        and action = 'embeds.create' and target = embeds.book_id and actor_name = embeds.created_by
    )`.execute(db);
}

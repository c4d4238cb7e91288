import { listMembers } from '../identity/organisations.ts';
import type { Db } from '../platform/database/tables.ts';

/** What Books, workspaces and members are called now, by id. The name of a deleted Book is kept nowhere. */
export async function namesOf(db: Db, organisationId: string, ids: string[]): Promise<Map<string, string>> {
  if (ids.length === 0) return new Map();
  const inTable = (table: 'books' | 'workspaces'): Promise<{ id: string; name: string }[]> =>
    db
      .selectFrom(table)
      .select(['id', 'name'])
      .where('organisation_id', '=', organisationId)
      .where('id', 'in', ids)
      .execute();
  const rows = [
    ...(await inTable('books')),
    ...(await inTable('workspaces')),
    ...(await listMembers(db, organisationId)),
  ];
  return new Map(rows.map(({ id, name }) => [id, name]));
}

import { sql } from 'kysely';
import type { BookRow } from '../../books/tables.ts';
import { best, unique } from '../../common/collections.ts';
import { hasRole } from '../../identity/actor.ts';
import { listMembers } from '../../identity/organisations.ts';
import type { Db } from '../../platform/database/tables.ts';
import { AppError, notFound } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import { lockOrganisation } from '../../platform/settings.ts';
import { stale } from '../../platform/stale.ts';
import { timestamp } from '../../platform/time.ts';
import { UNRANKED } from './figures.ts';
import { OPEN_STATUSES } from './find-books.ts';
import { asListed } from './list-books.ts';
import type { ListedBook, Submission, SubmissionEdit } from './schemas.ts';

/** Who sent the deal, who has it, and what was asked for. */
export async function submissionOf(platform: Platform, book: BookRow): Promise<Submission> {
  const [listed] = await asListed(platform, book.organisation_id, [book]);
  const { assignee, broker, broker_email, amount_asked } = listed as ListedBook;
  return { assignee, broker, broker_email, amount_asked };
}

/** Changes all of these Books, or none. No figure rests on these fields, so the revision stays. */
export async function editSubmissions(
  trx: Db,
  organisationId: string,
  bookIds: string[],
  edit: SubmissionEdit,
): Promise<void> {
  if (edit.assignee_id) await assertAssignable(trx, organisationId, [edit.assignee_id]);
  const ids = unique(bookIds);
  const { numUpdatedRows } = await trx
    .updateTable('books')
    .set({ ...edit, updated_at: timestamp(), ...('amount_asked' in edit && { ranked_revision: UNRANKED }) })
    .where('organisation_id', '=', organisationId)
    .where('id', 'in', ids)
    .executeTakeFirst();
  if (Number(numUpdatedRows) !== ids.length) throw notFound('Book');
}

/** Refuses to take a Book from anyone but the person who was `seen` to have it. That is by the Book's id. */
export async function assignBooks(
  trx: Db,
  organisationId: string,
  bookIds: string[],
  assignee_id: string | null,
  seen: Record<string, string | null> = {},
): Promise<void> {
  await lockOrganisation(trx, organisationId);
  const own = trx.selectFrom('books').where('organisation_id', '=', organisationId).where('id', 'in', bookIds);
  const books = await own.select(['id', 'name', 'assignee_id as holder']).orderBy('name').execute();
  const moved = books.find(({ id, holder }) => id in seen && holder !== seen[id] && holder !== assignee_id);
  if (moved) {
    const holder = (await listMembers(trx, organisationId)).find(({ id }) => id === moved.holder);
    throw stale(`${moved.name} was ${holder ? `assigned to ${holder.name}` : 'unassigned'}`);
  }
  await editSubmissions(trx, organisationId, bookIds, { assignee_id });
}

async function assignableIds(db: Db, organisationId: string): Promise<string[]> {
  const members = await listMembers(db, organisationId);
  return members.filter(({ role }) => hasRole(role, 'underwriter')).map(({ id }) => id);
}

export async function assertAssignable(db: Db, organisationId: string, ids: string[]): Promise<void> {
  const assignable = await assignableIds(db, organisationId);
  if (ids.every((id) => assignable.includes(id))) return;
  throw new AppError('invalid_input', 'A Book can be assigned only to an underwriter or admin of this organisation.');
}

/** Of these people, the one with the fewest open deals. Anyone who can no longer work on a deal is passed over. */
export async function leastBusy(db: Db, organisationId: string, ids: string[]): Promise<string | null> {
  const candidates = (await assignableIds(db, organisationId)).filter((id) => ids.includes(id));
  if (candidates.length === 0) return null;
  const loads = await db
    .selectFrom('books')
    .select(({ fn }) => ['assignee_id', fn.countAll<number>().as('open')])
    .where('organisation_id', '=', organisationId)
    .where('deal_status', 'in', OPEN_STATUSES)
    .groupBy('assignee_id')
    .execute();
  return best(candidates, (id) => -(loads.find(({ assignee_id }) => assignee_id === id)?.open ?? 0)) ?? null;
}

/** For someone who leaves: their deals go back to the queue. */
export async function unassignAll(db: Db, organisationId: string, assigneeId: string): Promise<void> {
  const own = db.updateTable('books').where('organisation_id', '=', organisationId);
  await own.set({ assignee_id: null }).where('assignee_id', '=', assigneeId).execute();
}

/** Steps through the index from each name to the next, where `distinct` would read every Book. */
export async function listBrokers(db: Db, organisationId: string): Promise<string[]> {
  const first = sql`select min(broker) from books where organisation_id = ${organisationId}`;
  const { rows } = await sql<{ name: string }>`
    with recursive brokers(name) as (
      select (${first}) union all select (${first} and broker > brokers.name) from brokers where brokers.name is not null
    )
    select name from brokers where name is not null
  `.execute(db);
  return rows.map(({ name }) => name);
}

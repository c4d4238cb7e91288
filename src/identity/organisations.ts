import { z } from 'zod';
import { newRow } from '../platform/database/new-row.ts';
import type { Db } from '../platform/database/tables.ts';
import { AppError, notFound } from '../platform/errors.ts';
import { newId } from '../platform/ids.ts';
import { readRecord, recordOnce } from '../platform/installation.ts';
import { lockOrganisation } from '../platform/settings.ts';
import { timestamp } from '../platform/time.ts';
import { type Actor, type Role, roleSchema } from './actor.ts';

export const membershipSchema = z.object({ id: z.string(), name: z.string(), role: roleSchema });
export type Membership = z.infer<typeof membershipSchema>;

export const memberSchema = z.object({ id: z.string(), name: z.string(), email: z.string(), role: roleSchema });

/** The organisation of the first account and of the key in the environment, made by whichever comes first. */
export async function firstOrganisation(db: Db): Promise<string> {
  const known = await readRecord(db, 'first_organisation');
  if (known) return known;
  return db.transaction().execute(async (trx) => {
    const id = await recordOnce(trx, 'first_organisation', newId('org'));
    await trx
      .insertInto('organisations')
      .values({ id, name: 'My organisation', created_at: timestamp() })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    return id;
  });
}

export function createOrganisation(db: Db, founderId: string, name: string): Promise<Membership> {
  return db.transaction().execute(async (trx) => {
    const id = newId('org');
    await trx.insertInto('organisations').values({ id, name, created_at: timestamp() }).execute();
    await addMember(trx, id, founderId, 'admin');
    return { id, name, role: 'admin' as const };
  });
}

export async function organisationName(db: Db, id: string): Promise<string> {
  return (await db.selectFrom('organisations').select('name').where('id', '=', id).executeTakeFirstOrThrow()).name;
}

export async function renameOrganisation(db: Db, id: string, name: string): Promise<void> {
  await db.updateTable('organisations').set({ name }).where('id', '=', id).execute();
}

export function membershipsOf(db: Db, userId: string): Promise<Membership[]> {
  return db
    .selectFrom('members')
    .innerJoin('organisations', 'organisations.id', 'members.organisation_id')
    .select(['organisations.id', 'organisations.name', 'members.role'])
    .where('user_id', '=', userId)
    .orderBy('members.created_at')
    .execute();
}

export function listMembers(db: Db, organisationId: string): Promise<z.infer<typeof memberSchema>[]> {
  return db
    .selectFrom('members')
    .innerJoin('users', 'users.id', 'members.user_id')
    .select(['users.id', 'users.name', 'users.email', 'members.role'])
    .where('organisation_id', '=', organisationId)
    .orderBy('members.created_at')
    .execute();
}

export async function addMember(db: Db, organisationId: string, userId: string, role: Role): Promise<void> {
  await db
    .insertInto('members')
    .values({ ...newRow('member', organisationId), user_id: userId, role })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function getMember(db: Db, organisationId: string, userId: string): Promise<z.infer<typeof memberSchema>> {
  const member = (await listMembers(db, organisationId)).find(({ id }) => id === userId);
  if (!member) throw notFound('member');
  return member;
}

export function changeRole(db: Db, actor: Actor, userId: string, role: Role): Promise<void> {
  return changeMember(db, actor, userId, async (trx, id) => {
    await trx.updateTable('members').set({ role }).where('id', '=', id).execute();
    if (role !== 'admin') await withdrawInvitationsBy(trx, actor.organisationId, userId);
  });
}

/** Their keys and invitations go with them, together with whatever `alongside` removes. */
export function removeMember(
  db: Db,
  actor: Actor,
  userId: string,
  alongside?: (trx: Db) => Promise<void>,
): Promise<void> {
  return changeMember(db, actor, userId, async (trx, id) => {
    await trx.deleteFrom('members').where('id', '=', id).execute();
    await trx
      .deleteFrom('api_keys')
      .where('organisation_id', '=', actor.organisationId)
      .where('user_id', '=', userId)
      .execute();
    await withdrawInvitationsBy(trx, actor.organisationId, userId);
    await alongside?.(trx);
  });
}

/** A former admin holds the links, and could otherwise use one to come back. */
async function withdrawInvitationsBy(trx: Db, organisationId: string, userId: string): Promise<void> {
  const own = trx.deleteFrom('invitations').where('organisation_id', '=', organisationId);
  await own.where('invited_by', '=', userId).execute();
}

function changeMember(
  db: Db,
  { organisationId }: Actor,
  userId: string,
  change: (trx: Db, memberId: string) => Promise<unknown>,
): Promise<void> {
  return db.transaction().execute(async (trx) => {
    // Or two admins could each remove the other.
    await lockOrganisation(trx, organisationId);
    const members = trx.selectFrom('members').select('id').where('organisation_id', '=', organisationId);
    const member = await members.where('user_id', '=', userId).executeTakeFirst();
    if (!member) throw notFound('member');
    await change(trx, member.id);
    if (!(await members.where('role', '=', 'admin').executeTakeFirst())) {
      throw new AppError('conflict', 'An organisation needs an admin. Make someone else one first.');
    }
  });
}

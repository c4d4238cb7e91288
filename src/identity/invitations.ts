import { hashPassword } from 'better-auth/crypto';
import { z } from 'zod';
import { newRow } from '../platform/database/new-row.ts';
import type { Db } from '../platform/database/tables.ts';
import { AppError, notFound } from '../platform/errors.ts';
import { newToken, sha256 } from '../platform/ids.ts';
import { DAY, timestamp } from '../platform/time.ts';
import { type Actor, type Role, roleSchema } from './actor.ts';
import { audit } from './audit.ts';
import { addMember, listMembers } from './organisations.ts';
import { insertPerson, type Person } from './people.ts';

const VALID_MS = 7 * DAY;

export const invitationSchema = z.object({
  id: z.string(),
  email: z.string(),
  role: roleSchema,
  expires_at: z.string(),
});
type Invitation = z.infer<typeof invitationSchema>;
type OpenInvitation = Invitation & { organisation_id: string };

const COLUMNS = ['id', 'email', 'role', 'expires_at'] as const;

/** The token is shown once. A new invitation replaces an earlier one to the same address. */
export async function invite(
  db: Db,
  { organisationId, id: invited_by }: Actor,
  email: string,
  role: Role,
): Promise<Invitation & { token: string }> {
  if ((await listMembers(db, organisationId)).some((member) => member.email === email)) {
    throw new AppError('conflict', `${email} is already a member.`);
  }
  const token = newToken('invite');
  const row = {
    ...newRow('inv', organisationId),
    email,
    role,
    invited_by,
    token_hash: sha256(token),
    expires_at: timestamp(VALID_MS),
  };
  await db.transaction().execute(async (trx) => {
    await trx
      .deleteFrom('invitations')
      .where('organisation_id', '=', organisationId)
      .where('email', '=', email)
      .execute();
    await trx.insertInto('invitations').values(row).execute();
  });
  return { id: row.id, email, role, expires_at: row.expires_at, token };
}

export function listInvitations(db: Db, { organisationId }: Actor): Promise<Invitation[]> {
  const open = db.selectFrom('invitations').select(COLUMNS).where('expires_at', '>', timestamp());
  return open.where('organisation_id', '=', organisationId).orderBy('created_at').execute();
}

export async function revokeInvitation(db: Db, { organisationId }: Actor, id: string): Promise<Invitation> {
  const query = db.deleteFrom('invitations').where('organisation_id', '=', organisationId).where('id', '=', id);
  return query.returning(COLUMNS).executeTakeFirstOrThrow(() => notFound('invitation'));
}

export function openInvitations(db: Db, column: 'email' | 'token_hash', value: string): Promise<OpenInvitation[]> {
  const all = db.selectFrom('invitations').select([...COLUMNS, 'organisation_id']);
  return all.where(column, '=', value).where('expires_at', '>', timestamp()).execute();
}

export async function invitationByToken(db: Db, token: string): Promise<OpenInvitation> {
  const [invitation] = await openInvitations(db, 'token_hash', sha256(token));
  if (!invitation) throw spent();
  return invitation;
}

export async function acceptAsNewPerson(
  db: Db,
  invitation: OpenInvitation,
  name: string,
  password: string,
): Promise<void> {
  const passwordHash = await hashPassword(password);
  await db.transaction().execute(async (trx) => {
    await join(trx, invitation, await insertPerson(trx, name, invitation.email, passwordHash));
  });
}

/** The caller has made sure that the person is who they say. */
export function acceptAsKnownPerson(db: Db, invitation: OpenInvitation, person: Person): Promise<void> {
  return db.transaction().execute((trx) => join(trx, invitation, person));
}

async function join(trx: Db, invitation: OpenInvitation, person: Person): Promise<void> {
  if (!(await trx.deleteFrom('invitations').where('id', '=', invitation.id).returning('id').executeTakeFirst()))
    throw spent();
  const { organisation_id: organisationId, role } = invitation;
  await addMember(trx, organisationId, person.id, role);
  const entry = { action: 'members.join', target: person.id, name: person.name, after: { email: person.email, role } };
  await audit(trx, { id: person.id, name: person.name, organisationId, keyId: null }, entry);
}

function spent(): AppError {
  return new AppError('not_found', 'This invitation has been used, has expired or was withdrawn. Ask for a new one.');
}

import { z } from 'zod';
import { offboard } from '../../connectors/offboarding.ts';
import { roleSchema } from '../../identity/actor.ts';
import {
  type ApiKey,
  apiKeySchema,
  createKey,
  getKey,
  listKeys,
  newKeySchema,
  revokeKey,
} from '../../identity/api-keys.ts';
import type { AuditNote } from '../../identity/audit.ts';
import { invitationSchema, invite, listInvitations, revokeInvitation } from '../../identity/invitations.ts';
import { changeRole, getMember, listMembers, memberSchema } from '../../identity/organisations.ts';
import { emailSchema } from '../../identity/people.ts';
import { route } from '../route.ts';

export const teamRoutes = [
  route({
    name: 'members.list',
    method: 'GET',
    path: '/api/members',
    summary: 'The people in the organisation',
    access: 'viewer',
    scope: 'organisation',
    reply: z.object({ members: z.array(memberSchema) }),
    handle: async ({ platform, actor }) => ({ members: await listMembers(platform.db, actor.organisationId) }),
  }),
  route({
    name: 'members.change_role',
    method: 'PATCH',
    path: '/api/members/{id}',
    summary: 'Change someone’s role',
    access: 'admin',
    scope: 'organisation',
    body: z.object({ role: roleSchema }),
    current: ({ platform, actor, params }) => getMember(platform.db, actor.organisationId, params.id),
    async handle({ platform, actor, params, body, audit }) {
      const { name, role } = await getMember(platform.db, actor.organisationId, params.id);
      await changeRole(platform.db, actor, params.id, body.role);
      audit({ name, before: { role }, after: body });
    },
  }),
  route({
    name: 'members.remove',
    method: 'DELETE',
    path: '/api/members/{id}',
    summary: 'Remove someone, with their keys, embeds, invitations, Gmail grant and staged changes',
    access: 'admin',
    scope: 'organisation',
    async handle({ platform, actor, params, audit }) {
      const { name, email, role } = await getMember(platform.db, actor.organisationId, params.id);
      const { revoked } = await offboard(platform, actor, params.id);
      audit({
        name,
        before: { email, role },
        detail: revoked ? {} : { gmail: 'Google did not confirm the revocation' },
      });
    },
  }),
  route({
    name: 'invitations.list',
    method: 'GET',
    path: '/api/invitations',
    summary: 'Invitations that are still open',
    access: 'admin',
    scope: 'organisation',
    reply: z.object({ invitations: z.array(invitationSchema) }),
    handle: async ({ platform, actor }) => ({ invitations: await listInvitations(platform.db, actor) }),
  }),
  route({
    name: 'invitations.create',
    method: 'POST',
    path: '/api/invitations',
    summary: 'Invite someone. No mail is sent: pass on the link, which is shown once and works for seven days',
    access: 'admin',
    scope: 'organisation',
    body: z.object({ email: emailSchema, role: roleSchema }),
    reply: invitationSchema.extend({ url: z.string() }),
    async handle({ platform, actor, body, origin, audit }) {
      const { token, ...invitation } = await invite(platform.db, actor, body.email, body.role);
      audit({ name: body.email, after: { role: body.role } });
      return { ...invitation, url: `${origin}/join/${token}` };
    },
  }),
  route({
    name: 'invitations.revoke',
    method: 'DELETE',
    path: '/api/invitations/{id}',
    summary: 'Withdraw an invitation',
    access: 'admin',
    scope: 'organisation',
    async handle({ platform, actor, params, audit }) {
      const { email, role } = await revokeInvitation(platform.db, actor, params.id);
      audit({ name: email, before: { role } });
    },
  }),
  route({
    name: 'keys.list',
    method: 'GET',
    path: '/api/keys',
    summary: 'Your API keys; for an admin, everyone’s',
    access: 'viewer',
    scope: 'organisation',
    reply: z.object({ keys: z.array(apiKeySchema) }),
    handle: async ({ platform, actor }) => ({ keys: await listKeys(platform.db, actor) }),
  }),
  route({
    name: 'keys.create',
    method: 'POST',
    path: '/api/keys',
    summary: 'Make an API key that acts as you. It is shown once',
    access: 'viewer',
    scope: 'session',
    body: newKeySchema,
    reply: z.object({ id: z.string(), key: z.string() }),
    async handle({ platform, actor, body, audit }) {
      const made = await createKey(platform.db, actor, body);
      audit(noteOf(await getKey(platform.db, actor, made.id), 'after'));
      return made;
    },
  }),
  route({
    name: 'keys.revoke',
    method: 'DELETE',
    path: '/api/keys/{id}',
    summary: 'Revoke an API key',
    access: 'viewer',
    scope: 'organisation',
    async handle({ platform, actor, params, audit }) {
      const key = await getKey(platform.db, actor, params.id);
      await revokeKey(platform.db, key);
      audit(noteOf(key, 'before'));
    },
  }),
] as const;

function noteOf({ name, owner, role, scopes, expires_at }: ApiKey, side: 'before' | 'after'): AuditNote {
  return { name, [side]: { owner, role, scopes, expires_at } };
}

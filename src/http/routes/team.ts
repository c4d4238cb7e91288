import { z } from 'zod';
import { roleSchema } from '../../identity/actor.ts';
import { apiKeySchema, createKey, listKeys, newKeySchema, revokeKey } from '../../identity/api-keys.ts';
import { invitationSchema, invite, listInvitations, revokeInvitation } from '../../identity/invitations.ts';
import { changeRole, listMembers, memberSchema, removeMember } from '../../identity/organisations.ts';
import { emailSchema } from '../../identity/people.ts';
import { discardStagedBy } from '../../workspaces/workspaces.ts';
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
    handle: ({ platform, actor, params, body }) => changeRole(platform.db, actor, params.id, body.role),
  }),
  route({
    name: 'members.remove',
    method: 'DELETE',
    path: '/api/members/{id}',
    summary: 'Remove someone, revoke their keys, and discard what they had staged',
    access: 'admin',
    scope: 'organisation',
    async handle({ platform, actor, params }) {
      await removeMember(platform.db, actor, params.id);
      await discardStagedBy(platform, actor.organisationId, params.id);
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
    async handle({ platform, actor, body, origin }) {
      const { token, ...invitation } = await invite(platform.db, actor, body.email, body.role);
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
    handle: ({ platform, actor, params }) => revokeInvitation(platform.db, actor, params.id),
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
    handle: ({ platform, actor, body }) => createKey(platform.db, actor, body),
  }),
  route({
    name: 'keys.revoke',
    method: 'DELETE',
    path: '/api/keys/{id}',
    summary: 'Revoke an API key',
    access: 'viewer',
    scope: 'organisation',
    handle: ({ platform, actor, params }) => revokeKey(platform.db, actor, params.id),
  }),
] as const;

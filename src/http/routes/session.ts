import type { Context } from 'hono';
import { z } from 'zod';
import { roleSchema } from '../../identity/actor.ts';
import { audit } from '../../identity/audit.ts';
import { acceptAsKnownPerson, acceptAsNewPerson, invitationByToken } from '../../identity/invitations.ts';
import { membershipSchema, membershipsOf, organisationName } from '../../identity/organisations.ts';
import { emailSchema, findPerson, passwordSchema } from '../../identity/people.ts';
import { isSetUp, setUp, setupSchema } from '../../identity/setup.ts';
import type { Config } from '../../platform/config.ts';
import { AppError, notFound } from '../../platform/errors.ts';
import { nameSchema } from '../../platform/text.ts';
import { actorForPerson, chooseOrganisation, sendCookies } from '../authenticate.ts';
import { clientAddress, servesLoopbackOnly } from '../origins.ts';
import { validate } from '../read-input.ts';
import { route, type Services } from '../route.ts';

const sessionSchema = z.object({
  user: z.object({ id: z.string(), name: z.string() }).nullable().describe('Null when nobody is signed in'),
  organisation: membershipSchema.nullable(),
  organisations: z.array(membershipSchema),
  setup: z.enum(['done', 'open', 'needs_token']).describe('Whether the first account can still be made'),
  oidc_name: z.string().nullable().describe('Null without single sign-on'),
});

export const sessionRoutes = [
  route({
    name: 'session.get',
    method: 'GET',
    path: '/api/session',
    summary: 'Who is calling, and how one can sign in',
    access: 'public',
    scope: 'any',
    reply: sessionSchema,
    async handle({ platform, signIn, actor, http }) {
      const open = needsSetupToken(http, platform.config) ? ('needs_token' as const) : ('open' as const);
      const entry = { setup: (await isSetUp(platform)) ? ('done' as const) : open, oidc_name: signIn.oidcName };
      if (!actor) return { user: null, organisation: null, organisations: [], ...entry };
      const { id, name, organisationId, role, keyId } = actor;
      const organisation = { id: organisationId, name: await organisationName(platform.db, organisationId), role };
      const organisations = keyId ? [organisation] : await membershipsOf(platform.db, id);
      return { user: { id, name }, organisation, organisations, ...entry };
    },
  }),
  route({
    name: 'session.set_up',
    method: 'POST',
    path: '/api/setup',
    summary: 'Make the first account, and sign in as it',
    access: 'public',
    scope: 'any',
    body: setupSchema,
    async handle(call) {
      await setUp(call.platform, call.body, needsSetupToken(call.http, call.platform.config));
      await startSession(call, call.body.email, call.body.password);
    },
  }),
  route({
    name: 'session.sign_in',
    method: 'POST',
    path: '/api/session',
    summary: 'Sign in with a password',
    access: 'public',
    scope: 'any',
    body: z.object({ email: emailSchema, password: z.string().max(128) }),
    handle: (call) => startSession(call, call.body.email, call.body.password),
  }),
  route({
    name: 'session.sign_out',
    method: 'DELETE',
    path: '/api/session',
    summary: 'Sign out',
    access: 'viewer',
    scope: 'session',
    handle: async ({ signIn, http }) => sendCookies(http, await signIn.signOut(http.req.raw.headers)),
  }),
  route({
    name: 'session.change_password',
    method: 'PUT',
    path: '/api/session/password',
    summary: 'Change your password, and sign out everywhere else',
    access: 'viewer',
    scope: 'session',
    body: z.object({ current_password: z.string().max(128), new_password: passwordSchema }),
    async handle({ signIn, http, body }) {
      sendCookies(http, await signIn.changePassword(http.req.raw.headers, body.current_password, body.new_password));
    },
  }),
  route({
    name: 'session.choose_organisation',
    method: 'PUT',
    path: '/api/session/organisation',
    summary: 'Work in another of your organisations',
    access: 'viewer',
    scope: 'session',
    body: z.object({ organisation_id: z.string() }),
    audit: false,
    async handle({ platform, actor, body, http }) {
      const memberships = await membershipsOf(platform.db, actor.id);
      if (!memberships.some(({ id }) => id === body.organisation_id)) throw notFound('organisation');
      chooseOrganisation(http, body.organisation_id);
    },
  }),
  route({
    name: 'session.start_oidc',
    method: 'POST',
    path: '/api/session/oidc',
    summary: 'Begin single sign-on, or link it to the account that is signed in',
    access: 'public',
    scope: 'any',
    query: z.object({
      return_to: z
        .string()
        .regex(/^\/(?:[\w-][\w/-]{0,200})?$/, 'must be a path of this app')
        .default('/')
        .describe('Where the browser ends up'),
    }),
    reply: z.object({ url: z.string().describe('Send the browser here') }),
    async handle({ signIn, query, http }) {
      const { url, cookies } = await signIn.startOidc(http.req.raw.headers, query.return_to);
      sendCookies(http, cookies);
      return { url };
    },
  }),
  route({
    name: 'session.finish_oidc',
    method: 'GET',
    path: '/api/auth/callback/oidc',
    summary: 'Where the provider sends the browser back. A refusal goes on to /sign-in?error=CODE',
    access: 'public',
    scope: 'any',
    produces: 'redirect',
    handle: ({ signIn, http }) => signIn.finishOidc(http.req.raw),
  }),
  route({
    name: 'session.view_invitation',
    method: 'GET',
    path: '/api/join/{token}',
    summary: 'What an invitation offers',
    access: 'public',
    scope: 'any',
    reply: z.object({ organisation: z.string(), email: z.string(), role: roleSchema, has_account: z.boolean() }),
    async handle({ platform: { db }, params }) {
      const { organisation_id, email, role } = await invitationByToken(db, params.token);
      const has_account = (await findPerson(db, email)) !== undefined;
      return { organisation: await organisationName(db, organisation_id), email, role, has_account };
    },
  }),
  route({
    name: 'session.accept_invitation',
    method: 'POST',
    path: '/api/join/{token}',
    summary: 'Accept an invitation: with a name and a new password, or with the password of your account',
    access: 'public',
    scope: 'any',
    body: z.object({ name: nameSchema.optional(), password: z.string().max(128) }),
    async handle(call) {
      const { platform, signIn, params, body, http } = call;
      const invitation = await invitationByToken(platform.db, params.token);
      if (await findPerson(platform.db, invitation.email)) {
        const { person } = await signIn.withPassword(
          invitation.email,
          body.password,
          clientAddress(http, platform.config),
        );
        await acceptAsKnownPerson(platform.db, invitation, person);
      } else {
        const { name, password } = validate(z.object({ name: nameSchema, password: passwordSchema }), body);
        await acceptAsNewPerson(platform.db, invitation, name, password);
      }
      await startSession(call, invitation.email, body.password);
      chooseOrganisation(http, invitation.organisation_id);
    },
  }),
] as const;

function needsSetupToken(http: Context, config: Config): boolean {
  const proxied = http.req.header('x-forwarded-for') ?? http.req.header('forwarded');
  return !servesLoopbackOnly(config) || proxied !== undefined;
}

async function startSession(
  { platform, signIn, http }: Services & { http: Context },
  email: string,
  password: string,
): Promise<void> {
  const address = clientAddress(http, platform.config);
  const { person, cookies } = await signIn.withPassword(email, password, address);
  const actor = await actorForPerson(http, platform.db, person);
  if (!actor) throw new AppError('forbidden', 'You are no longer in any organisation. Ask an admin for an invitation.');
  await audit(platform.db, actor, {
    action: 'session.sign_in',
    target: person.id,
    name: person.name,
    detail: { address },
  });
  sendCookies(http, cookies);
}

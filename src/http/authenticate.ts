import type { Context } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { type Actor, assertScope, hasRole, scopeSchema } from '../identity/actor.ts';
import { actorForKey } from '../identity/api-keys.ts';
import { membershipsOf } from '../identity/organisations.ts';
import type { Person } from '../identity/people.ts';
import type { Db } from '../platform/database/tables.ts';
import { AppError } from '../platform/errors.ts';
import type { Route, Services } from './route.ts';

const ORGANISATION_COOKIE = 'underwright.organisation';
const YEAR_SECONDS = 365 * 24 * 3600;

/** Who sent the request, by API key or by cookie; null when it is nobody we know. */
export async function identify(http: Context, { platform, signIn }: Services): Promise<Actor | null> {
  const key = /^Bearer +(.+)$/i.exec(http.req.header('authorization') ?? '')?.[1];
  if (key) return actorForKey(platform, key);
  if (!http.req.header('cookie')) return null;
  const session = await signIn.session(http.req.raw.headers);
  if (!session) return null;
  sendCookies(http, session.cookies);
  return actorForPerson(http, platform.db, session.person);
}

/** The organisation that the caller's page shows. A link cannot send a header, so it names it in its address. */
function namedOrganisation(http: Context): string | undefined {
  return http.req.header('x-organisation') ?? http.req.query('organisation');
}

/** All of a browser's tabs share the cookie, so it only says where a new one starts. */
export async function actorForPerson(http: Context, db: Db, { id, name }: Person): Promise<Actor | null> {
  const memberships = await membershipsOf(db, id);
  const wanted = namedOrganisation(http) ?? getCookie(http, ORGANISATION_COOKIE);
  const membership = memberships.find((each) => each.id === wanted) ?? memberships[0];
  if (!membership) return null;
  return { id, name, organisationId: membership.id, role: membership.role, scopes: scopeSchema.options, keyId: null };
}

export function authorise(http: Context, actor: Actor | null, { access, scope }: Route): void {
  if (access === 'public') return;
  if (!actor) {
    const message = http.req.header('authorization')
      ? 'The API key is wrong, revoked or expired. Make a new one in Settings.'
      : 'Sign in, or send an API key as "Authorization: Bearer KEY".';
    throw new AppError('unauthenticated', message);
  }
  if (actor.organisationId !== (namedOrganisation(http) ?? actor.organisationId)) {
    throw new AppError('forbidden', 'You are not a member of the organisation that this request names.');
  }
  if (!hasRole(actor.role, access)) {
    throw new AppError('forbidden', `This needs the ${access} role, and yours is ${actor.role}. Ask an admin.`);
  }
  if (scope === 'session' && actor.keyId) throw new AppError('forbidden', 'Sign in to do this: an API key cannot.');
  if (scope !== 'session' && scope !== 'any') assertScope(actor, scope);
}

export function chooseOrganisation(http: Context, organisationId: string): void {
  setCookie(http, ORGANISATION_COOKIE, organisationId, {
    path: '/',
    httpOnly: true,
    sameSite: 'Lax',
    maxAge: YEAR_SECONDS,
  });
}

export function sendCookies(http: Context, cookies: string[]): void {
  for (const cookie of cookies) http.header('set-cookie', cookie, { append: true });
}

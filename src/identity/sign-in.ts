import { APIError, betterAuth } from 'better-auth';
import { databaseKind } from '../platform/database/database.ts';
import { AppError } from '../platform/errors.ts';
import type { Platform } from '../platform/platform.ts';
import { countAgainst, type RateLimit, resetCount } from '../platform/rate-limit.ts';
import { MINUTE } from '../platform/time.ts';
import { OIDC_PROVIDER, oidcConfig, oidcOptions } from './oidc.ts';
import { MIN_PASSWORD_LENGTH, type Person } from './people.ts';

/** `Set-Cookie` values to pass on to the browser. */
type Cookies = string[];

/** Passwords, sessions and single sign-on, through better-auth. None of its own routes is exposed but the callback. */
export interface SignIn {
  /** What to call the single sign-on button; null when there is none. */
  oidcName: string | null;
  withPassword(email: string, password: string, clientAddress: string): Promise<{ person: Person; cookies: Cookies }>;
  session(headers: Headers): Promise<{ person: Person; cookies: Cookies } | null>;
  signOut(headers: Headers): Promise<Cookies>;
  changePassword(headers: Headers, currentPassword: string, newPassword: string): Promise<Cookies>;
  /** For someone who is signed in, links the provider's account to theirs. */
  startOidc(headers: Headers, callbackURL: string): Promise<{ url: string; cookies: Cookies }>;
  finishOidc(request: Request): Promise<Response>;
}

const TOO_MANY = { windowMs: 15 * MINUTE, message: 'Too many sign-in attempts. Try again in 15 minutes.' };
const PER_EMAIL: RateLimit = { name: 'sign-in-email', most: 10, ...TOO_MANY };
const PER_ADDRESS: RateLimit = { name: 'sign-in-address', most: 200, ...TOO_MANY };

export function createSignIn({ config, db, cache, log, secrets }: Platform, baseUrl: string): SignIn {
  const oidc = oidcConfig(config);
  const auth = betterAuth({
    baseURL: baseUrl,
    secret: secrets.sign('sessions', ''),
    database: { db, type: databaseKind(config) },
    user: { modelName: 'users' },
    session: { modelName: 'sessions' },
    account: { modelName: 'credentials' },
    verification: { modelName: 'verifications' },
    emailAndPassword: { enabled: true, disableSignUp: true, minPasswordLength: MIN_PASSWORD_LENGTH },
    advanced: { cookiePrefix: 'underwright', useSecureCookies: baseUrl.startsWith('https:') },
    onAPIError: { errorURL: '/sign-in' },
    rateLimit: { enabled: false },
    telemetry: { enabled: false },
    // Its messages quote email addresses.
    logger: { level: 'error', log: (_level, message) => log.debug({ error: new Error(message) }, 'sign-in') },
    ...(oidc && oidcOptions(db, oidc)),
  });
  const { api } = auth;

  return {
    oidcName: oidc?.OIDC_NAME ?? null,
    async withPassword(email, password, clientAddress) {
      await countAgainst(cache, PER_ADDRESS, clientAddress);
      await countAgainst(cache, PER_EMAIL, email);
      const { headers, response } = await api
        .signInEmail({ body: { email, password }, returnHeaders: true })
        .catch(refusedAs(new AppError('unauthenticated', 'The email address or the password is wrong.')));
      await resetCount(cache, PER_EMAIL, email);
      return { person: response.user, cookies: headers.getSetCookie() };
    },
    async session(headers) {
      const result = await api.getSession({ headers, returnHeaders: true });
      return result.response && { person: result.response.user, cookies: result.headers.getSetCookie() };
    },
    signOut: async (headers) => (await api.signOut({ headers, returnHeaders: true })).headers.getSetCookie(),
    async changePassword(headers, currentPassword, newPassword) {
      const result = await api
        .changePassword({
          headers,
          body: { currentPassword, newPassword, revokeOtherSessions: true },
          returnHeaders: true,
        })
        .catch(refusedAs(new AppError('invalid_input', 'The current password is wrong.')));
      return result.headers.getSetCookie();
    },
    async startOidc(headers, callbackURL) {
      if (!oidc) throw new AppError('not_found', 'Single sign-on is not set up. See OIDC_ISSUER in the configuration.');
      const body = { provider: OIDC_PROVIDER, callbackURL, errorCallbackURL: '/sign-in', disableRedirect: true };
      const request = { headers, body, returnHeaders: true } as const;
      const started = (await api.getSession({ headers })) ? api.linkSocialAccount(request) : api.signInSocial(request);
      const unreachable = new AppError('upstream_failed', 'The sign-in provider did not answer. Check OIDC_ISSUER.');
      const result = await started.catch(refusedAs(unreachable));
      if (!result.response.url) throw unreachable;
      return { url: result.response.url, cookies: result.headers.getSetCookie() };
    },
    finishOidc: (request) => auth.handler(request),
  };
}

/** Forgets someone's failed attempts. */
export function allowSignIn({ cache }: Platform, email: string): Promise<void> {
  return resetCount(cache, PER_EMAIL, email);
}

function refusedAs(refusal: AppError): (error: unknown) => never {
  return (error) => {
    throw error instanceof APIError && error.statusCode < 500 ? refusal : error;
  };
}

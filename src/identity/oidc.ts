import type { BetterAuthOptions } from 'better-auth';
import { type GenericOAuthConfig, genericOAuth } from 'better-auth/plugins/generic-oauth';
import { z } from 'zod';
import { type Config, parseEnv } from '../platform/config.ts';
import type { Db } from '../platform/database/tables.ts';
import { acceptAsKnownPerson, openInvitations } from './invitations.ts';
import { profileOf } from './oidc-profile.ts';

export const OIDC_PROVIDER = 'oidc';

const oidcEnvSchema = z.object({
  OIDC_ISSUER: z.url(),
  OIDC_CLIENT_ID: z.string('is needed with OIDC_ISSUER'),
  OIDC_CLIENT_SECRET: z.string('is needed with OIDC_ISSUER'),
  OIDC_NAME: z.string().default('single sign-on'),
});
export type OidcConfig = z.infer<typeof oidcEnvSchema>;

export function oidcConfig({ env }: Config): OidcConfig | null {
  return env.OIDC_ISSUER ? parseEnv(oidcEnvSchema, env) : null;
}

/** The provider proves who someone is. Only an invitation to their verified address lets them in. */
export function oidcOptions(db: Db, config: OidcConfig): Pick<BetterAuthOptions, 'plugins' | 'databaseHooks'> {
  const discoveryUrl = `${config.OIDC_ISSUER.replace(/\/$/, '')}/.well-known/openid-configuration`;
  const provider: GenericOAuthConfig = {
    providerId: OIDC_PROVIDER,
    discoveryUrl,
    clientId: config.OIDC_CLIENT_ID,
    clientSecret: config.OIDC_CLIENT_SECRET,
    scopes: ['openid', 'email', 'profile'],
    pkce: true,
    requireIdTokenVerification: true,
    getUserInfo: (tokens) => profileOf(tokens, discoveryUrl),
  };
  // Nothing calls the provider after sign-in, so its tokens are not kept.
  const dropTokens = async (): Promise<{ data: Record<string, null> }> => ({
    data: { accessToken: null, refreshToken: null, idToken: null },
  });
  return {
    plugins: [genericOAuth({ config: [provider] })],
    databaseHooks: {
      account: { create: { before: dropTokens }, update: { before: dropTokens } },
      user: {
        create: {
          before: async ({ email, emailVerified }) =>
            emailVerified && (await openInvitations(db, 'email', email)).length > 0,
        },
      },
      session: { create: { after: ({ userId }) => acceptInvitationsOf(db, userId) } },
    },
  };
}

async function acceptInvitationsOf(db: Db, userId: string): Promise<void> {
  const person = await db.selectFrom('users').selectAll().where('id', '=', userId).executeTakeFirstOrThrow();
  if (!person.emailVerified) return;
  for (const invitation of await openInvitations(db, 'email', person.email)) {
    await acceptAsKnownPerson(db, invitation, person);
  }
}

import type { OAuth2Tokens } from 'better-auth';
import { z } from 'zod';
import { SECOND } from '../platform/time.ts';

/** Some providers send these as text. */
const flag = z
  .union([z.boolean(), z.string(), z.number(), z.null()])
  .transform((value) => /^(true|1)$/i.test(String(value)))
  .optional();

const claimsSchema = z.object({
  sub: z.string(),
  name: z.string().nullish(),
  email: z.string().nullish(),
  email_verified: flag,
  /** Microsoft Entra ID's word that the owner of the address's domain vouches for it. */
  xms_edov: flag,
});
type Claims = z.infer<typeof claimsSchema>;

type Profile = {
  id: string;
  sub: string;
  name: string;
  email: string;
  emailVerified: boolean;
};

/**
 * Who signed in, from an ID token that better-auth has verified. Where the token leaves the address or its standing
 * open, as Okta's does, the provider is asked. A proof counts only for the address that it came with.
 */
export async function profileOf({ idToken, accessToken }: OAuth2Tokens, discoveryUrl: string): Promise<Profile | null> {
  if (!idToken) return null;
  const token = claimsSchema.parse(JSON.parse(Buffer.from(idToken.split('.')[1] ?? '', 'base64url').toString()));
  const isSettled = token.email && (token.email_verified ?? token.xms_edov) !== undefined;
  const asked = isSettled ? null : await userInfo(discoveryUrl, accessToken).catch(() => null);
  const { sub, name, email, email_verified, xms_edov } = asked?.sub === token.sub ? asked : token;
  if (!email) return null;
  return { id: sub, sub, name: name ?? token.name ?? email, email, emailVerified: email_verified ?? xms_edov ?? false };
}

async function userInfo(discoveryUrl: string, accessToken: string | undefined): Promise<Claims> {
  const { userinfo_endpoint } = z.object({ userinfo_endpoint: z.url() }).parse(await getJson(discoveryUrl));
  return claimsSchema.parse(await getJson(userinfo_endpoint, { authorization: `Bearer ${accessToken}` }));
}

async function getJson(url: string, headers: Record<string, string> = {}): Promise<unknown> {
  return (await fetch(url, { headers, signal: AbortSignal.timeout(10 * SECOND) })).json();
}

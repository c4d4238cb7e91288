import { z } from 'zod';
import { parseEnv } from '../../platform/config.ts';
import { AppError } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import { readSetting, type Setting, writeSetting } from '../../platform/settings.ts';
import { SECOND } from '../../platform/time.ts';
import { credentialSchema } from '../credential.ts';

const TIMEOUT_MS = 60 * SECOND;

export const oauthClientSchema = z.object({ client_id: credentialSchema, client_secret: credentialSchema });
type OAuthClient = z.infer<typeof oauthClientSchema>;

const storedSchema = z.object({ client: oauthClientSchema.nullable().default(null) });
const setting: Setting<typeof storedSchema> = { name: 'gmail', schema: storedSchema, secret: true };

const envSchema = z.object({
  UNDERWRIGHT_GOOGLE_CLIENT_ID: z.string().optional(),
  UNDERWRIGHT_GOOGLE_CLIENT_SECRET: z.string().optional(),
  UNDERWRIGHT_GOOGLE_URL: z.url({ protocol: /^https?$/ }).optional(),
});

/** The organisation's OAuth client, or else the installation's. */
export async function findOAuthClient(platform: Platform, organisationId: string): Promise<OAuthClient | null> {
  const { client } = await readSetting(platform, organisationId, setting);
  const env = parseEnv(envSchema, platform.config.env);
  const { UNDERWRIGHT_GOOGLE_CLIENT_ID: client_id, UNDERWRIGHT_GOOGLE_CLIENT_SECRET: client_secret } = env;
  return client ?? (client_id && client_secret ? { client_id, client_secret } : null);
}

export function setOAuthClient(platform: Platform, organisationId: string, client: OAuthClient | null): Promise<void> {
  return writeSetting(platform, organisationId, setting, { client });
}

type Library = typeof import('@googleapis/gmail');
export type GoogleOAuth = InstanceType<Library['auth']['OAuth2']>;
export type GmailApi = InstanceType<Library['gmail_v1']['Gmail']>;

/** An emulator that takes the place of all of Google's hosts. */
function emulatorUrl({ config }: Platform): string | undefined {
  return parseEnv(envSchema, config.env).UNDERWRIGHT_GOOGLE_URL;
}

export async function googleOAuth(platform: Platform, organisationId: string): Promise<GoogleOAuth> {
  const client = await findOAuthClient(platform, organisationId);
  if (!client)
    throw new AppError('conflict', 'Gmail is not set up. An admin can add a Google OAuth client in Settings.');
  const { auth } = await import('@googleapis/gmail');
  const emulator = emulatorUrl(platform);
  return new auth.OAuth2({
    clientId: client.client_id,
    clientSecret: client.client_secret,
    transporterOptions: { timeout: TIMEOUT_MS },
    ...(emulator && {
      endpoints: {
        oauth2AuthBaseUrl: new URL('/o/oauth2/v2/auth', emulator),
        oauth2TokenUrl: new URL('/oauth2/token', emulator),
        oauth2RevokeUrl: new URL('/oauth2/revoke', emulator),
      },
    }),
  });
}

/** It neither refreshes nor retries: the mailbox does both, and counts what they cost. */
export async function gmailApi(platform: Platform, accessToken: string, signal?: AbortSignal): Promise<GmailApi> {
  const { gmail } = await import('@googleapis/gmail');
  const headers = { authorization: `Bearer ${accessToken}` };
  return gmail({ version: 'v1', rootUrl: emulatorUrl(platform), headers, retry: false, timeout: TIMEOUT_MS, signal });
}

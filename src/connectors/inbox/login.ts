import { z } from 'zod';
import { parseEnv } from '../../platform/config.ts';
import { AppError, messageOf } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import { SECOND } from '../../platform/time.ts';
import { failureOf } from '../gmail/failures.ts';
import { googleOAuth } from '../gmail/google.ts';
import type { Mailbox } from './account.ts';

export type Login = { user: string } & ({ pass: string } | { accessToken: string });

const envSchema = z.object({
  UNDERWRIGHT_MICROSOFT_URL: z.url({ protocol: /^https?$/ }).default('https://login.microsoftonline.com'),
});

const tokenReplySchema = z.object({ access_token: z.string().optional(), error_description: z.string().optional() });

/** What IMAP and SMTP both sign in with. */
export async function loginFor(platform: Platform, mailbox: Mailbox): Promise<Login> {
  const user = mailbox.user || mailbox.address;
  if (mailbox.sign_in === 'password') return { user, pass: mailbox.secret };
  return { user, accessToken: await (mailbox.sign_in === 'google' ? googleToken : microsoftToken)(platform, mailbox) };
}

async function googleToken(platform: Platform, { row, secret }: Mailbox): Promise<string> {
  const reconnect = new AppError(
    'conflict',
    'Google has revoked access to the mailbox. Sign in with Google again in Settings, under Mail.',
  );
  const oauth = await googleOAuth(platform, row.organisation_id);
  oauth.setCredentials({ refresh_token: secret });
  const { token } = await oauth.getAccessToken().catch((error: unknown) => {
    if (failureOf(error).reason === 'invalid_grant') throw reconnect;
    throw new AppError('upstream_failed', `Google gave no access token: ${messageOf(error)}`);
  });
  return token ?? '';
}

/** As the application itself, so that it does not depend on any one person's account. */
async function microsoftToken({ config }: Platform, { tenant_id, client_id, secret }: Mailbox): Promise<string> {
  const url = new URL(`/${tenant_id}/oauth2/v2.0/token`, parseEnv(envSchema, config.env).UNDERWRIGHT_MICROSOFT_URL);
  const scope = 'https://outlook.office365.com/.default';
  const body = new URLSearchParams({ grant_type: 'client_credentials', client_id, client_secret: secret, scope });
  const reply = await fetch(url, { method: 'POST', body, redirect: 'error', signal: AbortSignal.timeout(30 * SECOND) })
    .then(async (response) => tokenReplySchema.parse(await response.json()))
    .catch((error: unknown) => ({ access_token: undefined, error_description: messageOf(error) }));
  if (reply.access_token) return reply.access_token;
  throw new AppError(
    'upstream_failed',
    `Microsoft gave no access token: ${reply.error_description?.split(/\r?\n/)[0]}`,
  );
}

import { z } from 'zod';
import { AppError } from '../../platform/errors.ts';
import { newToken, sha256 } from '../../platform/ids.ts';
import type { Platform } from '../../platform/platform.ts';
import { MINUTE } from '../../platform/time.ts';
import { findAccount, type Owner, saveAccount, tokensSchema } from './accounts.ts';
import { explainFailure, failureOf } from './failures.ts';
import { findOAuthClient, type GoogleOAuth, gmailApi, googleOAuth } from './google.ts';

const READ_ONLY = 'https://www.googleapis.com/auth/gmail.readonly';
const SETTINGS_PAGE = '/settings/connectors';

export const gmailStatusSchema = z.object({
  status: z.enum(['not_set_up', 'disconnected', 'connected', 'reconnect']),
  email: z.string().nullable(),
  problem: z.string().nullable().describe('Why the attempt to connect a moment ago failed'),
});

export const consentRequestSchema = z.object({
  return_to: z
    .string()
    .regex(/^\/(?:[\w-][\w/-]{0,200})?$/, 'must be a path of this app')
    .default(SETTINGS_PAGE),
});

export const consentReplySchema = z.object({
  state: z.string().default(''),
  code: z.string().optional(),
  error: z.string().max(100).optional(),
});
type ConsentReply = z.infer<typeof consentReplySchema>;

const pendingSchema = z.object({ verifier: z.string(), redirect_uri: z.string(), return_to: z.string() });
type Pending = z.infer<typeof pendingSchema>;

// The owner is part of the key, so a state is of no use in anybody else's browser.
const pendingKey = (owner: Owner, state: string): string =>
  `gmail:consent:${owner.organisationId}:${owner.id}:${sha256(state)}`;
const problemKey = (owner: Owner): string => `gmail:problem:${owner.organisationId}:${owner.id}`;

export function redirectUri(origin: string): string {
  return `${origin}/api/gmail/callback`;
}

export async function gmailStatus(platform: Platform, owner: Owner): Promise<z.infer<typeof gmailStatusSchema>> {
  const account = await findAccount(platform.db, owner);
  const problem = await platform.cache.get(problemKey(owner));
  if (account) return { status: account.tokens ? 'connected' : 'reconnect', email: account.email, problem };
  const isSetUp = await findOAuthClient(platform, owner.organisationId);
  return { status: isSetUp ? 'disconnected' : 'not_set_up', email: null, problem };
}

/** The address of Google's consent screen. */
export async function beginConsent(
  platform: Platform,
  owner: Owner,
  origin: string,
  return_to: string,
): Promise<string> {
  const oauth = await googleOAuth(platform, owner.organisationId);
  const { codeVerifier, codeChallenge } = await oauth.generateCodeVerifierAsync();
  const state = newToken('state');
  const pending: Pending = { verifier: codeVerifier, redirect_uri: redirectUri(origin), return_to };
  await platform.cache.set(pendingKey(owner, state), platform.secrets.encrypt(JSON.stringify(pending)), 15 * MINUTE);
  await platform.cache.delete(problemKey(owner));
  return oauth.generateAuthUrl({
    scope: READ_ONLY,
    state,
    redirect_uri: pending.redirect_uri,
    code_challenge: codeChallenge,
    code_challenge_method: 'S256' as NonNullable<
      Parameters<GoogleOAuth['generateAuthUrl']>[0]
    >['code_challenge_method'],
    // Without both, only a person's very first consent yields a refresh token.
    access_type: 'offline',
    prompt: 'consent',
    login_hint: (await findAccount(platform.db, owner))?.email,
  });
}

/** Gives the page to go back to. A problem is also kept for that page to show. */
export async function finishConsent(
  platform: Platform,
  owner: Owner,
  reply: ConsentReply,
): Promise<{ page: string; problem: string | null }> {
  const stored = await platform.cache.get(pendingKey(owner, reply.state));
  await platform.cache.delete(pendingKey(owner, reply.state));
  const pending = stored ? pendingSchema.parse(JSON.parse(platform.secrets.decrypt(stored))) : null;
  const page = pending?.return_to ?? SETTINGS_PAGE;
  try {
    if (!pending) throw refusal('That sign-in was not started here, or took too long. Connect again.');
    await exchangeCode(platform, owner, pending, reply);
    return { page, problem: null };
  } catch (error) {
    const { message } = error instanceof AppError ? error : explainFailure(failureOf(error));
    await platform.cache.set(problemKey(owner), message, MINUTE);
    return { page, problem: message };
  }
}

async function exchangeCode(platform: Platform, owner: Owner, pending: Pending, reply: ConsentReply): Promise<void> {
  if (reply.error === 'access_denied') throw refusal('Gmail was not connected, because access was declined.');
  if (!reply.code) throw refusal(`Google did not allow the connection (${reply.error ?? 'no reason given'}).`);
  const oauth = await googleOAuth(platform, owner.organisationId);
  const { verifier: codeVerifier, redirect_uri } = pending;
  const granted = (await oauth.getToken({ code: reply.code, codeVerifier, redirect_uri })).tokens;
  if (!granted.scope?.split(' ').includes(READ_ONLY)) {
    throw refusal('The permission to read mail was not given. Connect again and leave its box ticked.');
  }
  const tokens = tokensSchema.safeParse(granted).data;
  if (!tokens) throw refusal('Google did not grant offline access. Connect again.');

  const api = await gmailApi(platform, tokens.access_token);
  const addresses = (await api.users.settings.sendAs.list({ userId: 'me' })).data.sendAs ?? [];
  await saveAccount(platform, owner, addresses.find(({ isPrimary }) => isPrimary)?.sendAsEmail ?? '', tokens);
}

function refusal(message: string): AppError {
  return new AppError('invalid_input', message);
}

import type { Actor } from '../../identity/actor.ts';
import { AppError, messageOf } from '../../platform/errors.ts';
import { newToken, sha256 } from '../../platform/ids.ts';
import type { Platform } from '../../platform/platform.ts';
import { MINUTE } from '../../platform/time.ts';
import { googleOAuth } from '../gmail/google.ts';
import { findMailbox } from './account.ts';
import { saveMailbox } from './set-up.ts';

/** Google has no narrower scope for IMAP and SMTP. */
const MAIL_SCOPE = 'https://mail.google.com/';

// The person is part of the key, so a state is of no use in anybody else's browser.
const pendingKey = (actor: Actor, state: string): string => `inbox:consent:${actor.id}:${sha256(state)}`;

export function mailboxRedirectUri(origin: string): string {
  return `${origin}/api/mailbox/callback`;
}

/** The address of Google's consent screen. */
export async function beginMailboxConsent(platform: Platform, actor: Actor, origin: string): Promise<string> {
  const mailbox = await findMailbox(platform, actor.organisationId);
  if (mailbox?.sign_in !== 'google') throw new AppError('conflict', 'Save a mailbox that signs in with Google first.');
  const oauth = await googleOAuth(platform, actor.organisationId);
  const state = newToken('state');
  await platform.cache.set(pendingKey(actor, state), mailbox.row.id, 15 * MINUTE);
  return oauth.generateAuthUrl({
    scope: MAIL_SCOPE,
    state,
    redirect_uri: mailboxRedirectUri(origin),
    access_type: 'offline',
    prompt: 'consent',
    login_hint: mailbox.user || mailbox.address,
  });
}

/** A failure is kept as the mailbox's error, for the settings page to show. Returns whether access was granted. */
export async function finishMailboxConsent(
  platform: Platform,
  actor: Actor,
  origin: string,
  { state, code, error }: { state: string; code?: string | undefined; error?: string | undefined },
): Promise<boolean> {
  const mailbox = await findMailbox(platform, actor.organisationId);
  const consentedFor = await platform.cache.get(pendingKey(actor, state));
  await platform.cache.delete(pendingKey(actor, state));
  if (!mailbox) return false;
  try {
    if (consentedFor !== mailbox.row.id) throw new Error('it took too long, or the settings changed meanwhile');
    if (!code) throw new Error(error === 'access_denied' ? 'access was declined' : (error ?? 'no reason was given'));
    const oauth = await googleOAuth(platform, actor.organisationId);
    const { refresh_token } = (await oauth.getToken({ code, redirect_uri: mailboxRedirectUri(origin) })).tokens;
    if (!refresh_token) throw new Error('it gave no lasting access');
    await saveMailbox(platform, actor.organisationId, { account: mailbox, secret: refresh_token });
    return true;
  } catch (failure) {
    const problem = { error: `Signing in with Google failed: ${messageOf(failure)}` };
    await platform.db.updateTable('mailboxes').set(problem).where('id', '=', mailbox.row.id).execute();
    return false;
  }
}

import { z } from 'zod';
import type { Actor } from '../../identity/actor.ts';
import { newRow } from '../../platform/database/new-row.ts';
import type { Db } from '../../platform/database/tables.ts';
import { AppError } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import type { GmailAccountRow } from '../tables.ts';
import { explainFailure, failureOf, RECONNECT } from './failures.ts';
import { googleOAuth } from './google.ts';

export type Owner = Pick<Actor, 'id' | 'organisationId'>;

export const tokensSchema = z.object({ access_token: z.string(), refresh_token: z.string(), expiry_date: z.number() });
export type Tokens = z.infer<typeof tokensSchema>;

/** A grant to read one person's mail. */
export interface Grant {
  accountId: string;
  organisationId: string;
  tokens: Tokens;
}

/** The one way to an account: by its owner. Nobody can name another person's. */
export function findAccount(db: Db, { id, organisationId }: Owner): Promise<GmailAccountRow | undefined> {
  return db
    .selectFrom('gmail_accounts')
    .innerJoin('members', 'members.id', 'gmail_accounts.member_id')
    .selectAll('gmail_accounts')
    .where('members.organisation_id', '=', organisationId)
    .where('members.user_id', '=', id)
    .executeTakeFirst();
}

export async function grantOf({ db, secrets }: Platform, owner: Owner): Promise<Grant> {
  const account = await findAccount(db, owner);
  if (!account) throw new AppError('conflict', 'Gmail is not connected. Connect it in Settings, under Connectors.');
  if (!account.tokens) throw new AppError('conflict', RECONNECT);
  const tokens = tokensSchema.parse(JSON.parse(secrets.decrypt(account.tokens)));
  return { accountId: account.id, organisationId: account.organisation_id, tokens };
}

/** Each consent is a new row, so that a call still running on the old grant cannot overwrite or end the new one. */
export function saveAccount(platform: Platform, owner: Owner, email: string, tokens: Tokens): Promise<void> {
  return platform.transaction(async (trx) => {
    const members = trx.selectFrom('members').select('id').where('organisation_id', '=', owner.organisationId);
    const { id: member_id } = await members.where('user_id', '=', owner.id).executeTakeFirstOrThrow();
    await trx.deleteFrom('gmail_accounts').where('member_id', '=', member_id).execute();
    const account = { member_id, email, tokens: platform.secrets.encrypt(JSON.stringify(tokens)) };
    await trx
      .insertInto('gmail_accounts')
      .values({ ...newRow('gmail', owner.organisationId), ...account })
      .execute();
  });
}

export async function refreshGrant(platform: Platform, grant: Grant): Promise<Grant> {
  const oauth = await googleOAuth(platform, grant.organisationId);
  oauth.setCredentials({ refresh_token: grant.tokens.refresh_token });
  const { credentials } = await oauth.refreshAccessToken().catch(async (error: unknown) => {
    const failure = failureOf(error);
    // The second is the answer once an admin has put another OAuth client in place.
    const isDead = failure.reason === 'invalid_grant' || failure.reason === 'unauthorized_client';
    throw isDead ? await endGrant(platform, grant) : explainFailure(failure);
  });
  // Google's reply usually has no refresh token.
  const tokens = tokensSchema.parse({ ...grant.tokens, ...credentials });
  await storeTokens(platform.db, grant, platform.secrets.encrypt(JSON.stringify(tokens)));
  return { ...grant, tokens };
}

/** Forgets a grant that Google no longer honours, and returns the error that asks for a new one. */
export async function endGrant({ db }: Platform, grant: Grant): Promise<AppError> {
  await storeTokens(db, grant, null);
  return new AppError('conflict', RECONNECT);
}

async function storeTokens(db: Db, { accountId }: Grant, tokens: string | null): Promise<void> {
  await db.updateTable('gmail_accounts').set({ tokens }).where('id', '=', accountId).execute();
}

/**
 * The tokens are deleted whatever Google says. The result tells whether Google has ended the grant too. `leave` runs
 * first, with the grant already in hand, since the account goes with its owner's membership.
 */
export async function disconnect(
  platform: Platform,
  owner: Owner,
  leave?: () => Promise<void>,
): Promise<{ revoked: boolean }> {
  const account = await findAccount(platform.db, owner);
  const grant = account?.tokens ? await grantOf(platform, owner) : null;
  await leave?.();
  if (account) await platform.db.deleteFrom('gmail_accounts').where('id', '=', account.id).execute();
  try {
    if (grant) await (await googleOAuth(platform, owner.organisationId)).revokeToken(grant.tokens.refresh_token);
    return { revoked: true };
  } catch (error) {
    return { revoked: failureOf(error).reason === 'invalid_token' };
  }
}

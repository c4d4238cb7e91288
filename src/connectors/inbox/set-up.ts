import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { newRow } from '../../platform/database/new-row.ts';
import { AppError } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import { lockOrganisation } from '../../platform/settings.ts';
import { googleOAuth } from '../gmail/google.ts';
import { type Account, accountSchema, findMailbox, type Mailbox } from './account.ts';
import { withFolder } from './imap.ts';
import { checkMailbox } from './poll.ts';
import { withSmtp } from './smtp.ts';
import type { MailboxRow } from './tables.ts';

export const mailboxEditSchema = z.object({
  account: accountSchema
    .refine(({ imap, smtp }) => imap || smtp, 'Give an IMAP server, an SMTP server or both')
    .refine(
      ({ sign_in, tenant_id, client_id }) => sign_in !== 'microsoft' || (tenant_id && client_id),
      'Microsoft needs the tenant id and the client id',
    )
    .refine(
      ({ sign_in, imap, trusted_server }) => sign_in === 'microsoft' || !imap || trusted_server,
      'Name the server that authenticates senders, or no message can be trusted',
    ),
  secret: z
    .string()
    .max(1000)
    .optional()
    .describe('The password, or Microsoft’s client secret. Leave it out to keep it, unless the servers or user change'),
});

/** Signs in to both servers, and saves only what works. Google's sign-in is tried once an admin has consented. */
export async function saveMailbox(
  platform: Platform,
  organisationId: string,
  { account, secret: given }: z.infer<typeof mailboxEditSchema>,
): Promise<void> {
  const old = await findMailbox(platform, organisationId);
  const kept = old && isDeepStrictEqual(holdersOf(old), holdersOf(account)) ? old.secret : '';
  const secret = given || kept;
  if (!secret && account.sign_in !== 'google') {
    throw new AppError('invalid_input', `Enter the ${account.sign_in === 'password' ? 'password' : 'client secret'}.`);
  }
  const fresh = newRow('mailbox', organisationId);
  const unread = { watched_since: fresh.created_at, uid_validity: null, last_uid: null, checked_at: null };
  const isSameFolder = old && isDeepStrictEqual(folderOf(old), folderOf(account));
  const row: MailboxRow = {
    ...(isSameFolder ? old.row : unread),
    ...fresh,
    account: JSON.stringify(accountSchema.parse(account)),
    secret: secret ? platform.secrets.encrypt(secret) : null,
    error: null,
  };
  const mailbox = { ...account, row, secret };
  const end = secret && account.imap ? await withFolder(platform, mailbox, async (folder) => folder.end) : null;
  if (secret && account.smtp) await withSmtp(platform, mailbox, (transport) => transport.verify());

  await platform.transaction(async (trx) => {
    await lockOrganisation(trx, organisationId);
    await trx.deleteFrom('mailboxes').where('organisation_id', '=', organisationId).execute();
    // What a new folder holds already is left alone.
    await trx
      .insertInto('mailboxes')
      .values({ ...row, ...(row.uid_validity === null && end) })
      .execute();
    await checkMailbox(platform, trx, organisationId);
  });
  if (account.sign_in !== 'google') await revokeGoogleGrant(platform, old);
}

/** A stored secret goes only to the servers that it was entered for. */
function holdersOf({ sign_in, address, user, tenant_id, client_id, imap, smtp }: Account): unknown[] {
  const servers = [imap, smtp].map((server) => server && [server.host, server.port, server.security]);
  return [sign_in, user || address, tenant_id, client_id, servers];
}

function folderOf({ address, user, imap }: Account): unknown[] {
  return [user || address, imap?.host, imap?.folder];
}

export async function removeMailbox(platform: Platform, organisationId: string): Promise<void> {
  const mailbox = await findMailbox(platform, organisationId);
  await platform.db.deleteFrom('mailboxes').where('organisation_id', '=', organisationId).execute();
  await revokeGoogleGrant(platform, mailbox);
}

async function revokeGoogleGrant(platform: Platform, mailbox: Mailbox | null): Promise<void> {
  if (mailbox?.sign_in !== 'google' || !mailbox.secret) return;
  const { row, secret } = mailbox;
  try {
    await (await googleOAuth(platform, row.organisation_id)).revokeToken(secret);
  } catch (error) {
    platform.log.warn({ error }, 'Google did not end a mailbox’s grant');
  }
}

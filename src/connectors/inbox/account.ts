import { z } from 'zod';
import { emailSchema } from '../../identity/people.ts';
import type { Platform } from '../../platform/platform.ts';
import { credentialSchema } from '../credential.ts';
import type { MailboxRow } from './tables.ts';

const serverSchema = z.object({
  host: z
    .string()
    .trim()
    .toLowerCase()
    .regex(/^[\w.:-]{1,253}$/, 'must be a host’s name alone, such as mail.example.com'),
  port: z.int().min(1).max(65_535),
  security: z.enum(['tls', 'starttls', 'none']).describe('none is only for a server on your own network'),
});
export type MailServer = z.infer<typeof serverSchema>;

export const accountSchema = z.object({
  address: emailSchema.describe('Brokers write to it, and letters come from it'),
  sign_in: z.enum(['password', 'google', 'microsoft']),
  user: z.string().trim().max(254).default('').describe('Empty takes the address'),
  tenant_id: z
    .string()
    .trim()
    .regex(/^(\w[\w.-]{0,99})?$/, 'must be the directory’s id or domain')
    .default('')
    .describe('For Microsoft'),
  client_id: credentialSchema.or(z.literal('')).default('').describe('For Microsoft'),
  imap: serverSchema
    .extend({ folder: z.string().trim().min(1).max(200).default('INBOX') })
    .nullable()
    .describe('Null takes no mail in'),
  smtp: serverSchema.nullable().describe('Null sends no mail'),
  trusted_server: z
    .string()
    .trim()
    .toLowerCase()
    .max(253)
    .default('')
    .describe('The name that begins your own server’s Authentication-Results header. Microsoft writes none'),
  allow_private: z.boolean().default(false).describe('The servers may be on your own network'),
});
export type Account = z.infer<typeof accountSchema>;

/** An organisation's mailbox, decrypted. */
export interface Mailbox extends Account {
  row: MailboxRow;
  /** The password, Microsoft's client secret or Google's refresh token. Empty until Google has given one. */
  secret: string;
}

export async function findMailbox({ db, secrets }: Platform, organisationId: string): Promise<Mailbox | null> {
  const own = db.selectFrom('mailboxes').selectAll().where('organisation_id', '=', organisationId);
  const row = await own.executeTakeFirst();
  if (!row) return null;
  const account = accountSchema.parse(JSON.parse(row.account));
  return { ...account, row, secret: row.secret ? secrets.decrypt(row.secret) : '' };
}

import { hashPassword } from 'better-auth/crypto';
import { z } from 'zod';
import { AppError } from '../platform/errors.ts';
import { readRecord, recordOnce } from '../platform/installation.ts';
import type { Platform } from '../platform/platform.ts';
import { sameSecret } from '../platform/secrets.ts';
import { nameSchema } from '../platform/text.ts';
import { addMember, firstOrganisation, renameOrganisation } from './organisations.ts';
import { emailSchema, insertPerson, passwordSchema } from './people.ts';

export const setupSchema = z.object({
  name: nameSchema,
  email: emailSchema,
  password: passwordSchema,
  organisation: nameSchema.optional(),
  token: z.string().trim().optional().describe('The set-up token that the server prints; needed off loopback'),
});

export async function isSetUp({ db }: Platform): Promise<boolean> {
  return (await readRecord(db, 'first_admin')) !== undefined;
}

/** Derived from the secret, so that every web node prints the same one. */
export function setupToken({ secrets }: Platform): string {
  return secrets.sign('setup', '').slice(0, 24);
}

/** Makes the first account, an admin. After it, people join only by invitation. */
export async function setUp(
  platform: Platform,
  input: z.infer<typeof setupSchema>,
  needsToken: boolean,
): Promise<void> {
  const closed = new AppError('forbidden', 'Sign-up is closed. Ask an admin for an invitation.');
  if (await isSetUp(platform)) throw closed;
  if (needsToken && !sameSecret(input.token ?? '', setupToken(platform))) {
    throw new AppError('forbidden', 'The set-up token is missing or wrong. The server prints it when it starts.');
  }
  const passwordHash = await hashPassword(input.password);
  const organisationId = await firstOrganisation(platform.db);
  await platform.transaction(async (trx) => {
    const person = await insertPerson(trx, input.name, input.email, passwordHash);
    if ((await recordOnce(trx, 'first_admin', person.id)) !== person.id) throw closed;
    await addMember(trx, organisationId, person.id, 'admin');
    if (input.organisation) await renameOrganisation(trx, organisationId, input.organisation);
  });
}

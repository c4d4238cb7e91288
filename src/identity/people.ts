import { hashPassword } from 'better-auth/crypto';
import { sql } from 'kysely';
import { z } from 'zod';
import type { Db } from '../platform/database/tables.ts';
import { AppError } from '../platform/errors.ts';
import { newId } from '../platform/ids.ts';
import { timestamp } from '../platform/time.ts';

export const MIN_PASSWORD_LENGTH = 10;

export const emailSchema = z.string().trim().toLowerCase().max(254).check(z.email('Not an email address'));
export const passwordSchema = z
  .string()
  .min(MIN_PASSWORD_LENGTH, `Needs at least ${MIN_PASSWORD_LENGTH} characters`)
  .max(128);

export interface Person {
  id: string;
  name: string;
  email: string;
}

export function findPerson(db: Db, email: string): Promise<Person | undefined> {
  return db.selectFrom('users').select(['id', 'name', 'email']).where('email', '=', email).executeTakeFirst();
}

/** Writes better-auth's rows directly, so that a person and their membership commit together. */
export async function insertPerson(trx: Db, name: string, email: string, passwordHash: string): Promise<Person> {
  const person = { id: newId('user'), name, email };
  await trx
    .insertInto('users')
    .values({ ...person, ...signInTimes(), emailVerified: sql`false` })
    .execute();
  await insertPassword(trx, person.id, passwordHash);
  return person;
}

/** Also signs the person out everywhere. */
export async function resetPassword(db: Db, email: string, password: string): Promise<Person> {
  const person = await findPerson(db, email);
  if (!person) throw new AppError('not_found', `Nobody signs in as ${email}.`);
  const hash = await hashPassword(password);
  await db.transaction().execute(async (trx) => {
    await trx
      .deleteFrom('credentials')
      .where('userId', '=', person.id)
      .where('providerId', '=', 'credential')
      .execute();
    await insertPassword(trx, person.id, hash);
    await trx.deleteFrom('sessions').where('userId', '=', person.id).execute();
  });
  return person;
}

async function insertPassword(trx: Db, userId: string, password: string): Promise<void> {
  const credential = { id: newId('cred'), userId, accountId: userId, providerId: 'credential', password };
  await trx
    .insertInto('credentials')
    .values({ ...credential, ...signInTimes() })
    .execute();
}

function signInTimes(): { createdAt: string; updatedAt: string } {
  return { createdAt: timestamp(), updatedAt: timestamp() };
}

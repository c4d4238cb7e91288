import type { Db } from './database/tables.ts';
import { AppError } from './errors.ts';
import type { Secrets } from './secrets.ts';

/** Stores a fact about the installation unless one is there, and returns the one that stands. */
export async function recordOnce(db: Db, name: string, value: string): Promise<string> {
  await db
    .insertInto('installation')
    .values({ name, value })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return (await readRecord(db, name)) ?? value;
}

export async function readRecord(db: Db, name: string): Promise<string | undefined> {
  return (await db.selectFrom('installation').select('value').where('name', '=', name).executeTakeFirst())?.value;
}

/** A wrong secret would otherwise show much later, as keys and tokens that cannot be decrypted. */
export async function assertSameSecret(db: Db, secrets: Secrets): Promise<void> {
  const fingerprint = secrets.sign('fingerprint', '');
  if ((await recordOnce(db, 'secret_fingerprint', fingerprint)) === fingerprint) return;
  throw new AppError(
    'unavailable',
    'This database was set up with another secret. Set UNDERWRIGHT_SECRET to it, the same on every machine: it is in secret.key in the first data folder, and in every backup.',
  );
}

import { randomBytes } from 'node:crypto';
import { systemActor } from '../identity/actor.ts';
import { audit } from '../identity/audit.ts';
import { membershipsOf } from '../identity/organisations.ts';
import { resetPassword } from '../identity/people.ts';
import { allowSignIn } from '../identity/sign-in.ts';
import { backUp } from '../platform/backup/backup.ts';
import type { Manifest } from '../platform/backup/layout.ts';
import { restore } from '../platform/backup/restore.ts';
import { loadConfig } from '../platform/config.ts';
import { createLog } from '../platform/log.ts';
import { openPlatform } from '../platform/platform.ts';
import { lockDataDir } from './runtime.ts';

export async function backupCommand(folder: string): Promise<void> {
  const config = loadConfig();
  const manifest = await backUp(config, folder, createLog(config.logLevel));
  console.log(`Backed up ${contentsOf(manifest)} to ${folder}. It holds borrowers’ data and the secret: keep it safe.`);
}

export async function restoreCommand(folder: string): Promise<void> {
  const config = loadConfig();
  const lock = await lockDataDir(config);
  const manifest = await restore(config, folder, createLog(config.logLevel)).finally(lock.release);
  console.log(`Restored ${contentsOf(manifest)}, as of ${manifest.created_at}.`);
}

export async function resetPasswordCommand(email: string): Promise<void> {
  const platform = await openPlatform(loadConfig());
  try {
    const password = randomBytes(12).toString('base64url');
    const person = await resetPassword(platform.db, email.trim().toLowerCase(), password);
    await allowSignIn(platform, person.email);
    for (const { id } of await membershipsOf(platform.db, person.id)) {
      await audit(platform.db, systemActor(id, 'Command line'), {
        action: 'members.reset_password',
        target: person.id,
      });
    }
    console.error(`The new password of ${person.email}, which they can change in Settings:`);
    console.log(password);
  } finally {
    await platform.close();
  }
}

function contentsOf({ tables, files }: Manifest): string {
  return `${tables.reduce((total, { rows }) => total + rows, 0)} rows and ${files} files`;
}

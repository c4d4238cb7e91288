import { z } from 'zod';
import { eraseDeleted } from '../platform/database/database.ts';
import { type JobHandler, type JobKind, jobHandler } from '../platform/jobs/job.ts';
import type { Platform } from '../platform/platform.ts';
import { readSetting, type Setting } from '../platform/settings.ts';
import { DAY, HOUR, timestamp } from '../platform/time.ts';
import { type Actor, systemActor } from './actor.ts';

const days = z.int().min(1).max(36_500).nullable().default(null);

const retentionSchema = z.object({
  book_days: days.describe('A Book unchanged for this long is deleted with its files and chats. Null keeps it'),
  chat_days: days.describe('A chat unused for this long is deleted with its files. Null keeps it'),
  audit_days: days.describe('Older audit entries are deleted. Null keeps them'),
});
export const retentionSettings: Setting<typeof retentionSchema> = { name: 'retention', schema: retentionSchema };

/** Deletes what was last used before the cut-off, and records each deletion in the audit log. */
export type Expire = (platform: Platform, actor: Actor, cutoff: string) => Promise<void>;

const retention: JobKind<null> = { name: 'retention', payload: z.null() };

export function scheduleRetention({ db, jobs }: Platform, delayMs = 0): Promise<void> {
  return jobs.add(db, retention, { organisationId: null, payload: null, key: 'all', delayMs });
}

export function retentionHandler(platform: Platform, expire: { books: Expire; chats: Expire }): JobHandler {
  return jobHandler({
    kind: retention,
    concurrency: 1,
    maxAttempts: Number.POSITIVE_INFINITY,
    async run() {
      for (const { id } of await platform.db.selectFrom('organisations').select('id').execute()) {
        const actor = systemActor(id, 'Retention');
        const { book_days, chat_days, audit_days } = await readSetting(platform, id, retentionSettings);
        if (book_days) await expire.books(platform, actor, timestamp(-book_days * DAY));
        if (chat_days) await expire.chats(platform, actor, timestamp(-chat_days * DAY));
        if (audit_days) await expireAudit(platform, actor, timestamp(-audit_days * DAY));
      }
      await eraseDeleted(platform);
      await scheduleRetention(platform, HOUR);
    },
  });
}

async function expireAudit({ db }: Platform, { organisationId }: Actor, cutoff: string): Promise<void> {
  await db
    .deleteFrom('audit_entries')
    .where('organisation_id', '=', organisationId)
    .where('created_at', '<', cutoff)
    .execute();
}

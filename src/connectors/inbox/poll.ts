import { z } from 'zod';
import { parseEnv } from '../../platform/config.ts';
import type { Db } from '../../platform/database/tables.ts';
import { AppError, messageOf } from '../../platform/errors.ts';
import { type JobHandler, type JobKind, jobHandler } from '../../platform/jobs/job.ts';
import type { Platform } from '../../platform/platform.ts';
import { SECOND, timestamp } from '../../platform/time.ts';
import { findMailbox, type Mailbox } from './account.ts';
import { withFolder } from './imap.ts';
import { receiveMail } from './intake.ts';
import type { MailboxRow } from './tables.ts';

const envSchema = z.object({ UNDERWRIGHT_MAIL_POLL_SECONDS: z.coerce.number().min(1).max(86_400).default(60) });

const pollJob: JobKind<{ organisation_id: string }> = {
  name: 'poll-mailbox',
  payload: z.object({ organisation_id: z.string() }),
};

/** An organisation's checks run one at a time, and this one replaces any that waits. */
export function checkMailbox({ jobs }: Platform, db: Db, organisationId: string, delayMs = 0): Promise<void> {
  const payload = { organisation_id: organisationId };
  return jobs.add(db, pollJob, { organisationId, key: organisationId, payload, delayMs });
}

export function pollHandler(platform: Platform): JobHandler {
  const pauseMs = parseEnv(envSchema, platform.config.env).UNDERWRIGHT_MAIL_POLL_SECONDS * SECOND;
  return jobHandler({
    kind: pollJob,
    concurrency: 4,
    maxAttempts: Number.POSITIVE_INFINITY,
    async run({ organisation_id }, { signal }) {
      if (!(await findMailbox(platform, organisation_id))?.imap) return;
      // First, so that it replaces no request for a check that comes while this one runs.
      await checkMailbox(platform, platform.db, organisation_id, pauseMs);
      const mailbox = await findMailbox(platform, organisation_id);
      if (!mailbox?.secret) return;
      const outcome = await poll(platform, mailbox, signal).catch((error: unknown) => {
        signal.throwIfAborted();
        platform.log.warn({ error, organisation: organisation_id }, 'the mailbox could not be checked');
        return { error: messageOf(error) };
      });
      // Each change of the settings makes a new row, which a check of the old mailbox must leave alone.
      await platform.db.updateTable('mailboxes').set(outcome).where('id', '=', mailbox.row.id).execute();
    },
  });
}

/** The cursor moves only at the end, so a check that is cut short skips nothing. */
function poll(platform: Platform, mailbox: Mailbox, signal: AbortSignal): Promise<Partial<MailboxRow>> {
  const checked_at = timestamp();
  return withFolder(platform, mailbox, async (folder) => {
    for await (const message of folder.newMessages()) {
      signal.throwIfAborted();
      await receiveMail(platform, mailbox, message).catch((error: unknown) => {
        throw new AppError(
          'unavailable',
          `A message could not be stored, and will be tried again: ${messageOf(error)}`,
        );
      });
    }
    return { ...folder.end, checked_at, error: null };
  });
}

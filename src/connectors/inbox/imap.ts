import type { ImapFlow, MailboxObject } from 'imapflow';
import { AppError } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import { DAY, SECOND } from '../../platform/time.ts';
import type { Mailbox } from './account.ts';
import { checkedDestination, explainFailure, TIMEOUTS } from './connect.ts';
import { loginFor } from './login.ts';
import type { Cursor } from './tables.ts';

export const MAX_MESSAGE_MEGABYTES = 50;

export interface FetchedMessage {
  /** Only the headers of one that is too large. */
  bytes: Buffer;
  isWhole: boolean;
}

export interface Folder {
  /** Past everything that the folder held when it was opened. */
  end: Cursor;
  /** What has come since the mailbox's cursor, oldest first. It may repeat what was seen before. */
  newMessages(): AsyncIterable<FetchedMessage>;
}

/** Opens the watched folder read-only: nothing in it is moved, deleted or marked as read. */
export async function withFolder<Result>(
  platform: Platform,
  mailbox: Mailbox,
  work: (folder: Folder) => Promise<Result>,
): Promise<Result> {
  const { imap } = mailbox;
  if (!imap) throw new AppError('conflict', 'No IMAP server is set up.');
  const { ImapFlow } = await import('imapflow');
  let client: ImapFlow | undefined;
  try {
    client = new ImapFlow({
      ...(await checkedDestination(imap, mailbox.allow_private)),
      ...TIMEOUTS,
      doSTARTTLS: imap.security === 'starttls',
      auth: await loginFor(platform, mailbox),
      disableAutoIdle: true,
      logger: false,
    });
    // The command that is waiting fails with the same error. Unheard, the event would end the process.
    client.on('error', () => undefined);
    await client.connect();
    const result = await work(folderOf(client, await client.mailboxOpen(imap.folder, { readOnly: true }), mailbox));
    await client.logout();
    return result;
  } catch (error) {
    throw explainFailure('IMAP', imap, error);
  } finally {
    client?.close();
  }
}

function folderOf(client: ImapFlow, { uidValidity, uidNext, exists }: MailboxObject, { row }: Mailbox): Folder {
  const end = { uid_validity: String(uidValidity), last_uid: uidNext - 1 };
  const isRenumbered = row.uid_validity !== end.uid_validity;
  const first = isRenumbered ? 1 : (row.last_uid ?? 0) + 1;
  // With the numbers gone, dates tell what is new. A day's margin allows for the server's clock.
  const since = Math.max(Date.parse(row.watched_since), Date.parse(row.checked_at ?? row.watched_since) - DAY);
  return {
    end,
    async *newMessages() {
      if (exists === 0 || first > end.last_uid) return;
      const listed = await client.fetchAll(
        `${first}:${end.last_uid}`,
        { size: true, internalDate: true },
        { uid: true },
      );
      for (const { uid, size = 0, internalDate } of listed.sort((a, b) => a.uid - b.uid)) {
        // A message's time is cut to the second.
        if (isRenumbered && new Date(internalDate ?? since).getTime() + SECOND <= since) continue;
        const isWhole = size <= MAX_MESSAGE_MEGABYTES * 2 ** 20;
        const message = await client.fetchOne(String(uid), isWhole ? { source: true } : { headers: true }, {
          uid: true,
        });
        const bytes = message && (message.source ?? message.headers);
        if (bytes) yield { bytes, isWhole };
        // A message may have been deleted meanwhile, but a broken connection must not pass for that.
        else if (!client.usable) throw new Error('the connection closed');
      }
    },
  };
}

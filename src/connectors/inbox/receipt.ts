import type { BookRow } from '../../books/tables.ts';
import { creditorOf } from '../../deals/letters/compose.ts';
import { putInOutbox } from '../../deals/letters/sending.ts';
import { fillTemplate, letterSettings } from '../../deals/letters/templates.ts';
import { newRow } from '../../platform/database/new-row.ts';
import type { Db } from '../../platform/database/tables.ts';
import type { Platform } from '../../platform/platform.ts';
import { readSetting } from '../../platform/settings.ts';
import { HOUR, timestamp } from '../../platform/time.ts';
import type { Mailbox } from './account.ts';
import { domainOf } from './authentication.ts';
import type { IncomingMail } from './parse-mail.ts';

const MOST_AN_HOUR = 10;

/**
 * The only message that goes out with no person behind it. It cannot loop: it is marked as automatic, answers nothing
 * so marked, answers only a new submission with files, and stops at ten an hour for one address.
 */
export async function queueReceipt(
  platform: Platform,
  trx: Db,
  mailbox: Mailbox,
  book: BookRow,
  { answerTo, sender, subject, attachments }: IncomingMail,
): Promise<void> {
  // The return path is not authenticated, so one at another domain may be a stranger's.
  const isSendersOwn = answerTo && answerTo !== mailbox.address && domainOf(answerTo) === domainOf(sender);
  if (!mailbox.smtp || !isSendersOwn || attachments.length === 0) return;
  const { organisation_id } = book;
  const receipt = { organisation_id, kind: 'receipt' as const, recipients: JSON.stringify([answerTo]) };
  const recent = await trx
    .selectFrom('letters')
    .select('id')
    .where(({ and }) => and(receipt))
    .where('created_at', '>', timestamp(-HOUR))
    .execute();
  if (recent.length >= MOST_AN_HOUR) return;

  const settings = await readSetting({ db: trx, secrets: platform.secrets }, organisation_id, letterSettings);
  const creditor = await creditorOf(trx, organisation_id, settings);
  const text = fillTemplate(settings, 'receipt', { subject, creditor, broker: book.broker ?? '' });
  const row = { ...newRow('letter', organisation_id), ...receipt, ...text, book_id: book.id };
  await trx
    .insertInto('letters')
    .values({ ...row, grounds: '{}', status: 'sending' })
    .execute();
  await putInOutbox(platform, trx, row, mailbox.address);
}

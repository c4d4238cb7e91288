import { deleteAssetsOf, withNewAssets } from '../../assets/assets.ts';
import type { BookRow } from '../../books/tables.ts';
import { systemActor } from '../../identity/actor.ts';
import { audit } from '../../identity/audit.ts';
import { newRow } from '../../platform/database/new-row.ts';
import type { Db } from '../../platform/database/tables.ts';
import { workMemory } from '../../platform/memory.ts';
import type { Platform } from '../../platform/platform.ts';
import { readSetting } from '../../platform/settings.ts';
import type { Mailbox } from './account.ts';
import { isAuthenticated } from './authentication.ts';
import { type FetchedMessage, MAX_MESSAGE_MEGABYTES } from './imap.ts';
import { type IncomingMail, parseMail } from './parse-mail.ts';
import { queueReceipt } from './receipt.ts';
import { allowedSender, type IntakeRules, intakeSettings } from './rules.ts';
import { fileNameOf, takeMail } from './take-mail.ts';
import { bookOfThread, isCorrespondent } from './threads.ts';

/** A message and its decoded parts, as a multiple of its size. */
const PARSED_SIZE = 3;

/**
 * Gives a message a Book, or leaves it waiting for a person. Its fingerprint is stored in the same transaction as its
 * Book, so however often and by however many workers it is fetched, it is taken once.
 */
export async function receiveMail(platform: Platform, mailbox: Mailbox, message: FetchedMessage): Promise<void> {
  const { organisation_id } = mailbox.row;
  const mail = await workMemory.admit(PARSED_SIZE * message.bytes.length, () => parseMail(message.bytes));
  const rules = await readSetting(platform, organisation_id, intakeSettings);
  const row = newRow('mail', organisation_id);
  const file = { organisationId: organisation_id, ownerId: row.id, name: fileNameOf(mail), bytes: message.bytes };

  await withNewAssets(platform, async (put) => {
    const asset = message.isWhole ? await put(file) : null;
    await platform.transaction(async (trx) => {
      if (!(await isFirstSight(trx, organisation_id, mail))) return deleteAssetsOf(platform, trx, row.id);
      const book = await bookOfThread(trx, organisation_id, mail.thread);
      const reason = asset
        ? await reasonToWait(trx, mailbox, rules, mail, book)
        : `It is over ${MAX_MESSAGE_MEGABYTES} MB, so it was left in the mailbox. Add its files by hand.`;
      const { message_id, sender, subject, excerpt } = mail;
      const lists = { thread: JSON.stringify(mail.thread), attachments: JSON.stringify(mail.attachments) };
      if (asset) await trx.insertInto('assets').values(asset).execute();
      const stored = await trx
        .insertInto('mail')
        .values({
          ...row,
          ...lists,
          message_id,
          sender,
          subject,
          excerpt,
          status: 'waiting',
          reason,
          asset_key: asset?.id,
        })
        .returningAll()
        .executeTakeFirstOrThrow();
      if (reason) return;

      const taker = await takeMail(platform, trx, stored, { book, rules });
      await audit(trx, systemActor(organisation_id, 'Mail intake'), { action: 'inbox.take', target: taker.id });
      if (!book && rules.receipt) await queueReceipt(platform, trx, mailbox, taker, mail);
    });
  });
}

async function isFirstSight(trx: Db, organisation_id: string, { fingerprint }: IncomingMail): Promise<boolean> {
  const insert = trx.insertInto('seen_mail').values({ organisation_id, fingerprint });
  const inserted = insert.onConflict((conflict) => conflict.doNothing()).returning('fingerprint');
  return (await inserted.executeTakeFirst()) !== undefined;
}

async function reasonToWait(
  trx: Db,
  mailbox: Mailbox,
  rules: IntakeRules,
  { sender, results, isAutoReply }: IncomingMail,
  book: BookRow | undefined,
): Promise<string | null> {
  if (!sender) return 'It has no sender, or more than one.';
  if (sender === mailbox.address) return 'Its sender is this mailbox’s own address.';
  if (isAutoReply) return 'It is a bounce or an automatic reply.';
  // Before the list of senders, so that nobody is led to allow a forged one.
  if (!isAuthenticated(results, mailbox.trusted_server, sender)) {
    return 'Your mail server did not confirm the sender (DMARC), so the address may be forged.';
  }
  const isWelcome = allowedSender(rules, sender) || (book && (await isCorrespondent(trx, book, sender)));
  return isWelcome ? null : 'The sender is not on your list.';
}

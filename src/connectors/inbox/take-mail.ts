import { z } from 'zod';
import { deleteAssetsOf, readAsset } from '../../assets/assets.ts';
import { addDocuments } from '../../books/add-documents.ts';
import { getBook } from '../../books/book-row.ts';
import { insertBook } from '../../books/books.ts';
import type { BookRow } from '../../books/tables.ts';
import { editSubmissions, leastBusy } from '../../deals/queue/submissions.ts';
import type { Db } from '../../platform/database/tables.ts';
import { AppError, messageOf } from '../../platform/errors.ts';
import { type JobHandler, type JobKind, jobHandler } from '../../platform/jobs/job.ts';
import type { Platform } from '../../platform/platform.ts';
import { bookNameFrom } from '../book-of-files.ts';
import { allowedSender, type IntakeRules } from './rules.ts';
import type { MailRow } from './tables.ts';

const addMailJob: JobKind<{ id: string }> = { name: 'add-mail', payload: z.object({ id: z.string() }) };

const REPLY_MARKS = /^((re|fwd?)\s*:\s*|\[ext(ernal)?\]\s*)+/i;

export function fileNameOf({ subject }: Pick<MailRow, 'subject'>): string {
  return `${subject.replace(/\s*[\\/:]\s*/g, ' ').trim() || 'Message'}.eml`;
}

interface Placing {
  /** Without one, the message gets a new Book. */
  book: BookRow | undefined;
  rules: IntakeRules;
  /** For a new Book, in place of the one in the sender's rule. */
  broker?: string | undefined;
}

/** Gives a waiting message its Book. A job then adds its files. */
export async function takeMail(platform: Platform, trx: Db, mail: MailRow, placing: Placing): Promise<BookRow> {
  const book = placing.book ?? (await openBook(trx, mail, placing));
  await trx
    .updateTable('mail')
    .set({ book_id: book.id, status: 'adding', reason: null })
    .where('id', '=', mail.id)
    .where('status', '=', 'waiting')
    .returning('id')
    .executeTakeFirstOrThrow(() => new AppError('conflict', 'Someone has dealt with this message already.'));
  await platform.jobs.add(trx, addMailJob, { organisationId: mail.organisation_id, payload: { id: mail.id } });
  return book;
}

async function openBook(trx: Db, mail: MailRow, { rules, broker }: Placing): Promise<BookRow> {
  const { organisation_id, sender, subject } = mail;
  const rule = allowedSender(rules, sender);
  const assignee_id =
    (await leastBusy(trx, organisation_id, rule?.assignee_id ? [rule.assignee_id] : [])) ??
    (await leastBusy(trx, organisation_id, rules.share_among));
  const book = await insertBook(trx, organisation_id, bookNameFrom(subject.replace(REPLY_MARKS, '')));
  const submission = { assignee_id, broker: broker ?? rule?.broker ?? null, broker_email: sender || null };
  await editSubmissions(trx, organisation_id, [book.id], submission);
  return { ...book, ...submission };
}

export function addMailHandler(platform: Platform): JobHandler {
  return jobHandler({
    kind: addMailJob,
    concurrency: 1,
    maxAttempts: 10,
    run: ({ id }) =>
      addFiles(platform, id).catch((error: unknown) => {
        if (error instanceof AppError && error.code === 'too_large') return putBack(platform.db, id, error);
        throw error;
      }),
    giveUp: ({ id }, error) => putBack(platform.db, id, error),
  });
}

/** Safe to repeat: a Book takes the same bytes only once. */
async function addFiles(platform: Platform, id: string): Promise<void> {
  const mail = await platform.db.selectFrom('mail').selectAll().where('id', '=', id).executeTakeFirst();
  if (mail?.status === 'waiting') return;
  if (mail?.book_id && mail.asset_key) {
    const book = await getBook(platform.db, mail.organisation_id, mail.book_id);
    await addDocuments(platform, book, [{ name: fileNameOf(mail), bytes: await readAsset(platform, mail.asset_key) }]);
  }
  // The text is now a document of the Book, and no copy should outlast that.
  await platform.transaction(async (trx) => {
    await trx.updateTable('mail').set({ status: 'taken', asset_key: null, excerpt: '' }).where('id', '=', id).execute();
    await deleteAssetsOf(platform, trx, id);
  });
}

async function putBack(db: Db, id: string, error: unknown): Promise<void> {
  const reason = `Its files could not be added to its Book. ${messageOf(error)}`;
  await db.updateTable('mail').set({ status: 'waiting', book_id: null, reason }).where('id', '=', id).execute();
}

import type { SendMailOptions } from 'nodemailer';
import { z } from 'zod';
import { getBook } from '../../books/book-row.ts';
import { creditorOf } from '../../deals/letters/compose.ts';
import { offerSheetOf } from '../../deals/letters/offer-sheet.ts';
import { problemWith } from '../../deals/letters/required-content.ts';
import { groundsOf, type LetterRow } from '../../deals/letters/schemas.ts';
import { markSent } from '../../deals/letters/sending.ts';
import { letterSettings } from '../../deals/letters/templates.ts';
import { getOffer } from '../../deals/offers/offers.ts';
import type { Background } from '../../platform/background.ts';
import type { Db } from '../../platform/database/tables.ts';
import { AppError, messageOf } from '../../platform/errors.ts';
import { type JobKind, jobHandler } from '../../platform/jobs/job.ts';
import type { Subscriber } from '../../platform/outbox.ts';
import type { Platform } from '../../platform/platform.ts';
import { readSetting } from '../../platform/settings.ts';
import { findMailbox, type Mailbox } from './account.ts';
import type { MailFailure } from './connect.ts';
import { withSmtp } from './smtp.ts';
import { threadOf } from './threads.ts';

/** With the queue's backoff, about an hour. */
const MOST_ATTEMPTS = 13;
const AUTOMATIC = { 'Auto-Submitted': 'auto-replied', 'X-Auto-Response-Suppress': 'All' };

const deliverJob: JobKind<{ id: string }> = { name: 'deliver-letter', payload: z.object({ id: z.string() }) };

export function letterBackground(platform: Platform): Background {
  const handler = jobHandler({
    kind: deliverJob,
    concurrency: 2,
    maxAttempts: MOST_ATTEMPTS,
    run: ({ id }) => deliver(platform, id),
    giveUp: ({ id }, error) => noteFailure(platform.db, id, 'failed', error),
  });
  const onQueued: Subscriber = async (trx, { type, organisation_id, subject: id }) => {
    if (type !== 'letter.queued') return;
    await platform.jobs.add(trx, deliverJob, { organisationId: organisation_id, key: id, payload: { id } });
  };
  return { jobs: [handler], subscribers: [onQueued] };
}

export async function sendingMailbox(platform: Platform, organisationId: string): Promise<Mailbox> {
  const mailbox = await findMailbox(platform, organisationId);
  if (mailbox?.smtp && mailbox.secret) return mailbox;
  throw new AppError('conflict', 'No mail server is set up. Copy or download the letter, and send it yourself.');
}

/** A message that a mail program opens as a draft, with its attachments. */
export async function letterAsEml(platform: Platform, letter: LetterRow): Promise<Buffer> {
  const { default: MailComposer } = await import('nodemailer/lib/mail-composer');
  const headers = letter.status === 'sent' ? {} : { 'X-Unsent': '1' };
  return new MailComposer({ ...(await mailOf(platform, letter)), headers, newline: 'windows' }).compile().build();
}

async function mailOf(platform: Platform, letter: LetterRow): Promise<SendMailOptions> {
  const to: string[] = JSON.parse(letter.recipients);
  const references = await threadOf(platform.db, letter);
  const { subject, body: text } = letter;
  return {
    to,
    subject,
    text,
    attachments: await attachmentsOf(platform, letter),
    ...(references.length > 0 && { references, inReplyTo: references.at(-1) }),
  };
}

async function attachmentsOf(platform: Platform, letter: LetterRow): Promise<SendMailOptions['attachments']> {
  const { offer_id } = groundsOf(letter);
  if (!offer_id) return [];
  const book = await getBook(platform.db, letter.organisation_id, letter.book_id);
  const offer = await getOffer(platform.db, book, offer_id);
  return [{ filename: `Offer ${offer.number}.pdf`, content: Buffer.from(await offerSheetOf(platform, book, offer)) }];
}

async function deliver(platform: Platform, id: string): Promise<void> {
  const letter = await platform.db.selectFrom('letters').selectAll().where('id', '=', id).executeTakeFirst();
  if (letter?.status !== 'sending') return;
  const book = await getBook(platform.db, letter.organisation_id, letter.book_id);
  let rejected: string[];
  try {
    // It may have waited a while for the mail server.
    const problem = await problemWith(platform.db, book, letter);
    if (problem) throw new AppError('conflict', problem);
    rejected = await handToServer(platform, letter);
  } catch (error) {
    await noteFailure(platform.db, id, isFinal(error) ? 'failed' : 'sending', error);
    if (isFinal(error)) return;
    throw error;
  }
  const remark = rejected.length > 0 ? `The mail server refused ${rejected.join(', ')}.` : null;
  await platform.transaction((trx) => markSent(platform, trx, book, letter, remark));
}

/** Returns the recipients that the server refused, if it took others. */
async function handToServer(platform: Platform, letter: LetterRow): Promise<string[]> {
  const mailbox = await sendingMailbox(platform, letter.organisation_id);
  const settings = await readSetting(platform, letter.organisation_id, letterSettings);
  const mail = {
    ...(await mailOf(platform, letter)),
    from: { name: await creditorOf(platform.db, letter.organisation_id, settings), address: mailbox.address },
    messageId: letter.message_id ?? undefined,
    headers: letter.kind === 'receipt' ? AUTOMATIC : {},
  };
  return (await withSmtp(platform, mailbox, (transport) => transport.sendMail(mail))).rejected;
}

/** Our own refusals, and those that SMTP calls permanent. */
function isFinal(error: unknown): boolean {
  if (!(error instanceof AppError)) return false;
  return error.code !== 'upstream_failed' || ((Object(error.cause) as MailFailure).responseCode ?? 0) >= 500;
}

async function noteFailure(db: Db, id: string, status: 'sending' | 'failed', error: unknown): Promise<void> {
  const sending = db.updateTable('letters').where('id', '=', id).where('status', '=', 'sending');
  await sending.set({ status, error: messageOf(error) }).execute();
}

import type { SelectQueryBuilder } from 'kysely';
import { z } from 'zod';
import { deleteAssetsOf } from '../../assets/assets.ts';
import { getBook } from '../../books/book-row.ts';
import type { BookRow } from '../../books/tables.ts';
import type { Actor } from '../../identity/actor.ts';
import { nextCursorSchema, olderThan, type pageQuerySchema, toPage } from '../../platform/database/paging.ts';
import type { Db, Tables } from '../../platform/database/tables.ts';
import { AppError, notFound } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import { readSetting } from '../../platform/settings.ts';
import { nameSchema } from '../../platform/text.ts';
import { intakeSettings } from './rules.ts';
import type { MailRow } from './tables.ts';
import { takeMail } from './take-mail.ts';
import { bookOfThread } from './threads.ts';

export const mailSchema = z.object({
  id: z.string(),
  created_at: z.string(),
  sender: z.string(),
  subject: z.string(),
  attachments: z.array(z.string()),
});
type Mail = z.infer<typeof mailSchema>;

const waitingSchema = mailSchema.extend({
  reason: z.string().nullable(),
  excerpt: z.string(),
  can_take: z.boolean().describe('False for one that was too large to fetch'),
  replies_to: z.object({ id: z.string(), name: z.string() }).nullable().describe('The Book whose thread it names'),
});

export const waitingPageSchema = z.object({ messages: z.array(waitingSchema), next_cursor: nextCursorSchema });

export const takingSchema = z.object({
  book_id: z.string().max(100).optional().describe('Without one, the message gets a new Book'),
  broker: nameSchema.optional().describe('For the new Book'),
});

function viewMail({ id, created_at, sender, subject, attachments }: MailRow): Mail {
  return { id, created_at, sender, subject, attachments: JSON.parse(attachments) };
}

/** What a Book has received, oldest first. */
export async function mailOfBook(db: Db, book: BookRow): Promise<Mail[]> {
  const rows = await db.selectFrom('mail').selectAll().where('book_id', '=', book.id).orderBy('created_at').execute();
  return rows.map(viewMail);
}

function waitingIn(db: Db, organisationId: string): SelectQueryBuilder<Tables, 'mail', unknown> {
  return db.selectFrom('mail').where('organisation_id', '=', organisationId).where('status', '=', 'waiting');
}

export async function countWaiting(db: Db, organisationId: string): Promise<number> {
  const counted = waitingIn(db, organisationId).select(({ fn }) => fn.countAll<number>().as('count'));
  return (await counted.executeTakeFirstOrThrow()).count;
}

export async function listWaiting(
  db: Db,
  organisationId: string,
  { cursor, limit }: z.infer<typeof pageQuerySchema>,
): Promise<z.infer<typeof waitingPageSchema>> {
  const found = await waitingIn(db, organisationId)
    .selectAll()
    .where(olderThan(cursor, 'created_at', 'id'))
    .orderBy('created_at', 'desc')
    .orderBy('id', 'desc')
    .limit(limit + 1)
    .execute();
  const { rows, next_cursor } = toPage(found, limit, 'created_at');
  const messages: z.infer<typeof waitingSchema>[] = [];
  for (const row of rows) {
    const book = await bookOfThread(db, organisationId, JSON.parse(row.thread));
    const replies_to = book ? { id: book.id, name: book.name } : null;
    messages.push({
      ...viewMail(row),
      reason: row.reason,
      excerpt: row.excerpt,
      can_take: !!row.asset_key,
      replies_to,
    });
  }
  return { messages, next_cursor };
}

export function getWaiting(db: Db, organisationId: string, id: string): Promise<MailRow> {
  const one = waitingIn(db, organisationId).selectAll().where('id', '=', id);
  return one.executeTakeFirstOrThrow(() => notFound('waiting message. Someone may have dealt with it'));
}

export function assetKeyOf({ asset_key }: MailRow): string {
  if (!asset_key) throw new AppError('too_large', 'This message was too large to fetch. It is in the mailbox.');
  return asset_key;
}

export async function takeWaiting(
  platform: Platform,
  mail: MailRow,
  { book_id, broker }: z.infer<typeof takingSchema>,
): Promise<BookRow> {
  assetKeyOf(mail);
  const rules = await readSetting(platform, mail.organisation_id, intakeSettings);
  const book = book_id === undefined ? undefined : await getBook(platform.db, mail.organisation_id, book_id);
  return platform.transaction((trx) => takeMail(platform, trx, mail, { book, rules, broker }));
}

/** Deletes our copy. The one in the mailbox stays. */
export function dismissWaiting(platform: Platform, { id }: Pick<MailRow, 'id'>): Promise<void> {
  return platform.transaction(async (trx) => {
    const waiting = trx.deleteFrom('mail').where('id', '=', id).where('status', '=', 'waiting');
    if (await waiting.returning('id').executeTakeFirst()) await deleteAssetsOf(platform, trx, id);
  });
}

export async function expireWaiting(platform: Platform, actor: Actor, cutoff: string): Promise<void> {
  const old = waitingIn(platform.db, actor.organisationId).select('id').where('created_at', '<', cutoff);
  for (const mail of await old.execute()) await dismissWaiting(platform, mail);
}

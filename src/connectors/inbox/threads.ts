import { type BookRow, findBook } from '../../books/book-row.ts';
import type { LetterRow } from '../../deals/letters/schemas.ts';
import type { Db } from '../../platform/database/tables.ts';

/** The Book of the nearest message or letter that one of these Message-IDs names. */
export async function bookOfThread(db: Db, organisationId: string, thread: string[]): Promise<BookRow | undefined> {
  if (thread.length === 0) return undefined;
  const named = (table: 'mail' | 'letters'): Promise<{ book_id: string | null; message_id: string | null }[]> =>
    db
      .selectFrom(table)
      .select(['book_id', 'message_id'])
      .where('organisation_id', '=', organisationId)
      .where('message_id', 'in', thread)
      .where('book_id', 'is not', null)
      .orderBy('created_at')
      .execute();
  const known = [...(await named('letters')), ...(await named('mail'))];
  const nearest = thread.flatMap((id) => known.find(({ message_id }) => message_id === id)?.book_id ?? []).at(-1);
  return nearest ? findBook(db, organisationId, nearest) : undefined;
}

/** Whether the Book has mail from this address, or a letter has gone to it. */
export async function isCorrespondent(db: Db, book: BookRow, address: string): Promise<boolean> {
  const mail = await db.selectFrom('mail').select('sender').where('book_id', '=', book.id).execute();
  const sent = db
    .selectFrom('letters')
    .select('recipients')
    .where('book_id', '=', book.id)
    .where('status', '=', 'sent');
  const recipients = (await sent.execute()).flatMap(({ recipients }): string[] => JSON.parse(recipients));
  return mail.some(({ sender }) => sender === address) || recipients.includes(address);
}

/** The Message-IDs of the conversation that a letter continues. A receipt answers the submission, whatever came since. */
export async function threadOf(db: Db, { book_id, kind, recipients }: LetterRow): Promise<string[]> {
  const addresses: string[] = JSON.parse(recipients);
  if (addresses.length === 0) return [];
  const answered = await db
    .selectFrom('mail')
    .select(['message_id', 'thread'])
    .where('book_id', '=', book_id)
    .where('sender', 'in', addresses)
    .orderBy('created_at', kind === 'receipt' ? 'asc' : 'desc')
    .executeTakeFirst();
  return answered?.message_id ? [...new Set<string>([...JSON.parse(answered.thread), answered.message_id])] : [];
}

import type { BookRow } from '../../books/tables.ts';
import type { Actor } from '../../identity/actor.ts';
import { newRow } from '../../platform/database/new-row.ts';
import type { Db } from '../../platform/database/tables.ts';
import { AppError, notFound } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import { lockDeal } from '../deal-event.ts';
import { composeLetter } from './compose.ts';
import { problemWith } from './required-content.ts';
import { groundsOf, type Letter, type LetterEdit, type LetterRow, type NewLetter } from './schemas.ts';

export const UNSENT = ['draft', 'failed'] as const;

/** Oldest first. */
export async function listLetters(platform: Platform, book: BookRow): Promise<Letter[]> {
  const own = platform.db.selectFrom('letters').selectAll().where('book_id', '=', book.id);
  const letters: Letter[] = [];
  for (const row of await own.orderBy('created_at').execute()) letters.push(await viewLetter(platform, book, row));
  return letters;
}

export function getLetter(db: Db, book: BookRow, id: string): Promise<LetterRow> {
  const own = db.selectFrom('letters').selectAll().where('book_id', '=', book.id);
  return own.where('id', '=', id).executeTakeFirstOrThrow(() => notFound('letter'));
}

export async function viewLetter(platform: Platform, book: BookRow, row: LetterRow): Promise<Letter> {
  const { id, kind, subject, body, status, error, sent_by, sent_at, created_at } = row;
  return {
    id,
    kind,
    to: JSON.parse(row.recipients),
    subject,
    body,
    offer_id: groundsOf(row).offer_id ?? null,
    status,
    problem: UNSENT.some((each) => each === status) ? await problemWith(platform.db, book, row) : null,
    error,
    by_hand: status === 'sent' && row.message_id === null,
    sent_by,
    sent_at,
    created_at,
  };
}

/** Stores a draft, or returns the same one if it is there already. Only a person's `sendLetter` sends it. */
export async function draftLetter(
  platform: Platform,
  actor: Actor,
  book: BookRow,
  request: NewLetter,
): Promise<Letter> {
  const composed = await composeLetter(platform, actor, book, request);
  const draft = {
    book_id: book.id,
    kind: request.kind,
    recipients: JSON.stringify(request.to ?? (book.broker_email ? [book.broker_email] : [])),
    subject: request.subject ?? composed.subject,
    body: request.body ?? composed.body,
    grounds: JSON.stringify(composed.grounds),
    status: 'draft' as const,
  };
  const row = await platform.transaction(async (trx) => {
    await lockDeal(trx, book);
    const same = trx
      .selectFrom('letters')
      .selectAll()
      .where(({ and }) => and(draft));
    const insert = trx.insertInto('letters').values({ ...newRow('letter', book.organisation_id), ...draft });
    return (await same.executeTakeFirst()) ?? insert.returningAll().executeTakeFirstOrThrow();
  });
  return viewLetter(platform, book, row);
}

export function editLetter(db: Db, letter: LetterRow, { to, subject, body }: LetterEdit): Promise<LetterRow> {
  return db
    .updateTable('letters')
    .set({ id: letter.id, recipients: to && JSON.stringify(to), subject, body })
    .where('id', '=', letter.id)
    .where('status', 'in', UNSENT)
    .returningAll()
    .executeTakeFirstOrThrow(alreadySent);
}

export async function deleteLetter(db: Db, { id }: LetterRow): Promise<void> {
  const unsent = db.deleteFrom('letters').where('id', '=', id).where('status', 'in', UNSENT);
  await unsent.returning('id').executeTakeFirstOrThrow(alreadySent);
}

export function alreadySent(): AppError {
  return new AppError('conflict', 'This letter has been sent already, and stays as it was sent.');
}

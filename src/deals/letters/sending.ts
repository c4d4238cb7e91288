import type { BookRow } from '../../books/tables.ts';
import type { Actor } from '../../identity/actor.ts';
import type { Db } from '../../platform/database/tables.ts';
import { AppError } from '../../platform/errors.ts';
import { publishEvent } from '../../platform/outbox.ts';
import type { Platform } from '../../platform/platform.ts';
import { timestamp } from '../../platform/time.ts';
import { lockDeal } from '../deal-event.ts';
import { getOffer, markOfferSent } from '../offers/offers.ts';
import { markAsked } from '../stips/stips.ts';
import { alreadySent, UNSENT } from './letters.ts';
import { problemWith } from './required-content.ts';
import { groundsOf, type LetterRow } from './schemas.ts';

/** Puts a letter in the outbox, to go from this address. With no address, the person has sent it some other way. */
export async function sendLetter(
  platform: Platform,
  actor: Actor,
  book: BookRow,
  letter: LetterRow,
  from: string | null,
): Promise<void> {
  const problem = await problemWith(platform.db, book, letter);
  if (problem) throw new AppError('conflict', problem);
  if (from && letter.recipients === '[]') throw new AppError('invalid_input', 'Enter a recipient.');
  await platform.transaction(async (trx) => {
    await lockDeal(trx, book);
    // The text that was checked is the text that goes, whatever was saved since.
    const { recipients, subject, body } = letter;
    await trx
      .updateTable('letters')
      .set({ recipients, subject, body, status: 'sending', sent_by: actor.name, error: null, message_id: null })
      .where('id', '=', letter.id)
      .where('status', 'in', UNSENT)
      .returning('id')
      .executeTakeFirstOrThrow(alreadySent);
    await (from ? putInOutbox(platform, trx, letter, from) : markSent(platform, trx, book, letter));
  });
}

/** Its Message-ID is the same at every attempt, so that a receiver can drop a repeat. */
export async function putInOutbox(
  platform: Platform,
  trx: Db,
  { id, organisation_id }: Pick<LetterRow, 'id' | 'organisation_id'>,
  from: string,
): Promise<void> {
  const message_id = `<${id}@${from.split('@').at(-1)}>`;
  await trx.updateTable('letters').set({ message_id }).where('id', '=', id).execute();
  await publishEvent(platform, trx, { type: 'letter.queued', organisation_id, subject: id });
}

/** `remark` is what the mail server refused, if it took the letter for only some recipients. */
export async function markSent(
  platform: Platform,
  trx: Db,
  book: BookRow,
  letter: LetterRow,
  remark: string | null = null,
): Promise<void> {
  await lockDeal(trx, book);
  const sent = { status: 'sent' as const, sent_at: timestamp(), error: remark };
  await trx.updateTable('letters').set(sent).where('id', '=', letter.id).execute();
  const { stip_ids = [], offer_id } = groundsOf(letter);
  await markAsked(trx, stip_ids);
  // The letter has gone, even if its offer was withdrawn in the same moment.
  if (offer_id && (await getOffer(trx, book, offer_id)).status === 'saved')
    await markOfferSent(platform, trx, book, offer_id);
}

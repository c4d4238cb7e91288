import { z } from 'zod';
import type { BookRow } from '../../books/book-row.ts';
import { loadBook } from '../../books/load-book.ts';
import { today } from '../../books/today.ts';
import type { Actor } from '../../identity/actor.ts';
import { type CalendarDate, calendarDateSchema } from '../../ledger/dates.ts';
import { centsSchema, sumOf, toCents, ZERO } from '../../ledger/money.ts';
import { newRow } from '../../platform/database/new-row.ts';
import type { Db } from '../../platform/database/tables.ts';
import { AppError, notFound } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import { readSetting } from '../../platform/settings.ts';
import { timestamp } from '../../platform/time.ts';
import { businessSchema } from '../../underwriting/book-data.ts';
import { offerFigures, offerFiguresSchema, offerSchema } from '../../underwriting/pricing/offer.ts';
import { offerDateSchema, offerTermsSchema } from '../../underwriting/pricing/terms.ts';
import { announce, lockDeal } from '../deal-event.ts';
import { conditionSettings, conditionsSchema } from './conditions.ts';
import { priceOffer } from './price-offer.ts';
import type { OfferRow } from './tables.ts';

const MOST_OFFERS = 50;

export const newOfferSchema = offerTermsSchema.safeExtend({
  expires_on: offerDateSchema.optional().describe('The last day on which it can be accepted'),
  refinanced_charges: z
    .number()
    .min(0)
    .max(1e9)
    .optional()
    .describe('The part of the payoffs that is unpaid finance charges'),
});
export type NewOffer = z.infer<typeof newOfferSchema>;

const savedShape = {
  id: z.string(),
  number: z.int().describe('From 1, within its Book'),
  status: z.enum(['saved', 'sent', 'expired', 'withdrawn', 'funded']),
  created_at: z.string(),
  created_by: z.string(),
  sent_at: z.string().nullable(),
  expires_on: calendarDateSchema.nullable(),
  business: businessSchema.pick({ name: true, address: true }).describe('Whom it was made for'),
  terms: offerTermsSchema,
  conditions: conditionsSchema.partial().extend({ refinanced_charges: centsSchema.optional() }),
};

export const savedOfferSchema = offerSchema.extend(savedShape);
export type SavedOffer = z.infer<typeof savedOfferSchema>;

export const listedOfferSchema = offerFiguresSchema.extend(savedShape);
export type ListedOffer = z.infer<typeof listedOfferSchema>;

/** Prices it on the Book as it is now, and keeps those figures. `alongside` writes in the same transaction. */
export async function saveOffer(
  platform: Platform,
  actor: Pick<Actor, 'name'>,
  book: BookRow,
  { expires_on, refinanced_charges, ...terms }: NewOffer,
  alongside?: (trx: Db) => Promise<void>,
): Promise<SavedOffer> {
  const loaded = await loadBook(platform, book);
  const priced = priceOffer(loaded, terms);
  const unknown = priced.payoffs.find(({ amount }) => amount === null);
  if (unknown) throw new AppError('invalid_input', `Enter what it takes to pay off ${unknown.lender}.`);
  if (expires_on && expires_on < today()) throw new AppError('invalid_input', 'The offer would already have expired.');
  const refinanced = refinanced_charges === undefined ? undefined : toCents(refinanced_charges);
  if ((refinanced ?? 0) > sumOf(priced.payoffs, ({ amount }) => amount ?? ZERO))
    throw new AppError('invalid_input', 'The unpaid charges cannot be more than the payoffs.');
  const conditions = await readSetting(platform, book.organisation_id, conditionSettings);
  const { name, address } = loaded.data.parsed.business;

  return platform.transaction(async (trx) => {
    await lockDeal(trx, book);
    await alongside?.(trx);
    const { length } = await trx.selectFrom('offers').select('id').where('book_id', '=', book.id).execute();
    if (length >= MOST_OFFERS) throw new AppError('conflict', `A Book holds at most ${MOST_OFFERS} offers.`);
    const row: OfferRow = {
      ...newRow('offer', book.organisation_id),
      book_id: book.id,
      number: length + 1,
      created_by: actor.name,
      terms: JSON.stringify(terms),
      priced: JSON.stringify(priced),
      business: JSON.stringify({ name, address }),
      conditions: JSON.stringify({ ...conditions, refinanced_charges: refinanced }),
      expires_on: expires_on ?? null,
      sent_at: null,
      withdrawn_at: null,
    };
    await trx.insertInto('offers').values(row).execute();
    await announce(platform, trx, book, 'offer.saved', { offer_id: row.id });
    return viewOffer(row, null);
  });
}

/** Oldest first. */
export async function listOffers(db: Db, book: BookRow): Promise<ListedOffer[]> {
  const rows = await db.selectFrom('offers').selectAll().where('book_id', '=', book.id).orderBy('number').execute();
  const fundedId = await fundedOfferId(db, book);
  return rows.map((row) => offerFigures(viewOffer(row, fundedId)));
}

export async function getOffer(db: Db, book: BookRow, id: string): Promise<SavedOffer> {
  const own = db.selectFrom('offers').selectAll().where('book_id', '=', book.id).where('id', '=', id);
  return viewOffer(await own.executeTakeFirstOrThrow(() => notFound('offer')), await fundedOfferId(db, book));
}

/** For an offer that is about to be sent, approved or funded. */
export function assertOpen({ status, number }: Pick<SavedOffer, 'status' | 'number'>): void {
  if (status !== 'withdrawn' && status !== 'expired') return;
  const what = status === 'expired' ? 'has expired' : 'was withdrawn';
  throw new AppError('conflict', `Offer ${number} ${what}. Save a new one.`);
}

/** Call it in the transaction that sends the offer. It keeps the date of the first sending. */
export async function markOfferSent(platform: Platform, trx: Db, book: BookRow, id: string): Promise<void> {
  const offer = await getOffer(trx, await lockDeal(trx, book), id);
  assertOpen(offer);
  if (offer.sent_at) return;
  await trx.updateTable('offers').set({ sent_at: timestamp() }).where('id', '=', id).execute();
  await announce(platform, trx, book, 'offer.sent', { offer_id: id });
}

export function withdrawOffer(platform: Platform, book: BookRow, id: string): Promise<void> {
  return platform.transaction(async (trx) => {
    const { status, number } = await getOffer(trx, await lockDeal(trx, book), id);
    if (status === 'funded') throw new AppError('conflict', `Offer ${number} was funded, so it cannot be withdrawn.`);
    if (status === 'withdrawn') return;
    await trx.updateTable('offers').set({ withdrawn_at: timestamp() }).where('id', '=', id).execute();
    await announce(platform, trx, book, 'offer.withdrawn', { offer_id: id });
  });
}

async function fundedOfferId(db: Db, { id, deal_status, snapshot_id }: BookRow): Promise<string | null> {
  if (deal_status !== 'funded') return null;
  const standing = db.selectFrom('decisions').where('book_id', '=', id).where('snapshot_id', '=', snapshot_id);
  return (await standing.select('offer_id').executeTakeFirst())?.offer_id ?? null;
}

function viewOffer(row: OfferRow, fundedId: string | null): SavedOffer {
  const { id, number, created_at, created_by, sent_at } = row;
  return {
    id,
    number,
    status: id === fundedId ? 'funded' : statusOf(row),
    created_at,
    created_by,
    sent_at,
    expires_on: row.expires_on as CalendarDate | null,
    business: JSON.parse(row.business),
    terms: JSON.parse(row.terms),
    conditions: JSON.parse(row.conditions),
    ...JSON.parse(row.priced),
  };
}

function statusOf({ withdrawn_at, expires_on, sent_at }: OfferRow): SavedOffer['status'] {
  if (withdrawn_at) return 'withdrawn';
  if (expires_on && expires_on < today()) return 'expired';
  return sent_at ? 'sent' : 'saved';
}

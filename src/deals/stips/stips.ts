import { z } from 'zod';
import { storedDocuments } from '../../books/documents.ts';
import { loadBook } from '../../books/load-book.ts';
import type { BookRow } from '../../books/tables.ts';
import type { Actor } from '../../identity/actor.ts';
import { newRow } from '../../platform/database/new-row.ts';
import type { Db, OrganisationRow } from '../../platform/database/tables.ts';
import { AppError, notFound } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import { timestamp } from '../../platform/time.ts';
import { lockDeal } from '../deal-event.ts';
import { nextPosition } from '../next-position.ts';
import { listOffers } from '../offers/offers.ts';
import { hasArrived, needSchema } from './needs.ts';
import { proposedStipSchema, proposeStips } from './propose-stips.ts';

const MOST_STIPS = 100;

export const stipStatusSchema = z.enum(['open', 'received', 'waived']);
type StipStatus = z.infer<typeof stipStatusSchema>;

export const newStipSchema = z.object({
  text: z.string().trim().min(1).max(1000).describe('What to ask for, as the broker will read it'),
  need: needSchema.optional(),
  status: stipStatusSchema.optional().describe('Give waived to turn down a proposed one'),
});
export type NewStip = z.infer<typeof newStipSchema>;

export const stipSchema = z.object({
  id: z.string(),
  text: z.string(),
  need: needSchema.nullable(),
  status: stipStatusSchema,
  set_by: z.string().nullable().describe('Who set the status. Null while it follows what the Book shows'),
  created_at: z.string(),
  asked_at: z.string().nullable().describe('When a request for it was last sent'),
});
export type Stip = z.infer<typeof stipSchema>;

export const stipListSchema = z.object({
  stips: z.array(stipSchema).describe('Conditions of the deal, oldest first'),
  proposed: z.array(proposedStipSchema).describe('What else is missing or could turn the verdict'),
});
export type StipList = z.infer<typeof stipListSchema>;

interface StipRow extends OrganisationRow {
  book_id: string;
  position: number;
  text: string;
  need: string | null;
  /** A person's word. Without it, the status follows from `need` and the Book's data. */
  status: StipStatus | null;
  set_by: string | null;
  asked_at: string | null;
}

declare module '../../platform/database/tables.ts' {
  interface Tables {
    stips: StipRow;
  }
}

/** Arrival is computed, never stored, so a stip opens again if its document is deleted. */
export async function listStips(platform: Platform, book: BookRow): Promise<StipList> {
  const rows = await stipRows(platform.db, book);
  const { data } = await loadBook(platform, book);
  const addedAt = new Map((await storedDocuments(platform.db, book)).map(({ id, created_at }) => [id, created_at]));
  const stips = rows.map(({ id, text, set_by, created_at, asked_at, ...row }): Stip => {
    const need = row.need === null ? null : needSchema.parse(JSON.parse(row.need));
    const added = data.parsed.documents.filter((document) => (addedAt.get(document.id) ?? '') >= created_at);
    const status = row.status ?? (need && hasArrived(need, data, added) ? 'received' : 'open');
    return { id, text, need, status, set_by, created_at, asked_at };
  });
  const known = new Set(rows.map(identityOf));
  const isNew = (stip: NewStip): boolean => {
    const identity = identityOf(toColumns(stip));
    return !known.has(identity) && Boolean(known.add(identity));
  };
  return { stips, proposed: proposeStips(data, await listOffers(platform.db, book)).filter(isNew) };
}

export async function getStip(platform: Platform, book: BookRow, id: string): Promise<Stip> {
  const stip = (await listStips(platform, book)).stips.find((each) => each.id === id);
  if (!stip) throw notFound('stip');
  return stip;
}

/** Skips any that the Book has already, and returns the ids of the others. */
export function addStips(platform: Platform, actor: Actor, book: BookRow, stips: NewStip[]): Promise<string[]> {
  return platform.transaction(async (trx) => {
    await lockDeal(trx, book);
    const known = new Set((await stipRows(trx, book)).map(identityOf));
    const ids: string[] = [];
    for (const stip of stips) {
      const row = { ...newRow('stip', book.organisation_id), book_id: book.id, ...toColumns(stip) };
      if (known.has(identityOf(row))) continue;
      known.add(identityOf(row));
      if (known.size > MOST_STIPS) throw new AppError('too_large', `A Book holds at most ${MOST_STIPS} stips.`);
      const position = await nextPosition(trx, 'stips', book);
      await trx
        .insertInto('stips')
        .values({ ...row, position, ...setBy(actor, stip.status ?? null) })
        .execute();
      ids.push(row.id);
    }
    return ids;
  });
}

/** Null lets the status follow the Book again. */
export function setStipStatus(
  platform: Platform,
  actor: Actor,
  book: BookRow,
  id: string,
  status: StipStatus | null,
): Promise<void> {
  return platform.transaction(async (trx) => {
    await lockDeal(trx, book);
    const own = trx.updateTable('stips').where('book_id', '=', book.id).where('id', '=', id);
    await own
      .set(setBy(actor, status))
      .returning('id')
      .executeTakeFirstOrThrow(() => notFound('stip'));
  });
}

export async function deleteStip(db: Db, book: BookRow, id: string): Promise<void> {
  const own = db.deleteFrom('stips').where('book_id', '=', book.id).where('id', '=', id);
  await own.returning('id').executeTakeFirstOrThrow(() => notFound('stip'));
}

export async function markAsked(trx: Db, ids: string[]): Promise<void> {
  if (ids.length > 0) await trx.updateTable('stips').set({ asked_at: timestamp() }).where('id', 'in', ids).execute();
}

function stipRows(db: Db, book: BookRow): Promise<StipRow[]> {
  return db.selectFrom('stips').selectAll().where('book_id', '=', book.id).orderBy('position').execute();
}

function toColumns({ text, need }: NewStip): Pick<StipRow, 'text' | 'need'> {
  // Parsing puts the keys in one order.
  return { text, need: need ? JSON.stringify(needSchema.parse(need)) : null };
}

function identityOf({ text, need }: Pick<StipRow, 'text' | 'need'>): string {
  return need ?? text.toLowerCase();
}

function setBy(actor: Actor, status: StipStatus | null): Pick<StipRow, 'status' | 'set_by'> {
  return { status, set_by: status && actor.name };
}

import { z } from 'zod';
import type { BookRow } from '../books/book-row.ts';
import { today } from '../books/today.ts';
import type { Actor } from '../identity/actor.ts';
import { addDays, type CalendarDate, calendarDateSchema } from '../ledger/dates.ts';
import { newRow } from '../platform/database/new-row.ts';
import type { Db, OrganisationRow } from '../platform/database/tables.ts';
import { AppError } from '../platform/errors.ts';
import type { Platform } from '../platform/platform.ts';
import { announce, lockDeal } from './deal-event.ts';

export const outcomeKindSchema = z.enum(['performing', 'paid_off', 'renewed', 'defaulted']);
export type OutcomeKind = z.infer<typeof outcomeKindSchema>;

export const newOutcomeSchema = z.object({
  outcome: outcomeKindSchema,
  as_of: calendarDateSchema.optional().describe('By default today'),
  note: z.string().trim().max(2000).optional(),
});

export const outcomeSchema = z.object({
  id: z.string(),
  outcome: outcomeKindSchema,
  as_of: calendarDateSchema,
  note: z.string().nullable(),
  recorded_by: z.string(),
  created_at: z.string(),
});
export type Outcome = z.infer<typeof outcomeSchema>;

declare module '../platform/database/tables.ts' {
  interface Tables {
    outcomes: OrganisationRow & Outcome & { book_id: string; position: number; as_of: CalendarDate };
  }
}

/** In the order in which they were recorded. The last is the deal's outcome. */
export function listOutcomes(db: Db, { id }: Pick<BookRow, 'id'>): Promise<Outcome[]> {
  const own = db.selectFrom('outcomes').select(outcomeSchema.keyof().options).where('book_id', '=', id);
  return own.orderBy('position').execute();
}

export function recordOutcome(
  platform: Platform,
  actor: Actor,
  book: BookRow,
  { outcome, as_of = today(), note }: z.infer<typeof newOutcomeSchema>,
): Promise<Outcome> {
  return platform.transaction(async (trx) => {
    const { deal_status } = await lockDeal(trx, book);
    if (deal_status !== 'funded') throw new AppError('conflict', 'Only a funded deal has an outcome.');
    // East of Greenwich it may be tomorrow already.
    if (as_of > addDays(today(), 1)) throw new AppError('invalid_input', 'An outcome cannot be dated in the future.');
    const { id, created_at, organisation_id } = newRow('outcome', book.organisation_id);
    const recorded = { id, created_at, outcome, as_of, note: note || null, recorded_by: actor.name };
    const position = (await listOutcomes(trx, book)).length + 1;
    await trx
      .insertInto('outcomes')
      .values({ ...recorded, organisation_id, book_id: book.id, position })
      .execute();
    await announce(platform, trx, book, 'outcome.recorded');
    return recorded;
  });
}

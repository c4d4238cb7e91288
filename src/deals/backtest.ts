import { z } from 'zod';
import { readPolicy } from '../books/policy.ts';
import { dealStatusSchema } from '../books/schemas.ts';
import { readSnapshot } from '../books/snapshots.ts';
import type { Platform } from '../platform/platform.ts';
import { screen } from '../underwriting/analytics/screening.ts';
import { screeningSchema } from '../underwriting/book-data.ts';
import { programSchema } from '../underwriting/policy.ts';
import { listOutcomes, outcomeKindSchema } from './outcomes.ts';
import { getProgram } from './programs.ts';

/** Each is read whole, so this bounds the wait. */
const MOST_DEALS = 500;

export const backtestInputSchema = z.object({
  program: z.string().max(200).nullable().describe('The program that would change. Null for a new one'),
  buy_box: programSchema.shape.buy_box.describe('The rules that it would have'),
});

export const backtestSchema = z.object({
  examined: z.int().describe(`Decided deals: the newest ${MOST_DEALS} at most`),
  more: z.boolean().describe('There are older ones'),
  turned: z.array(
    z.object({
      book_id: z.string(),
      name: z.string(),
      deal_status: dealStatusSchema,
      outcome: outcomeKindSchema.nullable(),
      before: screeningSchema.shape.result.nullable().describe('Null for a new program, which lists those that pass'),
      after: screeningSchema.shape.result,
      reasons: z.array(z.string()).describe('The rules that it would not pass, or that it no longer fails'),
    }),
  ),
});
export type Backtest = z.infer<typeof backtestSchema>;

/** The past deals whose screening other rules would have changed, on the figures that each was decided on. */
export async function backtest(
  platform: Platform,
  organisationId: string,
  { program, buy_box }: z.infer<typeof backtestInputSchema>,
): Promise<Backtest> {
  const current = program === null ? null : getProgram(await readPolicy(platform, organisationId), program).buy_box;
  const own = platform.db.selectFrom('books').selectAll().where('organisation_id', '=', organisationId);
  const books = await own
    .where('snapshot_id', 'is not', null)
    .orderBy('created_at', 'desc')
    .limit(MOST_DEALS + 1)
    .execute();
  const examined = books.slice(0, MOST_DEALS);
  const turned: Backtest['turned'] = [];
  for (const book of examined) {
    const { parsed, analytics } = (await readSnapshot(platform, book, String(book.snapshot_id))).data;
    const [before, after] = [current && screen(current, analytics, parsed), screen(buy_box, analytics, parsed)];
    if (before ? before.result === after.result : after.result !== 'pass') continue;
    const unmet = (after.result === 'pass' ? before : after)?.rules.filter(({ result }) => result !== 'pass') ?? [];
    const outcome = book.deal_status === 'funded' ? (await listOutcomes(platform.db, book)).at(-1) : null;
    turned.push({
      book_id: book.id,
      name: book.name,
      deal_status: book.deal_status,
      outcome: outcome?.outcome ?? null,
      before: before?.result ?? null,
      after: after.result,
      reasons: unmet.map(({ message }) => message),
    });
  }
  return { examined: examined.length, more: books.length > MOST_DEALS, turned };
}

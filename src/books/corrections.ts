import { z } from 'zod';
import type { Actor } from '../identity/actor.ts';
import { newRow } from '../platform/database/new-row.ts';
import type { Db } from '../platform/database/tables.ts';
import { AppError, notFound } from '../platform/errors.ts';
import type { Platform } from '../platform/platform.ts';
import { stale } from '../platform/stale.ts';
import { timestamp } from '../platform/time.ts';
import type { Parsed } from '../underwriting/book-data.ts';
import { clashes } from '../underwriting/correcting/clashes.ts';
import { withReach } from '../underwriting/correcting/follow-streams.ts';
import { correctionProblem } from '../underwriting/correction-problem.ts';
import {
  type Correction,
  correctionOutcomeSchema,
  correctionSchema,
  describeCorrection,
} from '../underwriting/corrections.ts';
import { changeBook } from './book-row.ts';
import { loadBook, previewCorrections } from './load-book.ts';
import type { BookRow } from './tables.ts';

export const correctionRecordSchema = correctionOutcomeSchema.extend({
  status: z.enum([...correctionOutcomeSchema.shape.status.options, 'undone']),
  correction: correctionSchema,
  made_by: z.string(),
  created_at: z.string(),
  undone_by: z.string().nullable(),
  undone_at: z.string().nullable(),
});

/** Fails with the reason unless each correction fits the Book as the ones before it leave it. Returns them as they are stored. */
export async function checkCorrections(
  platform: Platform,
  book: BookRow,
  corrections: Correction[],
): Promise<Correction[]> {
  const checked: Correction[] = [];
  for (const [index, correction] of corrections.entries()) {
    const data =
      index === 0 ? (await loadBook(platform, book)).data : await previewCorrections(platform, book, checked);
    const problem = correctionProblem(data, correction);
    if (problem) throw new AppError('invalid_input', problem);
    checked.push(withReach(data.parsed.transactions, correction));
  }
  return checked;
}

/** Stores all of them or none, together with whatever `alongside` writes, and returns their ids. */
export async function addCorrections(
  platform: Platform,
  actor: Actor,
  book: BookRow,
  corrections: Correction[],
  alongside?: (trx: Db, stored: Correction[]) => Promise<void>,
): Promise<string[]> {
  const checked = await checkCorrections(platform, book, corrections);
  return changeBook(platform, book, async (trx) => {
    await alongside?.(trx, checked);
    const { last } = await trx
      .selectFrom('corrections')
      .select(({ fn }) => fn.max<number | null>('position').as('last'))
      .where('book_id', '=', book.id)
      .executeTakeFirstOrThrow();
    const rows = checked.map((correction, index) => ({
      ...newRow('fix', book.organisation_id),
      book_id: book.id,
      position: (last ?? 0) + index + 1,
      correction: JSON.stringify(correction),
      made_by: actor.name,
    }));
    await trx.insertInto('corrections').values(rows).execute();
    return rows.map(({ id }) => id);
  });
}

/** As `addCorrections`, but refuses to overrule any correction whose id is not among those `seen`. */
export async function addCorrectionsAsSeen(
  platform: Platform,
  actor: Actor,
  book: BookRow,
  corrections: Correction[],
  seen: string[] | undefined,
): Promise<string[]> {
  if (!seen) return addCorrections(platform, actor, book, corrections);
  const { parsed } = (await loadBook(platform, book)).data;
  const check = (db: Db, wanted: Correction[]): Promise<void> => assertNoClash(db, book, parsed, wanted, new Set(seen));
  // Also beforehand: a row that someone has removed is a clash, and not a mistake of the caller's.
  await check(platform.db, corrections);
  return addCorrections(platform, actor, book, corrections, check);
}

async function assertNoClash(
  db: Db,
  book: BookRow,
  parsed: Parsed,
  wanted: Correction[],
  seen: Set<string>,
): Promise<void> {
  const standing = db.selectFrom('corrections').where('book_id', '=', book.id).where('undone_at', 'is', null);
  const ids = await standing.select('id').orderBy('position', 'desc').execute();
  for (const { id } of ids.filter(({ id }) => !seen.has(id))) {
    const one = db.selectFrom('corrections').select(['correction', 'made_by']).where('id', '=', id);
    const { correction, made_by } = await one.executeTakeFirstOrThrow();
    const earlier: Correction = JSON.parse(correction);
    if (wanted.some((later) => clashes(parsed, earlier, later)))
      throw stale('This was corrected', `${made_by}: “${describeCorrection(earlier)}”.`);
  }
}

/** The correction stays in the history, with who undid it. */
export function undoCorrection(platform: Platform, actor: Actor, book: BookRow, id: string): Promise<void> {
  return changeBook(platform, book, async (trx) => {
    await trx
      .updateTable('corrections')
      .set({ undone_at: timestamp(), undone_by: actor.name })
      .where('book_id', '=', book.id)
      .where('id', '=', id)
      .where('undone_at', 'is', null)
      .returning('id')
      .executeTakeFirstOrThrow(() => notFound('correction, or it is already undone'));
  });
}

/** Newest first, with those that were undone. */
export async function listCorrections(
  platform: Platform,
  book: BookRow,
): Promise<z.infer<typeof correctionRecordSchema>[]> {
  const rows = await platform.db
    .selectFrom('corrections')
    .select(['id', 'correction', 'made_by', 'created_at', 'undone_by', 'undone_at'])
    .where('book_id', '=', book.id)
    .orderBy('position', 'desc')
    .execute();
  const { data } = await loadBook(platform, book);
  const outcomes = new Map(data.parsed.corrections.map((outcome) => [outcome.id, outcome]));
  return rows.map((row) => {
    const correction: Correction = JSON.parse(row.correction);
    const status = row.undone_at ? ('undone' as const) : ('applied' as const);
    return {
      ...row,
      correction,
      description: describeCorrection(correction),
      status,
      message: null,
      ...outcomes.get(row.id),
    };
  });
}

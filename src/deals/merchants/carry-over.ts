import { type BookRow, findBook } from '../../books/book-row.ts';
import { addCorrections, listCorrections } from '../../books/corrections.ts';
import { loadBook } from '../../books/load-book.ts';
import { type Actor, systemActor } from '../../identity/actor.ts';
import { AppError } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import type { EarlierSubmission } from '../../underwriting/book-data.ts';
import { correctionProblem } from '../../underwriting/correction-problem.ts';
import type { Correction } from '../../underwriting/corrections.ts';

/** What a correction settles about the merchant, whichever months a Book holds. Null if it is about one Book's rows. */
function subjectOf(correction: Correction): string | null {
  return correction.type === 'set_owners' ? 'owners' : null;
}

/**
 * What people settled in these earlier Books and nobody has touched in this one. A correction that was undone here
 * counts as touched, so it never comes back.
 */
export async function carriable(
  platform: Platform,
  book: BookRow,
  from: readonly EarlierSubmission[],
): Promise<Correction[]> {
  const latest = new Map<string | null, Correction>();
  for (const { book_id } of from.toReversed()) {
    const earlier = platform.db.selectFrom('corrections').select('correction').where('book_id', '=', book_id);
    for (const row of await earlier.where('undone_at', 'is', null).orderBy('position').execute()) {
      const correction: Correction = JSON.parse(row.correction);
      latest.set(subjectOf(correction), correction);
    }
  }
  latest.delete(null);
  if (latest.size === 0) return [];
  for (const { correction } of await listCorrections(platform, book)) latest.delete(subjectOf(correction));
  const { data } = await loadBook(platform, book);
  return [...latest.values()].filter((correction) => correctionProblem(data, correction) === null);
}

/** They become this Book's own corrections: History shows them, and each can be undone. */
export async function carryOver(
  platform: Platform,
  actor: Actor,
  book: BookRow,
  from: readonly EarlierSubmission[],
): Promise<void> {
  const corrections = await carriable(platform, book, from);
  if (corrections.length === 0) return;
  await addCorrections(platform, actor, book, corrections, async (trx) => {
    const current = await findBook(trx, book.organisation_id, book.id);
    if (current?.revision !== book.revision + 1) throw new AppError('stale', 'The Book changed meanwhile. Try again.');
  });
}

/** Two businesses can share a name, so a match on that alone waits for a person. */
export async function carryOverIfSure(platform: Platform, book: BookRow): Promise<void> {
  if (book.snapshot_id) return;
  const { earlier_submissions } = (await loadBook(platform, book)).data.parsed;
  const sure = earlier_submissions.filter(({ matched_on }) => matched_on.some((key) => key !== 'business_name'));
  await carryOver(platform, systemActor(book.organisation_id, 'Carried over from an earlier Book'), book, sure);
}

import { type BookRow, findBook } from '../../books/book-row.ts';
import { addCorrections, listCorrections } from '../../books/corrections.ts';
import { loadBook } from '../../books/load-book.ts';
import { type Actor, systemActor } from '../../identity/actor.ts';
import { AppError } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import type { EarlierSubmission } from '../../underwriting/book-data.ts';
import { correctionProblem } from '../../underwriting/correction-problem.ts';
import type { Correction } from '../../underwriting/corrections.ts';
import { overlap, restate } from './restate.ts';

/** Each is computed in full, and the newest has mostly taken over what the others knew. */
const MOST_EARLIER_BOOKS = 5;

/**
 * What people settled about the owners and streams in these earlier Books, and nobody has touched in this one. A
 * correction that was undone here counts as touched, so it never comes back.
 */
export async function carriable(
  platform: Platform,
  book: BookRow,
  from: readonly EarlierSubmission[],
): Promise<Correction[]> {
  if (from.length === 0) return [];
  const { data } = await loadBook(platform, book);
  const touched = (await listCorrections(platform, book)).map(({ correction }) => correction);
  const carried: Correction[] = [];
  // Newest first, so that the last word on anything is the one that is kept.
  for (const { book_id } of from.slice(0, MOST_EARLIER_BOOKS)) {
    const other = await findBook(platform.db, book.organisation_id, book_id);
    if (!other) continue;
    const earlier = await loadBook(platform, other);
    for (const { correction } of earlier.options.corrections.toReversed()) {
      const restated = restate(correction, earlier.data.parsed, data.parsed);
      if (!restated || [...touched, ...carried].some((each) => overlap(each, restated))) continue;
      if (correctionProblem(data, restated) === null) carried.unshift(restated);
    }
  }
  return carried;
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

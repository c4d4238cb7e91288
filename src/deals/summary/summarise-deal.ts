import type { BookRow } from '../../books/book-row.ts';
import type { LoadedBook } from '../../books/load-book.ts';
import { standingBook } from '../../books/snapshots.ts';
import { today } from '../../books/today.ts';
import type { Platform } from '../../platform/platform.ts';
import type { BookData } from '../../underwriting/book-data.ts';
import { fitProgram } from '../../underwriting/programs.ts';
import { standingDecision } from '../decisions/decisions.ts';
import { listOffers } from '../offers/offers.ts';
import { buildSummary } from './build-summary.ts';

/** A decided deal's summary is of its record. An open one shows the Book as it is, with its latest open offer. */
export async function summariseDeal(platform: Platform, book: BookRow): Promise<Uint8Array> {
  const decision = await standingDecision(platform, book);
  const offers = decision ? [] : await listOffers(platform.db, book);
  const latest =
    offers.findLast(({ status }) => status === 'sent') ?? offers.findLast(({ status }) => status === 'saved');
  return buildSummary(screenedIn(await standingBook(platform, book), decision?.program), {
    name: book.name,
    status: book.deal_status,
    notes: (decision ?? book).notes,
    decision,
    offer: decision?.offer ?? latest ?? null,
    prepared_on: today(),
  });
}

/** A Book's own screening is the default program's, which is not the one that matters to a deal decided in another. */
function screenedIn({ data, policy }: LoadedBook, name: string | undefined): BookData {
  const program = policy.programs.find((each) => each.name === name);
  return program ? { ...data, analytics: { ...data.analytics, screening: fitProgram(data, policy, program) } } : data;
}

import { addBookJob, bookJob, onBook } from '../books/book-job.ts';
import { findBook } from '../books/book-row.ts';
import { wholeSnapshot } from '../books/snapshots.ts';
import type { Background } from '../platform/background.ts';
import type { Db } from '../platform/database/tables.ts';
import { jobHandler } from '../platform/jobs/job.ts';
import type { OutboxEvent, Subscriber } from '../platform/outbox.ts';
import type { Platform } from '../platform/platform.ts';
import { decisionRows } from './decisions/decisions.ts';
import { carryOverIfSure } from './merchants/carry-over.ts';
import { noteHistory } from './merchants/history.ts';
import { recount } from './portfolio/totals.ts';
import { dealStanding } from './standing.ts';

const MOVES_A_DEAL: ReadonlySet<OutboxEvent['type']> = new Set(['book.changed', 'book.deleted', 'outcome.recorded']);

const carryOverJob = bookJob('carry-over');

/** Keeps up what follows from a deal: the Portfolio's totals, and what the merchant's next Book is told. */
export function recordKeeping({ platform }: { platform: Platform }): Background {
  // The upgrade from 0.1.0 adds one of these for each deal that was decided before records were kept.
  const completeRecord = jobHandler({
    kind: bookJob('complete-record'),
    concurrency: 1,
    maxAttempts: 5,
    run: onBook(platform, async (book) => {
      await platform.transaction((trx) => followDeal(trx, book.organisation_id, book.id));
      const [first] = await decisionRows(platform.db, book);
      if (first) await wholeSnapshot(platform, book, first.snapshot_id);
    }),
  });
  const carryOver = jobHandler({
    kind: carryOverJob,
    concurrency: 1,
    maxAttempts: 5,
    run: onBook(platform, (book) => carryOverIfSure(platform, book)),
  });
  const onEvent: Subscriber = async (trx, { type, organisation_id, subject }) => {
    if (MOVES_A_DEAL.has(type)) await followDeal(trx, organisation_id, subject);
    if (type === 'book.ready') await addBookJob(platform, trx, carryOverJob, { organisation_id, id: subject });
  };
  return { jobs: [completeRecord, carryOver], subscribers: [onEvent] };
}

/** Call it after anything that the Portfolio groups by has changed. */
export async function followDeal(trx: Db, organisation_id: string, id: string): Promise<void> {
  const book = await findBook(trx, organisation_id, id);
  const deal = book ? await dealStanding(trx, book) : null;
  if (book) await noteHistory(trx, book, deal);
  await recount(trx, { id, organisation_id }, deal);
}

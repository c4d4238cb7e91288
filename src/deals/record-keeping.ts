import { z } from 'zod';
import { findBook } from '../books/book-row.ts';
import { wholeSnapshot } from '../books/snapshots.ts';
import type { Background } from '../platform/background.ts';
import type { Db } from '../platform/database/tables.ts';
import { jobHandler } from '../platform/jobs/job.ts';
import type { OutboxEvent, Subscriber } from '../platform/outbox.ts';
import type { Platform } from '../platform/platform.ts';
import { decisionRows } from './decisions/decisions.ts';
import { noteHistory } from './merchants/history.ts';
import { recount } from './portfolio/totals.ts';
import { dealStanding } from './standing.ts';

const MOVES_A_DEAL: ReadonlySet<OutboxEvent['type']> = new Set(['book.changed', 'book.deleted', 'outcome.recorded']);

/** Keeps what is copied from decisions and outcomes up to date. */
export function recordKeeping({ platform }: { platform: Platform }): Background {
  // The upgrade from 0.1.0 adds one of these for each deal that was decided before records were kept.
  const completeRecord = jobHandler({
    kind: { name: 'complete-record', payload: z.object({ organisation_id: z.string(), book_id: z.string() }) },
    concurrency: 1,
    maxAttempts: 5,
    async run({ organisation_id, book_id }) {
      await platform.transaction((trx) => followDeal(trx, organisation_id, book_id));
      const book = await findBook(platform.db, organisation_id, book_id);
      const [first] = await decisionRows(platform.db, { id: book_id });
      if (book && first) await wholeSnapshot(platform, book, first.snapshot_id);
    },
  });
  const onEvent: Subscriber = async (trx, { type, organisation_id, subject }) => {
    if (MOVES_A_DEAL.has(type)) await followDeal(trx, organisation_id, subject);
  };
  return { jobs: [completeRecord], subscribers: [onEvent] };
}

/** Call it after anything that the Portfolio groups by has changed. */
export async function followDeal(trx: Db, organisation_id: string, id: string): Promise<void> {
  const book = await findBook(trx, organisation_id, id);
  const deal = book ? await dealStanding(trx, book) : null;
  if (book) await noteHistory(trx, book, deal);
  await recount(trx, { id, organisation_id }, deal);
}

import { z } from 'zod';
import { findBook, getBook } from '../../books/book-row.ts';
import { storedDocuments } from '../../books/documents.ts';
import type { BookRow } from '../../books/tables.ts';
import { today } from '../../books/today.ts';
import { systemActor } from '../../identity/actor.ts';
import { onOrNextBankingDay } from '../../ledger/banking-calendar.ts';
import { addDays } from '../../ledger/dates.ts';
import type { Background } from '../../platform/background.ts';
import type { Db } from '../../platform/database/tables.ts';
import { type JobKind, jobHandler } from '../../platform/jobs/job.ts';
import type { Platform } from '../../platform/platform.ts';
import { DAY, SECOND, timestamp } from '../../platform/time.ts';
import { decide } from '../decisions/decide.ts';
import { newOfferSchema, saveOffer } from '../offers/offers.ts';
import { recordOutcome } from '../outcomes.ts';
import { followDeal } from '../record-keeping.ts';
import { STORIES, type Story } from './stories.ts';

const requestSchema = z.object({ organisation_id: z.string(), book_id: z.string(), folder: z.string() });
type PlayRequest = z.infer<typeof requestSchema>;

const playJob: JobKind<PlayRequest> = { name: 'play-sample', payload: requestSchema };

/** Prices and decides a sample deal as its story says, once its documents are read. */
export function sampleBackground({ platform }: { platform: Platform }): Background {
  const handler = jobHandler({
    kind: playJob,
    concurrency: 1,
    // A second attempt could save the offer twice.
    maxAttempts: 1,
    async run(request) {
      const book = await findBook(platform.db, request.organisation_id, request.book_id);
      const story = STORIES.find(({ folder }) => folder === request.folder);
      if (!book || !story) return;
      const isRead = (await storedDocuments(platform.db, book)).every(({ awaited_reading }) => !awaited_reading);
      await (isRead ? play(platform, book, story) : requestPlay(platform, request));
    },
  });
  return { jobs: [handler], subscribers: [] };
}

export function requestPlay({ jobs, db }: Platform, payload: PlayRequest): Promise<void> {
  const { organisation_id: organisationId, book_id: key } = payload;
  return jobs.add(db, playJob, { organisationId, key, payload, delayMs: SECOND / 2 });
}

export async function isPlaying(db: Db, organisationId: string): Promise<boolean> {
  const own = db.selectFrom('jobs').select('id').where('organisation_id', '=', organisationId);
  return (await own.where('kind', '=', playJob.name).executeTakeFirst()) !== undefined;
}

async function play(platform: Platform, book: BookRow, { daysAgo, offer, decision, outcome }: Story): Promise<void> {
  const { id, organisation_id } = book;
  const actor = systemActor(organisation_id, 'Sample data');
  const funding_date = decision && onOrNextBankingDay(addDays(today(), -daysAgo));
  const saved = offer && (await saveOffer(platform, actor, book, newOfferSchema.parse({ ...offer, funding_date })));
  if (decision) await decide(platform, actor, book, { ...decision, offer_id: saved?.id });
  // Where a second approver is needed, it is not funded yet.
  const { deal_status } = await getBook(platform.db, organisation_id, id);
  if (outcome && deal_status === 'funded') await recordOutcome(platform, actor, book, { outcome });

  // Dated back, so that the Portfolio has several months to show.
  await platform.transaction(async (trx) => {
    const created_at = timestamp(-daysAgo * DAY);
    for (const table of ['offers', 'decisions'] as const)
      await trx.updateTable(table).set({ created_at }).where('book_id', '=', id).execute();
    await followDeal(trx, organisation_id, id);
  });
}

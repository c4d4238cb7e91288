import { z } from 'zod';
import type { Background } from '../../platform/background.ts';
import type { Db } from '../../platform/database/tables.ts';
import { type JobKind, jobHandler } from '../../platform/jobs/job.ts';
import type { Subscriber } from '../../platform/outbox.ts';
import type { Platform } from '../../platform/platform.ts';
import { SECOND } from '../../platform/time.ts';
import type { Sandboxes } from '../../sandbox/sandbox.ts';
import { unfinishedTurns } from '../chats/turns.ts';
import { portfolioRules, renewEntry, versionOf } from './entries.ts';

const payload = z.object({ organisation_id: z.string() });
const catchUpJob: JobKind<z.infer<typeof payload>> = { name: 'catch-up-portfolio', payload };
const forgetJob: JobKind<z.infer<typeof payload>> = { name: 'forget-portfolio-books', payload };

/** A large portfolio is computed in stretches, so that a shutdown never waits for all of it. */
const STRETCH_MS = 10 * SECOND;

/** Computes the entries that a turn could not wait for. */
export function catchUpLater({ jobs }: Platform, db: Db, organisationId: string): Promise<void> {
  return jobs.add(db, catchUpJob, {
    organisationId,
    key: organisationId,
    payload: { organisation_id: organisationId },
  });
}

export function portfolioBackground(platform: Platform, sandboxes: Sandboxes): Background {
  const onDeleted: Subscriber = async (trx, { type, organisation_id }) => {
    if (type !== 'book.deleted' || !(await portfolioChats(trx, organisation_id, 1)).length) return;
    await platform.jobs.add(trx, forgetJob, {
      organisationId: organisation_id,
      key: organisation_id,
      payload: { organisation_id },
    });
  };
  const catchUp = jobHandler({
    kind: catchUpJob,
    concurrency: 1,
    maxAttempts: 3,
    run: ({ organisation_id }) => computeStretch(platform, organisation_id),
  });
  // The portfolio's files are never saved, so they end with the sandbox. A running turn keeps them until its next.
  const forget = jobHandler({
    kind: forgetJob,
    concurrency: 1,
    maxAttempts: 5,
    async run({ organisation_id }) {
      for (const { id } of await portfolioChats(platform.db, organisation_id)) {
        if ((await unfinishedTurns(platform.db, id)).length === 0) await sandboxes.drop(id);
      }
    },
  });
  return { jobs: [catchUp, forget], subscribers: [onDeleted] };
}

function portfolioChats(db: Db, organisationId: string, limit?: number): Promise<{ id: string }[]> {
  const chats = db
    .selectFrom('chats')
    .select('id')
    .where('organisation_id', '=', organisationId)
    .where('portfolio', '=', 1);
  return (limit ? chats.limit(limit) : chats).execute();
}

async function computeStretch(platform: Platform, organisationId: string): Promise<void> {
  const endAt = Date.now() + STRETCH_MS;
  const rules = await portfolioRules(platform, organisationId);
  const books = await platform.db
    .selectFrom('books')
    .leftJoin('portfolio_rows as entries', 'entries.book_id', 'books.id')
    .select(['books.id', 'revision', 'updated_at', 'entries.version'])
    .where('organisation_id', '=', organisationId)
    .execute();
  for (const { id } of books.filter((book) => book.version !== versionOf(book, rules))) {
    if (Date.now() > endAt) return catchUpLater(platform, platform.db, organisationId);
    await renewEntry(platform, organisationId, id, rules);
  }
}

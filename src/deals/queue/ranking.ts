import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { z } from 'zod';
import { rulesVersion } from '../../books/load-book.ts';
import { readPolicy } from '../../books/policy.ts';
import type { BookRow } from '../../books/tables.ts';
import { byId } from '../../common/collections.ts';
import type { Background } from '../../platform/background.ts';
import type { Db } from '../../platform/database/tables.ts';
import { type JobKind, jobHandler } from '../../platform/jobs/job.ts';
import type { Platform } from '../../platform/platform.ts';
import { type BookFigures, figuresOf, UNRANKED } from './figures.ts';

// The database filters and sorts by copies of a few figures. They are refreshed when somebody first needs them.

const BATCH = 25;
const UNKNOWN = -1;

const rankJob: JobKind<{ organisation_id: string }> = {
  name: 'rank-books',
  payload: z.object({ organisation_id: z.string() }),
};

export function rankingBackground({ platform }: { platform: Platform }): Background {
  const handler = jobHandler({
    kind: rankJob,
    concurrency: 1,
    maxAttempts: 5,
    async run({ organisation_id }, { signal }) {
      while (!(await rankBatch(platform, organisation_id))) signal.throwIfAborted();
    },
  });
  return { jobs: [handler], subscribers: [] };
}

/** Ranks a few Books now and leaves any more, as after a change of policy, to a job. True when none is left. */
export async function catchUp(platform: Platform, organisationId: string): Promise<boolean> {
  if (await rankBatch(platform, organisationId)) return true;
  const payload = { organisation_id: organisationId };
  await platform.jobs.add(platform.db, rankJob, { organisationId, key: organisationId, payload });
  return false;
}

async function rankBatch(platform: Platform, organisationId: string): Promise<boolean> {
  const ofRules = rulesVersion(await readPolicy(platform, organisationId));
  const stale = await staleBooks(platform.db, organisationId, ofRules);
  if (stale.length === 0) return true;
  const ranked = await figuresOf(platform, stale.slice(0, BATCH), ofRules);
  await platform.transaction((trx) => storeRanks(trx, ranked, ofRules));
  // The database's driver may never wait, and other requests must get their turn.
  await yieldToOthers();
  return stale.length <= BATCH;
}

/** A Book that has changed since it was read stays as it is, to be ranked again. */
async function storeRanks(trx: Db, ranked: BookFigures[], ofRules: string): Promise<void> {
  for (const { book, figures, amount_asked } of ranked) {
    await trx
      .updateTable('books')
      .set({
        verdict: figures?.screening ?? null,
        rank_asked: amount_asked ?? UNKNOWN,
        rank_revenue: figures?.average_monthly_revenue ?? UNKNOWN,
        rank_questions: figures?.open_questions ?? UNKNOWN,
        ranked_revision: book.revision,
        ranked_under: ofRules,
      })
      .where('id', '=', book.id)
      .where('updated_at', '=', book.updated_at)
      .execute();
  }
}

/** Each of the three conditions has an index, so that finding none costs the same for any number of Books. */
async function staleBooks(db: Db, organisationId: string, ofRules: string): Promise<BookRow[]> {
  const own = db
    .selectFrom('books')
    .selectAll()
    .where('organisation_id', '=', organisationId)
    .limit(BATCH + 1);
  const found = [
    // The bound excludes nothing. Without it, SQLite takes any index of the organisation's Books for as good.
    ...(await own.whereRef('ranked_revision', '<>', 'revision').where('ranked_revision', '>=', UNRANKED).execute()),
    ...(await own.where('ranked_under', '<', ofRules).execute()),
    ...(await own.where('ranked_under', '>', ofRules).execute()),
  ];
  return [...byId(found).values()];
}

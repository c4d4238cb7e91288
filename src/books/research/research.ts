import { z } from 'zod';
import { maskSsnsWithin } from '../../documents/values/ssn.ts';
import type { Background } from '../../platform/background.ts';
import type { Db } from '../../platform/database/tables.ts';
import { AppError } from '../../platform/errors.ts';
import { type JobContext, type JobKind, jobHandler } from '../../platform/jobs/job.ts';
import type { OutboxEvent } from '../../platform/outbox.ts';
import type { Platform } from '../../platform/platform.ts';
import { timestamp } from '../../platform/time.ts';
import type { WebResearch } from '../../underwriting/schema/papers.ts';
import { type BookRow, changeBook, findBook } from '../book-row.ts';
import { loadBook } from '../load-book.ts';
import { findingsOf, websiteAmong } from './findings.ts';
import { type Hit, openSearchService, type SearchService } from './search-services.ts';
import { readResearchSettings } from './settings.ts';
import { researchRow, storedResearch } from './stored-research.ts';
import { placeOf, queriesFor, type Subject, subjectOf } from './subject.ts';
import type { ResearchRow } from './tables.ts';

export const researchStatusSchema = z.object({
  status: z.enum(['off', 'not_run', 'running', 'done', 'failed']).describe('off: no search service is connected'),
  message: z.string().nullable().describe('Why the last run failed. Earlier findings stay in the Book’s data'),
});
export type ResearchStatus = z.infer<typeof researchStatusSchema>;

const requestSchema = z.object({ organisation_id: z.string(), book_id: z.string(), automatic: z.boolean() });
type Request = z.infer<typeof requestSchema>;

const researchJob: JobKind<Request> = { name: 'research', payload: requestSchema };

const NO_NAME = 'The business’s name is not known. Add a statement or an application, or enter the name.';
const GAVE_UP = 'The server could not finish the research. Run it again, or see the server’s log.';

export async function researchStatus(platform: Platform, book: BookRow): Promise<ResearchStatus> {
  const { service } = await readResearchSettings(platform, book.organisation_id);
  if (service === 'off') return { status: 'off', message: null };
  const row = await researchRow(platform.db, book.id);
  return { status: row?.status ?? 'not_run', message: row?.message ?? null };
}

/** Refuses at once what the job would fail on: no service, or no name. */
export async function requestResearch(platform: Platform, book: BookRow): Promise<void> {
  await searchServiceOf(platform, book.organisation_id);
  await subjectOfBook(platform, book);
  await platform.transaction((trx) =>
    enqueue(platform, trx, { organisation_id: book.organisation_id, book_id: book.id, automatic: false }),
  );
}

export async function searchServiceOf(platform: Platform, organisationId: string): Promise<SearchService> {
  return openSearchService(await readResearchSettings(platform, organisationId), platform.config.env);
}

export function researchBackground({ platform }: { platform: Platform }): Background {
  const handler = jobHandler({
    kind: researchJob,
    concurrency: 2,
    maxAttempts: 3,
    run: (request, job) => research(platform, request, job),
    giveUp: ({ book_id }) => record(platform.db, book_id, { status: 'failed', message: GAVE_UP }),
  });
  return { jobs: [handler], subscribers: [(trx, event) => researchWhenReady(platform, trx, event)] };
}

async function researchWhenReady(
  platform: Platform,
  trx: Db,
  { type, organisation_id, subject }: OutboxEvent,
): Promise<void> {
  if (type !== 'book.ready') return;
  const { service, automatic } = await readResearchSettings({ db: trx, secrets: platform.secrets }, organisation_id);
  if (service === 'off' || !automatic || !(await findBook(trx, organisation_id, subject))) return;
  await enqueue(platform, trx, { organisation_id, book_id: subject, automatic: true });
}

async function enqueue({ jobs }: Platform, trx: Db, request: Request): Promise<void> {
  const { organisation_id, book_id } = request;
  const running = { status: 'running', message: null } as const;
  await trx
    .insertInto('research')
    .values({ book_id, organisation_id, ...running })
    .onConflict((conflict) => conflict.column('book_id').doUpdateSet(running))
    .execute();
  await jobs.add(trx, researchJob, { organisationId: organisation_id, key: book_id, payload: request });
}

async function research(platform: Platform, request: Request, job: JobContext): Promise<void> {
  const { db } = platform;
  const book = await findBook(db, request.organisation_id, request.book_id);
  if (!book) return;
  try {
    const subject = await subjectOfBook(platform, book);
    const earlier = await storedResearch(db, book.id);
    // Another month's statement is no reason to pay for the same searches.
    const isCurrent = earlier?.business_name === subject.name && earlier.place === placeOf(subject);
    if (request.automatic && isCurrent) return await record(db, book.id, { status: 'done', message: null });
    const result = JSON.stringify(
      await search(await searchServiceOf(platform, book.organisation_id), subject, job.signal),
    );
    await changeBook(platform, book, (trx) => record(trx, book.id, { status: 'done', message: null, result }));
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    await record(db, book.id, { status: 'failed', message: error.message });
  }
}

async function subjectOfBook(platform: Platform, book: BookRow): Promise<Subject> {
  const subject = subjectOf((await loadBook(platform, book)).data.parsed.business);
  if (!subject) throw new AppError('conflict', NO_NAME);
  return subject;
}

/** All the searches or none: findings without the search for suits would look like a clean record. */
async function search(service: SearchService, subject: Subject, signal: AbortSignal): Promise<WebResearch> {
  const hits: Hit[] = [];
  for (const query of queriesFor(subject)) hits.push(...(await service.search(query, signal)).slice(0, 50));
  const findings = maskSsnsWithin(findingsOf(hits, subject));
  const searched = {
    business_name: subject.name,
    place: placeOf(subject),
    service: service.name,
    searched_at: timestamp(),
  };
  return { ...searched, website: websiteAmong(findings), findings };
}

async function record(db: Db, bookId: string, outcome: Partial<ResearchRow>): Promise<void> {
  await db.updateTable('research').set(outcome).where('book_id', '=', bookId).execute();
}

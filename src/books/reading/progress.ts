import { forecast, type QueuedJob } from '../../platform/jobs/turns.ts';
import type { Platform } from '../../platform/platform.ts';
import { DAY, HOUR, SECOND } from '../../platform/time.ts';
import type { ReadingProgress } from '../schemas.ts';
import type { DocumentRow } from '../tables.ts';
import { documentIdOf, readLargeFile, readSmallFile, scanPages } from './jobs.ts';

type Place = NonNullable<ReadingProgress['queue']>;

type Document = Pick<DocumentRow, 'id' | 'awaited_reading'>;

/** Of recent jobs of a kind, fading by this much with each new one. */
interface Pace {
  seconds: number;
  size: number;
}
const PACE_KEPT = 0.8;

const progressKey = ({ awaited_reading }: Document): string => `progress:${awaited_reading}`;
const paceKey = (kind: string): string => `pace:${kind}`;

/** How far each of these documents that is being read has come, by its id. */
export async function readingProgress(platform: Platform, all: Document[]): Promise<Map<string, ReadingProgress>> {
  const documents = all.filter(({ awaited_reading }) => awaited_reading);
  if (documents.length === 0) return new Map();
  const kinds = [readSmallFile, readLargeFile, scanPages];
  const places = new Map((await Promise.all(kinds.map(({ name }) => placesIn(platform, name)))).flat());
  const scanned = await platform.db
    .selectFrom('scanned_pages')
    .select(({ fn }) => ['document_id', fn.count<number>('words').as('done'), fn.countAll<number>().as('total')])
    .where(
      'document_id',
      'in',
      documents.map(({ id }) => id),
    )
    .groupBy('document_id')
    .execute();
  const scans = new Map(scanned.map(({ document_id, ...pages }) => [document_id, pages]));
  const entries = documents.map(async (document): Promise<[string, ReadingProgress]> => {
    const progress =
      scans.get(document.id) ?? (await cached<ReadingProgress['progress']>(platform, progressKey(document)));
    return [document.id, { progress, queue: places.get(document.id) ?? null }];
  });
  return new Map(await Promise.all(entries));
}

async function placesIn(platform: Platform, kind: string): Promise<[string, Place][]> {
  const { running, waiting } = await forecast(platform.db, kind);
  const pace = running.length + waiting.length > 0 ? await cached<Pace>(platform, paceKey(kind)) : null;
  const atOnce = Math.max(1, running.length);
  const places = new Map<string, Place>();
  let size = 0;
  const add = (job: QueuedJob, ahead: number): void => {
    size += job.size ?? 0;
    const seconds_left = pace && Math.ceil((size * pace.seconds) / pace.size / atOnce);
    places.set(documentIdOf(job), { ahead: places.get(documentIdOf(job))?.ahead ?? ahead, seconds_left });
  };
  for (const job of running) add(job, 0);
  for (const job of waiting) add(job, places.size);
  return [...places];
}

/** Does a job's work, and remembers how long so much of it took. */
export async function timed<Result>(
  platform: Platform,
  kind: string,
  size: number,
  work: () => Promise<Result>,
): Promise<Result> {
  const start = performance.now();
  const result = await work();
  const seconds = (performance.now() - start) / SECOND;
  const last = (await cached<Pace>(platform, paceKey(kind))) ?? { seconds: 0, size: 0 };
  const pace = { seconds: last.seconds * PACE_KEPT + seconds, size: last.size * PACE_KEPT + Math.max(1, size) };
  await remember(platform, paceKey(kind), pace, 30 * DAY);
  return result;
}

export function progressReporter(platform: Platform, document: Document): (done: number, total: number) => void {
  let reportedAt = Date.now();
  return (done, total) => {
    if (Date.now() - reportedAt < SECOND / 2) return;
    reportedAt = Date.now();
    void remember(platform, progressKey(document), { done, total }, HOUR);
  };
}

async function cached<Value>({ cache }: Platform, key: string): Promise<Value | null> {
  return JSON.parse((await cache.get(key).catch(() => null)) ?? 'null');
}

function remember({ cache, log }: Platform, key: string, value: object, ttlMs: number): Promise<void> {
  return cache
    .set(key, JSON.stringify(value), ttlMs)
    .catch((error: unknown) => log.debug({ error }, 'progress was not stored'));
}

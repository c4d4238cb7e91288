import { emptyFacts, failedFacts, UnreadableFile } from '../../documents/facts/facts.ts';
import { packFacts } from '../../documents/facts/packed-facts.ts';
import { OCR_RUNS } from '../../documents/pool/reader-pool.ts';
import type { PlainScan } from '../../documents/sources/ocr/scanned-page.ts';
import type { Background } from '../../platform/background.ts';
import { type JobHandler, type JobKind, jobHandler } from '../../platform/jobs/job.ts';
import { cancelJobs } from '../../platform/jobs/job-table.ts';
import { workMemory } from '../../platform/memory.ts';
import type { Subscriber } from '../../platform/outbox.ts';
import type { Platform } from '../../platform/platform.ts';
import { documentFile, readOptionsOf, type StoredDocument, storedDocuments } from '../documents.ts';
import { type ReadingJob, type RunJob, readLargeFile, readSmallFile, scanPages } from './jobs.ts';
import { timed } from './progress.ts';
import { memoryToRead, type Readers, readFile } from './read-file.ts';
import { requestScans, storedScans, storeScans, unscannedPages } from './scanned-pages.ts';
import { storeFacts } from './store-facts.ts';

/** More than there are reader threads, since a reading may spend minutes waiting for a model. */
const READINGS_AT_ONCE = 4;
const GAVE_UP = packFacts(
  emptyFacts(
    'other',
    'failed',
    'The server could not read this file, though it tried several times. It is stored: choose Read again, or see the server’s log.',
  ),
);

export function readingBackground(services: Readers): Background {
  const cancelWithBook: Subscriber = async (trx, { type, subject }) => {
    if (type === 'book.deleted') await cancelJobs(trx, subject);
  };
  return {
    jobs: [readingHandler(services, readSmallFile), readingHandler(services, readLargeFile), scanHandler(services)],
    subscribers: [cancelWithBook],
  };
}

function inTurns({ disk }: Platform): Pick<JobHandler, 'takesTurns' | 'maxAttempts' | 'isPaused'> {
  return { takesTurns: true, maxAttempts: 11, isPaused: () => disk.isFull() };
}

function readingHandler(services: Readers, kind: JobKind<ReadingJob>): JobHandler {
  const { platform } = services;
  // It is not there if it was deleted, asked for again, or finished by an earlier attempt.
  const documentOf = async ({ book_id, reading }: ReadingJob): Promise<StoredDocument | undefined> =>
    (await storedDocuments(platform.db, { id: book_id })).find((each) => each.awaited_reading === reading);

  return jobHandler({
    kind,
    concurrency: READINGS_AT_ONCE,
    ...inTurns(platform),
    async run(job, { signal }) {
      const document = await documentOf(job);
      if (!document) return;
      const scans = await storedScans(platform, document);
      const reading = await timed(platform, kind.name, document.size, () =>
        readFile(services, document, { signal, scans }),
      );
      await ('facts' in reading
        ? storeFacts(platform, document, reading.facts)
        : requestScans(platform, document, reading.unscanned));
    },
    async giveUp(job) {
      const document = await documentOf(job);
      if (document) await storeFacts(platform, document, GAVE_UP);
    },
  });
}

function scanHandler({ platform, readers }: Readers): JobHandler {
  const documentOf = async ({ book_id, document_id }: RunJob): Promise<StoredDocument | undefined> =>
    (await storedDocuments(platform.db, { id: book_id })).find(
      ({ id, awaited_reading }) => id === document_id && awaited_reading,
    );

  return jobHandler({
    kind: scanPages,
    concurrency: OCR_RUNS,
    ...inTurns(platform),
    async run(job, { signal }) {
      const document = await documentOf(job);
      const pages =
        document && (await unscannedPages(platform.db, document)).filter((page) => job.pages.includes(page));
      if (!document || !pages?.length) return;
      const { password } = readOptionsOf(platform, document);
      const scan = (): Promise<PlainScan[]> =>
        timed(platform, scanPages.name, pages.length, async () =>
          readers.recognise(await documentFile(platform, document), { pages, care: job.care }, password, { signal }),
        );
      try {
        await storeScans(platform, document, await workMemory.admit(memoryToRead(document), scan, signal));
      } catch (error) {
        if (!(error instanceof UnreadableFile)) throw error;
        await storeFacts(platform, document, packFacts(failedFacts('other', error)));
      }
    },
    async giveUp(job) {
      const document = await documentOf(job);
      if (document) await storeFacts(platform, document, GAVE_UP);
    },
  });
}

import { READER_VERSION } from '../../documents/facts/reader-version.ts';
import type { ReaderPool } from '../../documents/pool/reader-pool.ts';
import type { Background } from '../../platform/background.ts';
import type { Db } from '../../platform/database/tables.ts';
import { newId } from '../../platform/ids.ts';
import { jobHandler } from '../../platform/jobs/job.ts';
import type { Subscriber } from '../../platform/outbox.ts';
import type { Platform } from '../../platform/platform.ts';
import { addBookJob, bookJob, onBook } from '../book-job.ts';
import { findBook } from '../book-row.ts';
import { computeBookData } from '../data/compute.ts';
import { storedDocuments } from '../documents.ts';
import { loadBook } from '../load-book.ts';
import { readFile } from '../reading/read-file.ts';
import type { BookRow } from '../tables.ts';
import { previewOf } from './preview.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    /** A Book whose old documents are being read again, or whose new readings await an admin. */
    rereadings: {
      book_id: string;
      organisation_id: string;
      /** The revision that the preview compares with. Null until there is one. */
      book_revision: number | null;
      /** JSON. Null beside a revision when the server gave up. */
      preview: string | null;
    };
  }
}

const proposeJob = bookJob('propose-readings');

export function requestProposal(platform: Platform, trx: Db, organisation_id: string, id: string): Promise<void> {
  return addBookJob(platform, trx, proposeJob, { organisation_id, id });
}

/** Reads one Book's old documents at a time, so that new uploads are not kept waiting. No figure changes. */
export function rereadingBackground({ platform, readers }: { platform: Platform; readers: ReaderPool }): Background {
  const { db } = platform;
  const isWanted = (trx: Db, id: string): Promise<unknown> =>
    trx.selectFrom('rereadings').select('book_id').where('book_id', '=', id).executeTakeFirst();
  const finish = async ({ id, revision }: BookRow, preview: string | null): Promise<void> => {
    await db.updateTable('rereadings').set({ book_revision: revision, preview }).where('book_id', '=', id).execute();
  };

  const handler = jobHandler({
    kind: proposeJob,
    concurrency: 1,
    maxAttempts: 3,
    async run({ organisation_id, book_id }, { signal }) {
      if (!(await isWanted(db, book_id))) return;
      await readOldDocuments(platform, readers, book_id, signal);
      const book = await findBook(db, organisation_id, book_id);
      if (book) await finish(book, JSON.stringify(await compare(platform, book)));
    },
    giveUp: onBook(platform, (book) => finish(book, null)),
  });
  const keepPreviewCurrent: Subscriber = async (trx, { type, organisation_id, subject }) => {
    if (type === 'book.changed' && (await isWanted(trx, subject)))
      await requestProposal(platform, trx, organisation_id, subject);
  };
  return { jobs: [handler], subscribers: [keepPreviewCurrent] };
}

async function readOldDocuments(
  platform: Platform,
  readers: ReaderPool,
  id: string,
  signal: AbortSignal,
): Promise<void> {
  const { db } = platform;
  const old = db
    .selectFrom('documents')
    .select('id')
    .where('book_id', '=', id)
    .where('reader_version', '<', READER_VERSION);
  const unread = new Set((await old.where('proposed_facts', 'is', null).execute()).map((row) => row.id));
  for (const document of await storedDocuments(db, { id })) {
    if (!unread.has(document.id) || document.awaited_reading) continue;
    const reading = await readFile({ platform, readers }, document, { signal });
    if (!('facts' in reading)) continue;
    await db
      .updateTable('documents')
      .set({ proposed_facts: reading.facts })
      .where('id', '=', document.id)
      .where('reading', '=', document.reading)
      .where('book_id', 'in', db.selectFrom('rereadings').select('book_id'))
      .execute();
  }
}

async function compare(platform: Platform, book: BookRow): Promise<ReturnType<typeof previewOf>> {
  const { data, options } = await loadBook(platform, book);
  const own = platform.db.selectFrom('documents').select(['id', 'name', 'facts', 'proposed_facts']);
  const rows = await own.where('book_id', '=', book.id).orderBy('position').execute();
  const documents = rows.flatMap(({ id, name, facts, proposed_facts }) =>
    facts ? { id, name, reading: newId('reading'), facts: proposed_facts ?? facts } : [],
  );
  return previewOf(data, await computeBookData(documents, options));
}

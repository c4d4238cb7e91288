import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { addDocuments } from '../../books/add-documents.ts';
import { createBook, deleteBook, insertBook } from '../../books/books.ts';
import { SAMPLE_ID_PREFIX } from '../../books/sample-ids.ts';
import type { BookRow } from '../../books/tables.ts';
import type { NamedBytes } from '../../documents/facts/facts.ts';
import { toCents } from '../../ledger/money.ts';
import { newRow } from '../../platform/database/new-row.ts';
import type { Db } from '../../platform/database/tables.ts';
import { packagePath } from '../../platform/package-path.ts';
import type { Platform } from '../../platform/platform.ts';
import { lockOrganisation } from '../../platform/settings.ts';
import { DAY, HOUR, timestamp } from '../../platform/time.ts';
import { editSubmissions } from '../queue/submissions.ts';
import { requestPlay } from './play-sample.ts';
import { STORIES, type Story } from './stories.ts';

/** Newest first. */
export function listSamples(db: Db, organisationId: string): Promise<BookRow[]> {
  const own = db.selectFrom('books').selectAll().where('organisation_id', '=', organisationId);
  return own.where('id', 'like', `${SAMPLE_ID_PREFIX}%`).orderBy('created_at', 'desc').execute();
}

/** Adds the sample deals, unless some are there already. Their files are read like any others. */
export async function addSamples(platform: Platform, organisationId: string): Promise<void> {
  const added = await platform.transaction(async (trx) => {
    await lockOrganisation(trx, organisationId);
    const books = new Map<Story, BookRow>();
    if ((await listSamples(trx, organisationId)).length > 0) return books;
    for (const story of STORIES) books.set(story, await insertSample(trx, organisationId, story));
    return books;
  });
  for (const [{ folder }, book] of added) {
    await addDocuments(platform, book, await filesIn(folder));
    await requestPlay(platform, { organisation_id: organisationId, book_id: book.id, folder });
  }
}

export async function removeSamples(platform: Platform, organisationId: string): Promise<void> {
  for (const book of await listSamples(platform.db, organisationId)) await deleteBook(platform, book);
}

/** An ordinary Book of a fictional merchant's statements: unlike a sample deal, it raises every event. */
export async function createTrialBook(platform: Platform, organisationId: string): Promise<BookRow> {
  const book = await createBook(platform, organisationId, 'Sample: a fictional restaurant');
  await addDocuments(platform, book, await filesIn('restaurant'));
  return book;
}

async function insertSample(trx: Db, organisationId: string, story: Story): Promise<BookRow> {
  const row = {
    ...newRow(SAMPLE_ID_PREFIX, organisationId),
    created_at: timestamp(-story.daysAgo * DAY - story.hoursInReview * HOUR),
  };
  const book = await insertBook(trx, organisationId, `Sample: ${story.name}`, row);
  const amount_asked = story.asked ? toCents(story.asked) : null;
  await editSubmissions(trx, organisationId, [book.id], { broker: story.broker, amount_asked });
  return book;
}

async function filesIn(folder: string): Promise<NamedBytes[]> {
  const path = packagePath('samples', folder);
  const names = (await readdir(path)).filter((name) => /\.(pdf|eml)$/.test(name)).sort();
  return Promise.all(names.map(async (name) => ({ name, bytes: await readFile(join(path, name)) })));
}

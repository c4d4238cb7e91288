import type { Updateable } from 'kysely';
import { READER_VERSION } from '../../documents/facts/reader-version.ts';
import type { Tables } from '../../platform/database/tables.ts';
import type { Platform } from '../../platform/platform.ts';
import { changeBook, findBook } from '../book-row.ts';
import { announceIfRead, type StoredDocument } from '../documents.ts';
import { outcomeSchema } from '../schemas.ts';
import { cancelReading } from './jobs.ts';

/** `facts` are packed. */
export function columnsOfFacts(reading: string, facts: string): Updateable<Tables['documents']> {
  return {
    awaited_reading: null,
    reading,
    outcome: JSON.stringify(outcomeSchema.parse(JSON.parse(facts))),
    facts,
    reader_version: READER_VERSION,
    proposed_facts: null,
  };
}

/** Ends the reading that the document was waiting for, unless another has been asked for since. */
export async function storeFacts(platform: Platform, document: StoredDocument, facts: string): Promise<void> {
  const { id, organisation_id, book_id, awaited_reading: reading } = document;
  const book = await findBook(platform.db, organisation_id, book_id);
  if (!book || !reading) return;
  const columns = columnsOfFacts(reading, facts);
  await changeBook(platform, book, async (trx) => {
    const update = trx
      .updateTable('documents')
      .set(columns)
      .where('id', '=', id)
      .where('awaited_reading', '=', reading);
    if (!(await update.returning('id').executeTakeFirst())) return;
    await cancelReading(trx, document);
    await announceIfRead(platform, trx, book);
  });
}

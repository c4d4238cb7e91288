import type { ScanRequest } from '../../documents/pool/protocol.ts';
import type { PlainScan } from '../../documents/sources/ocr/scanned-page.ts';
import type { Db } from '../../platform/database/tables.ts';
import type { Platform } from '../../platform/platform.ts';
import type { StoredDocument } from '../documents.ts';
import { addReadingJob, addRunJobs } from './jobs.ts';

export async function storedScans({ db, secrets }: Platform, { id }: StoredDocument): Promise<PlainScan[]> {
  const rows = await db.selectFrom('scanned_pages').select('words').where('document_id', '=', id).execute();
  return rows.flatMap(({ words }) => (words ? [JSON.parse(secrets.decrypt(words))] : []));
}

/** Has OCR read those of the pages that nobody has asked for yet. A close reading replaces a quick one. */
export function requestScans(
  platform: Platform,
  document: StoredDocument,
  { pages, care }: ScanRequest,
): Promise<void> {
  return changeScans(platform, document, async (trx) => {
    const read = trx.deleteFrom('scanned_pages').where('document_id', '=', document.id).where('words', 'is not', null);
    if (care === 'close') await read.where('page', 'in', pages).execute();
    const added = await trx
      .insertInto('scanned_pages')
      .values(pages.map((page) => ({ document_id: document.id, page })))
      .onConflict((conflict) => conflict.doNothing())
      .returning('page')
      .execute();
    await addRunJobs(platform, trx, document, { pages: added.map(({ page }) => page).sort((a, b) => a - b), care });
  });
}

/** Their words may hold a social security number, which only the finished facts have masked. */
export function storeScans(platform: Platform, document: StoredDocument, scans: PlainScan[]): Promise<void> {
  return changeScans(platform, document, async (trx) => {
    for (const scan of scans) {
      const update = trx.updateTable('scanned_pages').set({ words: platform.secrets.encrypt(JSON.stringify(scan)) });
      await update.where('document_id', '=', document.id).where('page', '=', scan.number).execute();
    }
  });
}

export async function unscannedPages(db: Db, { id }: StoredDocument): Promise<number[]> {
  const own = db.selectFrom('scanned_pages').select('page').where('document_id', '=', id);
  return (await own.where('words', 'is', null).execute()).map(({ page }) => page);
}

/** Changes take turns on the document's row, so that exactly the one that leaves no page unread resumes the reading. */
function changeScans(platform: Platform, document: StoredDocument, change: (trx: Db) => Promise<void>): Promise<void> {
  return platform.transaction(async (trx) => {
    const locked = trx.updateTable('documents').set({ size: document.size }).where('id', '=', document.id);
    const reading = (await locked.returning('awaited_reading').executeTakeFirst())?.awaited_reading;
    if (!reading) return;
    await change(trx);
    if ((await unscannedPages(trx, document)).length === 0) await addReadingJob(platform, trx, document, reading);
  });
}

import { contentTypeOf } from '../../assets/assets.ts';
import type { ReadOptions } from '../../documents/facts/facts.ts';
import { packFacts, pagesInFacts, unpackFacts } from '../../documents/facts/packed-facts.ts';
import type { StorableReading } from '../../documents/pool/protocol.ts';
import type { ReaderPool } from '../../documents/pool/reader-pool.ts';
import type { PlainScan } from '../../documents/sources/ocr/scanned-page.ts';
import { workMemory } from '../../platform/memory.ts';
import type { Platform } from '../../platform/platform.ts';
import { documentFile, readOptionsOf, type StoredDocument } from '../documents.ts';
import { finishWithModel, readingModel } from './finish-with-model.ts';
import { progressReporter } from './progress.ts';

export interface Readers {
  platform: Platform;
  readers: ReaderPool;
}

/** Memory for each byte of a file, as measured. An export is all rows; most of a large PDF is pictures. */
const MEMORY_FOR_PAGES = 3;
const MEMORY_FOR_ROWS = 40;

export function memoryToRead({ name, size }: { name: string; size: number }): number {
  return size * (/^(application\/pdf|image\/)/.test(contentTypeOf(name)) ? MEMORY_FOR_PAGES : MEMORY_FOR_ROWS);
}

/** By rules, and then by the organisation's model. With `scans`, it names the pages that OCR has yet to read. */
export async function readFile(
  { platform, readers }: Readers,
  document: StoredDocument,
  { signal, scans }: { signal: AbortSignal; scans?: PlainScan[] },
): Promise<StorableReading> {
  const given = readOptionsOf(platform, document);
  const hooks = { signal, scans, progress: progressReporter(platform, document) };
  const read = async (): Promise<StorableReading> =>
    readers.readToStore(await documentFile(platform, document), given, hooks);
  const reading = await workMemory.admit(memoryToRead(document), read, signal);
  const { options } = reading;
  if (options.password !== given.password) await keepOptions(platform, document, options);

  if ('unscanned' in reading || pagesInFacts(reading.facts).length === 0) return reading;
  const model = await readingModel(platform, document.organisation_id);
  if (!model) return reading;
  const facts = await finishWithModel(model, unpackFacts(reading.facts), {
    readers: { ...readers, pageTexts: (file, wanted, more) => readers.pageTexts(file, wanted, { ...more, scans }) },
    file: await documentFile(platform, document),
    password: options.password,
    signal,
  });
  return { options, facts: packFacts(facts) };
}

/** The password that opened a file is needed again to show its pages. A person's later choice stands. */
async function keepOptions({ db, secrets }: Platform, document: StoredDocument, options: ReadOptions): Promise<void> {
  const update = db.updateTable('documents').set({ options: secrets.encrypt(JSON.stringify(options)) });
  await update.where('id', '=', document.id).where('awaited_reading', '=', document.awaited_reading).execute();
}

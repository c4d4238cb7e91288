import { writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { bookJson } from '../books/book-json.ts';
import { expandArchive } from '../documents/archives.ts';
import { type DocumentFacts, emptyFacts, type NamedBytes, type ReadOptions } from '../documents/facts.ts';
import { createReaderPool, type ReaderPool } from '../documents/pool/reader-pool.ts';
import { AppError, messageOf } from '../platform/errors.ts';
import { sha256 } from '../platform/ids.ts';
import type { BookData } from '../underwriting/book-data.ts';
import { buildBook, prepareBook } from '../underwriting/build-book.ts';
import { DEFAULT_POLICY } from '../underwriting/policy.ts';
import { bookReport } from './book-report.ts';
import { readNamedFile } from './read-files.ts';

export interface AnalyzeOptions {
  json?: boolean;
  xlsx?: string;
  explain?: boolean;
  password?: string;
  kind?: ReadOptions['kind'];
  dateOrder?: ReadOptions['date_order'];
}

interface Reading {
  name: string;
  hash: string;
  facts: DocumentFacts;
}

const FLAG_FOR = { password: '--password', date_order: '--date-order day_first or month_first' };

export async function analyze(paths: string[], options: AnalyzeOptions): Promise<void> {
  const readers = createReaderPool();
  const readings = await Promise.all(paths.map((path) => readPath(readers, path, options))).finally(() =>
    readers.close(),
  );
  const documents = withIds(readings.flat());
  for (const { name, facts } of documents) {
    const flag = facts.needs ? ` (use ${FLAG_FOR[facts.needs]})` : '';
    if (facts.status !== 'read')
      console.error(`${name}: ${facts.status.replace('_', ' ')}. ${facts.message ?? ''}${flag}`);
  }
  if (documents.every(({ facts }) => facts.status === 'failed'))
    throw new AppError('invalid_input', 'No file could be read.');

  const data = buildBook(prepareBook(documents), { corrections: [], policy: DEFAULT_POLICY });
  for (const { message } of data.parsed.warnings) console.error(message);
  if (options.xlsx) await writeWorkbook(options.xlsx, data);
  process.stdout.write(`${options.json ? bookJson(data, 2) : bookReport(data)}\n`);
}

async function readPath(readers: ReaderPool, path: string, options: AnalyzeOptions): Promise<Reading[]> {
  let file: NamedBytes;
  try {
    file = await readNamedFile(path);
  } catch (error) {
    return [{ name: basename(path), hash: sha256(path), facts: emptyFacts('other', 'failed', messageOf(error)) }];
  }
  return Promise.all((expandArchive(file) ?? [file]).map((each) => readOne(readers, each, options)));
}

async function readOne(readers: ReaderPool, file: NamedBytes, options: AnalyzeOptions): Promise<Reading> {
  const { password, kind, dateOrder: date_order } = options;
  let reportedAt = Date.now();
  const progress = (done: number, total: number): void => {
    if (Date.now() - reportedAt < 2000) return;
    reportedAt = Date.now();
    console.error(`${file.name}: ${done} of ${total} pages`);
  };
  const explain = options.explain ? (line: string): void => console.error(`${file.name}: ${line}`) : undefined;
  const facts = await readers.read(file, { password, kind, date_order }, { progress, explain });
  return { name: file.name, hash: sha256(file.bytes), facts };
}

async function writeWorkbook(path: string, data: BookData): Promise<void> {
  const { buildWorkbook } = await import('../books/workbook/build-workbook.ts');
  const bytes = await buildWorkbook(data, { name: data.parsed.business.name ?? 'Book' });
  await writeFile(path, bytes).catch((error: unknown) => {
    throw new AppError('invalid_input', `Cannot write the workbook to ${path}: ${messageOf(error)}`);
  });
}

/** Ids come from content, so the same files give the same output. */
function withIds(readings: Reading[]): { id: string; name: string; facts: DocumentFacts }[] {
  const seen = new Map<string, number>();
  return readings.map(({ name, hash, facts }) => {
    const copy = (seen.get(hash) ?? 0) + 1;
    seen.set(hash, copy);
    return { id: `doc_${hash.slice(0, 20)}${copy > 1 ? `_${copy}` : ''}`, name, facts };
  });
}

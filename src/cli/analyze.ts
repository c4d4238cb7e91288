import { writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { bookJson } from '../books/book-json.ts';
import { expandArchive } from '../documents/archives.ts';
import { type DocumentFacts, emptyFacts, type NamedBytes, type ReadOptions } from '../documents/facts.ts';
import { createReaderPool, type ReaderPool } from '../documents/pool/reader-pool.ts';
import { AppError, messageOf } from '../platform/errors.ts';
import { sha256 } from '../platform/ids.ts';
import { distinctFileName, safeFileName } from '../platform/text.ts';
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

type Document = Omit<Reading, 'hash'> & { id: string };

const FLAG_FOR = { password: '--password', date_order: '--date-order day_first or month_first' };

export async function analyze(paths: string[], options: AnalyzeOptions): Promise<void> {
  const readers = createReaderPool();
  const readings = await Promise.all(paths.map((path) => readPath(readers, path, options))).finally(() =>
    readers.close(),
  );
  const documents = asDocuments(readings.flat());
  for (const document of documents) if (document.facts.status !== 'read') console.error(remarkOn(document));
  if (documents.every(({ facts }) => facts.status === 'failed' || facts.status === 'stored'))
    throw new AppError('invalid_input', 'No file could be read.');

  const data = buildBook(prepareBook(documents), { corrections: [], policy: DEFAULT_POLICY });
  for (const { message } of data.parsed.warnings) console.error(message);
  if (options.xlsx) await writeWorkbook(options.xlsx, data);
  process.stdout.write(`${options.json ? bookJson(data, 2) : bookReport(data)}\n`);
}

function remarkOn({ name, facts: { status, kind, message, needs } }: Document): string {
  // Its own message speaks of the stored Book and its agent, and here there is neither.
  if (status === 'stored' && kind === 'other') {
    return `${name}: This does not look like a statement, tax return, credit report or application. If it is one, use --kind.`;
  }
  return `${name}: ${status.replace('_', ' ')}. ${message ?? ''}${needs ? ` (use ${FLAG_FOR[needs]})` : ''}`;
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

/** As in an upload, the same bytes count once and names are distinct. Ids come from content, so output repeats. */
function asDocuments(readings: Reading[]): Document[] {
  const documents = new Map<string, Document>();
  const names = new Set<string>();
  for (const { hash, facts, ...file } of readings) {
    const twin = documents.get(hash);
    if (twin) {
      console.error(`${file.name}: the same file as ${twin.name}, so it counts once.`);
      continue;
    }
    const name = distinctFileName(safeFileName(file.name), names);
    names.add(name);
    documents.set(hash, { id: `doc_${hash.slice(0, 20)}`, name, facts });
  }
  return [...documents.values()];
}

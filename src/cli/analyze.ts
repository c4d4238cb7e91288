import { basename } from 'node:path';
import { expandArchive, type UnpackedFile } from '../documents/envelopes/archives.ts';
import { readUnlocking } from '../documents/envelopes/passwords.ts';
import { type DocumentFacts, emptyFacts, type ReadOptions } from '../documents/facts/facts.ts';
import { createReaderPool, type ReaderPool } from '../documents/pool/reader-pool.ts';
import { AppError, messageOf } from '../platform/errors.ts';
import { sha256 } from '../platform/ids.ts';
import { distinctFileName, safeFileName } from '../platform/text.ts';
import { readNamedFile } from './read-files.ts';

export interface AnalyzeOptions {
  json?: boolean;
  xlsx?: string;
  explain?: boolean;
  password?: string;
  kind?: ReadOptions['kind'];
  dateOrder?: ReadOptions['date_order'];
}

interface FileFacts {
  name: string;
  hash: string;
  facts: DocumentFacts;
}

type Document = Omit<FileFacts, 'hash'> & { id: string };

const FLAG_FOR = { password: '--password', date_order: '--date-order day_first or month_first', kind: '--kind' };

export async function analyze(paths: string[], options: AnalyzeOptions): Promise<void> {
  const files = (await Promise.all(paths.map(filesAt))).flat();
  const readers = createReaderPool();
  // The code that makes a Book loads while the reader threads work.
  const [readings, { printBook }] = await Promise.all([
    Promise.all(files.map((file) => ('facts' in file ? file : readOne(readers, file, options)))),
    import('./print-book.ts'),
  ]).finally(() => void readers.close());

  const documents = asDocuments(readings);
  for (const document of documents) if (document.facts.status !== 'read') console.error(remarkOn(document));
  if (documents.every(({ facts }) => facts.status === 'failed' || facts.status === 'stored' || facts.email))
    throw new AppError('invalid_input', 'No file could be read.');
  await printBook(documents, options);
}

function remarkOn({ name, facts: { status, kind, message, needs } }: Document): string {
  // Its own message speaks of the stored Book and its agent, and here there is neither.
  if (status === 'stored' && kind === 'other') {
    return `${name}: This does not look like a statement, tax return, credit report, application or financial report. If it is one, use --kind.`;
  }
  return `${name}: ${status.replace('_', ' ')}. ${message ?? ''}${needs ? ` (use ${FLAG_FOR[needs]})` : ''}`;
}

/** The file, or those in a ZIP or an email. One that cannot be opened has its failed reading in its place. */
async function filesAt(path: string): Promise<(UnpackedFile | FileFacts)[]> {
  try {
    const file = await readNamedFile(path);
    return (await expandArchive(file)) ?? [file];
  } catch (error) {
    return [{ name: basename(path), hash: sha256(path), facts: emptyFacts('other', 'failed', messageOf(error)) }];
  }
}

async function readOne(readers: ReaderPool, file: UnpackedFile, options: AnalyzeOptions): Promise<FileFacts> {
  const { password, kind, dateOrder: date_order } = options;
  let reportedAt = Date.now();
  const progress = (done: number, total: number): void => {
    if (Date.now() - reportedAt < 2000) return;
    reportedAt = Date.now();
    console.error(`${file.name}: ${done} of ${total} pages`);
  };
  const explain = options.explain ? (line: string): void => console.error(`${file.name}: ${line}`) : undefined;
  const { offered_passwords } = file;
  const { facts } = await readUnlocking({ password, offered_passwords, kind, date_order }, (tried) =>
    readers.read(file, tried, { progress, explain }),
  );
  return { name: file.name, hash: sha256(file.bytes), facts };
}

/** As in an upload, the same bytes count once and names are distinct. Ids come from content, so output repeats. */
function asDocuments(readings: FileFacts[]): Document[] {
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

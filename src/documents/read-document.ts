import { unpackArchive } from './envelopes/archives.ts';
import { readMessage } from './envelopes/open-message.ts';
import {
  asUnreadable,
  type DocumentFacts,
  emptyFacts,
  failedFacts,
  type NamedBytes,
  type ReadHooks,
  type ReadOptions,
  UnreadableFile,
} from './facts/facts.ts';
import { isStatementKind, outcomeOf } from './facts/outcome.ts';
import { READER_VERSION } from './facts/reader-version.ts';
import { withChosenKind } from './kinds/chosen-kind.ts';
import { enforceLimit } from './limits.ts';
import { readPagedFile } from './paged/read-paged-file.ts';
import { pagedFormatOf } from './sources/detect-format.ts';
import { withPagedFile } from './sources/paged-file.ts';
import { inspectFile } from './tampering/inspect.ts';
import { maskSsnsWithin } from './values/ssn.ts';

/** Everything that one file says. It never throws: a file that cannot be read has the status `failed`. */
export async function readDocument(
  file: NamedBytes,
  options: ReadOptions = {},
  hooks: ReadHooks = {},
): Promise<DocumentFacts> {
  const { bytes } = file;
  const format = pagedFormatOf(bytes);
  try {
    if (bytes.length === 0) throw new UnreadableFile('This file is empty. Download it again.');
    enforceLimit('fileBytes', bytes.length);
    const facts = format
      ? await withPagedFile(bytes, options.password, (paged) => readPagedFile(paged, bytes, options, hooks))
      : await readOtherFile(file, options);
    const rows = facts.statements.reduce((count, statement) => count + statement.rows.length, 0);
    enforceLimit('rows', rows);
    return { ...maskSsnsWithin(facts), reader_version: READER_VERSION };
  } catch (error) {
    if (!(error instanceof UnreadableFile)) hooks.explain?.(`The reader failed: ${(error as Error)?.stack ?? error}`);
    return failedFacts(format ?? 'other', asUnreadable(error));
  }
}

async function readOtherFile({ name, bytes }: NamedBytes, options: ReadOptions): Promise<DocumentFacts> {
  if (await unpackArchive({ name, bytes })) {
    return (
      (await readMessage(bytes)) ?? emptyFacts('zip', 'stored', 'This is a ZIP file. Add the documents inside it.')
    );
  }
  const unread = emptyFacts('other', 'stored', null);
  if (options.kind && !isStatementKind(options.kind) && options.kind !== 'financial_report') {
    return { ...unread, kind: options.kind, message: 'This file is kept with the Book, and the agent can open it.' };
  }

  const { readExport } = await import('./read-export.ts');
  const found = await readExport(bytes, options);
  if (found) {
    const statements = found.statements.map((statement) => withChosenKind(statement, options.kind));
    const inspection = await inspectFile({ bytes, pdf: null, pages: [], statements });
    const { format, needs, financial_reports } = found;
    const facts = { ...unread, format, needs, statements, inspection, ...(financial_reports && { financial_reports }) };
    const { doubts = statements.length > 0 ? [] : ['No account was found in this export.'] } = found;
    return { ...facts, ...outcomeOf(facts, doubts) };
  }
  if (/\.(pdf|png|jpe?g|tiff?)$/i.test(name)) {
    throw new UnreadableFile('Despite its name, this is neither a PDF nor a picture. Download it again.');
  }
  if (options.kind) {
    throw new UnreadableFile('No transactions were found in this file. Ask for a PDF statement or a CSV export.');
  }
  return { ...unread, ...outcomeOf(unread) };
}

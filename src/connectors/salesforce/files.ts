import type { NamedBytes } from '../../documents/facts/facts.ts';
import { AppError } from '../../platform/errors.ts';
import { type Org, TIMEOUT_MS } from './org.ts';
import { quoted } from './records.ts';

const MEGABYTE = 1024 * 1024;
const MOST_FILES = 200;
const MOST_MEGABYTES = 256;
/** What Salesforce takes as base64. */
const MOST_WORKBOOK_MEGABYTES = 37;
/** Begins the description of a workbook that we sent, which is how it is found again. */
const WORKBOOK_MARK = 'Underwright workbook of';

interface ContentDocument {
  Id: string;
  Title: string;
  Description: string | null;
  FileExtension: string | null;
  FileType: string;
  ContentSize: number;
  LatestPublishedVersionId: string;
}
const COLUMNS = ['Id', 'Title', 'Description', 'FileExtension', 'FileType', 'ContentSize', 'LatestPublishedVersionId'];

async function filesOn(org: Org, recordId: string): Promise<ContentDocument[]> {
  const columns = COLUMNS.map((column) => `ContentDocument.${column}`).join(', ');
  const soql = `SELECT ${columns} FROM ContentDocumentLink WHERE LinkedEntityId = ${quoted(recordId)}`;
  const { records } = await org.call((client) =>
    client.query<{ ContentDocument: ContentDocument }>(soql, { autoFetch: true }),
  );
  return records.map((link) => link.ContentDocument);
}

/** A record's files, but for notes, links and our own workbooks. */
export async function downloadFiles(org: Org, recordId: string): Promise<NamedBytes[]> {
  const documents = (await filesOn(org, recordId)).filter(
    ({ FileType, Description }) =>
      FileType !== 'SNOTE' && FileType !== 'LINK' && !Description?.startsWith(WORKBOOK_MARK),
  );
  if (documents.length === 0) throw new AppError('conflict', 'This record has no files that the app’s user may see.');
  const size = documents.reduce((sum, { ContentSize }) => sum + ContentSize, 0);
  if (documents.length > MOST_FILES || size > MOST_MEGABYTES * MEGABYTE) {
    const limit = `A record may have at most ${MOST_FILES} files, of ${MOST_MEGABYTES} MB in all.`;
    throw new AppError('too_large', `${limit} Make the Book first, and add the ones that matter.`);
  }
  const files: NamedBytes[] = [];
  for (const document of documents) files.push({ name: nameOf(document), bytes: await download(org, document) });
  return files;
}

function nameOf({ Title, FileExtension }: ContentDocument): string {
  const title = Title.replace(/[\\/]/g, '-');
  const hasExtension = !FileExtension || title.toLowerCase().endsWith(`.${FileExtension.toLowerCase()}`);
  return hasExtension ? title : `${title}.${FileExtension}`;
}

/** Not through jsforce, whose stream of a file carries an error's text as if it were the file. */
function download(org: Org, { LatestPublishedVersionId: id }: ContentDocument): Promise<Uint8Array> {
  return org.call(async ({ instanceUrl, version, accessToken }) => {
    const address = `${instanceUrl}/services/data/v${version}/sobjects/ContentVersion/${id}/VersionData`;
    const headers = { authorization: `Bearer ${accessToken}` };
    const response = await fetch(address, { headers, redirect: 'manual', signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
    const errors: unknown = await response.json().catch(() => null);
    const error = Array.isArray(errors) ? errors[0] : { errorCode: `ERROR_HTTP_${response.status}` };
    throw Object.assign(new Error('A file could not be downloaded.'), error);
  });
}

/** Salesforce itself is asked which file is the Book's, so neither a crash nor a deletion there leads to two. */
export async function sendWorkbook(org: Org, recordId: string, bookId: string, file: NamedBytes): Promise<void> {
  if (file.bytes.length > MOST_WORKBOOK_MEGABYTES * MEGABYTE) {
    throw new AppError(
      'too_large',
      `The workbook is over ${MOST_WORKBOOK_MEGABYTES} MB, so only the fields were sent.`,
    );
  }
  const Description = `${WORKBOOK_MARK} ${bookId}`;
  const earlier = (await filesOn(org, recordId)).find((document) => document.Description === Description);
  const version = {
    Title: file.name.replace(/\.xlsx$/, ''),
    PathOnClient: file.name,
    Description,
    VersionData: Buffer.from(file.bytes).toString('base64'),
    ...(earlier ? { ContentDocumentId: earlier.Id } : { FirstPublishLocationId: recordId }),
  };
  await org.call((client) => client.create('ContentVersion', version));
}

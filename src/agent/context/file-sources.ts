import { readAsset } from '../../assets/assets.ts';
import { readOptionsOf, storedDocuments } from '../../books/documents.ts';
import { hasConvertibleName } from '../../documents/markdown/formats.ts';
import { sha256 } from '../../platform/ids.ts';
import { holdsContent } from '../../workspaces/contents.ts';
import type { Source } from '../../workspaces/parsed/parsed-cache.ts';
import type { SandboxSource } from '../../workspaces/parsed/parsed-folder.ts';
import { sourceOf } from '../../workspaces/text.ts';
import { storedAttachments, viewAttachment } from '../chats/attachments.ts';
import { BOOKS_FOLDER, openedBooks } from '../portfolio/opened-books.ts';
import type { Situation } from './situation.ts';

export const DOCUMENTS_FOLDER = '/tmp/documents';

/** The Book's documents and the chat's uploads that belong under /parsed. */
export async function convertibleAssets(situation: Situation): Promise<SandboxSource[]> {
  return (await assetSources(situation)).filter(({ path }) => hasConvertibleName(path));
}

/** Finds out whose a file in the sandbox is, so that its Markdown is deleted with it and opens with its password. */
export async function sourceOfBytes(situation: Situation, bytes: Uint8Array): Promise<Source> {
  const { platform, chat } = situation;
  const hash = sha256(bytes);
  const read = async (): Promise<Uint8Array> => bytes;
  const asset = (await assetSources(situation)).find((source) => source.sha256 === hash);
  if (asset) return { ...asset, read };
  const workspace = chat.workspace_id && { id: chat.workspace_id, organisation_id: chat.organisation_id };
  if (workspace && (await holdsContent(platform.db, workspace, hash)))
    return { ...sourceOf(situation, workspace, hash), read };
  return { organisationId: chat.organisation_id, owner: { kind: 'chat', id: chat.id }, sha256: hash, read };
}

async function assetSources(situation: Situation): Promise<SandboxSource[]> {
  return [...(await documentSources(situation)), ...(await uploadSources(situation))];
}

/** Those of the chat's Book, and of the Books that it has opened. */
export async function documentSources(situation: Situation): Promise<SandboxSource[]> {
  const { platform, chat, book } = situation;
  const sources: SandboxSource[] = [];
  if (book) {
    // Only those in the turn's Book data: one that was not yet read may be a tax return, which narrows the network.
    const read = new Set(book.data.parsed.documents.map(({ id }) => id));
    const rows = (await storedDocuments(platform.db, book.row)).filter(({ id }) => read.has(id));
    sources.push(...rows.map((row) => sourceOfDocument(situation, DOCUMENTS_FOLDER, row)));
  }
  for (const opened of await openedBooks(platform.db, chat)) {
    const folder = `${BOOKS_FOLDER}/${opened.id}/documents`;
    sources.push(
      ...(await storedDocuments(platform.db, opened)).map((row) => sourceOfDocument(situation, folder, row)),
    );
  }
  return sources;
}

function sourceOfDocument(
  situation: Situation,
  folder: string,
  row: Awaited<ReturnType<typeof storedDocuments>>[number],
): SandboxSource {
  const { password } = readOptionsOf(situation.platform, row);
  return { ...sourceOfAsset(situation, `${folder}/${row.name}`, row), password };
}

export async function uploadSources(situation: Situation): Promise<SandboxSource[]> {
  const rows = await storedAttachments(situation.platform.db, situation.chat);
  return rows.map((row) => sourceOfAsset(situation, viewAttachment(row).path, row));
}

function sourceOfAsset(
  { platform, chat }: Situation,
  path: string,
  row: { sha256: string; asset_key: string },
): SandboxSource {
  return {
    path,
    organisationId: chat.organisation_id,
    owner: { kind: 'asset', id: row.asset_key },
    sha256: row.sha256,
    read: () => readAsset(platform, row.asset_key),
  };
}

import { readAsset } from '../../assets/assets.ts';
import { readOptionsOf, storedDocuments } from '../../books/documents.ts';
import { hasConvertibleName } from '../../documents/markdown/formats.ts';
import { sha256 } from '../../platform/ids.ts';
import { holdsContent } from '../../workspaces/contents.ts';
import type { Source } from '../../workspaces/parsed/parsed-cache.ts';
import type { SandboxSource } from '../../workspaces/parsed/parsed-folder.ts';
import { sourceOf } from '../../workspaces/text.ts';
import { storedAttachments, viewAttachment } from '../chats/attachments.ts';
import type { Situation } from './turn.ts';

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

async function assetSources({ platform, chat, book }: Situation): Promise<SandboxSource[]> {
  const fromAsset = (path: string, row: { sha256: string; asset_key: string }): SandboxSource => ({
    path,
    organisationId: chat.organisation_id,
    owner: { kind: 'asset', id: row.asset_key },
    sha256: row.sha256,
    read: () => readAsset(platform, row.asset_key),
  });
  const documents = book ? await storedDocuments(platform.db, book.row) : [];
  const uploads = await storedAttachments(platform.db, chat);
  return [
    ...documents.map((row) => ({
      ...fromAsset(`/tmp/documents/${row.name}`, row),
      password: readOptionsOf(platform, row).password,
    })),
    ...uploads.map((row) => fromAsset(viewAttachment(row).path, row)),
  ];
}

import { z } from 'zod';
import { type Asset, contentTypeOf, deleteAsset, linkTo, readAsset, withNewAssets } from '../../assets/assets.ts';
import { memoryToRead } from '../../books/reading/read-file.ts';
import { eachDocumentIn } from '../../documents/envelopes/archives.ts';
import type { NamedBytes } from '../../documents/facts/facts.ts';
import type { ReaderPool } from '../../documents/pool/reader-pool.ts';
import { pagedFormatOf } from '../../documents/sources/detect-format.ts';
import { contentOf, type NamedContent } from '../../platform/blobs/content.ts';
import { newRow } from '../../platform/database/new-row.ts';
import type { Db } from '../../platform/database/tables.ts';
import { AppError, notFound } from '../../platform/errors.ts';
import { type JobHandler, type JobKind, jobHandler } from '../../platform/jobs/job.ts';
import { workMemory } from '../../platform/memory.ts';
import type { Platform } from '../../platform/platform.ts';
import { distinctFileName } from '../../platform/text.ts';
import type { Attachment } from '../messages.ts';
import type { AttachmentRow, ChatRow } from '../tables.ts';
import { updateChat } from './chats.ts';

export const MAX_ATTACHMENT_MEGABYTES = 100;
const MAX_ATTACHMENTS = 200;

const inspection: JobKind<{ id: string }> = { name: 'inspect-attachment', payload: z.object({ id: z.string() }) };

/** A second file of the same name gets a name of its own, which it keeps. */
export async function addAttachment(
  platform: Platform,
  chat: ChatRow,
  given: NamedBytes | NamedContent,
): Promise<Attachment> {
  const file = { name: given.name, content: contentOf(given) };
  if (file.content.size > MAX_ATTACHMENT_MEGABYTES * 1024 * 1024) {
    throw new AppError('too_large', `An attachment may hold at most ${MAX_ATTACHMENT_MEGABYTES} MB.`);
  }
  return withNewAssets(platform, async (put) => {
    const asset = await put({ organisationId: chat.organisation_id, ownerId: chat.id, ...file });
    return insertAttachment(platform, chat, file, asset);
  });
}

function insertAttachment(platform: Platform, chat: ChatRow, file: NamedContent, asset: Asset): Promise<Attachment> {
  const organisationId = chat.organisation_id;
  const mayBeSensitive = pagedFormatOf(file.content.head) !== null || /\.zip$/i.test(file.name);

  return platform.transaction(async (trx) => {
    await updateChat(trx, chat, {});
    const taken = new Set((await storedAttachments(trx, chat)).map(({ name }) => name));
    if (taken.size >= MAX_ATTACHMENTS) {
      throw new AppError('too_large', `A chat holds at most ${MAX_ATTACHMENTS} attachments. Send the rest as a ZIP.`);
    }
    const row = {
      ...newRow('file', organisationId),
      chat_id: chat.id,
      name: distinctFileName(asset.name, taken),
      asset_key: asset.id,
      sha256: file.content.sha256,
      size: asset.size,
      sensitive: mayBeSensitive ? null : 0,
    };
    await trx
      .insertInto('assets')
      .values({ ...asset, name: row.name })
      .execute();
    await trx.insertInto('chat_attachments').values(row).execute();
    if (mayBeSensitive) await platform.jobs.add(trx, inspection, { organisationId, payload: { id: row.id } });
    return viewAttachment(row);
  });
}

export function storedAttachments(db: Db, chat: ChatRow): Promise<AttachmentRow[]> {
  const own = db.selectFrom('chat_attachments').selectAll().where('chat_id', '=', chat.id);
  return own.orderBy('created_at').orderBy('id').execute();
}

export async function getAttachments(db: Db, chat: ChatRow, ids: string[]): Promise<Attachment[]> {
  const rows = ids.length > 0 ? await storedAttachments(db, chat) : [];
  return [...new Set(ids)].map((id) => {
    const row = rows.find((each) => each.id === id);
    if (!row) throw notFound('attachment in this chat');
    return viewAttachment(row);
  });
}

export function viewAttachment({ id, name, asset_key, size }: AttachmentRow): Attachment {
  const link = linkTo({ id: asset_key, name, content_type: contentTypeOf(name), size });
  return { id, path: `/tmp/uploads/${name}`, ...link };
}

export function removeAttachment(platform: Platform, chat: ChatRow, id: string): Promise<void> {
  return platform.transaction(async (trx) => {
    const row = await trx
      .deleteFrom('chat_attachments')
      .where('chat_id', '=', chat.id)
      .where('id', '=', id)
      .returningAll()
      .executeTakeFirstOrThrow(() => notFound('attachment'));
    await deleteAsset(platform, trx, row.asset_key);
    // Once a turn has had it, the history and the sandbox may hold copies.
    const turn = trx.selectFrom('chat_turns').select('id').where('chat_id', '=', chat.id);
    if (row.sensitive !== 0 && (await turn.where('created_at', '>=', row.created_at).executeTakeFirst())) {
      await updateChat(trx, chat, { sensitive: 1 });
    }
  });
}

/** Finds out whether an attachment is a tax return or a credit report. Until it has, the chat counts as holding one. */
export function inspectionHandler(platform: Platform, readers: ReaderPool): JobHandler {
  return jobHandler({
    kind: inspection,
    concurrency: 1,
    maxAttempts: 3,
    async run({ id }, { signal }) {
      const { db } = platform;
      const row = await db.selectFrom('chat_attachments').selectAll().where('id', '=', id).executeTakeFirst();
      if (!row) return;
      const sensitive = Number(await holdsSensitivePages(platform, readers, row, signal));
      await db.updateTable('chat_attachments').set({ sensitive }).where('id', '=', id).execute();
    },
  });
}

export function isSensitiveKind(kind: string): boolean {
  return kind === 'tax_return' || kind === 'credit_report' || kind === 'email';
}

async function holdsSensitivePages(
  platform: Platform,
  readers: ReaderPool,
  { name, asset_key }: AttachmentRow,
  signal: AbortSignal,
): Promise<boolean> {
  const attachment = { name, content: contentOf({ bytes: await readAsset(platform, asset_key) }) };
  let found = false;
  await eachDocumentIn(attachment, platform.config.dataDir, async ({ name, content }) => {
    if (found || !pagedFormatOf(content.head)) return;
    const { pages, needs } = await workMemory.admit(
      memoryToRead({ name, size: content.size }),
      async () => readers.read({ name, bytes: await content.read() }, {}, { signal }),
      signal,
    );
    found = needs === 'password' || pages.some(({ kind }) => isSensitiveKind(kind));
  });
  return found;
}

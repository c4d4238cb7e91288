import { z } from 'zod';
import { findBook } from '../../books/book-row.ts';
import { loadBook } from '../../books/load-book.ts';
import type { Db } from '../../platform/database/tables.ts';
import { AppError } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import { readSetting } from '../../platform/settings.ts';
import { hostVisitSchema, listHostVisits } from '../../sandbox/network/host-log.ts';
import { accessOf } from '../../sandbox/network/policy.ts';
import type { ChatNetwork, Sandboxes } from '../../sandbox/sandbox.ts';
import { sandboxSetting } from '../../sandbox/settings.ts';
import type { BookData } from '../../underwriting/book-data.ts';
import { isSensitiveKind } from './attachments.ts';
import { type ChatRow, updateChat } from './chats.ts';

export const networkViewSchema = z.object({
  mode: z.enum(['open', 'allowlist', 'pip_only', 'off']).describe('What the sandbox can reach now'),
  sensitive: z.boolean().describe('The chat holds mail, a tax return, a credit report or the portfolio'),
  opened: z.boolean().describe('A user has opened the network all the same'),
  may_open: z.boolean(),
  hosts: z.array(hostVisitSchema),
});

export function holdsSensitiveForms({ parsed }: BookData): boolean {
  const forms = parsed.tax_returns.length + parsed.credit_reports.length;
  return forms > 0 || parsed.documents.some(({ kind }) => isSensitiveKind(kind));
}

/** As the rows stand now: a switch or an attachment may have changed it in mid-turn. */
export async function networkOf(db: Db, chatId: string): Promise<ChatNetwork> {
  const rows = await db
    .selectFrom('chats')
    .leftJoin('chat_attachments as file', 'file.chat_id', 'chats.id')
    .select(['chats.sensitive', 'network_opened', 'file.id as file_id', 'file.sensitive as file_sensitive'])
    .where('chats.id', '=', chatId)
    .execute();
  return {
    sensitive: rows.some((row) => row.sensitive === 1 || (row.file_id !== null && row.file_sensitive !== 0)),
    opened: rows[0]?.network_opened === 1,
  };
}

export async function viewNetwork(platform: Platform, chat: ChatRow): Promise<z.infer<typeof networkViewSchema>> {
  const { db } = platform;
  const settings = await readSetting(platform, chat.organisation_id, sandboxSetting);
  const book = chat.book_id && (await findBook(db, chat.organisation_id, chat.book_id));
  const network = await networkOf(db, chat.id);
  if (book && holdsSensitiveForms((await loadBook(platform, book)).data)) network.sensitive = true;
  return {
    ...network,
    mode: accessOf(settings, network).mode,
    may_open: settings.sensitive_chats_may_open && settings.network !== 'off',
    hosts: await listHostVisits(db, chat.organisation_id, chat.id),
  };
}

export async function setNetworkOpened(
  { platform, sandboxes }: { platform: Platform; sandboxes: Sandboxes },
  chat: ChatRow,
  opened: boolean,
): Promise<void> {
  if (opened && !(await viewNetwork(platform, chat)).may_open) {
    throw new AppError('forbidden', 'An admin does not allow opening the network of a chat with sensitive data.');
  }
  await updateChat(platform.db, chat, { network_opened: Number(opened) });
  // A process in the background, on whichever machine, must lose its connections now and not at the next command.
  if (!opened && chat.network_opened) await sandboxes.drop(chat.id);
}

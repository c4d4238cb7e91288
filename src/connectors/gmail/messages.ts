import type { gmail_v1 } from '@googleapis/gmail';
import { z } from 'zod';
import type { NamedBytes } from '../../documents/facts/facts.ts';
import { AppError } from '../../platform/errors.ts';
import { bodyOf } from './body.ts';
import { type Mailbox, UNITS } from './mailbox.ts';
import { type Attachment, attachmentSchema, attachmentsOf, headerOf, type Part } from './parts.ts';

type RawMessage = gmail_v1.Schema$Message;

/** An id becomes part of an address and of a folder's name. */
export const mailIdSchema = z
  .string()
  .trim()
  .regex(/^(?!threads$)[\w-]{1,100}$/, 'must be an id from a search');

export const envelopeSchema = z.object({
  message_id: z.string(),
  thread_id: z.string(),
  from: z.string(),
  subject: z.string(),
  date: z.string().describe('When Gmail received it, in UTC'),
});

export const messageSchema = envelopeSchema.extend({
  to: z.string(),
  cc: z.string(),
  draft: z.boolean(),
  body: z.string().describe('Markdown'),
  attachments: z.array(attachmentSchema),
});
export type Message = z.infer<typeof messageSchema>;

export function envelopeOf(raw: RawMessage): z.infer<typeof envelopeSchema> {
  return {
    message_id: raw.id ?? '',
    thread_id: raw.threadId ?? '',
    from: headerOf(raw.payload, 'from'),
    subject: headerOf(raw.payload, 'subject'),
    date: new Date(Number(raw.internalDate) || 0).toISOString(),
  };
}

export async function readMessage(mailbox: Mailbox, id: string): Promise<Message> {
  return toMessage(mailbox, await getMessage(mailbox, id));
}

/** Oldest first. */
export async function readThread(mailbox: Mailbox, id: string): Promise<Message[]> {
  const thread = await mailbox.call(UNITS.thread, (users) => users.threads.get({ userId: 'me', id, format: 'full' }));
  const messages = await Promise.all((thread.messages ?? []).map((raw) => toMessage(mailbox, raw)));
  return messages.sort((a, b) => a.date.localeCompare(b.date));
}

/** `wanted` holds ids or file names; without it, all are downloaded. The message is read again for fresh ids. */
export async function downloadAttachments(
  mailbox: Mailbox,
  id: string,
  wanted?: string[],
): Promise<(Attachment & NamedBytes)[]> {
  const all = attachmentsOf((await getMessage(mailbox, id)).payload ?? {});
  if (all.length === 0) throw new AppError('not_found', 'This message has no attachments.');
  const chosen = wanted?.map((name) => {
    const match =
      all.find(({ attachment }) => attachment.id === name) ??
      all.find(({ attachment }) => attachment.filename === name.normalize('NFC'));
    if (match) return match;
    const ids = all.map(({ attachment }) => attachment.id).join(', ');
    throw new AppError('not_found', `The message has no attachment "${name}". Its attachments’ ids are: ${ids}.`);
  });
  return Promise.all(
    [...new Set(chosen?.length ? chosen : all)].map(async ({ attachment, part }) => {
      const bytes = await contentOf(mailbox, id, part);
      return { ...attachment, size: bytes.length, name: attachment.filename, bytes };
    }),
  );
}

function getMessage(mailbox: Mailbox, id: string): Promise<RawMessage> {
  return mailbox.call(UNITS.message, (users) => users.messages.get({ userId: 'me', id, format: 'full' }));
}

async function toMessage(mailbox: Mailbox, raw: RawMessage): Promise<Message> {
  const payload = raw.payload ?? {};
  return {
    ...envelopeOf(raw),
    to: headerOf(payload, 'to'),
    cc: headerOf(payload, 'cc'),
    draft: raw.labelIds?.includes('DRAFT') ?? false,
    body: await bodyOf(payload, (part) => contentOf(mailbox, raw.id ?? '', part)),
    attachments: attachmentsOf(payload).map(({ attachment }) => attachment),
  };
}

/** A small file may come within the message, and a long text behind an attachment id. */
async function contentOf(mailbox: Mailbox, messageId: string, { body }: Part): Promise<Buffer> {
  const id = body?.data ? null : body?.attachmentId;
  const content = id
    ? await mailbox.call(UNITS.attachment, (users) => users.messages.attachments.get({ userId: 'me', messageId, id }))
    : body;
  return Buffer.from(content?.data ?? '', 'base64url');
}

import type { gmail_v1 } from '@googleapis/gmail';
import mime from 'mime';
import { z } from 'zod';
import { cleanText, distinctFileName, safeFileName } from '../../platform/text.ts';

export type Part = gmail_v1.Schema$MessagePart;

/** What a message's text is called in its folder. No attachment takes this name. */
export const BODY_FILE = 'email.md';

export const attachmentSchema = z.object({
  id: z.string().describe('Its place in the message. Gmail’s own attachment ids change from one read to the next'),
  filename: z.string().describe('Safe on any disk, and distinct within the message'),
  mime_type: z.string(),
  size: z.int(),
  inline: z.boolean().describe('A picture within the text, such as a logo'),
});
export type Attachment = z.infer<typeof attachmentSchema>;

export function headerOf(part: Part | undefined, name: string): string {
  const value = part?.headers?.find((header) => header.name?.toLowerCase() === name)?.value ?? '';
  return cleanText(value).replace(/\s+/g, ' ').trim();
}

export function typeOf(part: Part): string {
  return part.mimeType?.toLowerCase() || 'text/plain';
}

export function isAttachment(part: Part): boolean {
  const hasContent = Boolean(part.body?.attachmentId || part.body?.data);
  if (!hasContent) return Boolean(part.filename) && !part.parts?.length;
  const isText = typeOf(part) === 'text/plain' || typeOf(part) === 'text/html';
  return Boolean(part.filename) || /^attachment/i.test(headerOf(part, 'content-disposition')) || !isText;
}

function everyPart(part: Part): Part[] {
  return [part, ...(part.parts ?? []).flatMap(everyPart)];
}

/** At any depth, in order, so that each has the same id and name at every read. */
export function attachmentsOf(payload: Part): { attachment: Attachment; part: Part }[] {
  const taken = new Set([BODY_FILE]);
  return everyPart(payload)
    .filter(isAttachment)
    .map((part) => {
      const id = part.partId || 'whole';
      const mime_type = typeOf(part);
      const given = part.filename || `part-${id}.${mime.getExtension(mime_type) ?? 'bin'}`;
      const filename = distinctFileName(safeFileName(given), taken);
      taken.add(filename);
      return { attachment: { id, filename, mime_type, size: part.body?.size ?? 0, inline: isInline(part) }, part };
    });
}

function isInline(part: Part): boolean {
  const isAttached = /^attachment/i.test(headerOf(part, 'content-disposition'));
  return typeOf(part).startsWith('image/') && !isAttached && headerOf(part, 'content-id') !== '';
}

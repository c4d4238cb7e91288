import { createRequire } from 'node:module';
import type MsgReader from '@kenjiuno/msgreader';
import { textOfHtml } from './eml.ts';
import type { Message } from './message.ts';

const COMPOUND_FILE = Buffer.from('d0cf11e0a1b11ae1', 'hex');
const PROPERTY_STREAM = Buffer.from('__substg1.0_', 'utf16le');

/** Outlook's messages and old Excel workbooks both begin so. */
export function isCompoundFile(bytes: Uint8Array): boolean {
  return COMPOUND_FILE.equals(bytes.subarray(0, COMPOUND_FILE.length));
}

export function isMsg(bytes: Uint8Array): boolean {
  return isCompoundFile(bytes) && Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes(PROPERTY_STREAM);
}

export async function readMsg(bytes: Uint8Array): Promise<Message> {
  const { CFB } = await import('@e965/xlsx');
  const library: typeof MsgReader = createRequire(import.meta.url)('@kenjiuno/msgreader');
  const { decodeText } = await import('../sources/decode-text.ts');
  // The message reader follows a damaged file's chain of sectors for ever. Written out again, the file has sound ones.
  const sound: Buffer = CFB.write(CFB.read(Buffer.from(bytes), { type: 'buffer' }), { type: 'buffer' });
  const reader = new library.default(new DataView(sound.buffer, sound.byteOffset, sound.length));
  reader.parserConfig = { ansiEncoding: 'windows-1252' };
  const mail = reader.getFileData();
  if (mail.error) throw new Error(mail.error);
  const address = mail.senderSmtpAddress ?? mail.senderEmail;
  const sent = mail.clientSubmitTime ?? mail.messageDeliveryTime;
  return {
    from: [mail.senderName, address && `<${address}>`].filter(Boolean).join(' ') || null,
    subject: mail.subject ?? null,
    sent_at: sent ? new Date(sent).toJSON() : null,
    text: mail.body?.trim() || (await textOfHtml(mail.bodyHtml ?? (mail.html && decodeText(mail.html)) ?? '')),
    attachments: (mail.attachments ?? [])
      // A link to a shared drive is listed as an attachment, with nothing in it.
      .filter(({ dataId, innerMsgContent }) => dataId !== undefined || innerMsgContent)
      .map((attachment) => {
        const { fileName, content } = reader.getAttachment(attachment);
        return {
          name: fileName ?? attachment.fileNameShort ?? 'attachment',
          bytes: content,
          embedded: Boolean(attachment.attachmentHidden || attachment.pidContentId),
        };
      }),
  };
}

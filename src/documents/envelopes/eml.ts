import mime from 'mime';
import type { Message } from './message.ts';

const HEADER_BYTES = 65_536;
const STARTS_WITH_HEADER = /^(?:\xef\xbb\xbf)?\s*(?:From |[\w-]+:)/;
/** A bank's export may begin "From:" and "To:" too, but with dates. */
const MAIL_HEADER =
  /^(?:\xef\xbb\xbf)?(?:(?:from|to|delivered-to|return-path):.*@|received: (?:from|by)\b|message-id:)/im;

export function isEml(bytes: Uint8Array): boolean {
  const start = withLineFeeds(Buffer.from(bytes.subarray(0, HEADER_BYTES))).toString('latin1');
  return STARTS_WITH_HEADER.test(start) && MAIL_HEADER.test(start.trimStart().split(/\n\r?\n/, 1)[0] ?? '');
}

export async function readEml(bytes: Uint8Array): Promise<Message> {
  const { simpleParser } = await import('mailparser');
  const whole = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const firstHeader = whole.toString('latin1', 0, HEADER_BYTES).search(/\w/);
  const mail = await simpleParser(withLineFeeds(whole.subarray(firstHeader)), {
    skipTextToHtml: true,
    keepCidLinks: true,
  });
  return {
    from: mail.from?.text ?? null,
    subject: mail.subject ?? null,
    sent_at: mail.date?.toJSON() ?? null,
    text: mail.text?.trim() || (await textOfHtml(mail.html || '')),
    attachments: mail.attachments.map(({ filename, contentType, content, cid, contentDisposition }) => ({
      name: filename ?? `attachment.${mime.getExtension(contentType) ?? 'bin'}`,
      bytes: content,
      embedded: contentDisposition !== 'attachment' || (cid !== undefined && String(mail.html).includes(`cid:${cid}`)),
    })),
  };
}

/** The parser knows no line that ends in a bare CR, as on old Macs. The first line shows how all of them end. */
function withLineFeeds(bytes: Buffer): Buffer {
  const start = bytes.toString('latin1', 0, HEADER_BYTES).trimStart();
  if (/\r?\n|\r/.exec(start)?.[0] !== '\r') return bytes;
  return Buffer.from(bytes.toString('latin1').replace(/\r\r\n|\r\n?/g, '\r\n'), 'latin1');
}

export async function textOfHtml(html: string): Promise<string> {
  const { convert } = await import('html-to-text');
  return convert(html, {
    wordwrap: false,
    limits: { maxDepth: 100 },
    selectors: [{ selector: 'img', format: 'skip' }],
  });
}

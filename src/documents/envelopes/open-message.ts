import { imageDimensionsFromData } from 'image-dimensions';
import { cleanText } from '../../platform/text.ts';
import { type DocumentFacts, emptyFacts, UnreadableFile } from '../facts/facts.ts';
import { enforceLimit } from '../limits.ts';
import { isEml, readEml } from './eml.ts';
import type { Attachment, Message } from './message.ts';
import { isMsg, readMsg } from './msg.ts';

const DAMAGED = 'This email is damaged or incomplete. Save it again, or add its attachments themselves.';
const MAX_TEXT_LENGTH = 50_000;
/** A page at 72 dots to the inch is 612 pixels wide. */
const NARROWEST_PAGE = 600;
const SQUAREST_PAGE = 1.1;
/** Forwarding turns a signature's pictures into ordinary attachments, under the names that mail programs gave them. */
const SIGNATURE_NAME = /^(?:image\d{3}|outlook-|~WRD\d|ATT\d{5})|logo|signature|banner|icon|facebook|linkedin/i;
const SEAL_OR_CARD = /\.(?:p7s|vcf|ics)$|^signature\.asc$|^ATT\d{5}\.(?:txt|html?)$/i;

export function messageFormatOf(bytes: Uint8Array): 'eml' | 'msg' | null {
  if (isEml(bytes)) return 'eml';
  return isMsg(bytes) ? 'msg' : null;
}

/** The email without its signature's pictures, or null for any other file. Throws `UnreadableFile`. */
export async function openMessage(bytes: Uint8Array): Promise<Message | null> {
  const format = messageFormatOf(bytes);
  if (!format) return null;
  enforceLimit('messageBytes', bytes.length);
  const message = await (format === 'eml' ? readEml(bytes) : readMsg(bytes)).catch(() => {
    throw new UnreadableFile(DAMAGED);
  });
  return { ...message, attachments: message.attachments.filter((attachment) => !isSignature(attachment)) };
}

/** What an email itself says. Its attachments are documents of their own. */
export async function readMessage(bytes: Uint8Array): Promise<DocumentFacts | null> {
  const message = await openMessage(bytes);
  if (!message) return null;
  const text = cleanText(message.text).replace(/\r\n?/g, '\n');
  const email = {
    ...message,
    text: text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH)}\n[The rest is in the file.]` : text,
    attachments: message.attachments.map(({ name }) => name),
  };
  return { ...emptyFacts(messageFormatOf(bytes) ?? 'eml', 'read', null), kind: 'email', email };
}

/** Phones embed their photos of papers too, so it takes a shape that no page has. */
function isSignature({ name, bytes, embedded }: Attachment): boolean {
  if (SEAL_OR_CARD.test(name) || (embedded && name.endsWith('.svg'))) return true;
  const size = embedded || SIGNATURE_NAME.test(name) ? imageDimensionsFromData(bytes) : undefined;
  if (!size) return false;
  const [short, long] = [Math.min(size.width, size.height), Math.max(size.width, size.height)];
  return short < NARROWEST_PAGE || long < SQUAREST_PAGE * short;
}

import type { ParsedMail } from 'mailparser';
import { textOfHtml } from '../../documents/envelopes/eml.ts';
import { maskSsns } from '../../documents/values/ssn.ts';
import { emailSchema } from '../../identity/people.ts';
import { sha256 } from '../../platform/ids.ts';
import { cleanText } from '../../platform/text.ts';

const EXCERPT_LENGTH = 1000;
const HTML_READ = 100_000;
const MOST_THREAD_IDS = 50;
const MESSAGE_ID = /<[\x21-\x3b=\x3f-\x7e]{1,500}>/g;

/** What intake needs of a message. All of it but `results` is the sender's word. */
export interface IncomingMail {
  /** The same for every copy of a message, whichever way each was delivered. */
  fingerprint: string;
  /** Empty unless From holds exactly one address. */
  sender: string;
  subject: string;
  excerpt: string;
  attachments: string[];
  message_id: string | null;
  thread: string[];
  /** The topmost Authentication-Results header. */
  results: string | undefined;
  /** A bounce or an out-of-office reply. */
  isAutoReply: boolean;
  /** Where an automatic answer may go (RFC 3834). Null for a list, a bounce or anything that a machine sent. */
  answerTo: string | null;
}

export async function parseMail(bytes: Buffer): Promise<IncomingMail> {
  const mail = await parse(bytes);
  const headers = (name: string): string[] =>
    (mail?.headerLines ?? []).filter(({ key }) => key === name).map(({ line }) => line.replace(/^[^:]*:/, '').trim());
  const idsIn = (name: string): string[] => headers(name).join(' ').match(MESSAGE_ID) ?? [];
  const from = headers('from').length === 1 && mail?.from?.value.length === 1 ? mail.from.value[0]?.address : '';
  const sender = emailSchema.safeParse(from).data ?? '';
  const [returnPath = sender] = headers('return-path').map((path) => path.replace(/[<>\s]/g, ''));
  const [submitted = 'no'] = headers('auto-submitted').map((value) => /^[\w-]*/.exec(value.toLowerCase())?.[0]);
  const isAutoReply =
    submitted === 'auto-replied' || headers('x-autoreply').length > 0 || (sender !== '' && returnPath === '');
  const isBulk = ['list-id', 'list-unsubscribe', 'precedence'].some((name) => headers(name).length > 0);
  const body = bytes.subarray(Math.max(0, bytes.indexOf('\r\n\r\n')));
  return {
    fingerprint: sha256(JSON.stringify([['message-id', 'from', 'date', 'subject'].map(headers), sha256(body)])),
    sender,
    subject: cleanText((mail?.subject ?? '').replace(/\s+/g, ' ').trim().slice(0, 300)),
    excerpt: mail ? await excerptOf(mail) : '',
    attachments: (mail?.attachments ?? [])
      .filter(({ related }) => !related)
      .slice(0, 100)
      .map(({ filename = 'attachment' }) => cleanText(filename.slice(0, 200))),
    message_id: idsIn('message-id')[0] ?? null,
    thread: [...idsIn('references'), ...idsIn('in-reply-to')].slice(-MOST_THREAD_IDS),
    results: headers('authentication-results')[0],
    isAutoReply,
    answerTo: isAutoReply || isBulk || submitted !== 'no' ? null : (emailSchema.safeParse(returnPath).data ?? null),
  };
}

/** Null for one that cannot be parsed. It has no sender, so it waits for a person and holds up no other. */
async function parse(bytes: Buffer): Promise<ParsedMail | null> {
  const { simpleParser } = await import('mailparser');
  const options = { skipTextToHtml: true, skipHtmlToText: true, keepCidLinks: true };
  return simpleParser(bytes, options).catch(() => null);
}

async function excerptOf({ text, html }: ParsedMail): Promise<string> {
  const plain = text?.trim() || (await textOfHtml((html || '').slice(0, HTML_READ)));
  return cleanText(
    maskSsns(plain.slice(0, 2 * EXCERPT_LENGTH))
      .trim()
      .slice(0, EXCERPT_LENGTH),
  );
}

import { encodingOf } from '../../documents/sources/decode-text.ts';
import { cleanText } from '../../platform/text.ts';
import { headerOf, isAttachment, type Part, typeOf } from './parts.ts';

type ReadPart = (part: Part) => Promise<Buffer>;

/** A plain part that is this short, beside a much longer HTML one, is a "view in your browser" stub. */
const STUB_LENGTH = 300;
const MAX_HTML_LENGTH = 500_000;
const MAIL_CHARSETS = [
  'iso-2022-jp',
  'shift_jis',
  'euc-kr',
  'gb18030',
  'koi8-r',
  'iso-8859-2',
  'windows-1250',
  'windows-1251',
];

/** A message's text as Markdown, from the whole tree of its parts. */
export async function bodyOf(part: Part, read: ReadPart): Promise<string> {
  if (part.parts?.length) {
    const texts = await Promise.all(part.parts.map((child) => bodyOf(child, read)));
    const written = texts.filter(Boolean);
    return typeOf(part) === 'multipart/alternative' ? bestAlternative(written) : written.join('\n\n');
  }
  if (isAttachment(part)) return '';
  const charset = /charset="?([\w:.-]+)/i.exec(headerOf(part, 'content-type'))?.[1];
  const text = cleanText(decodeBody(await read(part), charset)).replace(/\r\n?/g, '\n');
  return (typeOf(part) === 'text/html' ? await fromHtml(text) : text).trim();
}

/** Alternatives run from the plainest to the richest. */
function bestAlternative(texts: string[]): string {
  const [plain = '', rich = plain] = [texts[0], texts.at(-1)];
  const words = (text: string): string => text.replace(/https?:\/\/\S+/g, '');
  const pointsElsewhere = /\b(?:browser|html|online|web version)\b/i.test(words(plain));
  const isStub = words(plain).length < STUB_LENGTH && (pointsElsewhere || words(rich).length > 2 * words(plain).length);
  return isStub ? rich : plain;
}

async function fromHtml(whole: string): Promise<string> {
  const { NodeHtmlMarkdown } = await import('node-html-markdown');
  const html = whole.slice(0, MAX_HTML_LENGTH).replace(/<!doctype[^>]{0,500}>/i, '');
  const note = whole.length > MAX_HTML_LENGTH ? '\n\n[The rest of this very long message is left out.]' : '';
  try {
    // Pictures are mostly trackers and logos. One that matters is listed as an attachment.
    return NodeHtmlMarkdown.translate(html, { ignore: ['img', 'head', 'title'] }) + note;
  } catch {
    // Tags nested thousands deep overflow the converter's stack.
    return html.replace(/<[^<>]*>/g, ' ').replace(/\s+/g, ' ') + note;
  }
}

/** Gmail has undone the transfer encoding, and often the charset too while the header still names the old one. */
export function decodeBody(bytes: Buffer, declared = ''): string {
  const encoding = encodingOf(
    bytes,
    MAIL_CHARSETS.filter((charset) => charset === declared.toLowerCase()),
  );
  // Only as a stream does Node 20 read Windows-1252's euro sign and curly quotes.
  return new TextDecoder(encoding).decode(bytes, { stream: true });
}
